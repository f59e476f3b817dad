//! The screens of the living map: its walkers and its bounties.

pub(crate) mod bounties;
pub(crate) mod npcs;
pub(crate) mod opinions;
pub(crate) mod order_preview;
