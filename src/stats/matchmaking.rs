//! Choosing who plays whom next, so that the games tell the most. `docs/statistics.md` has the method.

use std::f64::consts::FRAC_PI_8;

use super::crosstable::{Crosstable, Pair};
use super::rough_fit::{RoughFit, information_at};
use super::sparse::{LANES, MatrixEntry, SymmetricMatrix};
use super::uncertainty::Uncertainty;

/// A newcomer is in every pair of games until it has had so many.
pub(crate) const PLACEMENT_GAMES: u64 = 300;
/// Until then its rating matters so many times as much as any other.
const NEWCOMER_IMPORTANCE: f64 = 20.0;
const GAMES_IN_PAIR: u64 = 2;
/// Ratings should not rest on a few opponents, so a pairing is worth half once it has this share of a player's games.
const HALVING_SHARE: f64 = 0.25;
/// A stage adds about this share to a player's games, since its results should guide the next.
const GROWTH_IN_STAGE: f64 = 0.33;
const FEWEST_GAMES_IN_STAGE: u64 = 4;
/// Each choice takes time in the square of the candidates.
const MOST_CHOICES: usize = 5000;

/// A player who may be paired.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    /// Their number in the crosstable.
    pub(crate) player: usize,
    /// Whether they joined after the others had begun.
    pub(crate) is_newcomer: bool,
}

impl Candidate {
    fn is_unplaced_after(self, games: u64) -> bool {
        self.is_newcomer && games < PLACEMENT_GAMES
    }
}

/// Gives pairs of players. Each is to play two games, one from each seat.
///
/// Its lists go by the candidates' places, and count the pairs that it has given as played.
pub(crate) struct Matchmaker {
    candidates: Vec<Candidate>,
    uncertainty: Uncertainty,
    /// What a pair of games between each two may be expected to tell of their gap.
    information: Vec<Vec<f64>>,
    games: Vec<u64>,
    games_between: Vec<Vec<u64>>,
}

impl Matchmaker {
    /// It takes at least two `candidates`. `table` may have further players, whose games still count.
    pub(crate) fn new(table: &Crosstable, candidates: &[Candidate]) -> Self {
        let RoughFit { strengths, priors, .. } = RoughFit::new(table).with_prior_of_pool(1.0);
        let totals = table.totals();
        let players: Vec<usize> = candidates.iter().map(|candidate| candidate.player).collect();
        let mut matrix = information_matrix(table, &strengths);
        let mut importances = importances(&strengths, &players);
        let of_newcomer = NEWCOMER_IMPORTANCE * importances.iter().copied().fold(0.0, f64::max);
        for (importance, candidate) in importances.iter_mut().zip(candidates) {
            let games = totals[candidate.player].games();
            if candidate.is_unplaced_after(games) {
                *importance = of_newcomer;
            } else {
                *importance *= measurability(matrix.diagonal[candidate.player], games);
            }
        }
        matrix.diagonal.iter_mut().zip(priors).for_each(|(information, prior)| *information += prior);
        let uncertainty = Uncertainty::new(covariances(&matrix, &players), importances);
        let information_between = |one: usize, other: usize| {
            // The less sure a gap, the nearer to even its games may turn out.
            let blur = (1.0 + FRAC_PI_8 * uncertainty.variance_of_gap(one, other)).sqrt();
            GAMES_IN_PAIR as f64 * information_at((strengths[players[one]] - strengths[players[other]]) / blur)
        };
        let games_between = |one: usize, other: usize| table.between(players[one], players[other]).total().games();
        Self {
            candidates: candidates.to_vec(),
            information: square(players.len(), information_between),
            games: players.iter().map(|&player| totals[player].games()).collect(),
            games_between: square(players.len(), games_between),
            uncertainty,
        }
    }

    /// The pairs that are worth playing before the results are looked at again. There is at least one.
    pub(crate) fn stage(mut self) -> Vec<[usize; 2]> {
        let growth = |games: u64| ((GROWTH_IN_STAGE * games as f64) as u64).max(FEWEST_GAMES_IN_STAGE);
        let most_games: Vec<u64> = self.games.iter().map(|&games| games + growth(games)).collect();
        let mut pairs = Vec::new();
        while pairs.len() < MOST_CHOICES {
            let [one, other] = self.best_pair();
            let less_known = if most_games[one] <= most_games[other] { one } else { other };
            if self.games[less_known] >= most_games[less_known] {
                break;
            }
            pairs.push(self.take([one, other], 1));
        }
        pairs
    }

    /// So many pairs, for games whose results will all come at once.
    pub(crate) fn batch(mut self, count: usize) -> Vec<[usize; 2]> {
        let repeats = count.div_ceil(MOST_CHOICES);
        let mut pairs = Vec::new();
        while pairs.len() < count {
            pairs.extend(std::iter::repeat_n(self.take(self.best_pair(), repeats as u64), repeats));
        }
        pairs.truncate(count);
        pairs
    }

    /// The two places whose games would do the most for the ratings.
    fn best_pair(&self) -> [usize; 2] {
        let count = self.candidates.len();
        let is_unplaced = |&place: &usize| self.candidates[place].is_unplaced_after(self.games[place]);
        let unplaced: Vec<usize> = (0..count).filter(is_unplaced).collect();
        let mut best = [0, 1];
        let mut best_gain = f64::NEG_INFINITY;
        let mut consider = |one: usize, other: usize| {
            let gain = self.uncertainty.gain(one, other, self.information[one][other]);
            // Variety only lowers a gain, so most pairs are ruled out without it.
            let gain = if gain > best_gain { self.with_variety(gain, one, other) } else { gain };
            if gain > best_gain {
                best_gain = gain;
                best = [one, other];
            }
        };
        if unplaced.is_empty() {
            (0..count).for_each(|one| (one + 1..count).for_each(|other| consider(one, other)));
        }
        for one in unplaced {
            (0..count).filter(|&other| other != one).for_each(|other| consider(one, other));
        }
        best
    }

    fn with_variety(&self, gain: f64, one: usize, other: usize) -> f64 {
        let share = self.games_between[one][other] as f64 / self.games[one].min(self.games[other]).max(1) as f64;
        gain / (1.0 + share / HALVING_SHARE)
    }

    /// Counts two places as having played so many pairs, and returns their players.
    fn take(&mut self, [one, other]: [usize; 2], pairs: u64) -> [usize; 2] {
        self.uncertainty.learn(one, other, pairs as f64 * self.information[one][other]);
        for (place, opponent) in [(one, other), (other, one)] {
            self.games[place] += pairs * GAMES_IN_PAIR;
            self.games_between[place][opponent] += pairs * GAMES_IN_PAIR;
        }
        [one, other].map(|place| self.candidates[place].player)
    }
}

fn square<T>(size: usize, entry: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..size).map(|row| (0..size).map(|column| entry(row, column)).collect()).collect()
}

/// How much each player's error matters. Where rivals are crowded, an error costs more places in the table.
fn importances(strengths: &[f64], players: &[usize]) -> Vec<f64> {
    /// With fewer rivals than about this, all players matter alike.
    const FEW_RIVALS: f64 = 20.0;
    /// The least that a player matters, as a share of the most.
    const LEAST_SHARE: f64 = 0.15;
    let closeness = |one: usize, other: usize| information_at(strengths[one] - strengths[other]) / information_at(0.0);
    let rivals_of = |&player: &usize| -> f64 { players.iter().map(|&other| closeness(player, other)).sum() };
    let crowding: Vec<f64> = players.iter().map(rivals_of).map(|rivals| rivals * rivals).collect();
    let floor = (LEAST_SHARE * crowding.iter().copied().fold(0.0, f64::max)).max(FEW_RIVALS * FEW_RIVALS);
    crowding.iter().map(|crowding| crowding.max(floor) / floor).collect()
}

/// From 1 down to 0 for a player whose games have told next to nothing. Without it, one who wins or loses them all
/// would stay the least known, and be given most of the games.
fn measurability(information: f64, games: u64) -> f64 {
    /// What a game tells at a score of 8% or 92%.
    const ENOUGH_IN_GAME: f64 = 0.075;
    /// It keeps a few games from deciding.
    const IMAGINED: f64 = 1.0;
    ((information + IMAGINED) / (ENOUGH_IN_GAME * games as f64 + IMAGINED)).min(1.0).powi(2)
}

/// What the games of `table` tell of all the strengths.
fn information_matrix(table: &Crosstable, strengths: &[f64]) -> SymmetricMatrix {
    let mut matrix = SymmetricMatrix { diagonal: vec![0.0; table.players()], entries: Vec::new() };
    for Pair { player, other, records } in table.pairs() {
        let information = records.total().games() as f64 * information_at(strengths[player] - strengths[other]);
        matrix.diagonal[player] += information;
        matrix.diagonal[other] += information;
        matrix.entries.push(MatrixEntry { unknowns: [player, other], value: -information });
    }
    matrix
}

/// The covariances of the strengths of `players`: their part of the inverse of `information`, which includes a prior.
fn covariances(information: &SymmetricMatrix, players: &[usize]) -> Vec<Vec<f64>> {
    let factors = information.factor().expect("a prior keeps every pivot above 0");
    let mut rows = Vec::new();
    for some_players in players.chunks(LANES) {
        let mut units = vec![[0.0; LANES]; information.diagonal.len()];
        for (lane, &player) in some_players.iter().enumerate() {
            units[player][lane] = 1.0;
        }
        let solved = factors.solve_many(&units);
        rows.extend((0..some_players.len()).map(|lane| players.iter().map(|&player| solved[player][lane]).collect()));
    }
    rows
}
