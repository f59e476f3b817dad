//! Playing games between bots: one at a time, or a tournament of millions.

pub(crate) mod checkup;
mod contest;
pub(crate) mod folder;
pub(crate) mod imported;
pub(crate) mod pipeline;
pub(crate) mod referee;
mod roster;
pub(crate) mod rows;
mod schedule;
pub(crate) mod secret;
pub(crate) mod sequential;
pub(crate) mod single;
pub(crate) mod standings;
pub(crate) mod tournament;
pub(crate) mod verify;

pub(crate) use contest::Contest;
pub use standings::{Standing, Standings};
pub use tournament::Tournament;
