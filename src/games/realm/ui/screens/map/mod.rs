//! The map on the screen, and what a lord knows of the places on it.

pub(crate) mod destinations;
pub(crate) mod drawing;
mod glyphs;
mod legend;
pub(crate) mod look;
pub(super) mod odds;
pub(super) mod simulation_symbols;
mod site_interest;
pub(crate) mod site_list;
