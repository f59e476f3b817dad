//! The results of the battle's balance experiments in words and tables.

pub(crate) mod changes;
pub(crate) mod duel;
pub(crate) mod extras;
pub(crate) mod report;
