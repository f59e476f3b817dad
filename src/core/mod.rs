//! What every other part builds on: errors, the `Game` trait, reading and writing files, and signals.

pub(crate) mod error;
pub(crate) mod game;
pub(crate) mod input;
pub(crate) mod interrupt;
pub(crate) mod output;
#[cfg(unix)]
pub(crate) mod process_tree;
pub(crate) mod prose;
pub(crate) mod rows;
