//! What is kept of games: writing, reading, replaying and archiving logs. `docs/logs.md` has the formats.

pub(crate) mod archive;
#[cfg(any(test, feature = "python"))]
pub(crate) mod archived_games;
mod closing;
mod entry_lines;
pub(crate) mod header;
pub(crate) mod journal;
pub(crate) mod log;
pub(crate) mod notes;
pub(crate) mod replay;
pub(crate) mod saved_games;
pub(crate) mod transcript;
