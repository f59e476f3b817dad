//! The realm: its engine, bots, experiments and screens.

pub(crate) mod balance;
pub(crate) mod bots;
pub(crate) mod engine;
pub(crate) mod statistics;
pub(crate) mod ui;
