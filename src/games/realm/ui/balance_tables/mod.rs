//! The results of the realm's experiments in words and tables.

pub(crate) mod bounties;
pub(crate) mod findings;
pub(crate) mod objects;
pub(crate) mod report;
pub(crate) mod tune;
pub(crate) mod whole_games;
