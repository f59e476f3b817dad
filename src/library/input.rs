//! Reading a ruleset's keys, with each fault reported at its place. A game of your own needs this for
//! [`Recorded::read_rules`](crate::game::Recorded::read_rules).

pub use crate::core::input::fields::{Fields, Number, read};
pub use crate::core::input::node::Node;
