//! The results of the realm's experiments in words and tables.

pub(crate) mod bounties;
pub(crate) mod objects;
pub(crate) mod report;
