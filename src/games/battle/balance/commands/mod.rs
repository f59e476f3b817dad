//! The subcommands of `muster balance`: each plays an experiment and writes its files.

pub(crate) mod compare;
pub(crate) mod duel;
pub(crate) mod report;
pub(crate) mod tune;
