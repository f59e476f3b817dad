//! Games with a person or a program at the table, and watching recorded ones.

mod battle;
mod completion;
pub(crate) mod console;
pub(crate) mod dialogue;
pub(crate) mod json;
pub(crate) mod lobby;
mod occupant;
mod playable;
mod realm;
pub(crate) mod request;
mod resuming;
mod sitting;
pub(crate) mod unfinished;
pub(crate) mod watch;

pub(crate) use playable::Playable;
pub(crate) use sitting::Sitting;

pub(crate) const DEFAULT_SAVES: &str = "saves";
