//! The results of the realm's experiments as pages.

pub(crate) mod bounties;
pub(crate) mod objects;
