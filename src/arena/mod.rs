//! Playing games between bots: one at a time, or a tournament of millions.

mod battle_contest;
pub(crate) mod bounties;
pub(crate) mod checkup;
pub(crate) mod config;
mod contest;
pub(crate) mod economy;
pub(crate) mod folder;
pub(crate) mod imported;
mod long_file;
pub(crate) mod manifest;
pub(crate) mod merge;
pub(crate) mod pipeline;
mod realm_contest;
pub(crate) mod referee;
mod replacement;
pub(crate) mod results;
pub(crate) mod roster;
pub(crate) mod rows;
pub(crate) mod run;
mod schedule;
pub(crate) mod seating;
pub(crate) mod secret;
pub(crate) mod sequential;
pub(crate) mod single;
pub(crate) mod standings;
mod stored;
pub(crate) mod tally;
pub(crate) mod tournament;
pub(crate) mod verify;
pub(crate) mod visits;

pub(crate) use contest::Contest;
pub use schedule::Pairing;
pub use standings::{FirstSeat, Standing, Standings};
pub use tournament::Tournament;
