//! Showing games and results to people. Views read states and events, and hold no rules.

pub(crate) mod html;
pub(crate) mod narration;
pub(crate) mod standings;
pub(crate) mod summary;
pub(crate) mod table;
