//! What people see of the realm: screens, the prompt, tables and pages. It holds no rules.

pub(crate) mod balance_pages;
pub(crate) mod balance_tables;
pub(crate) mod prompt;
pub(crate) mod replay_page;
pub(crate) mod report_page;
pub(crate) mod screens;
