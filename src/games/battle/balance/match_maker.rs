//! The games of a price experiment: random armies, kept evenly matched by what has been learnt so far.

use std::sync::Arc;

use libm::{exp, log};

use super::armies::{ArmyRecipe, PURSE_SPREAD, varied};
use super::factor::{Factor, FactorLevel};
use super::matches::MatchSpec;
use super::model::StrengthModel;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::{PieceKind, RaceId, Rules, UnitId};
use crate::harness::lab::Lab;
use crate::stats::regression::Slopes;

/// The logarithm of the largest ratio between two purses that evens out heroes, seats and concentration.
const MOST_LOG_HANDICAP: f64 = 0.7;
/// So much of the first seat's log-odds is not evened out, so that the games show it, and not only the model.
const SEAT_LEFT_ALONE: f64 = 0.5;
/// An army whose value is farther than this from the purse, in logarithms, sets the gold for both.
const MOST_LOG_MISS: f64 = 0.25;
/// Each purse varies by a share between these, to show what gold is worth.
const LEAST_GOLD_SPREAD: f64 = 0.05;
const MOST_GOLD_SPREAD: f64 = 0.3;

#[derive(Clone)]
pub(super) struct MatchMaker {
    rules: Arc<Rules>,
    /// The race under study, which is in every game.
    only: Option<RaceId>,
    /// The kinds that are fielded, by race.
    kinds_of: Vec<Vec<UnitId>>,
    /// Those of them that are not of the race under study.
    other_kinds: Vec<UnitId>,
    /// What is varied from game to game.
    pub(super) factors: Vec<Factor>,
    /// It says which armies are even.
    pub(super) model: StrengthModel,
}

impl MatchMaker {
    pub(super) fn new(rules: &Arc<Rules>, kinds: &[UnitId], only: Option<RaceId>, factors: &[Factor]) -> Self {
        let mut kinds_of = vec![Vec::new(); rules.races().len()];
        for &unit in kinds {
            kinds_of[rules[unit].race.index()].push(unit);
        }
        let other_kinds = kinds.iter().copied().filter(|&unit| Some(rules[unit].race) != only).collect();
        let model = StrengthModel::listed(rules, factors);
        Self { rules: Arc::clone(rules), only, kinds_of, other_kinds, factors: factors.to_vec(), model }
    }

    /// The same games, with nothing varied, matched by another model.
    pub(super) fn matching_by(&self, model: &StrengthModel) -> Self {
        Self { factors: Vec::new(), model: model.without_factors(), ..self.clone() }
    }

    /// The game of this number. With a `focus`, it is one of those in which that kind is fielded.
    pub(super) fn draw(&self, lab: &Lab, game: usize, focus: Option<UnitId>) -> MatchSpec {
        let dice = &mut Dice::new(lab.seed_of("armies", game));
        let mut recipes = self.draw_recipes(focus, dice);
        if !game.is_multiple_of(2) {
            recipes.reverse();
        }
        let mut spec = self.even_match(&recipes, lab.seed_of("game", game), dice);
        for (index, &factor) in self.factors.iter().enumerate() {
            let is_fielded = spec.armies.iter().any(|plan| match factor.piece {
                PieceKind::Stack(unit) => plan.has(unit),
                PieceKind::Hero(hero) => plan.hero == Some(hero),
            });
            let level = if is_fielded { factor.draw_level(&self.rules, dice) } else { 0 };
            if level != 0 {
                spec.factor_levels.push(FactorLevel { index, factor, level });
            }
        }
        spec
    }

    /// The race of a random kind, other than the race under study.
    fn draw_race(&self, dice: &mut Dice) -> RaceId {
        dice.pick(&self.other_kinds).map_or(RaceId(0), |&unit| self.rules[unit].race)
    }

    /// Two armies of one race say the most about its prices, while games between races put their prices on one scale.
    /// So a race under study meets itself in half of its games, and any other race a little more often than by chance.
    fn draw_recipes(&self, focus: Option<UnitId>, dice: &mut Dice) -> [ArmyRecipe; 2] {
        let rules = &*self.rules;
        let race = focus.map(|unit| rules[unit].race).or(self.only).unwrap_or_else(|| self.draw_race(dice));
        let kinds = &self.kinds_of[race.index()];
        let meets_itself_one_in = if self.only.is_some() { 2 } else { 4 };
        let meets_itself = dice.roll(meets_itself_one_in) == 0 && kinds.len() > 1;
        let rival_race = if meets_itself { race } else { self.draw_race(dice) };
        let own = match focus {
            Some(unit) => ArmyRecipe::draw_with(rules, unit, kinds, dice),
            None => ArmyRecipe::draw_among(rules, race, kinds.clone(), dice),
        };
        let rival = if rival_race == race {
            own.opposed(rules, kinds.clone(), dice)
        } else {
            ArmyRecipe::draw_among(rules, rival_race, self.kinds_of[rival_race.index()].clone(), dice)
        };
        [own, rival]
    }

    /// An even game says the most, so armies are bought at what their kinds seem to be worth, and the side that is
    /// favoured otherwise gets less gold. The listed prices then have no say in the games, nor in the result.
    fn even_match(&self, recipes: &[ArmyRecipe; 2], seed: u64, dice: &mut Dice) -> MatchSpec {
        let model = &self.model;
        let buy = |purses: [f64; 2]| {
            let armies =
                Side::BOTH.map(|side| recipes[side].at_prices(&self.rules, purses[side], |unit| model.worth(unit)));
            MatchSpec::new(armies, Side::One, seed)
        };
        let mut gold = self.rules.battle().gold as f64 * varied(dice, PURSE_SPREAD);
        let first_try = buy([gold; 2]);
        let [first, second] = first_try.armies.each_ref().map(|plan| model.value(plan));
        // Player 1's advantage apart from the armies' values, as the logarithm of a ratio of gold.
        let log_odds =
            model.logit(&first_try, &mut Slopes::new()) - model.seat().clamp(-SEAT_LEFT_ALONE, SEAT_LEFT_ALONE);
        let advantage = log_odds / model.steepness() - log(first / second);
        let handicap = exp(advantage.clamp(-MOST_LOG_HANDICAP, MOST_LOG_HANDICAP) / 2.0);
        // Where stock or a very dear kind keeps an army far from the purse, the other follows it.
        let farthest = if first * second < gold * gold { first.min(second) } else { first.max(second) };
        if log(farthest / gold).abs() > MOST_LOG_MISS {
            gold = farthest;
        }
        let spread = (1.0 / model.steepness()).clamp(LEAST_GOLD_SPREAD, MOST_GOLD_SPREAD);
        buy([gold / handicap * varied(dice, spread), gold * handicap * varied(dice, spread)])
    }
}
