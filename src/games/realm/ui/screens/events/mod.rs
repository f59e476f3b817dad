//! The realm's events in sentences.

mod command_text;
pub(crate) mod narration;
mod news_text;
mod visit_text;
