//! The realm's events in sentences.

pub(crate) mod narration;
pub(crate) mod news_text;
pub(crate) mod visit_text;
