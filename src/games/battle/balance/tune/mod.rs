//! The search for a ruleset near the given one in which every price is fair.

pub(crate) mod file;
pub(crate) mod limits;
mod pricing;
mod restat;

use std::sync::Arc;

use self::limits::{KNOBS, Knob, Limits, pieces};
use self::pricing::{PriceList, Pricing};
use super::factor::Stat;
use super::lab::Lab;
use super::survey::Survey;
use super::worth::within_limit;
use crate::core::error::Result;
use crate::games::battle::engine::{PieceKind, RaceId, Rules, UnitId};

/// A tune plays this many times the games of a report, unless told otherwise.
pub(crate) const USUAL_EFFORT: usize = 8;

pub(crate) struct Tuner {
    limits: Limits,
    pricing: Pricing,
    /// The stats that may move, where prices cannot do it all.
    stats: Vec<Stat>,
    only: Option<RaceId>,
    tolerance: f64,
}

pub(crate) struct Tuned {
    pub(crate) rules: Arc<Rules>,
    pub(crate) edits: Vec<Edit>,
    /// The kinds that the limits kept from their fair price, each with that price.
    pub(crate) held: Vec<(UnitId, f64)>,
}

pub(crate) struct Edit {
    pub(crate) piece: PieceKind,
    pub(crate) knob: Knob,
    pub(crate) old: i64,
    pub(crate) new: i64,
}

/// The roundest whole number in `range` that is within a share `leeway` of `target`, or else the nearest.
fn roundest(target: f64, leeway: f64, (low, high): (i64, i64)) -> i64 {
    let steps = (0..6).rev().flat_map(|power| [50, 25, 10, 5].map(|step| step * 10_i64.pow(power)));
    let mut nearest = steps.map(|step| (target / step as f64).round() as i64 * step);
    let fits = |&number: &i64| (number as f64 - target).abs() <= leeway * target && (low..=high).contains(&number);
    nearest.find(fits).unwrap_or(target.round() as i64).clamp(low, high.max(low))
}

impl Tuner {
    /// `tolerance` is the share by which a price may be off and stay.
    pub(crate) fn new(limits: Limits, stats: Vec<Stat>, only: Option<RaceId>, tolerance: f64) -> Result<Self> {
        let tuner = Self { pricing: Pricing::new(&limits, tolerance)?, limits, stats, only, tolerance };
        within_limit(tuner.factors(&tuner.limits.rules, pieces(&tuner.limits.rules)))?;
        Ok(tuner)
    }

    /// A short survey gives rough prices, so that the long one is played under nearly the final rules. Between
    /// them, stats take up what prices cannot, in steps that each measure what a stat is worth.
    pub(crate) fn run(&self, lab: &Lab, games: usize) -> Result<Tuned> {
        let eighths: &[usize] = if self.stats.is_empty() { &[1, 7] } else { &[1, 1, 1, 2, 3] };
        let (mut rules, mut factors, mut gaps) = (self.limits.rules.clone(), Vec::new(), Vec::new());
        self.keep_stats_within_bounds(&mut rules);
        for (pass, eighths_now) in eighths.iter().enumerate() {
            let lab = lab.stage("search").branch("pass", pass);
            let survey =
                Survey::with_factors(&lab, &Arc::new(rules.clone()), self.only, games * eighths_now / 8, &factors)?;
            let list = self.price_list(&survey);
            rules.units().zip(&list.prices).for_each(|(unit, &price)| rules.unit_mut(unit).price = price);
            let needs = self.needs(&survey, &list);
            self.move_stats(&mut rules, &survey, &factors, &needs);
            let is_next_the_last = pass + 2 >= eighths.len();
            factors = self.factors(&rules, needs.iter().map(|need| need.0).filter(|_| !is_next_the_last));
            gaps = list.gaps;
        }
        let edit = |(piece, knob): (PieceKind, Knob)| {
            let (old, new) = (knob.of(&self.limits.rules, piece)?, knob.of(&rules, piece)?);
            (old != new).then_some(Edit { piece, knob, old, new })
        };
        let edits = pieces(&rules).flat_map(|piece| KNOBS.map(|knob| (piece, knob))).filter_map(edit).collect();
        let is_held =
            |&(unit, gap): &(UnitId, f64)| gap != 0.0 && self.only.is_none_or(|race| rules[unit].race == race);
        let held = rules.units().zip(gaps).filter(is_held);
        let held = held.map(|(unit, gap)| (unit, rules[unit].price as f64 * libm::exp(gap))).collect();
        Ok(Tuned { rules: Arc::new(rules), edits, held })
    }

    fn price_list(&self, survey: &Survey) -> PriceList {
        let fair: Vec<_> = survey.prices().iter().map(|price| price.fair()).collect();
        // Without stats, one locked price that is off is worth moving all the others for.
        let gap_cost = if self.stats.is_empty() { 2.0 * fair.len() as f64 } else { 1.5 };
        self.pricing.list(&fair, self.only.is_some(), gap_cost)
    }
}

#[cfg(test)]
mod tests {
    use super::roundest;

    #[test]
    fn the_roundest_number_near_enough_wins() {
        let any = (1, 1_000_000);
        assert_eq!(
            [23.4, 74.2, 247.0, 1012.0, 333.0].map(|target| roundest(target, 0.015, any)),
            [23, 75, 250, 1000, 330]
        );
        assert_eq!(roundest(247.0, 0.015, (1, 248)), 245);
        assert_eq!(roundest(0.2, 0.015, any), 1);
    }
}
