//! Fair prices from a price experiment, and the verdict on each listed one.

use libm::{exp, log};

use super::price_experiment::{PriceExperiment, games_for};
use crate::games::battle::engine::UnitId;
use crate::stats::estimate::Estimate;
use crate::stats::regression::Slopes;

/// A smaller gap between the fair price and the listed one is not worth a change.
pub(super) const NOTABLE_GAP: f64 = 0.05;
/// A price is fair if its whole interval is this near the listed one.
const FAIR_INTERVAL: f64 = 0.10;
/// With no wider a margin, every price has a verdict.
pub(super) const SETTLING_MARGIN: f64 = 0.045;
/// With a lower steepness, 20% more gold scores under 59%.
const LEAST_TELLING_STEEPNESS: f64 = 2.0;
/// A doubt is put down to draws, or to the seat, if their share of the games is above these.
const MOST_UNDECIDED_SHARE: f64 = 0.5;
const MOST_SEAT_SHARE: f64 = 0.9;
/// In fewer games, one seat may win nearly all by chance.
const FEWEST_GAMES_TO_BLAME_THE_SEAT: f64 = 50.0;
/// A doubt is put down to a kind's stock if the purse would buy it more than this many times.
const MOST_STOCKS_IN_A_PURSE: i64 = 10;
/// Advice on `--games` is rounded up to a multiple of this.
const ROUND_GAMES: f64 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PriceVerdict {
    Cheap,
    Fair,
    Dear,
    Unsure,
}

impl PriceVerdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cheap => "cheap",
            Self::Fair => "fair",
            Self::Dear => "dear",
            Self::Unsure => "unsure",
        }
    }

    /// `ratio` is the fair price over the listed one.
    fn of(ratio: Estimate) -> Self {
        if ratio.excludes(1.0) && (ratio.value - 1.0).abs() > NOTABLE_GAP {
            if ratio.value > 1.0 { Self::Cheap } else { Self::Dear }
        } else if ratio.low >= 1.0 - FAIR_INTERVAL && ratio.high <= 1.0 + FAIR_INTERVAL {
            Self::Fair
        } else {
            Self::Unsure
        }
    }
}

#[derive(Clone)]
pub(crate) struct FairPrice {
    pub(crate) unit: UnitId,
    pub(crate) listed: i64,
    /// The fair price over the listed one.
    pub(crate) ratio: Estimate,
    pub(crate) verdict: PriceVerdict,
    /// Why the verdict is unsure, or else empty.
    pub(crate) doubt: String,
    /// How many armies had this kind.
    pub(crate) fielded: usize,
    /// Whether it is outside the race under study.
    pub(crate) is_anchor: bool,
}

impl FairPrice {
    /// In gold.
    pub(crate) fn fair(&self) -> Estimate {
        self.ratio.map(|ratio| ratio * self.listed as f64)
    }

    pub(super) fn margin(&self) -> f64 {
        margin(self.ratio)
    }

    /// How far off the listed price is, either way, in logarithms.
    pub(crate) fn gap_size(&self) -> f64 {
        log(self.ratio.value).abs()
    }
}

/// Half the width of a ratio's interval, in logarithms.
fn margin(ratio: Estimate) -> f64 {
    log(ratio.high / ratio.low) / 2.0
}

impl PriceExperiment {
    /// In the ruleset's order.
    ///
    /// Games fix only the ratios between prices. The scale is set so that the anchor's kinds, or without an anchor all
    /// kinds, are priced right on average.
    pub(crate) fn prices(&self) -> Vec<FairPrice> {
        let model = &self.model;
        let is_anchor = |unit: UnitId| self.scope().is_anchor(unit);
        let unscaled_ratio = |unit: UnitId| model.worth(unit) / self.rules[unit].price as f64;
        let scale_kinds: Vec<UnitId> =
            self.kinds.iter().copied().filter(|&unit| self.only.is_none() || is_anchor(unit)).collect();
        let scale_sum: f64 = scale_kinds.iter().map(|&unit| unscaled_ratio(unit)).sum();
        let scale_slopes: Slopes =
            scale_kinds.iter().map(|&unit| (model.layout.kind(unit), -unscaled_ratio(unit) / scale_sum)).collect();
        let times_fielded = self.times_fielded();
        let price = |unit: UnitId| {
            let mut slopes = scale_slopes.clone();
            slopes.push((model.layout.kind(unit), 1.0));
            let log_ratio = log(unscaled_ratio(unit) * scale_kinds.len() as f64 / scale_sum);
            let ratio = model.fit.estimate(log_ratio, &slopes).map(exp);
            let verdict = PriceVerdict::of(ratio);
            let fielded = times_fielded[unit.index()];
            let doubt = if verdict == PriceVerdict::Unsure { self.doubt(unit, ratio, fielded) } else { String::new() };
            FairPrice {
                unit,
                listed: self.rules[unit].price,
                ratio,
                verdict,
                doubt,
                fielded,
                is_anchor: is_anchor(unit),
            }
        };
        self.kinds.iter().copied().map(price).collect()
    }

    /// For each kind of the ruleset, how many armies had it.
    fn times_fielded(&self) -> Vec<usize> {
        let mut times = vec![0; self.rules.units().len()];
        for stack in self.games.iter().flat_map(|game| &game.spec.armies).flat_map(|plan| &plan.army) {
            times[stack.unit.index()] += 1;
        }
        times
    }

    /// The likeliest reason why a price is unsure.
    fn doubt(&self, unit: UnitId, ratio: Estimate, fielded: usize) -> String {
        let games = self.games.len() as f64;
        let kind = &self.rules[unit];
        let share_scoring =
            |score: f64| self.games.iter().filter(|game| game.pricing_score == score).count() as f64 / games;
        let undecided = share_scoring(0.5);
        let won_by_one_seat = share_scoring(0.0).max(share_scoring(1.0));
        if undecided > MOST_UNDECIDED_SHARE {
            format!("{:.0}% of the games were undecided, which says little about prices", 100.0 * undecided)
        } else if games >= FEWEST_GAMES_TO_BLAME_THE_SEAT && won_by_one_seat > MOST_SEAT_SHARE {
            "one seat won nearly every game, whatever the armies".into()
        } else if self.model.steepness_estimate().high < LEAST_TELLING_STEEPNESS {
            "gold hardly decides these battles: 20% more of it scores under 59%".into()
        } else if MOST_STOCKS_IN_A_PURSE * i64::from(kind.stock) * kind.price < self.rules.battle().gold {
            format!("its stock of {} is too small a part of an army to tell", kind.stock)
        } else {
            let shortfall = margin(ratio) / SETTLING_MARGIN;
            let needed = (games * shortfall * shortfall / ROUND_GAMES).ceil() * ROUND_GAMES;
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
        let verdict = |low, value, high| PriceVerdict::of(Estimate { value, low, high }).name();
        assert_eq!(verdict(1.01, 1.06, 1.11), "cheap");
        assert_eq!(verdict(0.5, 0.7, 0.99), "dear");
        assert_eq!(verdict(1.02, 1.04, 1.06), "fair");
        assert_eq!(verdict(0.91, 1.0, 1.09), "fair");
        assert_eq!(verdict(0.99, 1.06, 1.13), "unsure");
        assert_eq!(verdict(0.85, 1.0, 1.15), "unsure");
    }
}
