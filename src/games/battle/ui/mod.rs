//! What people see of the battle. It reads states and events, and holds no rules.

pub(crate) mod balance_page;
pub(crate) mod balance_tables;
pub(crate) mod prompt;
pub(crate) mod replay_page;
pub(crate) mod report_page;
pub(crate) mod screens;
pub(crate) mod training;
