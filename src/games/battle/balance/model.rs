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
use crate::stats::estimate::Estimate;
use crate::stats::regression::{Fit, Prior, Slopes};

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
const ROUGH_FIT_STEPS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FitQuality {
    /// Quick and without intervals, which is enough to match the next games' armies.
    Rough,
    Final,
}

/// Where each parameter stands in the fit.
#[derive(Clone, Copy)]
pub(super) struct ParameterLayout {
    first_hero: usize,
    first_factor: usize,
}

#[derive(Clone)]
pub(crate) struct StrengthModel {
    pub(super) layout: ParameterLayout,
    pub(super) fit: Fit,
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
        let hero = PieceKind::Hero(plan.hero);

        for (value, stack) in values.iter().zip(&plan.army) {
            let share = value / total;
            let slope = sign * share * (steepness + 2.0 * parameters[CONCENTRATION] * (share - concentration));
            slopes
                .extend(self.terms(PieceKind::Stack(stack.unit), levels).map(|(index, level)| (index, slope * level)));
        }
        slopes.extend([(LOG_STEEPNESS, sign * size), (CONCENTRATION, sign * concentration)]);
        slopes.extend(self.terms(hero, levels).map(|(index, level)| (index, sign * level)));

        size + parameters[CONCENTRATION] * concentration + sum_of_terms(hero)
    }
}

fn priors(rules: &Rules, factors: &[Factor]) -> Vec<Prior> {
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

impl StrengthModel {
    /// Without games, each kind is worth its listed price.
    pub(super) fn new(rules: &Rules, factors: &[Factor], games: &[MatchResult], quality: FitQuality) -> Self {
        let first_hero = FIRST_KIND + rules.units().len();
        let layout = ParameterLayout { first_hero, first_factor: first_hero + rules.heroes().len() };
        let priors = priors(rules, factors);
        let score = |game: &MatchResult| game.pricing_score;
        let predict =
            |parameters: &[f64], game: &MatchResult, slopes: &mut Slopes| layout.logit(parameters, &game.spec, slopes);
        let fit = match quality {
            FitQuality::Rough => Fit::rough(&priors, games, score, predict, ROUGH_FIT_STEPS),
            FitQuality::Final => Fit::new(&priors, games, score, predict),
        };
        Self { layout, fit }
    }

    /// The log-odds that a difference of 1 in the logarithm of the armies' values makes. A rough fit has no interval.
    pub(super) fn steepness(&self) -> f64 {
        exp(self.fit.parameters[LOG_STEEPNESS])
    }

    pub(super) fn steepness_estimate(&self) -> Estimate {
        self.fit.parameter(LOG_STEEPNESS).map(exp)
    }

    /// One creature's worth in gold, on a scale where the ratios to the listed prices have a geometric mean of 1.
    pub(super) fn worth(&self, unit: UnitId) -> f64 {
        exp(self.fit.parameters[self.layout.kind(unit)])
    }

    /// The worth of an army's creatures.
    pub(super) fn value(&self, plan: &ArmyPlan) -> f64 {
        plan.army.iter().map(|stack| f64::from(stack.count) * self.worth(stack.unit)).sum()
    }

    /// An army's part of the log-odds, with its hero and its concentration.
    pub(super) fn strength(&self, plan: &ArmyPlan) -> f64 {
        self.layout.strength(&self.fit.parameters, plan, &[], 1.0, &mut Slopes::new())
    }

    /// Player 1's log-odds, whose slopes are added to `slopes`.
    pub(super) fn logit(&self, spec: &MatchSpec, slopes: &mut Slopes) -> f64 {
        self.layout.logit(&self.fit.parameters, spec, slopes)
    }
}
