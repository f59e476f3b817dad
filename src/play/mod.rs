//! Games with a person or a program at the table, and watching recorded ones.

mod completion;
pub(crate) mod console;
pub(crate) mod dialogue;
pub(crate) mod json;
pub(crate) mod lobby;
pub(crate) mod request;
mod sitting;
pub(crate) mod watch;

/// The bot that a person meets unless told otherwise, and the one that gives hints.
const DEFAULT_BOT: &str = "search";
pub(crate) const DEFAULT_SAVES: &str = "saves";
