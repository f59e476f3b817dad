//! What decides a battle, as a regression.
//!
//! An army's value is the sum of count × worth over its kinds. Player 1's log-odds are `steepness` times the
//! logarithm of the ratio of the two values, plus terms for concentration, the heroes and the seat.

use libm::{exp, log};

use super::bout::{MatchResult, MatchSpec};
use super::factor::{Factor, Setting};
use crate::games::battle::bots::army::Plan;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{HeroId, PieceKind, Rules, UnitId};
use crate::stats::estimate::Estimate;
use crate::stats::regression::{Fit, Prior, Slopes};

/// The parameters: these three, then the logarithm of each kind's worth, each hero, and each factor.
pub(super) const LOG_STEEPNESS: usize = 0;
const CONCENTRATION: usize = 1;
const SEAT: usize = 2;
const KINDS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    heroes: usize,
    factors: usize,
}

#[derive(Clone)]
pub(crate) struct Model {
    pub(super) layout: Layout,
    pub(super) fit: Fit,
}

impl Layout {
    pub(super) fn kind(self, unit: UnitId) -> usize {
        KINDS + unit.index()
    }

    pub(super) fn hero(self, hero: HeroId) -> usize {
        self.heroes + hero.index()
    }

    pub(super) fn factor(self, index: usize) -> usize {
        self.factors + index
    }

    fn logit(self, at: &[f64], bout: &MatchSpec, slopes: &mut Slopes) -> f64 {
        slopes.push((SEAT, 1.0));
        let [first, second] = &bout.armies;
        at[SEAT] + self.strength(at, first, &bout.settings, 1.0, slopes)
            - self.strength(at, second, &bout.settings, -1.0, slopes)
    }

    /// An army's part of the log-odds. Its slopes are added with `sign`.
    fn strength(self, at: &[f64], plan: &Plan, settings: &[Setting], sign: f64, slopes: &mut Slopes) -> f64 {
        let terms = |piece: PieceKind, own: usize| {
            let changes = settings.iter().filter(move |setting| setting.factor.piece == piece);
            [(own, 1.0)].into_iter().chain(changes.map(|setting| (self.factor(setting.index), setting.level.into())))
        };
        let kind_terms = |unit: UnitId| terms(PieceKind::Stack(unit), self.kind(unit));
        let mut values = [0.0; MOST_STACKS];
        for (value, stack) in values.iter_mut().zip(&plan.army) {
            *value = f64::from(stack.count) * exp(kind_terms(stack.unit).map(|(index, level)| at[index] * level).sum());
        }
        let total: f64 = values.iter().sum();
        let concentration: f64 = values.iter().map(|value| value * value / (total * total)).sum();
        let steepness = exp(at[LOG_STEEPNESS]);
        for (value, stack) in values.iter().zip(&plan.army) {
            let share = value / total;
            let slope = sign * share * (steepness + 2.0 * at[CONCENTRATION] * (share - concentration));
            slopes.extend(kind_terms(stack.unit).map(|(index, level)| (index, slope * level)));
        }
        let size = steepness * log(total);
        slopes.extend([(LOG_STEEPNESS, sign * size), (CONCENTRATION, sign * concentration)]);
        let hero_terms = terms(PieceKind::Hero(plan.hero), self.hero(plan.hero));
        slopes.extend(hero_terms.clone().map(|(index, level)| (index, sign * level)));
        size + at[CONCENTRATION] * concentration + hero_terms.map(|(index, level)| at[index] * level).sum::<f64>()
    }
}

impl Model {
    /// Without games, each kind is worth its price. Only a final model has intervals.
    pub(super) fn new(rules: &Rules, factors: &[Factor], games: &[MatchResult], is_final: bool) -> Self {
        let heroes = KINDS + rules.units().len();
        let layout = Layout { heroes, factors: heroes + rules.heroes().len() };
        let around = |mean: f64, spread: f64| Prior { mean, spread };
        let spread = |factor: &Factor| if matches!(factor.piece, PieceKind::Hero(_)) { 2.0 } else { 0.7 };
        let priors: Vec<Prior> = [around(log(5.0), 1.0), around(0.0, 3.0), around(0.0, 2.0)]
            .into_iter()
            .chain(rules.units().map(|unit| around(log(rules[unit].price as f64), 0.7)))
            .chain(rules.heroes().map(|_| around(0.0, 2.0)))
            .chain(factors.iter().map(|factor| around(0.0, spread(factor))))
            .collect();
        let predict = |at: &[f64], game: &MatchResult, slopes: &mut Slopes| layout.logit(at, &game.bout, slopes);
        let merit = |game: &MatchResult| game.merit;
        let fit = if is_final {
            Fit::new(&priors, games, merit, predict)
        } else {
            Fit::rough(&priors, games, merit, predict, 5)
        };
        Self { layout, fit }
    }

    /// The log-odds that a difference of 1 in the logarithm of the armies' values makes.
    pub(super) fn steepness(&self) -> Estimate {
        self.fit.parameter(LOG_STEEPNESS).map(exp)
    }

    /// In gold, on a scale where the ratios to the listed prices have a geometric mean of 1.
    pub(super) fn worth(&self, unit: UnitId) -> f64 {
        exp(self.fit.parameters[self.layout.kind(unit)])
    }

    pub(super) fn value(&self, plan: &Plan) -> f64 {
        plan.army.iter().map(|stack| f64::from(stack.count) * self.worth(stack.unit)).sum()
    }

    pub(super) fn strength(&self, plan: &Plan) -> f64 {
        self.layout.strength(&self.fit.parameters, plan, &[], 1.0, &mut Slopes::new())
    }

    /// Player 1's log-odds, whose slopes are added.
    pub(super) fn logit(&self, bout: &MatchSpec, slopes: &mut Slopes) -> f64 {
        self.layout.logit(&self.fit.parameters, bout, slopes)
    }
}
