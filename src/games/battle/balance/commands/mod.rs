//! The subcommands of `muster balance`: each plays an experiment and drafts its files.

pub(crate) mod compare;
pub(crate) mod counter;
pub(crate) mod duel;
pub(crate) mod report;
pub(crate) mod tune;
