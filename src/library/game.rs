//! What any game offers the harness: commands, views, an outcome and dice.

pub use crate::core::game::{Dice, Game, Outcome, ParseError, Reason, Recorded, Side, StateHash};
