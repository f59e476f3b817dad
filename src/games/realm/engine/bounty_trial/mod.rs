//! Trying one bounty outside any game, for the balance lab: one lord's adventurers on their own half of a map, and
//! the ticks that follow the posting.

mod outcome;
mod scenario;
mod staging;
mod trial_map;

pub(crate) use outcome::{BountyTrialResult, Obstacle};
pub(crate) use scenario::BountyScenario;
pub(crate) use trial_map::{BountyTrialMap, TrialDeadlines};

/// The lord whose bounties are tried.
const LORD: crate::core::game::Side = crate::core::game::Side::One;
