//! The experiment behind every price: random armies, kept evenly matched by what has been learnt so far.

use std::sync::Arc;

use libm::{exp, log};

use super::armies::{ArmyRecipe, PURSE_SPREAD, draw_race_among, varied};
use super::factor::{Factor, FactorLevel};
use super::matches::{MatchResult, MatchSpec, play_matches};
use super::model::{FitQuality, StrengthModel};
use super::prices::SETTLING_MARGIN;
use crate::core::error::{Error, Result};
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::{PieceKind, RaceId, Rules, UnitId};
use crate::harness::lab::Lab;
use crate::stats::regression::Slopes;

const GAMES_FOR_A_KIND: usize = 300;
/// A smaller roster gets the games of this many kinds.
const FEWEST_KINDS_COUNTED: usize = 4;
/// The model is refitted after these fractions of the games: a 24th, an eighth, a quarter and a half.
const REFIT_DIVISORS: [usize; 4] = [24, 8, 4, 2];
/// The logarithm of the largest ratio between two purses that evens out heroes, seats and concentration.
const MOST_LOG_HANDICAP: f64 = 0.7;
/// An army whose value is farther than this from the purse, in logarithms, sets the gold for both.
const MOST_LOG_MISS: f64 = 0.25;
/// Each purse varies by at least this share, to show what gold is worth.
const LEAST_GOLD_SPREAD: f64 = 0.05;

/// What is to be priced: a whole ruleset, or one race of it.
#[derive(Clone, Copy)]
pub(crate) struct PricingScope<'a> {
    pub(crate) rules: &'a Arc<Rules>,
    /// The race under study. The others are then the anchor, which is taken to be priced right on average.
    pub(crate) only: Option<RaceId>,
}

impl<'a> PricingScope<'a> {
    /// `only` is the value of `--only`.
    pub(crate) fn named(rules: &'a Arc<Rules>, only: Option<&str>) -> Result<Self> {
        let Some(name) = only else { return Ok(Self { rules, only: None }) };
        if rules.races().len() == 1 {
            return Err(Error::Input("--only needs another race as the anchor, and this ruleset has one race".into()));
        }
        let race = rules.race_named(name).map_err(|error| Error::Input(format!("--only: {error}")))?;
        Ok(Self { rules, only: Some(race) })
    }

    pub(super) fn is_anchor(self, unit: UnitId) -> bool {
        self.only.is_some_and(|race| self.rules[unit].race != race)
    }
}

pub(crate) struct PriceExperiment {
    pub(crate) rules: Arc<Rules>,
    /// The kinds that are fielded and priced, in the ruleset's order.
    pub(super) kinds: Vec<UnitId>,
    /// As in [`PricingScope`].
    pub(crate) only: Option<RaceId>,
    pub(crate) games: Vec<MatchResult>,
    pub(super) model: StrengthModel,
}

/// The games that it takes to price a ruleset, unless `--games` says otherwise.
pub(crate) fn default_games(rules: &Rules) -> usize {
    games_for(rules.units().len())
}

pub(crate) fn games_for(kinds: usize) -> usize {
    GAMES_FOR_A_KIND * kinds.max(FEWEST_KINDS_COUNTED)
}

impl PriceExperiment {
    pub(crate) fn run(lab: &Lab, scope: PricingScope<'_>, games: usize) -> Result<Self> {
        Self::with_factors(lab, scope, games, &[])
    }

    /// As [`PriceExperiment::run`], while also varying `factors` from game to game.
    pub(super) fn with_factors(lab: &Lab, scope: PricingScope<'_>, games: usize, factors: &[Factor]) -> Result<Self> {
        Self::among(lab, scope.rules, scope.rules.units().collect(), scope.only, games, factors)
    }

    /// As [`PriceExperiment::with_factors`], fielding only some of the ruleset's kinds.
    pub(crate) fn among(
        lab: &Lab,
        rules: &Arc<Rules>,
        kinds: Vec<UnitId>,
        only: Option<RaceId>,
        games: usize,
        factors: &[Factor],
    ) -> Result<Self> {
        let model = StrengthModel::new(rules, factors, &[], FitQuality::Rough);
        let mut experiment = Self { rules: Arc::clone(rules), kinds, only, games: Vec::new(), model };
        for divisor in REFIT_DIVISORS {
            experiment.play_up_to(lab, games / divisor, factors, FitQuality::Rough)?;
        }
        experiment.play_up_to(lab, games, factors, FitQuality::Final)?;
        Ok(experiment)
    }

    pub(super) fn scope(&self) -> PricingScope<'_> {
        PricingScope { rules: &self.rules, only: self.only }
    }

    /// Plays on, to `most_games` at most, until every price should have a verdict. Only the width of the intervals
    /// decides this, so it does not bias them.
    pub(super) fn play_until_settled(&mut self, lab: &Lab, most_games: usize) -> Result<()> {
        let margins = self.prices().into_iter().filter(|price| !price.is_anchor).map(|price| price.margin());
        let shortfall = margins.fold(0.0, f64::max) / SETTLING_MARGIN;
        let played = self.games.len();
        let games = ((shortfall * shortfall * played as f64) as usize).min(most_games);
        if games > played {
            lab.expect_games(games - played);
            self.play_up_to(lab, games, &[], FitQuality::Final)?;
        }
        Ok(())
    }

    fn play_up_to(&mut self, lab: &Lab, games: usize, factors: &[Factor], quality: FitQuality) -> Result<()> {
        let played = self.games.len();
        let results =
            play_matches(lab, &self.rules, games - played, |game| self.draw_match(lab, played + game, factors))?;
        self.games.extend(results);
        self.model = StrengthModel::new(&self.rules, factors, &self.games, quality);
        Ok(())
    }

    fn draw_match(&self, lab: &Lab, game: usize, factors: &[Factor]) -> MatchSpec {
        let dice = &mut Dice::new(lab.seed_of("armies", game));
        let mut recipes = self.draw_recipes(dice);
        if !game.is_multiple_of(2) {
            recipes.reverse();
        }
        let mut spec = self.even_match(&recipes, lab.seed_of("game", game), dice);
        for (index, &factor) in factors.iter().enumerate() {
            let is_fielded = spec.armies.iter().any(|plan| match factor.piece {
                PieceKind::Stack(unit) => plan.has(unit),
                PieceKind::Hero(hero) => plan.hero == hero,
            });
            let level = if is_fielded { factor.draw_level(&self.rules, dice) } else { 0 };
            if level != 0 {
                spec.factor_levels.push(FactorLevel { index, factor, level });
            }
        }
        spec
    }

    /// Two armies of one race say the most about its prices, while games between races put their prices on one scale.
    /// So a race under study meets itself in half of its games, and any other race a little more often than by chance.
    fn draw_recipes(&self, dice: &mut Dice) -> [ArmyRecipe; 2] {
        let rules = &*self.rules;
        let kinds_of = |race: RaceId| -> Vec<UnitId> {
            rules.units_of(race).iter().copied().filter(|unit| self.kinds.contains(unit)).collect()
        };
        let draw_race = |dice: &mut Dice| draw_race_among(rules, self.kinds.iter().copied(), self.only, dice);
        let race = self.only.unwrap_or_else(|| draw_race(dice));
        let meets_itself_one_in = if self.only.is_some() { 2 } else { 4 };
        let meets_itself = dice.roll(meets_itself_one_in) == 0 && kinds_of(race).len() > 1;
        let rival_race = if meets_itself { race } else { draw_race(dice) };
        let own = ArmyRecipe::draw_among(rules, race, kinds_of(race), dice);
        let rival = if rival_race == race {
            own.opposed(rules, kinds_of(race), dice)
        } else {
            ArmyRecipe::draw_among(rules, rival_race, kinds_of(rival_race), dice)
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
        let advantage = model.logit(&first_try, &mut Slopes::new()) / model.steepness() - log(first / second);
        let handicap = exp(advantage.clamp(-MOST_LOG_HANDICAP, MOST_LOG_HANDICAP) / 2.0);
        // Where stock or a very dear kind keeps an army far from the purse, the other follows it.
        let farthest = if first * second < gold * gold { first.min(second) } else { first.max(second) };
        if log(farthest / gold).abs() > MOST_LOG_MISS {
            gold = farthest;
        }
        let spread = (1.0 / model.steepness()).clamp(LEAST_GOLD_SPREAD, PURSE_SPREAD);
        buy([gold / handicap * varied(dice, spread), gold * handicap * varied(dice, spread)])
    }
}
