//! What stats, abilities and spells are worth in gold. All are varied at once, at random, in one survey.

use libm::exp;

use super::factor::{Factor, Feature, Stat};
use super::lab::Lab;
use super::model::LOG_STEEPNESS;
use super::survey::Survey;
use crate::core::error::{Error, Result};
use crate::games::battle::engine::{PieceKind, RaceId, Rules};
use crate::stats::estimate::Estimate;

/// The fit's time grows with the cube of this.
const MOST_FACTORS: usize = 1000;

pub(crate) struct Worth {
    pub(crate) factor: Factor,
    /// A stat's is for one point. A kind's is for one creature, and a hero's is in gold of the purse.
    pub(crate) gold: Estimate,
    /// The same as a share of the creature's fair price, or of the purse.
    pub(crate) share: f64,
}

fn pieces(rules: &Rules, only: Option<RaceId>) -> impl Iterator<Item = PieceKind> {
    let units = rules.units().filter(move |&unit| only.is_none_or(|race| rules[unit].race == race));
    units.map(PieceKind::Stack).chain(rules.heroes().map(PieceKind::Hero))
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

pub(super) fn stat_factors(rules: &Rules, only: Option<RaceId>) -> Result<Vec<Factor>> {
    within_limit(pieces(rules, only).flat_map(|piece| Stat::ALL.map(|stat| Factor::stat(rules, piece, stat))).collect())
}

pub(super) fn power_factors(rules: &Rules, only: Option<RaceId>) -> Result<Vec<Factor>> {
    within_limit(pieces(rules, only).flat_map(|piece| Factor::powers(rules, piece)).collect())
}

impl Survey {
    /// Measures factors in a survey of their own, on the scale of this one's fair prices.
    pub(super) fn worths(&self, lab: &Lab, factors: &[Factor], games: usize) -> Result<Vec<Worth>> {
        if factors.is_empty() {
            return Ok(Vec::new());
        }
        let (varied, prices) = (Self::with_factors(lab, &self.rules, self.only, games, factors)?, self.prices());
        let worth = |(index, &factor): (usize, &Factor)| {
            let whole = match factor.piece {
                PieceKind::Stack(unit) => prices[unit.index()].fair().value,
                PieceKind::Hero(_) => self.rules.battle().gold as f64,
            };
            let share = match factor.feature {
                Feature::Stat { step, .. } => varied.effect(index, factor).map(|effect| effect / step as f64),
                _ => varied.effect(index, factor).map(|effect| 1.0 - exp(-effect.max(-5.0))),
            };
            Worth { factor, gold: share.map(|share| share * whole), share: share.value }
        };
        Ok(factors.iter().enumerate().map(worth).collect())
    }

    /// What one level of a factor adds to the logarithm of a creature's worth or, for a hero, of its army's.
    pub(super) fn effect(&self, index: usize, factor: Factor) -> Estimate {
        let (fit, parameter) = (&self.model.fit, self.model.layout.factor(index));
        if let PieceKind::Stack(_) = factor.piece {
            return fit.parameter(parameter);
        }
        let steepness = self.model.steepness().value;
        let effect = fit.parameters[parameter] / steepness;
        fit.estimate(effect, &[(parameter, 1.0 / steepness), (LOG_STEEPNESS, -effect)])
    }
}
