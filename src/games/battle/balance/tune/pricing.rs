//! From fair prices to a price list: few and small changes, round numbers, and the order of the roster kept.

use libm::{exp, log};

use super::limits::{Knob, Limits};
use super::roundest;
use crate::core::error::{Error, Result};
use crate::games::battle::engine::{PieceKind, Rules, UnitId};
use crate::stats::estimate::Estimate;

/// A change weighs this much for being made at all, beside its size.
const COST_OF_A_CHANGE: f64 = 0.03;

/// Times the square of a gap that is tolerated. Without it, the common factor would drift to the edge of the tolerance.
const COST_OF_SLACK: f64 = 40.0;

pub(super) struct Pricing {
    listed: Vec<f64>,
    ranges: Vec<(i64, i64)>,
    /// The kinds so ordered that each comes after those that must be cheaper.
    order: Vec<usize>,
    /// For each kind, those that must be cheaper.
    cheaper: Vec<Vec<usize>>,
    tolerance: f64,
}

pub(super) struct PriceList {
    pub(super) prices: Vec<i64>,
    /// For each kind, the logarithm of its fair price over its new one, or 0 where that is near enough.
    pub(super) gaps: Vec<f64>,
}

/// A kind's tier is its line of upgrades, which ranks by the price of its base, and then its place in that line.
fn tier(rules: &Rules, unit: UnitId) -> (i64, UnitId, usize) {
    let line = std::iter::successors(Some(unit), |&unit| rules[unit].upgrade_of);
    let (depth, base) = line.enumerate().last().unwrap_or((0, unit));
    (rules[base].price, base, depth)
}

impl Pricing {
    pub(super) fn new(limits: &Limits, tolerance: f64) -> Result<Self> {
        let rules = &limits.rules;
        let range = |unit: UnitId| {
            let (low, high) = limits.range(PieceKind::Stack(unit), Knob::Price);
            // What the purse could buy, it still can.
            (low, if rules[unit].price <= rules.battle().gold { high.min(rules.battle().gold.max(low)) } else { high })
        };
        let mut ranges: Vec<(i64, i64)> = rules.units().map(range).collect();
        let tiers: Vec<_> = rules.units().map(|unit| tier(rules, unit)).collect();
        let must_be_cheaper = |lower: UnitId, unit: UnitId| {
            let is_lower_tier = limits.keeps_tiers
                && tiers[lower.index()].0 < tiers[unit.index()].0
                && rules[lower].price < rules[unit].price;
            // An upgrade that the designer has made cheaper, and locked so, stays that way.
            let may_be_cheaper =
                rules[lower].price < rules[unit].price || ranges[lower.index()].0 < ranges[unit.index()].1;
            is_lower_tier || (rules[unit].upgrade_of == Some(lower) && may_be_cheaper)
        };
        let cheaper_than = |unit: UnitId| {
            let kin = rules.units_of(rules[unit].race).iter();
            kin.filter(|&&lower| must_be_cheaper(lower, unit)).map(|lower| lower.index()).collect()
        };
        let cheaper: Vec<Vec<usize>> = rules.units().map(cheaper_than).collect();
        let mut order: Vec<usize> = (0..ranges.len()).collect();
        order.sort_by_key(|&kind| tiers[kind]);
        for (kind, lower) in order.iter().flat_map(|&kind| cheaper[kind].iter().map(move |&lower| (kind, lower))) {
            ranges[kind].0 = ranges[kind].0.max(ranges[lower].0 + 1);
        }
        for (kind, lower) in order.iter().rev().flat_map(|&kind| cheaper[kind].iter().map(move |&lower| (kind, lower)))
        {
            ranges[lower].1 = ranges[lower].1.min(ranges[kind].1 - 1);
        }
        if let Some(unit) = rules.units().find(|unit| ranges[unit.index()].0 > ranges[unit.index()].1) {
            let name = &rules[unit].name;
            return Err(Error::Input(format!(
                "the locks and bounds leave {name} no price that keeps upgrades and tiers in order"
            )));
        }
        Ok(Self {
            listed: rules.units().map(|unit| rules[unit].price as f64).collect(),
            ranges,
            order,
            cheaper,
            tolerance,
        })
    }

    /// `fair` is known but for a common factor, unless `is_anchored`. A gap that stays counts `gap_cost` times as
    /// much as a change of that size.
    pub(super) fn list(&self, fair: &[Estimate], is_anchored: bool, gap_cost: f64) -> PriceList {
        let cost = |&factor: &f64| -> f64 {
            let of_kind = |kind: usize| {
                let wanted = self.wanted(kind, fair[kind], factor);
                let (change, gap) =
                    (log(wanted / self.listed[kind]).abs(), log(factor * fair[kind].value / wanted).abs());
                change
                    + COST_OF_A_CHANGE * f64::from(change > 0.0)
                    + gap_cost * (gap - self.slack(fair[kind])).max(0.0)
                    + COST_OF_SLACK * gap.min(self.tolerance) * gap.min(self.tolerance)
            };
            (0..fair.len()).map(of_kind).sum()
        };
        let factors = (-1200..=1200).map(|step| exp(f64::from(step) / 400.0)).filter(|_| !is_anchored);
        let best = factors.map(|factor| (cost(&factor), factor)).min_by(|a, b| a.0.total_cmp(&b.0));
        let factor = best.map_or(1.0, |(_, factor)| factor);
        let mut wanted: Vec<f64> = (0..fair.len()).map(|kind| self.wanted(kind, fair[kind], factor)).collect();
        self.put_in_order(&mut wanted);
        let prices = self.rounded(&wanted);
        let gap = |(fair, &price): (&Estimate, &i64)| {
            Some(log(factor * fair.value / price as f64)).filter(|gap| gap.abs() > self.slack(*fair)).unwrap_or(0.0)
        };
        PriceList { gaps: fair.iter().zip(&prices).map(gap).collect(), prices }
    }

    /// A gap within this is either small or not shown to exist. The margin is widened for the number of kinds,
    /// or one of them would usually be moved by chance.
    fn slack(&self, fair: Estimate) -> f64 {
        self.tolerance.max(fair.map(log).error() * (3.0 + 2.0 * log(self.listed.len() as f64)).sqrt())
    }

    fn wanted(&self, kind: usize, fair: Estimate, factor: f64) -> f64 {
        let (listed, target) = (self.listed[kind], factor * fair.value);
        self.within_range(kind, if log(target / listed).abs() <= self.slack(fair) { listed } else { target })
    }

    fn within_range(&self, kind: usize, price: f64) -> f64 {
        price.clamp(self.ranges[kind].0 as f64, self.ranges[kind].1 as f64)
    }

    /// Two kinds out of order meet halfway, again and again.
    fn put_in_order(&self, prices: &mut [f64]) {
        for _ in 0..100 {
            for (kind, lower) in
                self.order.iter().flat_map(|&kind| self.cheaper[kind].iter().map(move |&lower| (kind, lower)))
            {
                if prices[lower] + 1.0 > prices[kind] {
                    let middle = (prices[lower] * prices[kind]).sqrt();
                    prices[lower] = self.within_range(lower, middle - 0.5);
                    prices[kind] = self.within_range(kind, middle + 0.5);
                }
            }
        }
    }

    fn rounded(&self, wanted: &[f64]) -> Vec<i64> {
        let mut prices = vec![0; wanted.len()];
        for &kind in &self.order {
            let low = self.cheaper[kind].iter().map(|&lower| prices[lower] + 1).fold(self.ranges[kind].0, i64::max);
            let leeway = if wanted[kind] == self.listed[kind] { 0.0 } else { self.tolerance / 2.0 };
            prices[kind] = roundest(wanted[kind], leeway, (low, self.ranges[kind].1));
        }
        prices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The reference prices of Heaven are 20, 30, 50, 75, 250 and 375, and Inferno's the same.
    fn heaven(fair: &[(usize, f64)], locks: &[&str], bounds: &[&str]) -> Vec<i64> {
        let rules = Rules::load("benches/reference.toml").unwrap();
        let owned = |texts: &[&str]| texts.iter().map(|text| text.to_string()).collect::<Vec<_>>();
        let pricing = Pricing::new(&Limits::new(&rules, &owned(locks), &owned(bounds), None).unwrap(), 0.03).unwrap();
        let mut values = pricing.listed.clone();
        fair.iter().for_each(|&(kind, value)| values[kind] = value);
        let fair: Vec<Estimate> = values.iter().map(|value| Estimate::normal(1.3 * value, 0.01 * value)).collect();
        pricing.list(&fair, false, 24.0).prices[..6].to_vec()
    }

    #[test]
    fn only_what_is_off_moves_and_to_a_round_number() {
        assert_eq!(heaven(&[(2, 51.0), (4, 302.0)], &[], &[]), [20, 30, 50, 75, 300, 375]);
    }

    #[test]
    fn upgrades_and_tiers_stay_in_order() {
        let prices = heaven(&[(0, 90.0), (5, 200.0)], &[], &[]);
        assert!(prices.is_sorted_by(|a, b| a < b), "{prices:?}");
        assert!(prices[0] > 40 && prices[5] < 250, "{prices:?}");
    }

    #[test]
    fn locks_and_bounds_hold() {
        assert_eq!(heaven(&[(2, 65.0), (4, 200.0)], &[], &["price=10%"])[2..5], [55, 75, 225]);
        assert_eq!(heaven(&[(2, 65.0)], &["Archer", "Inferno", "units.Angel.price"], &[]), [20, 30, 50, 75, 250, 375]);
        assert_eq!(heaven(&[(4, 125.0)], &["Angel"], &[])[4], 250);
    }
}
