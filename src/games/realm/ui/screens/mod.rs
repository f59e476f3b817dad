//! The realm in a terminal. Every screen is drawn from one lord's view.

pub(crate) mod almanac;
mod appeal;
pub(crate) mod bounties;
pub(crate) mod castle;
pub(crate) mod day_screen;
mod encounters;
pub(crate) mod folk;
pub(crate) mod gist;
pub(crate) mod help;
pub(crate) mod hero_sheet;
pub(crate) mod ledger;
mod legend;
mod life_almanac;
mod life_marks;
pub(crate) mod look;
pub(crate) mod map;
pub(crate) mod narration;
pub(crate) mod notes;
pub(crate) mod object_card;
mod opinions;
pub(crate) mod proposal;
pub(crate) mod setup_screen;
pub(crate) mod sites;
pub(crate) mod summary;
mod tidings;
mod visit;
mod wording;
