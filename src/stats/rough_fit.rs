//! A quick fit of strengths, which a prior keeps moderate however few the games are.

use super::crosstable::{Crosstable, RatedGame};
use super::{ELO_PER_LOGIT, logistic};

/// The standard deviation of strengths that is expected before any game, in log-odds.
const WIDE_SPREAD: f64 = 400.0 / ELO_PER_LOGIT;
/// Strengths are taken to follow Student's t with these degrees of freedom, so that one may stand far out.
const FREEDOM: f64 = 10.0;
/// How often the spread is estimated anew.
const SPREAD_STEPS: usize = 12;
const MOST_SWEEPS: usize = 100;
/// A fit is done when no strength changes by more than this, which is a sixth of an Elo.
const CONVERGED: f64 = 1e-3;
/// A longer step could overshoot.
const LONGEST_STEP: f64 = 1.0;

/// What one game tells of a gap of this size, in log-odds.
pub(super) fn information_at(gap: f64) -> f64 {
    let chance = logistic(gap);
    chance * (1.0 - chance)
}

/// One player's games against another.
#[derive(Clone, Copy)]
struct Meetings {
    opponent: usize,
    games: f64,
    points: f64,
}

/// Each list has a figure for each player.
pub(crate) struct RoughFit {
    /// In log-odds.
    pub(crate) strengths: Vec<f64>,
    /// How much the prior tells of a strength, in the unit of [`information_at`].
    pub(super) priors: Vec<f64>,
    /// How much the prior and the games tell of it, were the others' strengths known.
    information: Vec<f64>,
    prior_means: Vec<f64>,
    meetings: Vec<Vec<Meetings>>,
}

impl RoughFit {
    /// With a wide prior around what is `expected` of each player.
    pub(crate) fn around(expected: &[f64], table: &Crosstable) -> Self {
        let mut meetings = vec![Vec::new(); table.players()];
        for pair in table.pairs() {
            let record = pair.records.total();
            let games = record.games() as f64;
            meetings[pair.player].push(Meetings { opponent: pair.other, games, points: record.points() });
            meetings[pair.other].push(Meetings { opponent: pair.player, games, points: games - record.points() });
        }
        let priors = vec![1.0 / WIDE_SPREAD.powi(2); table.players()];
        let mut fit = Self {
            strengths: expected.to_vec(),
            information: priors.clone(),
            priors,
            prior_means: expected.to_vec(),
            meetings,
        };
        fit.settle();
        fit
    }

    /// With a wide prior around 0.
    pub(super) fn new(table: &Crosstable) -> Self {
        Self::around(&vec![0.0; table.players()], table)
    }

    /// Fits again with a prior as wide as the pool turns out to be. `dispersion` is as [`RoughFit::dispersion`] gives it.
    pub(super) fn with_prior_of_pool(mut self, dispersion: f64) -> Self {
        let has_played: Vec<bool> = self.meetings.iter().map(|meetings| !meetings.is_empty()).collect();
        let players = has_played.iter().filter(|&&has_played| has_played).count().max(1) as f64;
        let mut weights = vec![1.0; self.strengths.len()];
        for _ in 0..SPREAD_STEPS {
            let expected_square =
                |player: usize| self.strengths[player].powi(2) + dispersion / self.information[player];
            let squares: Vec<f64> = (0..weights.len()).map(expected_square).collect();
            let counted = (0..weights.len()).filter(|&player| has_played[player]);
            // One imagined player far out keeps a small pool from seeming narrower than it can be known to be.
            let variance =
                (WIDE_SPREAD.powi(2) + counted.map(|player| weights[player] * squares[player]).sum::<f64>()) / players;
            for ((weight, prior), square) in weights.iter_mut().zip(&mut self.priors).zip(squares) {
                *weight = (FREEDOM + 1.0) / (FREEDOM + square / variance);
                *prior = dispersion * *weight / variance;
            }
            self.settle();
        }
        self
    }

    /// How much the results scatter, as a multiple of what independent games without draws would. Each cluster of
    /// `games` must be of two players.
    pub(super) fn dispersion(&self, games: impl Iterator<Item = RatedGame>) -> f64 {
        /// The variance of some 20 imagined games, which keeps a few real ones from deciding.
        const IMAGINED: f64 = 5.0;
        let mut games = games.peekable();
        let mut clusters: f64 = 0.0;
        let mut found = 0.0;
        let mut expected = 0.0;
        let mut surplus = 0.0;
        while let Some(game) = games.next() {
            let gap = self.strengths[game.first as usize] - self.strengths[game.second as usize];
            let surplus_of_first = f64::from(game.half_points) / 2.0 - logistic(gap);
            surplus += if game.first < game.second { surplus_of_first } else { -surplus_of_first };
            expected += information_at(gap);
            if games.peek().is_none_or(|next| next.cluster != game.cluster) {
                clusters += 1.0;
                found += std::mem::take(&mut surplus).powi(2);
            }
        }
        // The fit has used up one cluster's scatter for each player.
        let share_left = (1.0 - self.strengths.len() as f64 / clusters.max(1.0)).max(0.5);
        (found + IMAGINED) / (share_left * expected + IMAGINED)
    }

    fn settle(&mut self) {
        for _ in 0..MOST_SWEEPS {
            let largest_step = (0..self.strengths.len()).map(|player| self.step(player).abs()).fold(0.0, f64::max);
            if largest_step < CONVERGED {
                break;
            }
        }
    }

    /// Moves one strength towards its likeliest value, and returns by how much.
    fn step(&mut self, player: usize) -> f64 {
        let strength = self.strengths[player];
        let mut surplus = self.priors[player] * (self.prior_means[player] - strength);
        let mut information = self.priors[player];
        for &Meetings { opponent, games, points } in &self.meetings[player] {
            let chance = logistic(strength - self.strengths[opponent]);
            surplus += points - games * chance;
            information += games * chance * (1.0 - chance);
        }
        let step = (surplus / information).clamp(-LONGEST_STEP, LONGEST_STEP);
        self.strengths[player] += step;
        self.information[player] = information;
        step
    }
}
