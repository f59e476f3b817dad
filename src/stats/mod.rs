//! Statistics of results. Nothing here knows a game.
//!
//! Logarithms and exponentials come from `libm`, which gives the same bits on every machine.

pub(crate) mod crosstable;
pub(crate) mod equilibrium;
pub(crate) mod estimate;
pub(crate) mod graph;
#[cfg(test)]
mod ladder_simulations;
pub(crate) mod matchmaking;
mod max_entropy;
pub(crate) mod ratings;
pub(crate) mod regression;
pub(crate) mod rough_fit;
pub(crate) mod seat;
#[cfg(test)]
mod simulations;
mod sparse;
pub(crate) mod sprt;
pub(crate) mod spsa;
mod uncertainty;

/// The standard normal's 97.5% point.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Elo for each unit of log-odds.
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

pub(crate) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

/// Student's 97.5% point, by its expansion in 1 / `freedom`. Within 1% from 2 degrees of freedom.
pub(crate) fn t_95(freedom: f64) -> f64 {
    let terms = [1.589_534, 2.555_850, 2.822_499, 2.372_271];
    Z_95 + terms.iter().fold(0.0, |sum, term| (sum + term) / freedom.max(1.0))
}

/// The least of 1, 2, 5, 10, 20... that is at least `least`.
pub(crate) fn round_step(least: f64) -> u64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    #[test]
    fn students_t_matches_its_table() {
        for (freedom, expected) in [(2.0, 4.303), (5.0, 2.571), (30.0, 2.042), (1e9, 1.960)] {
            assert!((super::t_95(freedom) / expected - 1.0).abs() < 0.01);
        }
    }
}
