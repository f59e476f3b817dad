//! The realm in a terminal.

pub(crate) mod narration;
pub(crate) mod summary;
