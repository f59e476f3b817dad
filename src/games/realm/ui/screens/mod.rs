//! The realm in a terminal. Every screen is drawn from one lord's view.
//!
//! A function that takes `max_lines` shortens its text to that many lines, as far as it can.

pub(crate) mod castle;
pub(crate) mod day_screen;
pub(crate) mod events;
pub(crate) mod hero_screen;
mod layout;
pub(crate) mod ledger;
pub(crate) mod map;
pub(crate) mod notes;
pub(crate) mod objects;
pub(crate) mod reference;
pub(crate) mod setup_screen;
pub(crate) mod simulation;
pub(crate) mod summary;
mod wording;
