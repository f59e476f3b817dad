//! The program as a process: the signals that end it, its children, and what it must not leave behind.

pub(crate) mod cleanup;
pub(crate) mod host;
pub(crate) mod interrupt;
#[cfg(unix)]
pub(crate) mod limit_watcher;
pub(crate) mod limits;
#[cfg(unix)]
pub(crate) mod signals;
pub(crate) mod terminal;
#[cfg(unix)]
pub(crate) mod tree;
#[cfg(unix)]
mod watchdog;
