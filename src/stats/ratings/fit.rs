//! The likeliest strengths, by Newton's method.

use super::SeatModel;
use super::comparisons::PairComparison;
use crate::stats::crosstable::{Crosstable, RatedGame};
use crate::stats::rough_fit::RoughFit;
use crate::stats::sparse::{Factors, Pattern};

const MOST_NEWTON_STEPS: usize = 2000;
/// The fit is done when no lead changes by more than this, in log-odds.
const CONVERGED: f64 = 1e-9;
/// It is also done when steps have stopped shrinking and gain less log-likelihood than this. They are then rounding
/// noise, or move players of whom the games say next to nothing.
const NEGLIGIBLE_GAIN: f64 = 1e-8;
/// Where rounding would lose a weak link beside strong ones, the diagonal is raised by this share of itself and 1.
const RIDGE: f64 = 1e-13;
/// Beyond this lead in log-odds, a comparison's likelihood is as good as straight.
const FAR_LEAD: f64 = 30.0;

/// With this share of a pool's prior, simulated ladders get their true scale.
const PRIOR_SHARE: f64 = 0.8;

/// What is known of the strengths before their games: that they lie around 0, as widely as the pool is spread.
pub(super) struct Prior {
    /// Each player's Fisher information. One game between equals adds 1/4.
    pub(super) information: Vec<f64>,
    /// A result's variance, as a multiple of that of a plain win or loss.
    pub(super) dispersion: f64,
}

impl Prior {
    pub(super) fn of_pool(table: &Crosstable, games: impl Iterator<Item = RatedGame>) -> Self {
        let first_fit = RoughFit::new(table);
        let dispersion = first_fit.dispersion(games);
        let priors = first_fit.with_prior_of_pool(dispersion).priors;
        Self { information: priors.iter().map(|prior| PRIOR_SHARE * prior).collect(), dispersion }
    }
}

pub(super) struct RatingFit<'a> {
    pub(super) comparisons: &'a [PairComparison],
    pub(super) islands: &'a [Vec<usize>],
    pub(super) seat_model: SeatModel,
    pub(super) prior: Option<Prior>,
    /// Each player's strength and then the first seat's advantage, in log-odds.
    pub(super) strengths: Vec<f64>,
    /// Of the information matrix. They solve for a vector that sums to 0 on each island, up to a constant on each.
    pub(super) factors: Factors<'a>,
}

/// The chances of winning and of losing with a lead in log-odds. Each is precise even when the other is nearly 1.
fn chances(lead: f64) -> [f64; 2] {
    let odds = libm::exp(-lead.abs());
    let likelier = 1.0 / (1.0 + odds);
    if lead >= 0.0 { [likelier, odds * likelier] } else { [odds * likelier, likelier] }
}

impl<'a> RatingFit<'a> {
    /// `None` if the steps do not settle.
    pub(super) fn new(
        pattern: &'a Pattern,
        comparisons: &'a [PairComparison],
        islands: &'a [Vec<usize>],
        seat_model: SeatModel,
        prior: Option<Prior>,
    ) -> Option<Self> {
        let players = islands.iter().map(Vec::len).sum();
        let mut strengths = vec![0.0; players + 1];
        let mut weights = vec![0.0; comparisons.len()];
        let mut last_change = f64::INFINITY;
        let mut needs_ridge = false;
        for _ in 0..MOST_NEWTON_STEPS {
            let mut gradient = vec![0.0; players + 1];
            let mut diagonal = vec![0.0; players + 1];
            for (comparison, weight) in comparisons.iter().zip(&mut weights) {
                let [winning, losing] = chances(comparison.lead(&strengths));
                let surplus = comparison.points * losing - (comparison.games - comparison.points) * winning;
                *weight = comparison.games * winning * losing;
                for (unknown, sign) in comparison.signs(players) {
                    gradient[unknown] += sign * surplus;
                    diagonal[unknown] += *weight;
                }
            }
            for (player, information) in prior.iter().flat_map(|prior| prior.information.iter().enumerate()) {
                gradient[player] -= information * strengths[player];
                diagonal[player] += information;
            }
            // A prior holds the islands in place by itself.
            anchor(&mut diagonal, if prior.is_some() { &[] } else { islands }, seat_model);
            if needs_ridge {
                for value in &mut diagonal {
                    *value += RIDGE * (*value + 1.0);
                }
            }
            let weighted = comparisons.iter().zip(&weights);
            let entries = weighted.flat_map(|(comparison, &weight)| comparison.entries(players, weight));
            let factors = match pattern.factor(&diagonal, entries.map(|entry| entry.value)) {
                Some(factors) => factors,
                None if needs_ridge => return None,
                None => {
                    needs_ridge = true;
                    continue;
                }
            };
            let step = factors.solve(&gradient);
            let share = safe_share(comparisons, &strengths, &step);
            for (strength, change) in strengths.iter_mut().zip(&step) {
                *strength += share * change;
            }
            let change = comparisons.iter().map(|comparison| comparison.lead(&step).abs()).fold(0.0, f64::max);
            let gain: f64 = gradient.iter().zip(&step).map(|(slope, change)| slope * change).sum();
            if change < CONVERGED || (gain < NEGLIGIBLE_GAIN && change > last_change / 2.0) {
                centre(&mut strengths, islands);
                return Some(Self { comparisons, islands, seat_model, prior, strengths, factors });
            }
            last_change = change;
        }
        None
    }

    pub(super) fn players(&self) -> usize {
        self.strengths.len() - 1
    }
}

/// Results fix only differences. This holds each island's best known player in place, and an ignored seat at 0.
fn anchor(diagonal: &mut [f64], islands: &[Vec<usize>], seat_model: SeatModel) {
    for island in islands {
        if let Some(best_known) = island.iter().copied().max_by(|&a, &b| diagonal[a].total_cmp(&diagonal[b])) {
            diagonal[best_known] += diagonal[best_known].max(1.0);
        }
    }
    if let (SeatModel::Ignored, Some(seat)) = (seat_model, diagonal.last_mut()) {
        *seat = 1.0;
    }
}

/// How much of a step can be taken without overshooting.
///
/// A lead may change by 1. A long one may also grow by half, which only flattens the likelihood, or shrink to
/// [`FAR_LEAD`].
fn safe_share(comparisons: &[PairComparison], strengths: &[f64], step: &[f64]) -> f64 {
    let excess = |comparison: &PairComparison| {
        let lead = comparison.lead(strengths);
        let change = comparison.lead(step);
        let allowed = if lead * change > 0.0 { lead.abs() / 2.0 } else { lead.abs() - FAR_LEAD };
        change.abs() / allowed.max(1.0)
    };
    1.0 / comparisons.iter().map(excess).fold(1.0, f64::max)
}

/// Moves each island's mean to 0.
pub(super) fn centre(figures: &mut [f64], islands: &[Vec<usize>]) {
    for island in islands {
        shift_to_mean_of(island, island, figures);
    }
}

/// Moves an island's figures so that the mean of those in `centre` is 0.
pub(super) fn shift_to_mean_of(centre: &[usize], island: &[usize], figures: &mut [f64]) {
    let mean = centre.iter().map(|&player| figures[player]).sum::<f64>() / centre.len() as f64;
    for &player in island {
        figures[player] -= mean;
    }
}
