//! The list of the games.

pub(crate) mod battle;
pub(crate) mod realm;
pub(crate) mod report;
pub(crate) mod rulesets;
