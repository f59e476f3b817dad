//! The regression that says what decides a battle.
//!
//! An army's value is the sum of count × worth over its kinds. Player 1's log-odds are `steepness` times the
//! logarithm of the ratio of the two values, plus terms for the heroes, the seat and concentration, which is how much
//! of an army's value lies in few stacks.

use libm::{exp, log};

use super::factor::{Factor, FactorLevel};
use super::matches::{MatchResult, MatchSpec};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{HeroId, PieceKind, Rules, UnitId};
use crate::stats::regression::{DerivedFigure, FitErrors, Prior, Regression, ScoreModel, Slopes};

// The parameters are these three, then the logarithm of each kind's worth, then one for each hero and each factor.
pub(super) const LOG_STEEPNESS: usize = 0;
const CONCENTRATION: usize = 1;
const SEAT: usize = 2;
const FIRST_KIND: usize = 3;

const EXPECTED_STEEPNESS: f64 = 5.0;
/// The spread of the prior for a kind's parameters, which are logarithms of worth.
const KIND_SPREAD: f64 = 0.7;
/// The spread of the prior for a hero's parameters, which are log-odds.
const HERO_SPREAD: f64 = 2.0;
/// A cautious fit takes a kind's price to be right within this spread, or else within what it has found so far.
const CAUTIOUS_KIND_SPREAD: f64 = 0.08;
const CAUTIOUS_STEEPNESS_SPREAD: f64 = 0.5;
const CAUTIOUS_PASSES: usize = 3;
const STEPS_IN_A_CAUTIOUS_PASS: usize = 2;
/// How much the logarithm of the steepness may differ under another pilot.
const STEEPNESS_SPREAD_BETWEEN_PILOTS: f64 = 0.5;

/// The model is only roughly right, so a figure depends a little on how the armies were matched, however many the
/// games. These are the standard errors of that, in the logarithm of a price and in a score.
pub(super) const MATCHING_ERROR_OF_A_PRICE: f64 = 0.004;
pub(super) const MATCHING_ERROR_OF_A_SCORE: f64 = 0.006;

/// Where each parameter stands in the fit.
#[derive(Clone, Copy)]
pub(super) struct ParameterLayout {
    first_hero: usize,
    first_factor: usize,
}

#[derive(Clone)]
pub(crate) struct StrengthModel {
    pub(super) layout: ParameterLayout,
    pub(super) parameters: Vec<f64>,
}

impl ParameterLayout {
    pub(super) fn kind(self, unit: UnitId) -> usize {
        FIRST_KIND + unit.index()
    }

    pub(super) fn hero(self, hero: HeroId) -> usize {
        self.first_hero + hero.index()
    }

    pub(super) fn factor(self, index: usize) -> usize {
        self.first_factor + index
    }

    /// The parameters that bear on a kind or a hero in one game, each with its multiplier.
    fn terms(self, piece: PieceKind, levels: &[FactorLevel]) -> impl Iterator<Item = (usize, f64)> {
        let own = match piece {
            PieceKind::Stack(unit) => self.kind(unit),
            PieceKind::Hero(hero) => self.hero(hero),
        };
        let changes = levels.iter().filter(move |change| change.factor.piece == piece);
        [(own, 1.0)].into_iter().chain(changes.map(move |change| (self.factor(change.index), change.level.into())))
    }

    fn logit(self, parameters: &[f64], spec: &MatchSpec, slopes: &mut Slopes) -> f64 {
        slopes.push((SEAT, 1.0));
        let [first, second] = &spec.armies;
        let first = self.strength(parameters, first, &spec.factor_levels, 1.0, slopes);
        let second = self.strength(parameters, second, &spec.factor_levels, -1.0, slopes);
        parameters[SEAT] + first - second
    }

    /// An army's part of the log-odds. Its slopes are added with `sign`.
    fn strength(
        self,
        parameters: &[f64],
        plan: &ArmyPlan,
        levels: &[FactorLevel],
        sign: f64,
        slopes: &mut Slopes,
    ) -> f64 {
        let sum_of_terms =
            |piece: PieceKind| self.terms(piece, levels).map(|(index, level)| parameters[index] * level).sum::<f64>();
        let mut values = [0.0; MOST_STACKS];
        for (value, stack) in values.iter_mut().zip(&plan.army) {
            *value = f64::from(stack.count) * exp(sum_of_terms(PieceKind::Stack(stack.unit)));
        }
        let total: f64 = values.iter().sum();
        let concentration: f64 = values.iter().map(|value| value * value / (total * total)).sum();
        let steepness = exp(parameters[LOG_STEEPNESS]);
        let size = steepness * log(total);
        let hero = plan.hero.map(PieceKind::Hero);

        for (value, stack) in values.iter().zip(&plan.army) {
            let share = value / total;
            let slope = sign * share * (steepness + 2.0 * parameters[CONCENTRATION] * (share - concentration));
            slopes
                .extend(self.terms(PieceKind::Stack(stack.unit), levels).map(|(index, level)| (index, slope * level)));
        }
        slopes.extend([(LOG_STEEPNESS, sign * size), (CONCENTRATION, sign * concentration)]);
        if let Some(hero) = hero {
            slopes.extend(self.terms(hero, levels).map(|(index, level)| (index, sign * level)));
        }

        size + parameters[CONCENTRATION] * concentration + hero.map_or(0.0, sum_of_terms)
    }
}

/// Each kind is expected to be worth its listed price.
pub(super) fn usual_priors(rules: &Rules, factors: &[Factor]) -> Vec<Prior> {
    let steepness = Prior { mean: log(EXPECTED_STEEPNESS), spread: 1.0 };
    let concentration = Prior { mean: 0.0, spread: 3.0 };
    let seat = Prior { mean: 0.0, spread: 2.0 };
    let mut priors = vec![steepness, concentration, seat];
    priors.extend(rules.units().map(|unit| Prior { mean: log(rules[unit].price as f64), spread: KIND_SPREAD }));
    priors.extend(rules.heroes().map(|_| Prior { mean: 0.0, spread: HERO_SPREAD }));
    priors.extend(factors.iter().map(|factor| match factor.piece {
        PieceKind::Stack(_) => Prior { mean: 0.0, spread: KIND_SPREAD },
        PieceKind::Hero(_) => Prior { mean: 0.0, spread: HERO_SPREAD },
    }));
    priors
}

impl ScoreModel for ParameterLayout {
    type Game = MatchResult;

    fn score(&self, game: &MatchResult) -> f64 {
        game.record.pricing_score.into()
    }

    fn predict(&self, parameters: &[f64], game: &MatchResult, slopes: &mut Slopes) -> f64 {
        self.logit(parameters, &game.spec, slopes)
    }
}

impl StrengthModel {
    /// The model before any game, in which each kind is worth its listed price.
    pub(super) fn listed(rules: &Rules, factors: &[Factor]) -> Self {
        let first_hero = FIRST_KIND + rules.units().len();
        let layout = ParameterLayout { first_hero, first_factor: first_hero + rules.heroes().len() };
        Self { layout, parameters: usual_priors(rules, factors).iter().map(|prior| prior.mean).collect() }
    }

    /// The model that fits the games best, found by starting from this one.
    pub(super) fn fitted(&self, priors: &[Prior], games: &[MatchResult]) -> (Self, FitErrors) {
        let regression = Regression { model: self.layout, priors, games };
        let parameters = regression.fit_from(self.parameters.clone());
        let errors = regression.errors(&parameters);
        (Self { layout: self.layout, parameters }, errors)
    }

    pub(super) fn errors_without_games(&self, priors: &[Prior]) -> FitErrors {
        Regression { model: self.layout, priors, games: &[] }.errors_without_games()
    }

    /// A quick fit, for matching the next games' armies, that leaves a kind at its price until the games clearly differ.
    ///
    /// Armies that are bought at worths which are only noise would go on to bear that noise out.
    pub(super) fn refit_cautiously(&mut self, mut priors: Vec<Prior>, games: &[MatchResult]) {
        priors[LOG_STEEPNESS].spread = CAUTIOUS_STEEPNESS_SPREAD;
        for _ in 0..CAUTIOUS_PASSES {
            for index in (FIRST_KIND..self.layout.first_hero).chain(self.layout.first_factor..priors.len()) {
                priors[index].spread = (self.parameters[index] - priors[index].mean).abs().max(CAUTIOUS_KIND_SPREAD);
            }
            let regression = Regression { model: self.layout, priors: &priors, games };
            self.parameters = regression.improve(self.parameters.clone(), STEPS_IN_A_CAUTIOUS_PASS);
        }
    }

    /// What this model leads one to expect under another pilot. `kind_spread` is `None` for a kind that is to be
    /// measured afresh.
    pub(super) fn as_priors(&self, rules: &Rules, kind_spread: impl Fn(UnitId) -> Option<f64>) -> Vec<Prior> {
        let mut priors = usual_priors(rules, &[]);
        priors[LOG_STEEPNESS] = Prior { mean: self.parameters[LOG_STEEPNESS], spread: STEEPNESS_SPREAD_BETWEEN_PILOTS };
        for unit in rules.units() {
            let index = self.layout.kind(unit);
            priors[index] = Prior { mean: self.parameters[index], spread: kind_spread(unit).unwrap_or(KIND_SPREAD) };
        }
        priors
    }

    /// The same model, with the logarithm of a kind's worth moved by this much.
    pub(super) fn shifted(&self, shifts: impl Iterator<Item = (UnitId, f64)>) -> Self {
        let mut model = self.clone();
        for (unit, shift) in shifts {
            model.parameters[self.layout.kind(unit)] += shift;
        }
        model
    }

    pub(super) fn take_worth_from(&mut self, other: &Self, unit: UnitId) {
        self.parameters[self.layout.kind(unit)] = other.parameters[other.layout.kind(unit)];
    }

    /// The same model without the parameters of its factors.
    pub(super) fn without_factors(&self) -> Self {
        Self { layout: self.layout, parameters: self.parameters[..self.layout.first_factor].to_vec() }
    }

    pub(super) fn parameter(&self, index: usize) -> DerivedFigure {
        DerivedFigure::parameter(&self.parameters, index)
    }

    /// The log-odds that moving first adds.
    pub(super) fn seat(&self) -> f64 {
        self.parameters[SEAT]
    }

    /// The log-odds that a difference of 1 in the logarithm of the armies' values makes.
    pub(super) fn steepness(&self) -> f64 {
        exp(self.parameters[LOG_STEEPNESS])
    }

    /// One creature's worth in gold, on a scale where the ratios to the listed prices have a geometric mean of 1.
    pub(super) fn worth(&self, unit: UnitId) -> f64 {
        exp(self.parameters[self.layout.kind(unit)])
    }

    /// The worth of an army's creatures.
    pub(super) fn value(&self, plan: &ArmyPlan) -> f64 {
        plan.army.iter().map(|stack| f64::from(stack.count) * self.worth(stack.unit)).sum()
    }

    /// An army's part of the log-odds, with its hero and its concentration.
    pub(super) fn strength(&self, plan: &ArmyPlan) -> f64 {
        self.layout.strength(&self.parameters, plan, &[], 1.0, &mut Slopes::new())
    }

    /// Player 1's log-odds, whose slopes are added to `slopes`.
    pub(super) fn logit(&self, spec: &MatchSpec, slopes: &mut Slopes) -> f64 {
        self.layout.logit(&self.parameters, spec, slopes)
    }
}
