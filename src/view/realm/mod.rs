//! The realm in a terminal. Every screen is drawn from one lord's view.

pub(crate) mod almanac;
mod appeal;
pub(crate) mod castle;
pub(crate) mod day_screen;
mod encounters;
pub(crate) mod gist;
pub(crate) mod help;
pub(crate) mod hero_sheet;
pub(crate) mod ledger;
mod legend;
pub(crate) mod look;
pub(crate) mod map;
pub(crate) mod narration;
pub(crate) mod notes;
pub(crate) mod object_card;
pub(crate) mod setup_screen;
pub(crate) mod sites;
pub(crate) mod summary;
mod visit;
mod wording;
