//! Map objects at work: their scripts are drawn, planned for a hero, and carried out.

pub(crate) mod deals;
pub(super) mod effects;
pub(super) mod grail;
mod lot;
mod passage;
pub(crate) mod plan;
pub(crate) mod scouting;
pub(crate) mod visit;
