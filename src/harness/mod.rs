//! Bots, logs, tournaments and the prompt, for any game.

pub(crate) mod bots;
pub(crate) mod contest;
pub(crate) mod logs;
pub(crate) mod pipeline;
pub(crate) mod play;
pub(crate) mod referee;
pub(crate) mod tournament;

pub(crate) use contest::Contest;
