//! The generalised sequential probability ratio test on pairs of games, in normalised Elo.

use std::f64::consts::SQRT_2;

use super::{ELO_PER_LOGIT, Z_95};

/// The widest bound for which the constrained fit is sure to have a start.
pub(crate) const MOST_ELO: f64 = 200.0;
/// A pair's score in each cell, less a half.
const LEADS: [f64; 5] = [-0.5, -0.25, 0.0, 0.25, 0.5];
/// Normalised Elo for each unit of a pair's mean lead over its standard deviation.
const NELO_PER_RATIO: f64 = ELO_PER_LOGIT * SQRT_2;
/// The count that stands in for 0, whose logarithm would be infinite.
const EMPTY_CELL: f64 = 0.001;
const MOST_STEPS: usize = 200;

/// How many pairs of games gave the tested player 0, 1, 2, 3 and 4 half points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PairCounts(pub(crate) [u64; 5]);

/// The tested player's lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EloEstimate {
    pub(crate) elo: f64,
    /// Half the width of the 95% interval.
    pub(crate) elo_error: f64,
    /// Normalised Elo: the lead measured against the spread of the results.
    pub(crate) nelo: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub(crate) los: f64,
}

impl PairCounts {
    pub(crate) fn total(self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }

    pub(crate) fn all_alike(self) -> bool {
        self.0.into_iter().filter(|&count| count > 0).count() < 2
    }

    pub(crate) fn estimate(self) -> EloEstimate {
        let mut counts = self.0.map(|count| count as f64);
        if self.all_alike() {
            // One imagined pair, half lost and half won, gives the results a spread.
            counts[0] += 0.5;
            counts[4] += 0.5;
        }
        let total: f64 = counts.iter().sum();
        let shares = counts.map(|count| count / total);
        let (lead, deviation) = mean_and_deviation(shares);
        // Each is summed by itself, since 1 less a score can round to 0.
        let [scored, conceded] = [1.0, -1.0].map(|sign| sum(|cell| shares[cell] * (0.5 + sign * LEADS[cell])));
        let error = deviation / total.sqrt();
        let relative_margins = [scored, conceded].map(|share| Z_95 * error / share);
        // Where the interval passes a score of 0 or 1, the slope at the estimate stands in for the curve.
        let is_within_range = relative_margins.iter().all(|&margin| margin < 1.0);
        let logit_margins = if is_within_range { relative_margins.map(libm::atanh) } else { relative_margins };
        let half_width: f64 = logit_margins.iter().sum();
        EloEstimate {
            elo: ELO_PER_LOGIT * libm::log(scored / conceded),
            elo_error: ELO_PER_LOGIT * half_width,
            nelo: NELO_PER_RATIO * lead / deviation,
            los: libm::erfc(-lead / error / SQRT_2) / 2.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hypothesis {
    /// The lead is `elo0`.
    H0,
    /// The lead is `elo1`.
    H1,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub(crate) alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub(crate) beta: f64,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn limits(self) -> [f64; 2] {
        [libm::log(self.beta) - libm::log1p(-self.alpha), libm::log1p(-self.beta) - libm::log(self.alpha)]
    }

    /// The log of how much likelier `pairs` are under H1 than under H0.
    pub(crate) fn llr(self, pairs: PairCounts) -> f64 {
        if pairs.total() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(EMPTY_CELL));
        let total: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / total);
        let log_likelihood = |nelo: f64| {
            let (_, log_likelihood) = constrained_fit(observed, nelo / NELO_PER_RATIO);
            log_likelihood
        };
        total * (log_likelihood(self.elo1) - log_likelihood(self.elo0))
    }

    pub(crate) fn accepts(self, llr: f64) -> Option<Hypothesis> {
        let [lower, upper] = self.limits();
        if llr >= upper { Some(Hypothesis::H1) } else { (llr <= lower).then_some(Hypothesis::H0) }
    }
}

/// The sum of a term over the five cells.
fn sum(term: impl Fn(usize) -> f64) -> f64 {
    (0..LEADS.len()).map(term).sum()
}

fn mean_and_deviation(shares: [f64; 5]) -> (f64, f64) {
    let mean = sum(|cell| shares[cell] * LEADS[cell]);
    (mean, sum(|cell| shares[cell] * (LEADS[cell] - mean) * (LEADS[cell] - mean)).sqrt())
}

/// The likeliest distribution whose mean lead is `ratio` standard deviations, and its log-likelihood for
/// each pair less that of `observed` itself. Each step solves the constraint linearised at the last fit.
fn constrained_fit(observed: [f64; 5], ratio: f64) -> ([f64; 5], f64) {
    let mut fit = [0.2; 5];
    let mut divisors = [1.0; 5];
    let mut multiplier = 0.0;
    for _ in 0..MOST_STEPS {
        let (mean, deviation) = mean_and_deviation(fit);
        let slopes = LEADS.map(|lead| lead - ratio * (deviation + (lead - mean) * (lead - mean) / deviation) / 2.0);
        multiplier = lagrange_multiplier(observed, slopes, multiplier);
        divisors = slopes.map(|slope| (1.0 + multiplier * slope).max(f64::EPSILON));
        let mut next: [f64; 5] = std::array::from_fn(|cell| observed[cell] / divisors[cell]);
        // A nearly empty cell can have a divisor that is mostly rounding error, so it takes what is left.
        let steepest = (0..5).min_by(|&a, &b| divisors[a].total_cmp(&divisors[b])).unwrap_or(0);
        next[steepest] = (1.0 - sum(|cell| if cell == steepest { 0.0 } else { next[cell] })).max(observed[steepest]);
        let change = sum(|cell| (next[cell] - fit[cell]).abs());
        fit = next;
        if change < 1e-10 {
            break;
        }
    }
    (fit, -sum(|cell| observed[cell] * libm::log(divisors[cell])))
}

/// The root of the sum of `share × slope / (1 + x × slope)`, by Newton's method within a bracket.
fn lagrange_multiplier(shares: [f64; 5], slopes: [f64; 5], guess: f64) -> f64 {
    let mut low = -1.0 / slopes.into_iter().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / slopes.into_iter().fold(-f64::EPSILON, f64::min);
    let mut root = if low < guess && guess < high { guess } else { 0.0 };
    for _ in 0..MOST_STEPS {
        let terms = slopes.map(|slope| slope / (1.0 + root * slope).max(f64::EPSILON));
        let value = sum(|cell| shares[cell] * terms[cell]);
        if value.abs() < 1e-14 || high - low < 1e-14 {
            break;
        }
        if value > 0.0 {
            low = root;
        } else {
            high = root;
        }
        let newton = root + value / sum(|cell| shares[cell] * terms[cell] * terms[cell]);
        root = if low < newton && newton < high { newton } else { low.midpoint(high) };
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extreme_counts() -> impl Iterator<Item = PairCounts> {
        let sizes = [0, 1, 1000, u64::MAX];
        (0..1024).map(move |code| PairCounts(std::array::from_fn(|cell| sizes[code >> (2 * cell) & 3])))
    }

    #[test]
    fn every_figure_is_finite_for_any_counts() {
        for pairs in extreme_counts() {
            let EloEstimate { elo, elo_error, nelo, los } = pairs.estimate();
            let llr = Sprt { elo0: -MOST_ELO, elo1: 5.0, alpha: 0.05, beta: 0.05 }.llr(pairs);
            assert!([elo, elo_error, nelo, llr].iter().all(|figure| figure.is_finite()), "{pairs:?}");
            assert!(elo_error > 0.0 && (0.0..=1.0).contains(&los), "{pairs:?}");
        }
    }

    #[test]
    fn the_fit_meets_its_constraint_for_any_counts() {
        for pairs in extreme_counts() {
            let counts = pairs.0.map(|count| (count as f64).max(EMPTY_CELL));
            let observed = counts.map(|count| count / counts.iter().sum::<f64>());
            for nelo in [-MOST_ELO, 2.0, 50.0] {
                let (fit, _) = constrained_fit(observed, nelo / NELO_PER_RATIO);
                let (mean, deviation) = mean_and_deviation(fit);
                let found = mean / deviation * NELO_PER_RATIO;
                assert!((found - nelo).abs() < 1e-3, "{pairs:?}: {found} for {nelo}");
            }
        }
    }
}
