//! What the realm adds to a tournament's report.

pub(crate) mod bounties;
pub(crate) mod economy;
pub(crate) mod objects;
