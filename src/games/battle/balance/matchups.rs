//! Each kind against each other, one stack a side, at equal gold.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::armies::{ArmyRecipe, PURSE_SPREAD, varied};
use super::matches::{MatchSpec, play_matches};
use super::prices::FairPrice;
use super::repeats::series_score;
use crate::core::error::Result;
use crate::core::game::Dice;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::{Lab, seat_in};
use crate::stats::estimate::Estimate;

/// A larger heat map cannot be read, and its games grow with the square of its kinds.
const MOST_KINDS: usize = 24;
/// The games of all the cells, and of all the best and worst match-ups, in percent of the price experiment's.
const PERCENT_FOR_CELLS: usize = 60;
const PERCENT_FOR_EXTREMES: usize = 40;
/// The most games in a cell, and for a kind's best or worst match-up.
const MOST_GAMES_IN_A_CELL: usize = 100;
const MOST_GAMES_FOR_AN_EXTREME: usize = 200;
/// With fewer games, a best and a worst match-up would be little but luck, and none is given.
const FEWEST_GAMES_FOR_AN_EXTREME: usize = 20;

#[derive(Default)]
pub(crate) struct KindMatchups {
    pub(crate) kinds: Vec<UnitId>,
    /// For each pair.
    pub(crate) games: usize,
    /// The later kind's score in each of [`pairs`].
    scores: Vec<Estimate>,
    /// For each of `kinds`, if there are two or more, and games enough.
    extremes: Vec<ExtremeMatchups>,
    /// For each of those. They are fresh ones, since the best of many cells is partly the luckiest.
    pub(crate) games_for_an_extreme: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct ExtremeMatchups {
    pub(crate) best: Matchup,
    pub(crate) worst: Matchup,
}

#[derive(Clone, Copy)]
pub(crate) struct Matchup {
    pub(crate) opponent: UnitId,
    pub(crate) score: Estimate,
}

/// Each pair of places in a list, as the later and the earlier.
fn pairs(kinds: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..kinds).flat_map(|later| (0..later).map(move |earlier| (later, earlier)))
}

/// The first kind's score in each pair.
fn play_pairs(lab: &Lab, rules: &Arc<Rules>, pairs: &[[UnitId; 2]], games: usize) -> Result<Vec<Estimate>> {
    lab.expect_games(pairs.len() * games);
    let results = play_matches(lab, rules, pairs.len() * games, |game| {
        let armies = single_stacks(rules, pairs[game / games], &mut Dice::new(lab.seed_of("armies", game)));
        MatchSpec::new(armies, seat_in(game), lab.seed_of("game", game))
    })?;
    Ok(results.chunks(games).map(series_score).collect())
}

impl KindMatchups {
    /// Of a large roster it takes the race under study, and then the kinds whose prices are farthest off.
    pub(super) fn run(lab: &Lab, rules: &Arc<Rules>, prices: &[FairPrice], price_games: usize) -> Result<Self> {
        let mut ranked: Vec<&FairPrice> = prices.iter().collect();
        ranked.sort_by(|a, b| a.is_anchor.cmp(&b.is_anchor).then(b.gap_size().total_cmp(&a.gap_size())));
        let mut kinds: Vec<UnitId> = ranked.iter().take(MOST_KINDS).map(|price| price.unit).collect();
        kinds.sort();
        let pairs: Vec<[UnitId; 2]> =
            pairs(kinds.len()).map(|(later, earlier)| [kinds[later], kinds[earlier]]).collect();
        // From both seats alike.
        let games_each = |percent: usize, series: usize, most: usize| {
            (price_games * percent / 100 / series.max(1)).clamp(2, most) / 2 * 2
        };
        let games = games_each(PERCENT_FOR_CELLS, pairs.len(), MOST_GAMES_IN_A_CELL);
        let games_for_an_extreme = games_each(PERCENT_FOR_EXTREMES, 2 * kinds.len(), MOST_GAMES_FOR_AN_EXTREME);
        let scores = play_pairs(lab, rules, &pairs, games)?;
        let mut matchups = Self { kinds, games, scores, extremes: Vec::new(), games_for_an_extreme };
        if games_for_an_extreme >= FEWEST_GAMES_FOR_AN_EXTREME {
            matchups.extremes = matchups.measure_extremes(&lab.branch("extremes", 0), rules)?;
        }
        Ok(matchups)
    }

    fn measure_extremes(&self, lab: &Lab, rules: &Arc<Rules>) -> Result<Vec<ExtremeMatchups>> {
        let opponents: Vec<[UnitId; 2]> = (0..self.kinds.len()).filter_map(|row| self.best_and_worst(row)).collect();
        let in_order = |unit: UnitId, opponent: UnitId| [unit.min(opponent), unit.max(opponent)];
        let mut pairs = BTreeSet::new();
        for (&unit, opponents) in self.kinds.iter().zip(&opponents) {
            pairs.extend(opponents.map(|opponent| in_order(unit, opponent)));
        }
        let pairs: Vec<[UnitId; 2]> = pairs.into_iter().collect();
        let scores = play_pairs(lab, rules, &pairs, self.games_for_an_extreme)?;
        let matchup = |unit: UnitId, opponent: UnitId| {
            let score = scores[pairs.partition_point(|&pair| pair < in_order(unit, opponent))];
            Matchup { opponent, score: if unit < opponent { score } else { score.map(|score| 1.0 - score) } }
        };
        let extremes = |(&unit, opponents): (&UnitId, [UnitId; 2])| {
            let mut extremes = opponents.map(|opponent| matchup(unit, opponent));
            // Where a kind does about as well against all, the fresh games may turn the two round.
            extremes.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
            let [best, worst] = extremes;
            ExtremeMatchups { best, worst }
        };
        Ok(self.kinds.iter().zip(opponents).map(extremes).collect())
    }

    /// The opponents against which the kind in `row` scored the most and the least.
    fn best_and_worst(&self, row: usize) -> Option<[UnitId; 2]> {
        let scored = |column: usize| Some((self.kinds[column], self.score(row, column)?.value));
        let mut ranked: Vec<(UnitId, f64)> = (0..self.kinds.len()).filter_map(scored).collect();
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Some([ranked.first()?, ranked.last()?].map(|&(opponent, _)| opponent))
    }

    pub(crate) fn extremes_of(&self, unit: UnitId) -> Option<ExtremeMatchups> {
        self.extremes.get(self.kinds.binary_search(&unit).ok()?).copied()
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
