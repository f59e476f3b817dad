//! Each kind against each other, one stack a side, at equal gold.

use std::sync::Arc;

use super::armies::{Recipe, draw_hero, uniform, varied};
use super::bout::{MatchSpec, seat_in, series_score};
use super::lab::Lab;
use super::prices::Price;
use crate::core::error::Result;
use crate::core::game::Dice;
use crate::games::battle::engine::{Rules, UnitId};
use crate::stats::estimate::Estimate;

/// A larger map cannot be read, and its games grow with the square.
pub(crate) const MOST_KINDS: usize = 24;

pub(crate) struct Matchups {
    pub(crate) kinds: Vec<UnitId>,
    pub(crate) games: usize,
    /// For each pair, by [`pairs`].
    scores: Vec<Estimate>,
}

fn pairs(kinds: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..kinds).flat_map(|row| (0..row).map(move |column| (row, column)))
}

pub(super) fn pair_count(rules: &Rules) -> usize {
    pairs(rules.units().len().min(MOST_KINDS)).count()
}

impl Matchups {
    /// Of a large roster it takes the race under study, and then the kinds whose prices are farthest off.
    pub(super) fn run(lab: &Lab, rules: &Arc<Rules>, prices: &[Price], games: usize) -> Result<Self> {
        let mut ranked: Vec<&Price> = prices.iter().collect();
        ranked.sort_by(|a, b| a.is_anchor.cmp(&b.is_anchor).then(b.miss().total_cmp(&a.miss())));
        let mut kinds: Vec<UnitId> = ranked.iter().take(MOST_KINDS).map(|price| price.unit).collect();
        kinds.sort();
        let pairs: Vec<[UnitId; 2]> = pairs(kinds.len()).map(|(row, column)| [kinds[row], kinds[column]]).collect();
        let played = lab.play(rules, pairs.len() * games, |game| {
            let (pair, dice) = (pairs[game / games], &mut Dice::new(lab.seed_of("armies", game)));
            let in_stock = pair.map(|unit| f64::from(rules[unit].stock) * rules[unit].price as f64);
            let dearest = rules[pair[0]].price.max(rules[pair[1]].price) as f64;
            let gold = (rules.battle().gold as f64).min(in_stock[0].min(in_stock[1]) / 1.2) * varied(dice, 0.2);
            let hero = draw_hero(rules, dice);
            let armies = pair.map(|unit| {
                let mut recipe = Recipe::even(rules, &[unit], hero);
                recipe.parts[0].rounding = uniform(dice);
                recipe.at_listed_prices(rules, gold.max(dearest))
            });
            MatchSpec::new(armies, seat_in(game % games), lab.seed_of("game", game))
        })?;
        Ok(Self { kinds, games, scores: played.chunks(games).map(series_score).collect() })
    }

    /// The score of the kind in `row`. A kind does not meet itself.
    pub(crate) fn score(&self, row: usize, column: usize) -> Option<Estimate> {
        let (later, earlier) = (row.max(column), row.min(column));
        let score = (row != column).then(|| self.scores[later * (later - 1) / 2 + earlier])?;
        Some(if row > column { score } else { score.map(|score| 1.0 - score) })
    }
}
