//! From fair prices to a price list: few and small changes, round numbers, and the order of the roster kept.

use libm::{exp, log};

use super::limits::{AllowedRange, Tunable, TuneLimits};
use super::roundest;
use crate::core::error::{Error, Result};
use crate::games::battle::balance::question::FALSE_FINDING_RISK;
use crate::games::battle::engine::{PieceKind, Rules, UnitId};
use crate::stats::estimate::{Estimate, widening_for};

/// What a change costs for being made at all, on top of its size in logarithms.
const COST_OF_A_CHANGE: f64 = 0.03;
/// Times the square of a gap that is tolerated. Without it, the scale would drift to the edge of the tolerance.
const COST_OF_SLACK: f64 = 40.0;
/// The scales that are tried run from e⁻³ to e³, in this many steps for each power of e.
const SCALE_STEPS: i32 = 400;
const ORDERING_PASSES: usize = 100;

#[derive(Clone, Copy)]
pub(super) enum PriceScale {
    /// The fair prices are in gold, as the anchor's races set it.
    Anchored,
    /// The fair prices are known only up to a common factor, which is chosen to change the least.
    Free,
}

/// Chooses prices within a tune's limits. Its lists are by [`UnitId::index`].
pub(super) struct PriceSetter {
    listed: Vec<f64>,
    ranges: Vec<AllowedRange>,
    /// The kinds so ordered that each comes after those that must be cheaper.
    order: Vec<usize>,
    /// For each kind, those that must be cheaper.
    cheaper: Vec<Vec<usize>>,
    tolerance: f64,
    /// For the number of kinds, or one of them would usually be moved by chance.
    widening: f64,
}

pub(super) struct PriceList {
    pub(super) prices: Vec<i64>,
    /// For each kind, the logarithm of its fair price over its new one, or 0 where that is near enough.
    pub(super) gaps: Vec<f64>,
}

/// A kind's rank in its race: by the price of the base of its line of upgrades, and then by its place in that line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tier {
    base_price: i64,
    base: UnitId,
    upgrades: usize,
}

impl Tier {
    fn of(rules: &Rules, unit: UnitId) -> Self {
        let line = std::iter::successors(Some(unit), |&unit| rules[unit].upgrade_of);
        let (upgrades, base) = line.enumerate().last().unwrap_or((0, unit));
        Self { base_price: rules[base].price, base, upgrades }
    }
}

/// The prices that the locks and bounds allow a kind. What the purse could buy, it still can.
fn price_range(limits: &TuneLimits, unit: UnitId) -> AllowedRange {
    let mut range = limits.range(PieceKind::Stack(unit), Tunable::Price);
    let gold = limits.rules.battle().gold;
    if limits.rules[unit].price <= gold {
        range.high = range.high.min(gold.max(range.low));
    }
    range
}

impl PriceSetter {
    pub(super) fn new(limits: &TuneLimits, tolerance: f64) -> Result<Self> {
        let rules = &limits.rules;
        let ranges: Vec<AllowedRange> = rules.units().map(|unit| price_range(limits, unit)).collect();
        let tiers: Vec<Tier> = rules.units().map(|unit| Tier::of(rules, unit)).collect();
        let must_be_cheaper = |lower: UnitId, unit: UnitId| {
            let is_cheaper = rules[lower].price < rules[unit].price;
            let is_lower_tier = tiers[lower.index()].base_price < tiers[unit.index()].base_price;
            let is_base = rules[unit].upgrade_of == Some(lower);
            // An upgrade that the designer has made cheaper than its base, and locked so, stays that way.
            let can_be_cheaper = is_cheaper || ranges[lower.index()].low < ranges[unit.index()].high;
            (limits.keeps_tiers && is_lower_tier && is_cheaper) || (is_base && can_be_cheaper)
        };
        let cheaper_than = |unit: UnitId| {
            let same_race = rules.units_of(rules[unit].race).iter();
            same_race.filter(|&&lower| must_be_cheaper(lower, unit)).map(|lower| lower.index()).collect()
        };
        let cheaper = rules.units().map(cheaper_than).collect();
        let mut order: Vec<usize> = (0..ranges.len()).collect();
        order.sort_by_key(|&kind| tiers[kind]);
        let listed = rules.units().map(|unit| rules[unit].price as f64).collect();
        let widening = widening_for(ranges.len(), FALSE_FINDING_RISK);
        let mut setter = Self { listed, ranges, order, cheaper, tolerance, widening };
        setter.narrow_ranges();
        if let Some((unit, _)) = rules.units().zip(&setter.ranges).find(|(_, range)| range.low > range.high) {
            let name = &rules[unit].name;
            return Err(Error::Input(format!(
                "the locks and bounds leave {name} no price that keeps upgrades and tiers in order"
            )));
        }
        Ok(setter)
    }

    /// Leaves room in each kind's range for those that must be cheaper or dearer.
    fn narrow_ranges(&mut self) {
        for &kind in &self.order {
            for &lower in &self.cheaper[kind] {
                self.ranges[kind].low = self.ranges[kind].low.max(self.ranges[lower].low + 1);
            }
        }
        for &kind in self.order.iter().rev() {
            for &lower in &self.cheaper[kind] {
                self.ranges[lower].high = self.ranges[lower].high.min(self.ranges[kind].high - 1);
            }
        }
    }

    /// A gap that stays costs `gap_cost` times as much as a change of that size.
    pub(super) fn factor(&self, fair: &[Estimate], scale: PriceScale, gap_cost: f64) -> f64 {
        match scale {
            PriceScale::Anchored => 1.0,
            PriceScale::Free => self.cheapest_factor(fair, gap_cost),
        }
    }

    /// Whether a kind may have this price, beside the others' `prices`.
    pub(super) fn allows(&self, kind: usize, price: i64, prices: &[i64]) -> bool {
        let mut dearer = (0..prices.len()).filter(|&other| self.cheaper[other].contains(&kind));
        (self.ranges[kind].low..=self.ranges[kind].high).contains(&price)
            && self.cheaper[kind].iter().all(|&lower| prices[lower] < price)
            && dearer.all(|other| prices[other] > price)
    }

    /// `factor` is on all the fair prices.
    pub(super) fn list(&self, fair: &[Estimate], factor: f64) -> PriceList {
        let mut wanted: Vec<f64> = (0..fair.len()).map(|kind| self.wanted(kind, fair[kind], factor)).collect();
        self.put_in_order(&mut wanted);
        let prices = self.rounded(&wanted);
        let gaps = fair.iter().zip(&prices).map(|(&fair, &price)| {
            let gap = log(factor * fair.value / price as f64);
            if gap.abs() > self.slack(fair) { gap } else { 0.0 }
        });
        PriceList { gaps: gaps.collect(), prices }
    }

    /// The factor on all fair prices that costs the least in changes and gaps.
    fn cheapest_factor(&self, fair: &[Estimate], gap_cost: f64) -> f64 {
        let cost = |factor: f64| (0..fair.len()).map(|kind| self.cost(kind, fair[kind], factor, gap_cost)).sum::<f64>();
        let factors = (-3 * SCALE_STEPS..=3 * SCALE_STEPS).map(|step| exp(f64::from(step) / f64::from(SCALE_STEPS)));
        let cheapest = factors.map(|factor| (cost(factor), factor)).min_by(|(a, _), (b, _)| a.total_cmp(b));
        cheapest.map_or(1.0, |(_, factor)| factor)
    }

    fn cost(&self, kind: usize, fair: Estimate, factor: f64, gap_cost: f64) -> f64 {
        let wanted = self.wanted(kind, fair, factor);
        let change = log(wanted / self.listed[kind]).abs();
        let gap = log(factor * fair.value / wanted).abs();
        let cost_of_change = if change > 0.0 { change + COST_OF_A_CHANGE } else { change };
        let tolerated = gap.min(self.tolerance);
        cost_of_change + gap_cost * (gap - self.slack(fair)).max(0.0) + COST_OF_SLACK * tolerated * tolerated
    }

    /// A gap within this is either small or not shown to exist.
    fn slack(&self, fair: Estimate) -> f64 {
        self.tolerance.max(fair.map(log).margin() * self.widening)
    }

    /// Whether the listed price is too far from the fair one to stay.
    pub(super) fn is_off(&self, kind: usize, fair: Estimate, factor: f64) -> bool {
        log(factor * fair.value / self.listed[kind]).abs() > self.slack(fair)
    }

    /// The listed price if that is near enough, and else the fair one, as far as the kind's range allows.
    fn wanted(&self, kind: usize, fair: Estimate, factor: f64) -> f64 {
        self.within_range(kind, if self.is_off(kind, fair, factor) { factor * fair.value } else { self.listed[kind] })
    }

    fn within_range(&self, kind: usize, price: f64) -> f64 {
        price.clamp(self.ranges[kind].low as f64, self.ranges[kind].high as f64)
    }

    /// Two kinds out of order meet halfway, again and again.
    fn put_in_order(&self, prices: &mut [f64]) {
        for _ in 0..ORDERING_PASSES {
            for &kind in &self.order {
                for &lower in &self.cheaper[kind] {
                    if prices[lower] + 1.0 > prices[kind] {
                        let middle = (prices[lower] * prices[kind]).sqrt();
                        prices[lower] = self.within_range(lower, middle - 0.5);
                        prices[kind] = self.within_range(kind, middle + 0.5);
                    }
                }
            }
        }
    }

    fn rounded(&self, wanted: &[f64]) -> Vec<i64> {
        let mut prices = vec![0; wanted.len()];
        for &kind in &self.order {
            let mut range = self.ranges[kind];
            for &lower in &self.cheaper[kind] {
                range.low = range.low.max(prices[lower] + 1);
            }
            let leeway = if wanted[kind] == self.listed[kind] { 0.0 } else { self.tolerance / 2.0 };
            prices[kind] = roundest(wanted[kind], leeway, range);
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
        let limits = TuneLimits::new(&rules, &owned(locks), &owned(bounds), None).unwrap();
        let setter = PriceSetter::new(&limits, 0.03).unwrap();
        let mut values = setter.listed.clone();
        for &(kind, value) in fair {
            values[kind] = value;
        }
        let fair: Vec<Estimate> = values.iter().map(|value| Estimate::normal(1.3 * value, 0.01 * value)).collect();
        setter.list(&fair, setter.factor(&fair, PriceScale::Free, 24.0)).prices[..6].to_vec()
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
