//! Showing games and results to people. Views read states and events, and hold no rules.

pub(crate) mod bot_check;
pub(crate) mod html;
pub(crate) mod lab;
pub(crate) mod report;
pub(crate) mod result_table;
pub(crate) mod sprt;
pub(crate) mod standings;
pub(crate) mod table;
