//! The battle in a terminal.

pub(crate) mod battle_screen;
pub(crate) mod board;
pub(crate) mod cards;
pub(crate) mod clause_wording;
pub(crate) mod conditions;
pub(crate) mod help;
pub(crate) mod narration;
pub(crate) mod preview;
pub(crate) mod setup_screen;
pub(crate) mod setup_steps;
pub(crate) mod summary;
pub(crate) mod wording;
