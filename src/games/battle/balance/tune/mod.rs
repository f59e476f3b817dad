//! Finding a ruleset near the given one in which every price is fair. [`search`] plays the games.

pub(crate) mod file;
pub(crate) mod limits;
mod pricing;
mod races;
pub(crate) mod roster_files;
pub(crate) mod search;
mod stat_changes;

use std::sync::Arc;

use self::limits::{AllowedRange, Tunable, TuneLimits};
use self::pricing::{PriceScale, PriceSetter};
use super::confirmation::Answer;
use super::factor::Stat;
use super::price_experiment::PricingScope;
use super::worth::within_limit;
use crate::core::error::{Error, Result};
use crate::games::battle::engine::{PieceKind, RaceId, Rules, UnitId};
use crate::stats::estimate::Estimate;

/// Where stats can make up for it, a price that stays off costs this many times as much as moving one that far.
const GAP_COST_WITH_STATS: f64 = 1.5;

pub(crate) struct Tuner {
    limits: TuneLimits,
    price_setter: PriceSetter,
    /// The stats that may move, where prices cannot do it all.
    stats: Vec<Stat>,
    only: Option<RaceId>,
    /// The share by which a price may be off and stay.
    tolerance: f64,
}

pub(crate) struct TunedRules {
    pub(crate) rules: Arc<Rules>,
    pub(crate) edits: Vec<RuleEdit>,
    pub(crate) held: Vec<HeldPrice>,
    pub(crate) could_move_stats: bool,
    /// On all that it would have changed, had the first pilot been taken at its word.
    pub(crate) answers: Vec<Answer>,
}

pub(crate) struct RuleEdit {
    pub(crate) piece: PieceKind,
    pub(crate) number: Tunable,
    pub(crate) old: i64,
    pub(crate) new: i64,
}

/// A kind that the limits kept from its fair price.
pub(crate) struct HeldPrice {
    pub(crate) unit: UnitId,
    pub(crate) fair: f64,
}

/// The roundest whole number in `range` that is within a share `leeway` of `target`, or else the nearest.
fn roundest(target: f64, leeway: f64, AllowedRange { low, high }: AllowedRange) -> i64 {
    let steps = (0..6).rev().flat_map(|power| [50, 25, 10, 5].map(|step| step * 10_i64.pow(power)));
    let mut roundings = steps.map(|step| (target / step as f64).round() as i64 * step);
    let fits = |&number: &i64| (number as f64 - target).abs() <= leeway * target && (low..=high).contains(&number);
    roundings.find(fits).unwrap_or(target.round() as i64).clamp(low, high.max(low))
}

impl Tuner {
    pub(crate) fn new(limits: TuneLimits, mut stats: Vec<Stat>, only: Option<RaceId>, tolerance: f64) -> Result<Self> {
        stats.sort();
        stats.dedup();
        for &stat in &stats {
            Tunable::Stat(stat)
                .counting_in(&limits.rules)
                .map_err(|fault| Error::Input(format!("--stats: {fault}")))?;
        }
        let tuner = Self { price_setter: PriceSetter::new(&limits, tolerance)?, limits, stats, only, tolerance };
        within_limit(tuner.movable_stats(&tuner.limits.rules, tuner.limits.rules.piece_kinds()))?;
        Ok(tuner)
    }

    /// The factor on these fair prices that calls for the least change.
    fn price_factor(&self, fair: &[Estimate]) -> f64 {
        // Without stats, one locked price that is off is worth moving all the others for.
        let gap_cost = if self.stats.is_empty() { 2.0 * fair.len() as f64 } else { GAP_COST_WITH_STATS };
        let scale = if self.only.is_some() { PriceScale::Anchored } else { PriceScale::Free };
        self.price_setter.factor(fair, scale, gap_cost)
    }

    /// `gaps` are those of the last [`PriceList`](pricing::PriceList).
    fn conclude(&self, rules: Arc<Rules>, gaps: &[f64], answers: Vec<Answer>) -> TunedRules {
        TunedRules {
            edits: self.edits(&rules),
            held: held_prices(PricingScope { rules: &rules, only: self.only }, gaps),
            rules,
            could_move_stats: !self.stats.is_empty(),
            answers,
        }
    }

    fn edits(&self, tuned: &Rules) -> Vec<RuleEdit> {
        let mut edits = Vec::new();
        for piece in tuned.piece_kinds() {
            for number in Tunable::ALL {
                if let Some(old) = number.of(&self.limits.rules, piece)
                    && let Some(new) = number.of(tuned, piece)
                    && old != new
                {
                    edits.push(RuleEdit { piece, number, old, new });
                }
            }
        }
        edits
    }
}

fn held_prices(tuned: PricingScope<'_>, gaps: &[f64]) -> Vec<HeldPrice> {
    let held = tuned.rules.units().zip(gaps).filter(|&(unit, &gap)| gap != 0.0 && !tuned.is_anchor(unit));
    held.map(|(unit, &gap)| HeldPrice { unit, fair: tuned.rules[unit].price as f64 * libm::exp(gap) }).collect()
}

#[cfg(test)]
mod tests {
    use super::{AllowedRange, roundest};

    #[test]
    fn the_roundest_number_near_enough_wins() {
        let any = AllowedRange { low: 1, high: 1_000_000 };
        assert_eq!(
            [23.4, 74.2, 247.0, 1012.0, 333.0].map(|target| roundest(target, 0.015, any)),
            [23, 75, 250, 1000, 330]
        );
        assert_eq!(roundest(247.0, 0.015, AllowedRange { low: 1, high: 248 }), 245);
        assert_eq!(roundest(0.2, 0.015, any), 1);
    }
}
