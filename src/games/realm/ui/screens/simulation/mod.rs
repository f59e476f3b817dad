//! The screens of the simulation: its adventurers, carriers and monsters, and the bounties that steer them.

pub(crate) mod bounties;
pub(crate) mod bounty_text;
pub(super) mod in_transit;
pub(super) mod look;
mod opinions;
pub(crate) mod order_preview;
pub(crate) mod walkers;
