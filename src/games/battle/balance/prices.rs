//! Fair prices from a price experiment, and the verdict on each listed one.

use libm::{exp, log};

use super::model::{LOG_STEEPNESS, MATCHING_ERROR_OF_A_PRICE, StrengthModel};
use super::price_experiment::{PriceExperiment, games_for};
use crate::core::prose::counted;
use crate::games::battle::engine::UnitId;
use crate::harness::lab::MOST_GAMES;
use crate::stats::estimate::Estimate;
use crate::stats::regression::{DerivedFigure, FitErrors, Slopes};

/// A smaller gap between the fair price and the listed one is not worth a change.
pub(super) const NOTABLE_GAP: f64 = 0.05;
/// A price is fair if its whole interval is this near the listed one.
const FAIR_INTERVAL: f64 = 0.10;
/// With a lower steepness, 20% more gold scores under 59%.
const LEAST_TELLING_STEEPNESS: f64 = 2.0;
/// A doubt is put down to draws, or to the seat, if their share of the games is above these.
const MOST_UNDECIDED_SHARE: f64 = 0.5;
const MOST_SEAT_SHARE: f64 = 0.9;
/// In fewer games, one seat may win nearly all by chance.
const FEWEST_GAMES_TO_BLAME_THE_SEAT: f64 = 50.0;
/// A doubt is put down to a kind's stock if the purse would buy it more than this many times.
const MOST_STOCKS_IN_A_PURSE: i64 = 10;
const SHIFTED_SCALE: &str = "worse prices shift the scale, so mend those first";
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

    pub(super) fn is_off(self) -> bool {
        matches!(self, Self::Cheap | Self::Dear)
    }

    /// `ratio` is the fair price over the listed one, and `widening` is [`PriceExperiment::widening`].
    fn of(ratio: Estimate, widening: f64) -> Self {
        if ratio.map(log).widened(widening).excludes(0.0) && (ratio.value - 1.0).abs() > NOTABLE_GAP {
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

    /// Half the width of its interval, in logarithms.
    pub(super) fn margin(&self) -> f64 {
        self.ratio.map(log).margin()
    }

    /// How far off the listed price is, either way, in logarithms.
    pub(crate) fn gap_size(&self) -> f64 {
        log(self.ratio.value).abs()
    }
}

impl PriceExperiment {
    /// In the ruleset's order.
    pub(crate) fn prices(&self) -> Vec<FairPrice> {
        let widening = self.widening();
        let times_fielded = self.times_fielded();
        let common_doubt = self.common_doubt();
        let ratios = self.price_ratios(&self.kinds);
        let typical_ratio = self.typical_ratio(&ratios, widening);
        let price = |(&unit, ratio): (&UnitId, Estimate)| {
            let fielded = times_fielded[unit.index()];
            let verdict = PriceVerdict::of(ratio, widening);
            let beside_the_typical = PriceVerdict::of(ratio.map(|ratio| ratio / typical_ratio), widening);
            let doubt = if !self.has_enough_games() {
                Some(self.own_doubt(unit, ratio, fielded))
            } else if verdict.is_off() && beside_the_typical != verdict {
                Some(SHIFTED_SCALE.into())
            } else if verdict != PriceVerdict::Unsure {
                None
            } else if beside_the_typical == PriceVerdict::Fair {
                Some(SHIFTED_SCALE.into())
            } else {
                Some(common_doubt.clone().unwrap_or_else(|| self.own_doubt(unit, ratio, fielded)))
            };
            let verdict = if doubt.is_some() { PriceVerdict::Unsure } else { verdict };
            let doubt = doubt.unwrap_or_default();
            let is_anchor = self.scope().is_anchor(unit);
            FairPrice { unit, listed: self.rules[unit].price, ratio, verdict, doubt, fielded, is_anchor }
        };
        self.kinds.iter().zip(ratios).map(price).collect()
    }

    /// The mean ratio of the kinds that set the scale, once those that are off have been left out, the worst first.
    ///
    /// One price that is far off gives all the others a gap. Only a kind that is off beside the rest is mispriced.
    fn typical_ratio(&self, ratios: &[Estimate], widening: f64) -> f64 {
        let sets_the_scale = |&(&unit, _): &(&UnitId, &Estimate)| self.sets_the_scale(unit);
        let mut kept: Vec<Estimate> = self.kinds.iter().zip(ratios).filter(sets_the_scale).map(|(_, &it)| it).collect();
        kept.sort_by(|a, b| a.value.total_cmp(&b.value));
        let fewest = kept.len() / 2 + 1;
        let mut kept = &kept[..];
        loop {
            let mean = kept.iter().map(|ratio| ratio.value).sum::<f64>() / kept.len() as f64;
            let is_off = |ratio: &Estimate| PriceVerdict::of(ratio.map(|ratio| ratio / mean), widening).is_off();
            kept = match kept {
                _ if kept.len() <= fewest => return mean,
                [lowest, .., highest]
                    if is_off(highest) && (highest.value / mean >= mean / lowest.value || !is_off(lowest)) =>
                {
                    &kept[..kept.len() - 1]
                }
                [lowest, rest @ ..] if is_off(lowest) => rest,
                _ => return mean,
            };
        }
    }

    /// For each of these kinds, its fair price over its listed one.
    pub(super) fn price_ratios(&self, kinds: &[UnitId]) -> Vec<Estimate> {
        self.ratios_under(&self.model, &self.errors, kinds, &self.scale_kinds())
    }

    /// Games fix only the ratios between prices, so some kinds are taken to be priced right on average: the anchor's,
    /// or without an anchor all.
    fn sets_the_scale(&self, unit: UnitId) -> bool {
        self.only.is_none() || self.scope().is_anchor(unit)
    }

    pub(super) fn scale_kinds(&self) -> Vec<UnitId> {
        self.kinds.iter().copied().filter(|&unit| self.sets_the_scale(unit)).collect()
    }

    /// As [`PriceExperiment::price_ratios`] under any model, scaled so that their mean over `scale_kinds` is 1.
    pub(super) fn ratios_under(
        &self,
        model: &StrengthModel,
        errors: &FitErrors,
        kinds: &[UnitId],
        scale_kinds: &[UnitId],
    ) -> Vec<Estimate> {
        let unscaled_ratio = |unit: UnitId| model.worth(unit) / self.rules[unit].price as f64;
        let scale_sum: f64 = scale_kinds.iter().map(|&unit| unscaled_ratio(unit)).sum();
        let scale_slopes: Slopes =
            scale_kinds.iter().map(|&unit| (model.layout.kind(unit), -unscaled_ratio(unit) / scale_sum)).collect();
        let log_ratio = |&unit: &UnitId| DerivedFigure {
            value: log(unscaled_ratio(unit) * scale_kinds.len() as f64 / scale_sum),
            slopes: [&scale_slopes[..], &[(model.layout.kind(unit), 1.0)]].concat(),
        };
        errors
            .estimates(kinds.iter().map(log_ratio))
            .into_iter()
            .map(|estimate| estimate.with_error(MATCHING_ERROR_OF_A_PRICE).map(exp))
            .collect()
    }

    /// For each kind of the ruleset, how many armies had it.
    fn times_fielded(&self) -> Vec<usize> {
        let mut times = vec![0; self.rules.units().len()];
        for stack in self.games.iter().flat_map(|game| &game.spec.armies).flat_map(|plan| &plan.army) {
            times[stack.unit.index()] += 1;
        }
        times
    }

    /// What keeps the games from saying much of any price, if anything does.
    fn common_doubt(&self) -> Option<String> {
        let games = self.games.len() as f64;
        let share_scoring =
            |score: f32| self.games.iter().filter(|game| game.record.pricing_score == score).count() as f64 / games;
        let undecided = share_scoring(0.5);
        let won_by_one_seat = share_scoring(0.0).max(share_scoring(1.0));
        if undecided > MOST_UNDECIDED_SHARE {
            Some(format!("{:.0}% of the games were undecided, which says little about prices", 100.0 * undecided))
        } else if games >= FEWEST_GAMES_TO_BLAME_THE_SEAT && won_by_one_seat > MOST_SEAT_SHARE {
            Some("one seat won nearly every game, whatever the armies".into())
        } else if exp(self.errors.estimate(self.model.parameter(LOG_STEEPNESS)).high) < LEAST_TELLING_STEEPNESS {
            Some("gold hardly decides these battles: 20% more of it scores under 59%".into())
        } else {
            None
        }
    }

    /// The likeliest reason why this one price is unsure.
    fn own_doubt(&self, unit: UnitId, ratio: Estimate, fielded: usize) -> String {
        let kind = &self.rules[unit];
        if MOST_STOCKS_IN_A_PURSE * i64::from(kind.stock) * kind.price < self.rules.battle().gold {
            return format!("its stock of {} is too small a part of an army to tell", kind.stock);
        }
        let needed = self.games_to_settle(ratio.map(log), log(1.0 + FAIR_INTERVAL));
        format!(
            "too few games: it was fielded {}, and about --games {needed} would settle it",
            counted(fielded, "time")
        )
    }

    /// The games with which a gap would be either surely not 0 or, with its whole interval, within `near` of 0.
    pub(super) fn games_to_settle(&self, gap: Estimate, near: f64) -> usize {
        let widening = self.widening();
        // The true gap may well be a standard error smaller.
        let margin_if_off = (gap.value.abs() - gap.error()) / widening;
        let wanted_margin = margin_if_off.max(near / (1.0 + widening));
        let shortfall = if self.has_enough_games() { gap.margin() / wanted_margin } else { 0.0 };
        let needed = (self.games.len() as f64 * shortfall * shortfall / ROUND_GAMES).ceil() * ROUND_GAMES;
        (needed as usize).max(games_for(self.kinds.len())).max(2 * self.games.len()).min(MOST_GAMES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_needs_both_a_gap_and_an_interval() {
        let verdict = |low, value, high| PriceVerdict::of(Estimate { value, low, high }, 1.0).name();
        assert_eq!(verdict(1.01, 1.06, 1.11), "cheap");
        assert_eq!(verdict(0.5, 0.7, 0.99), "dear");
        assert_eq!(verdict(1.02, 1.04, 1.06), "fair");
        assert_eq!(verdict(0.91, 1.0, 1.09), "fair");
        assert_eq!(verdict(0.99, 1.06, 1.13), "unsure");
        assert_eq!(verdict(0.85, 1.0, 1.15), "unsure");
        let among_many = PriceVerdict::of(Estimate { value: 1.06, low: 1.01, high: 1.11 }, 1.6);
        assert_eq!(among_many, PriceVerdict::Unsure);
    }
}
