//! Showing games and results to people. Views read states and events, and hold no rules.

pub(crate) mod balance;
pub(crate) mod battle_screen;
mod board;
pub(crate) mod cards;
pub(crate) mod checkup;
pub(crate) mod help;
pub(crate) mod html;
pub(crate) mod narration;
pub(crate) mod prose;
pub(crate) mod realm;
pub(crate) mod setup_screen;
pub(crate) mod sprt;
pub(crate) mod standings;
pub(crate) mod summary;
pub(crate) mod table;
