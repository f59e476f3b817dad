//! All that decides what a training learns, but the weights that it starts from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::core::error::Result;
use crate::games::battle::bots::army::QUICK_GAMES;
use crate::games::battle::bots::expert::NODES;
use crate::games::battle::engine::Rules;
use crate::harness::lab::MOST_GAMES;

pub(crate) const MOST_RULESETS: usize = 16;
pub(crate) const GAMES: RangeInclusive<u64> = 0..=100_000_000;
pub(crate) const ARMY_GAMES: RangeInclusive<u64> = 0..=1_000_000;
/// With fewer, the mix would be rougher than the one that an expert finds by itself.
const DEFAULT_ARMY_GAMES: RangeInclusive<u64> = QUICK_GAMES as u64..=8000;
const DEFAULT_MATCH_GAMES: RangeInclusive<u64> = 40..=1000;
/// `expert-fast`'s, which a trained bot extends.
pub(super) const FAST_NODES: u32 = 180;
pub(crate) const INVENTED_PERCENT: RangeInclusive<u64> = 0..=100;
/// The network is fitted again after each so many games. Their samples stay in memory, at about 2 kB an order.
const GAMES_IN_A_ROUND: u64 = 1000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrainingPlan {
    /// Each whole, as TOML.
    pub(crate) rulesets: Vec<String>,
    pub(crate) seed: u64,
    /// Of self-play, on all the rulesets together.
    pub(crate) games: u64,
    /// The share of those that is played on invented rules instead.
    pub(crate) invented_percent: u64,
    /// For each ruleset, to find its armies and for its closing match.
    pub(crate) army_games: u64,
    pub(crate) match_games: u64,
    /// Those of the pilot that the armies are to suit.
    pub(crate) army_nodes: u32,
    /// Whether it starts from untrained networks, and so learns at a higher rate.
    pub(crate) from_nothing: bool,
}

impl TrainingPlan {
    pub(crate) const DEFAULT_GAMES: u64 = 16_000;

    /// The other games grow with those of self-play, so that a short training is short as a whole.
    /// Without self-play, the armies are the whole job.
    pub(crate) fn new(rulesets: Vec<String>, games: u64) -> Self {
        let army_games = (games / 2).clamp(*DEFAULT_ARMY_GAMES.start(), *DEFAULT_ARMY_GAMES.end());
        let match_games = (games / 4).clamp(*DEFAULT_MATCH_GAMES.start(), *DEFAULT_MATCH_GAMES.end());
        Self {
            rulesets,
            seed: 1,
            games,
            invented_percent: 0,
            army_games: if games == 0 { *DEFAULT_ARMY_GAMES.end() } else { army_games },
            army_nodes: FAST_NODES,
            match_games: if games == 0 { 0 } else { match_games.next_multiple_of(2) },
            from_nothing: false,
        }
    }

    pub(super) fn is_within_limits(&self) -> bool {
        (1..=MOST_RULESETS).contains(&self.rulesets.len())
            && GAMES.contains(&self.games)
            && INVENTED_PERCENT.contains(&self.invented_percent)
            && NODES.contains(&self.army_nodes)
            && ARMY_GAMES.contains(&self.army_games)
            && self.match_games <= MOST_GAMES as u64
    }

    pub(super) fn rules(&self) -> Result<Vec<Arc<Rules>>> {
        self.rulesets.iter().map(|text| Rules::from_toml(text).map(Arc::new)).collect()
    }

    pub(super) fn rounds(&self) -> u64 {
        self.games.div_ceil(GAMES_IN_A_ROUND)
    }

    /// The games of the first so many rounds. All rounds are about as long.
    pub(super) fn games_in(&self, rounds: u64) -> u64 {
        self.games * rounds / self.rounds().max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::shipped::BOTS;

    #[test]
    fn a_trained_bot_is_judged_at_the_nodes_that_it_plays_with() {
        assert_eq!(BOTS.load("expert-fast").unwrap().to_json(&[])["tactics"]["nodes"], FAST_NODES);
    }
}
