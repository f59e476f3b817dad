//! Experiments on a ruleset. `docs/balance.md` has the method.
//!
//! Logarithms and exponentials come from `libm`, so that the games played are the same on every machine.

pub(crate) mod armies;
pub(crate) mod bout;
pub(crate) mod buyer;
pub(crate) mod compare;
mod conduct;
pub(crate) mod duel;
pub(crate) mod factor;
pub(crate) mod findings;
pub(crate) mod health;
pub(crate) mod lab;
pub(crate) mod matchups;
mod model;
pub(crate) mod prices;
pub(crate) mod report;
pub(crate) mod scores;
pub(crate) mod survey;
pub(crate) mod sweep;
pub(crate) mod tables;
pub(crate) mod tune;
pub(crate) mod worth;
