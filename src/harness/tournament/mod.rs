//! Playing games between bots: one at a time, or a tournament of millions.

pub(crate) mod checkup;
pub(crate) mod finished;
pub(crate) mod folder;
pub(crate) mod games_csv;
pub(crate) mod imported;
pub(crate) mod manifest;
pub(crate) mod merge;
mod replacement;
pub(crate) mod results;
pub(crate) mod roster;
pub(crate) mod run;
pub(crate) mod schedule;
pub(crate) mod seating;
pub(crate) mod secret;
pub(crate) mod sequential;
pub(crate) mod settings;
pub(crate) mod single;
pub(crate) mod standings;
mod stored;
pub(crate) mod tally;
pub(crate) mod verify;

pub use finished::FinishedRun;
pub use schedule::Pairing;
pub use settings::Tournament;
pub use standings::{FirstSeat, Standing, Standings};
