//! Players that are programs: the [`Bot`] trait, and the bots that TOML files describe.

pub use crate::harness::bots::{Bot, Entrant, Failure, Handicap, Seat};
