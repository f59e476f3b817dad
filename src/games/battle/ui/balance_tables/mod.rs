//! The results of the battle's balance experiments in words and tables.

pub(crate) mod changes;
pub(crate) mod counter;
pub(crate) mod duel;
pub(crate) mod extras;
pub(crate) mod kinds;
pub(crate) mod pilot;
pub(crate) mod report;
