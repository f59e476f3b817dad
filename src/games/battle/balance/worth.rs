//! What stats, abilities and spells are worth in gold. All are varied at once, at random, in one price experiment.

use libm::exp;

use super::factor::{Factor, Feature, Stat};
use super::model::{LOG_STEEPNESS, StrengthModel};
use super::price_experiment::{PriceExperiment, PricingScope};
use crate::core::error::{Error, Result};
use crate::games::battle::engine::PieceKind;
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;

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
    let stats_of = |piece| Stat::ALL.map(|stat| Factor::stat(scope.rules, piece, stat));
    within_limit(studied_pieces(scope).flat_map(stats_of).collect())
}

pub(super) fn power_factors(scope: PricingScope<'_>) -> Result<Vec<Factor>> {
    within_limit(studied_pieces(scope).flat_map(|piece| Factor::powers(scope.rules, piece)).collect())
}

/// Measures factors in an experiment of their own, on the scale of the fair prices that `priced` found.
pub(super) fn measure(
    lab: &Lab,
    priced: &PriceExperiment,
    factors: &[Factor],
    games: usize,
) -> Result<Vec<FactorWorth>> {
    if factors.is_empty() {
        return Ok(Vec::new());
    }
    let varied = PriceExperiment::with_factors(lab, priced.scope(), games, factors)?;
    let prices = priced.prices();
    let mut worths = Vec::new();
    for (index, &factor) in factors.iter().enumerate() {
        let effect = factor_effect(&varied.model, index, factor);
        let share = match factor.feature {
            Feature::Stat { step, .. } => effect.map(|effect| effect / step as f64),
            Feature::Ability(_) | Feature::Spell(_) => effect.map(|effect| 1.0 - exp(-effect.max(LEAST_EFFECT))),
        };
        let whole = match factor.piece {
            PieceKind::Stack(unit) => prices[unit.index()].fair().value,
            PieceKind::Hero(_) => priced.rules.battle().gold as f64,
        };
        worths.push(FactorWorth { factor, gold: share.map(|share| share * whole), share: share.value });
    }
    Ok(worths)
}

/// What one level of a factor adds to the logarithm of a creature's worth or, for a hero, of its army's.
/// `index` is the factor's place in the list that the model was fitted with.
pub(super) fn factor_effect(model: &StrengthModel, index: usize, factor: Factor) -> Estimate {
    let parameter = model.layout.factor(index);
    if let PieceKind::Stack(_) = factor.piece {
        return model.fit.parameter(parameter);
    }
    let steepness = model.steepness();
    let effect = model.fit.parameters[parameter] / steepness;
    model.fit.estimate(effect, &[(parameter, 1.0 / steepness), (LOG_STEEPNESS, -effect)])
}
