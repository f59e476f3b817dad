//! Playing one game at a prompt or through JSON, and watching a recorded one.

pub(crate) mod completion;
pub(crate) mod console;
pub(crate) mod dialogue;
pub(crate) mod json;
pub(crate) mod json_lines;
pub(crate) mod lobby;
pub(crate) mod options;
pub(crate) mod playable;
pub(crate) mod player_names;
mod resuming;
pub(crate) mod seated_player;
pub(crate) mod session;
pub(crate) mod watch;

pub(crate) use playable::Playable;
pub(crate) use session::Session;

pub(crate) const DEFAULT_SAVES: &str = "saves";
