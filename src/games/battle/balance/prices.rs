//! Fair prices from a survey, and the verdict on each listed one.

use libm::{exp, log};

use super::survey::{Survey, games_for};
use crate::games::battle::engine::UnitId;
use crate::stats::estimate::Estimate;
use crate::stats::regression::Slopes;

/// A smaller gap is not worth a change.
const NOTABLE_GAP: f64 = 0.05;
/// A price is fair if its whole interval is this near.
const NEAR: f64 = 0.10;
/// With no wider a margin, every price has a verdict.
pub(super) const SETTLING_MARGIN: f64 = 0.045;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Cheap,
    Fair,
    Dear,
    Unsure,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        ["cheap", "fair", "dear", "unsure"][self as usize]
    }

    /// `ratio` is the fair price over the listed one.
    fn of(ratio: Estimate) -> Self {
        if ratio.excludes(1.0) && (ratio.value - 1.0).abs() > NOTABLE_GAP {
            if ratio.value > 1.0 { Verdict::Cheap } else { Verdict::Dear }
        } else if ratio.low >= 1.0 - NEAR && ratio.high <= 1.0 + NEAR {
            Verdict::Fair
        } else {
            Verdict::Unsure
        }
    }
}

#[derive(Clone)]
pub(crate) struct Price {
    pub(crate) unit: UnitId,
    pub(crate) listed: i64,
    /// The fair price over the listed one.
    pub(crate) ratio: Estimate,
    pub(crate) verdict: Verdict,
    /// Why it is unsure, or else empty.
    pub(crate) cause: String,
    /// The armies that had this kind.
    pub(crate) fielded: usize,
    /// Whether it is outside the race under study.
    pub(crate) is_anchor: bool,
}

impl Price {
    pub(crate) fn fair(&self) -> Estimate {
        self.ratio.map(|ratio| ratio * self.listed as f64)
    }

    pub(super) fn margin(&self) -> f64 {
        margin(self.ratio)
    }

    /// How far off it is, either way.
    pub(crate) fn miss(&self) -> f64 {
        log(self.ratio.value).abs()
    }
}

fn margin(ratio: Estimate) -> f64 {
    log(ratio.high / ratio.low) / 2.0
}

impl Survey {
    /// In the ruleset's order.
    pub(crate) fn prices(&self) -> Vec<Price> {
        let (rules, model) = (&*self.rules, &self.model);
        let is_anchor = |unit: UnitId| self.only.is_some_and(|race| rules[unit].race != race);
        let raw = |unit: UnitId| model.worth(unit) / rules[unit].price as f64;
        let scale: Vec<UnitId> =
            self.kinds.iter().copied().filter(|&unit| self.only.is_none() || is_anchor(unit)).collect();
        let sum: f64 = scale.iter().map(|&unit| raw(unit)).sum();
        let mut fielded = vec![0; rules.units().len()];
        let stacks = self.games.iter().flat_map(|game| &game.bout.armies).flat_map(|plan| &plan.army);
        stacks.for_each(|stack| fielded[stack.unit.index()] += 1);
        let price = |unit: UnitId| {
            let mut slopes: Slopes = scale.iter().map(|&other| (model.layout.kind(other), -raw(other) / sum)).collect();
            slopes.push((model.layout.kind(unit), 1.0));
            let ratio = model.fit.estimate(log(raw(unit) * scale.len() as f64 / sum), &slopes).map(exp);
            let (verdict, fielded) = (Verdict::of(ratio), fielded[unit.index()]);
            let cause = if verdict == Verdict::Unsure { self.doubt(unit, ratio, fielded) } else { String::new() };
            Price { unit, listed: rules[unit].price, ratio, verdict, cause, fielded, is_anchor: is_anchor(unit) }
        };
        self.kinds.iter().copied().map(price).collect()
    }

    fn doubt(&self, unit: UnitId, ratio: Estimate, fielded: usize) -> String {
        let (games, kind) = (self.games.len() as f64, &self.rules[unit]);
        let share = |score: f64| self.games.iter().filter(|game| game.merit == score).count() as f64 / games;
        if share(0.5) > 0.5 {
            format!("{:.0}% of the games were undecided, which says little about prices", 100.0 * share(0.5))
        } else if games >= 50.0 && share(0.0).max(share(1.0)) > 0.9 {
            "one seat won nearly every game, whatever the armies".into()
        } else if self.model.steepness().high < 2.0 {
            "gold hardly decides these battles: 20% more of it scores under 59%".into()
        } else if 10 * i64::from(kind.stock) * kind.price < self.rules.battle().gold {
            format!("its stock of {} is too small a part of an army to tell", kind.stock)
        } else {
            let shortfall = margin(ratio) / SETTLING_MARGIN;
            let needed = (games * shortfall * shortfall / 500.0).ceil() * 500.0;
            let needed = needed.max(games_for(self.kinds.len()) as f64);
            format!("too few games: it was in {fielded} armies, and about --games {needed} would settle it")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_needs_both_a_gap_and_an_interval() {
        let verdict = |low, value, high| Verdict::of(Estimate { value, low, high }).name();
        assert_eq!(verdict(1.01, 1.06, 1.11), "cheap");
        assert_eq!(verdict(0.5, 0.7, 0.99), "dear");
        assert_eq!(verdict(1.02, 1.04, 1.06), "fair");
        assert_eq!(verdict(0.91, 1.0, 1.09), "fair");
        assert_eq!(verdict(0.99, 1.06, 1.13), "unsure");
        assert_eq!(verdict(0.85, 1.0, 1.15), "unsure");
    }
}
