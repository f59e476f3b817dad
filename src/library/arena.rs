//! Tournaments between bots, and their standings.

pub use crate::harness::tournament::{FirstSeat, Pairing, Standing, Standings, Tournament};
