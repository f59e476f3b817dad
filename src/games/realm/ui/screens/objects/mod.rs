//! What map objects do, in words.

pub(crate) mod object_card;
pub(crate) mod object_summary;
pub(super) mod visit;
