//! The map on the screen, and what a lord knows of the places on it.

pub(crate) mod drawing;
pub(crate) mod legend;
pub(crate) mod look;
pub(crate) mod simulation_symbols;
pub(crate) mod site_interest;
pub(crate) mod site_list;
