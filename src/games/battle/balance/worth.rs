//! What stats, abilities and spells are worth in gold. All are varied at once, at random, in one price experiment.

use libm::exp;

use super::factor::{Factor, Feature, Stat};
use super::model::{LOG_STEEPNESS, StrengthModel};
use super::price_experiment::{PriceExperiment, PricingScope};
use super::prices::FairPrice;
use crate::core::error::{Error, Result};
use crate::games::battle::engine::PieceKind;
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::stats::regression::DerivedFigure;

/// The fit's time grows with the cube of the number of factors.
const MOST_FACTORS: usize = 1000;
/// The effect of a harmful ability is cut off here, so that the end of a wide interval stays readable.
const LEAST_EFFECT: f64 = -5.0;

pub(crate) struct FactorWorth {
    pub(crate) factor: Factor,
    /// For a stat, the worth of one point. For a kind it is for one creature, and for a hero in gold of the purse.
    pub(crate) gold: Estimate,
    /// The same as a share of the creature's fair price, or of the purse.
    pub(crate) share: f64,
}

/// The kinds under study, and every hero.
fn studied_pieces(scope: PricingScope<'_>) -> impl Iterator<Item = PieceKind> {
    let units = scope.rules.units().filter(move |&unit| !scope.is_anchor(unit));
    units.map(PieceKind::Stack).chain(scope.rules.heroes().map(PieceKind::Hero))
}

pub(super) fn within_limit(factors: Vec<Factor>) -> Result<Vec<Factor>> {
    if factors.len() > MOST_FACTORS {
        return Err(Error::Input(format!(
            "that is {} numbers to vary at once, and the limit is {MOST_FACTORS}; take one race with --only",
            factors.len()
        )));
    }
    Ok(factors)
}

pub(super) fn stat_factors(scope: PricingScope<'_>) -> Result<Vec<Factor>> {
    let stats_of = |piece| Stat::all(scope.rules).iter().map(move |&stat| Factor::stat(scope.rules, piece, stat));
    within_limit(studied_pieces(scope).flat_map(stats_of).collect())
}

pub(super) fn power_factors(scope: PricingScope<'_>) -> Result<Vec<Factor>> {
    within_limit(studied_pieces(scope).flat_map(|piece| Factor::powers(scope.rules, piece)).collect())
}

/// Plays an experiment in which the factors vary, if there are any.
pub(super) fn vary(
    lab: &Lab,
    scope: PricingScope<'_>,
    factors: &[Factor],
    games: usize,
) -> Result<Option<PriceExperiment>> {
    if factors.is_empty() {
        return Ok(None);
    }
    lab.expect_games(games);
    PriceExperiment::run(lab, scope, games, factors).map(Some)
}

/// The worth of each factor that varied, on the scale of these fair prices.
pub(super) fn worths(varied: &PriceExperiment, prices: &[FairPrice]) -> Vec<FactorWorth> {
    let factors = &varied.match_maker.factors;
    let effects = factors.iter().enumerate().map(|(index, &factor)| factor_effect(&varied.model, index, factor));
    let mut worths = Vec::new();
    for (&factor, effect) in factors.iter().zip(varied.errors.estimates(effects)) {
        let share = match factor.feature {
            Feature::Stat { step, .. } => effect.map(|effect| effect / step as f64),
            Feature::Ability(_) | Feature::Spell(_) => effect.map(|effect| 1.0 - exp(-effect.max(LEAST_EFFECT))),
        };
        let whole = match factor.piece {
            PieceKind::Stack(unit) => prices[unit.index()].fair().value,
            PieceKind::Hero(_) => varied.rules.battle().gold as f64,
        };
        worths.push(FactorWorth { factor, gold: share.map(|share| share * whole), share: share.value });
    }
    worths
}

/// What one level of a factor adds to the logarithm of a creature's worth or, for a hero, of its army's.
/// `index` is the factor's place in the list that the model was fitted with.
pub(super) fn factor_effect(model: &StrengthModel, index: usize, factor: Factor) -> DerivedFigure {
    let parameter = model.layout.factor(index);
    if let PieceKind::Stack(_) = factor.piece {
        return model.parameter(parameter);
    }
    let steepness = model.steepness();
    let effect = model.parameters[parameter] / steepness;
    DerivedFigure { value: effect, slopes: vec![(parameter, 1.0 / steepness), (LOG_STEEPNESS, -effect)] }
}
