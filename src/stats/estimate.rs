//! A measured figure with its 95% interval, and tests of whether two differ.

use std::ops::RangeInclusive;

use super::{Z_95, t_95};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// From a value and its standard error.
    pub(crate) fn normal(value: f64, error: f64) -> Self {
        Self { value, low: value - Z_95 * error, high: value + Z_95 * error }
    }

    /// A figure without an interval.
    pub(crate) fn exact(value: f64) -> Self {
        Self::normal(value, 0.0)
    }

    /// A proportion, with Wilson's interval. Counting a draw as half a point only makes that wider than it need be.
    pub(crate) fn share(points: f64, trials: usize) -> Self {
        if trials == 0 {
            return Self { value: 0.5, low: 0.0, high: 1.0 };
        }
        Self::wilson(points / trials as f64, trials as f64)
    }

    /// A proportion that is as sure as one from `n` independent trials.
    pub(crate) fn wilson(value: f64, n: f64) -> Self {
        let z2 = Z_95 * Z_95;
        let middle = (n * value + z2 / 2.0) / (n + z2);
        let margin = Z_95 * (n * value * (1.0 - value) + z2 / 4.0).sqrt() / (n + z2);
        Self { value, low: (middle - margin).clamp(0.0, value), high: (middle + margin).clamp(value, 1.0) }
    }

    pub(crate) fn mean(samples: impl Iterator<Item = f64> + Clone) -> Self {
        Self::ratio(samples.map(|sample| (sample, 1.0)))
    }

    /// The mean of samples that lie within `range`. Its interval is as if both ends had been seen too, since a few
    /// samples that happen to be alike would else seem to settle the matter.
    pub(crate) fn bounded_mean(samples: impl Iterator<Item = f64> + Clone, range: RangeInclusive<f64>) -> Self {
        let value = Self::mean(samples.clone()).value;
        let cautious = Self::mean(samples.chain([*range.start(), *range.end()]));
        Self { value, low: cautious.low.clamp(*range.start(), value), high: cautious.high.clamp(value, *range.end()) }
    }

    /// The sum of the first numbers over the sum of the second, from independent pairs. It is 0 without any.
    pub(crate) fn ratio(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let mut n = 0.0;
        let mut parts = 0.0;
        let mut whole = 0.0;
        for (x, y) in pairs.clone() {
            n += 1.0;
            parts += x;
            whole += y;
        }
        if whole == 0.0 {
            return Self::normal(0.0, 0.0);
        }
        let value = parts / whole;
        let scatter: f64 = pairs.map(|(x, y)| (x - value * y) * (x - value * y)).sum();
        let margin = t_95(n - 1.0) * (scatter * n / f64::max(n - 1.0, 1.0)).sqrt() / whole;
        Self { value, low: value - margin, high: value + margin }
    }

    /// As [`Estimate::ratio`], where each first number is a part of its second. As in [`Estimate::bounded_mean`], the
    /// interval is as if both ends had been seen too.
    pub(crate) fn bounded_ratio(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let value = Self::ratio(pairs.clone()).value;
        let largest = pairs.clone().map(|(_, whole)| whole).fold(0.0, f64::max);
        let cautious = Self::ratio(pairs.chain([(0.0, largest), (largest, largest)]));
        Self { value, low: cautious.low.clamp(0.0, value), high: cautious.high.clamp(value, 1.0) }
    }

    /// The same figure on another scale, which may run either way.
    pub(crate) fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        let low = scale(self.low);
        let high = scale(self.high);
        Self { value: scale(self.value), low: low.min(high), high: low.max(high) }
    }

    /// The standard error that the interval's width implies.
    pub(crate) fn error(self) -> f64 {
        (self.high - self.low) / (2.0 * Z_95)
    }

    pub(crate) fn excludes(self, value: f64) -> bool {
        value < self.low || value > self.high
    }

    /// Half the interval's width.
    pub(crate) fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The same value, with each end of its interval `factor` times as far from it.
    pub(crate) fn widened(self, factor: f64) -> Self {
        self.map(|end| self.value + factor * (end - self.value))
    }

    /// With a further, independent standard error.
    pub(crate) fn with_error(self, error: f64) -> Self {
        Self::normal(self.value, libm::hypot(self.error(), error))
    }

    /// The difference from an independent estimate.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self::normal(self.value - other.value, libm::hypot(self.error(), other.error()))
    }
}

/// The chance that a normal variable is so many standard deviations from its mean, or more.
fn tail_chance(errors: f64) -> f64 {
    libm::erfc(errors / std::f64::consts::SQRT_2)
}

/// By how much to widen each of so many 95% intervals, for the chance that any of them misses to be at most `risk`.
/// This is Bonferroni's correction.
pub(crate) fn widening_for(intervals: usize, risk: f64) -> f64 {
    const HALVINGS: usize = 20;
    let mut too_little = 1.0;
    let mut enough = 10.0;
    for _ in 0..HALVINGS {
        let middle = (too_little + enough) / 2.0;
        if intervals as f64 * tail_chance(middle * Z_95) <= risk {
            enough = middle;
        } else {
            too_little = middle;
        }
    }
    enough
}

/// Which differences are not 0, by Holm's method: the chance that any is marked wrongly is at most 5%.
pub(crate) fn beyond_noise(differences: &[Estimate]) -> Vec<bool> {
    const SIGNIFICANCE: f64 = 0.05;
    let p_value = |difference: &Estimate| match difference.value {
        0.0 => 1.0,
        value => tail_chance(value.abs() / difference.error()),
    };
    let mut ranked: Vec<(usize, f64)> = differences.iter().map(p_value).enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    let mut marked = vec![false; differences.len()];
    for (rank, (index, p_value)) in ranked.into_iter().enumerate() {
        marked[index] = p_value * (differences.len() - rank) as f64 <= SIGNIFICANCE;
        if !marked[index] {
            break;
        }
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilsons_interval_matches_a_worked_example() {
        let share = Estimate::share(81.0, 263);
        assert!((share.low - 0.2553).abs() < 1e-4 && (share.high - 0.3662).abs() < 1e-4, "{share:?}");
        assert_eq!(Estimate::share(0.0, 20).low, 0.0);
        assert!((Estimate::share(0.0, 20).high - 0.1611).abs() < 1e-4);
    }

    #[test]
    fn a_few_equal_samples_leave_a_wide_interval() {
        let of = |count| Estimate::bounded_mean(std::iter::repeat_n(0.5, count), 0.0..=1.0);
        assert!(of(5).value == 0.5 && of(5).low < 0.3 && of(5).high > 0.7);
        assert!(of(500).low > 0.49 && of(500).high < 0.51);
    }

    #[test]
    fn the_widening_matches_a_table_of_the_normal_distribution() {
        for (intervals, errors) in [(1, 1.960), (5, 2.576), (50, 3.291)] {
            assert!((widening_for(intervals, 0.05) * Z_95 - errors).abs() < 0.003);
        }
    }

    #[test]
    fn among_many_differences_two_errors_are_not_enough() {
        let differences = |first: f64| [first, 2.2, 0.0, 0.3, -1.0, 0.5].map(|value| Estimate::normal(value, 1.0));
        assert_eq!(beyond_noise(&differences(-4.0)), [true, false, false, false, false, false]);
        assert_eq!(beyond_noise(&differences(2.2)[..1]), [true]);
        assert_eq!(beyond_noise(&[Estimate::normal(0.0, 0.0)]), [false]);
    }
}
