//! The 95% intervals of a fit, by a sandwich estimate over clusters of games.

use super::SeatModel;
use super::fit::RatingFit;
use super::scatter::Scatter;
use crate::stats::crosstable::RatedGame;
use crate::stats::sparse::LANES;
use crate::stats::{logistic, t_95};

/// A pool may be of another shape than its prior, which then pulls too much or too little, by about this share.
const PRIOR_DOUBT: f64 = 0.35;

/// Half the width of each unknown's interval, in log-odds. A player's is for the distance from the mean of their
/// island's centre.
pub(super) fn margins(fit: &RatingFit<'_>, centres: &[Vec<usize>], games: impl Iterator<Item = RatedGame>) -> Vec<f64> {
    let players = fit.players();
    let mut scatter = Scatter::new(players + 1);
    let clusters = add_clusters(&mut scatter, fit, games);
    for comparison in fit.comparisons {
        let expected = logistic(comparison.lead(&fit.strengths));
        // One more cluster, of the model's own variance, replaces the degree of freedom that the fit
        // used. It also keeps an interval from closing when all clusters came out alike.
        let fewest_clusters = clusters[comparison.player].min(clusters[comparison.other]).max(1.0);
        let modelled = comparison.games * expected * (1.0 - expected) / fewest_clusters;
        let spread = (modelled + comparison.imagined * (expected - 0.5).powi(2)).sqrt();
        scatter.add(comparison.signs(players).map(|(unknown, sign)| (unknown, sign * spread)));
    }
    // What the prior has held back is as unsure as the prior itself.
    if let Some(prior) = &fit.prior {
        for (player, information) in prior.information.iter().enumerate() {
            scatter.add(std::iter::once((player, (prior.dispersion * information).sqrt())));
        }
        let pulls = prior.information.iter().zip(&fit.strengths).map(|(information, strength)| information * strength);
        scatter.add(pulls.map(|pull| PRIOR_DOUBT * pull).enumerate());
    }
    let mut centre_of: Vec<&[usize]> = vec![&[]; players + 1];
    for (island, centre) in fit.islands.iter().zip(centres) {
        for &player in island {
            centre_of[player] = centre;
        }
    }
    // The variances are the diagonal of the sandwich: inverse × scatter × inverse.
    let mut margins = Vec::new();
    for start in (0..=players).step_by(LANES) {
        let unknowns = (start..=players).take(LANES);
        let mut contrasts = vec![[0.0; LANES]; players + 1];
        for (lane, unknown) in unknowns.clone().enumerate() {
            let centre = centre_of[unknown];
            for &member in centre {
                contrasts[member][lane] = -1.0 / centre.len() as f64;
            }
            contrasts[unknown][lane] += 1.0;
        }
        let variances = scatter.quadratic_forms(&fit.factors.solve_many(&contrasts));
        for (unknown, variance) in unknowns.zip(variances) {
            margins.push(variance.max(0.0).sqrt() * t_95(clusters[unknown]));
        }
    }
    margins
}

/// Adds each cluster's residuals to `scatter`, and returns each unknown's count of clusters.
fn add_clusters(scatter: &mut Scatter, fit: &RatingFit<'_>, games: impl Iterator<Item = RatedGame>) -> Vec<f64> {
    let seat = fit.players();
    let mut clusters = vec![0.0; seat + 1];
    // These two describe the cluster under way.
    let mut residuals: Vec<Option<f64>> = vec![None; seat + 1];
    let mut members = Vec::new();
    let mut games = games.peekable();
    while let Some(game) = games.next() {
        let first = game.first as usize;
        let second = game.second as usize;
        let seat_counts = fit.seat_model == SeatModel::Fitted && !game.neutral;
        let advantage = if seat_counts { fit.strengths[seat] } else { 0.0 };
        let expected = logistic(fit.strengths[first] - fit.strengths[second] + advantage);
        let surplus = f64::from(game.half_points) / 2.0 - expected;
        let mut add_residual = |unknown: usize, residual: f64| {
            if residuals[unknown].is_none() {
                members.push(unknown);
            }
            *residuals[unknown].get_or_insert(0.0) += residual;
        };
        add_residual(first, surplus);
        add_residual(second, -surplus);
        if seat_counts {
            add_residual(seat, surplus);
        }
        let ends_cluster = games.peek().is_none_or(|next| next.cluster != game.cluster);
        if ends_cluster {
            let times = game.times as f64;
            for &unknown in &members {
                clusters[unknown] += times;
            }
            let scale = times.sqrt();
            scatter.add(members.drain(..).map(|unknown| (unknown, scale * residuals[unknown].take().unwrap_or(0.0))));
        }
    }
    clusters
}
