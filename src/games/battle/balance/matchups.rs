//! Each kind against each other, one stack a side, at equal gold.

use std::sync::Arc;

use super::armies::{ArmyRecipe, PURSE_SPREAD, varied};
use super::matches::{MatchSpec, play_matches, series_score};
use super::prices::FairPrice;
use crate::core::error::Result;
use crate::core::game::Dice;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::{Lab, seat_in};
use crate::stats::estimate::Estimate;

/// A larger heat map cannot be read, and its games grow with the square of its kinds.
const MOST_KINDS: usize = 24;

pub(crate) struct KindMatchups {
    pub(crate) kinds: Vec<UnitId>,
    /// For each pair.
    pub(crate) games: usize,
    /// The later kind's score in each of [`pairs`].
    scores: Vec<Estimate>,
}

/// Each pair of places in a list, as the later and the earlier.
fn pairs(kinds: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..kinds).flat_map(|later| (0..later).map(move |earlier| (later, earlier)))
}

pub(super) fn pair_count(rules: &Rules) -> usize {
    pairs(rules.units().len().min(MOST_KINDS)).count()
}

impl KindMatchups {
    /// Of a large roster it takes the race under study, and then the kinds whose prices are farthest off.
    pub(super) fn run(lab: &Lab, rules: &Arc<Rules>, prices: &[FairPrice], games: usize) -> Result<Self> {
        let mut ranked: Vec<&FairPrice> = prices.iter().collect();
        ranked.sort_by(|a, b| a.is_anchor.cmp(&b.is_anchor).then(b.gap_size().total_cmp(&a.gap_size())));
        let mut kinds: Vec<UnitId> = ranked.iter().take(MOST_KINDS).map(|price| price.unit).collect();
        kinds.sort();
        let pairs: Vec<[UnitId; 2]> =
            pairs(kinds.len()).map(|(later, earlier)| [kinds[later], kinds[earlier]]).collect();
        let results = play_matches(lab, rules, pairs.len() * games, |game| {
            let armies = single_stacks(rules, pairs[game / games], &mut Dice::new(lab.seed_of("armies", game)));
            MatchSpec::new(armies, seat_in(game % games), lab.seed_of("game", game))
        })?;
        Ok(Self { kinds, games, scores: results.chunks(games).map(series_score).collect() })
    }

    /// The score of the kind in `row`. A kind does not meet itself.
    pub(crate) fn score(&self, row: usize, column: usize) -> Option<Estimate> {
        if row == column {
            return None;
        }
        let later = row.max(column);
        let score = self.scores[later * (later - 1) / 2 + row.min(column)];
        Some(if row == later { score } else { score.map(|score| 1.0 - score) })
    }
}

/// Two armies with the same hero and the same gold: no more than either kind's stock costs, but enough for one of each.
fn single_stacks(rules: &Rules, pair: [UnitId; 2], dice: &mut Dice) -> [ArmyPlan; 2] {
    let [first, second] = pair.map(|unit| &rules[unit]);
    let [first_stock, second_stock] = [first, second].map(|kind| f64::from(kind.stock) * kind.price as f64);
    let most_gold = first_stock.min(second_stock) / (1.0 + PURSE_SPREAD);
    let gold = (rules.battle().gold as f64).min(most_gold) * varied(dice, PURSE_SPREAD);
    let gold = gold.max(first.price.max(second.price) as f64);
    let hero = rules.draw_hero(dice);
    pair.map(|unit| ArmyRecipe::single(rules, unit, hero, dice).at_listed_prices(rules, gold))
}
