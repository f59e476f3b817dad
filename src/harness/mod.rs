//! Bots, logs, tournaments, ladders and the prompt, for any game.

pub(crate) mod bot_question;
pub(crate) mod bots;
mod contest;
pub(crate) mod lab;
pub(crate) mod ladder;
pub(crate) mod logs;
pub(crate) mod offered_commands;
pub(crate) mod pipeline;
pub(crate) mod play;
pub(crate) mod referee;
pub(crate) mod seed;
mod statistics;
pub(crate) mod tournament;
pub(crate) mod tuning;

pub use contest::{Contest, SetupWrapper};
pub use statistics::Statistics;
