//! Playing games between bots: one at a time, or a tournament of millions.

mod block_writer;
pub(crate) mod bot_check;
pub(crate) mod differences;
pub(crate) mod finished;
pub(crate) mod folder;
pub(crate) mod games_csv;
pub(crate) mod half_points;
pub(crate) mod imported;
pub(crate) mod manifest;
pub(crate) mod merge;
pub(crate) mod one_game;
pub(crate) mod overview;
mod read_back;
pub(crate) mod results;
pub(crate) mod roster;
pub(crate) mod run;
pub(crate) mod schedule;
pub(crate) mod seating;
pub(crate) mod secret_seed;
pub(crate) mod settings;
pub(crate) mod shard;
pub(crate) mod sprt_match;
pub(crate) mod standings;
pub(crate) mod standings_notices;
pub(crate) mod terms;
pub(crate) mod totals;
pub(crate) mod verify;

pub use finished::FinishedRun;
pub use schedule::Pairing;
pub use settings::Tournament;
pub use standings::{FirstSeat, Standing, Standings};
