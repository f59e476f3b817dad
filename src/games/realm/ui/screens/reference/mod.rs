//! What a player can look up: the help, and the entries of the rules.

pub(crate) mod entries;
pub(crate) mod help;
pub(super) mod simulation_entries;
