//! What is kept of games: logs, their archives and replay, and profiles. `docs/logs.md` has the formats.

pub(crate) mod archive;
mod closing;
mod entry_lines;
pub(crate) mod header;
pub(crate) mod journal;

pub(crate) mod log;
pub(crate) mod replay;
pub(crate) mod transcript;
