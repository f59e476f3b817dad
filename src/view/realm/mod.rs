//! The realm in a terminal. Every screen is drawn from one lord's view.

pub(crate) mod castle;
pub(crate) mod day_screen;
pub(crate) mod help;
pub(crate) mod hero_sheet;
pub(crate) mod ledger;
pub(crate) mod look;
pub(crate) mod map;
pub(crate) mod narration;
pub(crate) mod setup_screen;
pub(crate) mod sites;
pub(crate) mod summary;
mod wording;
