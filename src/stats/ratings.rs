//! The joint Bradley-Terry fit, with intervals that allow for games sharing their luck.

use nalgebra::{DMatrix, DVector};

use super::crosstable::{Crosstable, RatedGame};
use super::{ELO_PER_LOGIT, logistic, t_95};

const MOST_NEWTON_STEPS: usize = 200;
/// The fit is done when no difference of strength changes by more than this, in log-odds.
const CONVERGED: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub(crate) elo: f64,
    /// Half the width of the 95% interval.
    pub(crate) margin: f64,
}

pub(crate) struct Ratings {
    pub(crate) players: Vec<Rating>,
    /// Groups that never met each other. Each is centred on 0 by itself.
    pub(crate) islands: Vec<Vec<usize>>,
    /// Whether some group took every point from the rest, so that the plain fit would be infinite.
    pub(crate) one_sided: bool,
}

/// All the games between two players.
struct PairResults {
    first: usize,
    second: usize,
    games: f64,
    /// The first player's.
    points: f64,
    /// The part of `games` that is an imagined draw.
    imagined: f64,
}

impl PairResults {
    /// The first player's figure less the second's.
    fn difference(&self, figures: &DVector<f64>) -> f64 {
        figures[self.first] - figures[self.second]
    }

    fn expected_score(&self, strengths: &DVector<f64>) -> f64 {
        logistic(self.difference(strengths))
    }

    /// Adds `weight` times the outer product of the vector that is 1 for the first player and -1 for the second.
    fn add_to(&self, matrix: &mut DMatrix<f64>, weight: f64) {
        let Self { first, second, .. } = *self;
        matrix[(first, first)] += weight;
        matrix[(second, second)] += weight;
        matrix[(first, second)] -= weight;
        matrix[(second, first)] -= weight;
    }
}

/// Rates the players of `table`. `games` are the same games one by one, with those of each cluster together.
pub(crate) fn rate(table: &Crosstable, games: impl Iterator<Item = RatedGame>) -> Ratings {
    let players = table.players();
    let islands = connected_groups(players, |a, b| table.between(a, b).games() > 0);
    let pairs = pair_results(table);
    let (strengths, inverse_information) = fit(players, &pairs, &islands);
    let (mut scatter, clusters) = cluster_scatter(&strengths, games);
    for pair in &pairs {
        let expected = pair.expected_score(&strengths);
        // One more cluster, of the model's own variance, replaces the degree of freedom that the fit
        // used. It also keeps an interval from closing when all clusters came out alike.
        let fewest_clusters = clusters[pair.first].min(clusters[pair.second]).max(1.0);
        let modelled = pair.games * expected * (1.0 - expected) / fewest_clusters;
        pair.add_to(&mut scatter, modelled + pair.imagined * (expected - 0.5).powi(2));
    }
    // The variances are the diagonal of the sandwich: inverse × scatter × inverse.
    let half_sandwich = &inverse_information * scatter;
    let rating = |player: usize| {
        let variance = half_sandwich.row(player).dot(&inverse_information.row(player)).max(0.0);
        Rating {
            elo: strengths[player] * ELO_PER_LOGIT,
            margin: variance.sqrt() * t_95(clusters[player]) * ELO_PER_LOGIT,
        }
    };
    let one_sided = pairs.iter().any(|pair| pair.imagined > 0.0);
    Ratings { players: (0..players).map(rating).collect(), islands, one_sided }
}

/// The groups in which each player leads to each other one by a chain of `linked` pairs.
fn connected_groups(players: usize, linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for start in 0..players {
        if !groups.iter().any(|group| group.contains(&start)) {
            let onward = reachable(players, start, &linked);
            let back = reachable(players, start, |a, b| linked(b, a));
            groups.push((0..players).filter(|&player| onward[player] && back[player]).collect());
        }
    }
    groups
}

/// For each player, whether a chain of `linked` pairs leads there from `start`.
fn reachable(players: usize, start: usize, linked: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    let mut reached = vec![false; players];
    reached[start] = true;
    let mut to_visit = vec![start];
    while let Some(from) = to_visit.pop() {
        for (to, is_reached) in reached.iter_mut().enumerate() {
            if !*is_reached && linked(from, to) {
                *is_reached = true;
                to_visit.push(to);
            }
        }
    }
    reached
}

/// The pairs that met.
///
/// Where one group took every point from another, the gap between them would be infinite. So pairs across such a
/// divide get a part of an imagined draw, which comes to at most one draw for each player.
fn pair_results(table: &Crosstable) -> Vec<PairResults> {
    let players = table.players();
    let mut group_of = vec![0; players];
    for (index, group) in connected_groups(players, |a, b| table.between(a, b).points() > 0.0).iter().enumerate() {
        for &player in group {
            group_of[player] = index;
        }
    }
    let met = |a: usize, b: usize| table.between(a, b).games() > 0;
    let opponents_outside_group: Vec<usize> =
        (0..players).map(|a| (0..players).filter(|&b| met(a, b) && group_of[a] != group_of[b]).count()).collect();
    let mut pairs = Vec::new();
    for first in 0..players {
        for second in (first + 1..players).filter(|&second| met(first, second)) {
            let record = table.between(first, second);
            let imagined = if group_of[first] == group_of[second] {
                0.0
            } else {
                1.0 / opponents_outside_group[first].max(opponents_outside_group[second]) as f64
            };
            let games = record.games() as f64 + imagined;
            pairs.push(PairResults { first, second, games, points: record.points() + imagined / 2.0, imagined });
        }
    }
    pairs
}

/// Newton's method. Returns the strengths in log-odds, and the inverse of their information matrix.
fn fit(players: usize, pairs: &[PairResults], islands: &[Vec<usize>]) -> (DVector<f64>, DMatrix<f64>) {
    // Results fix only differences. This pins each island's mean, at 0.
    let mut centring = DMatrix::zeros(players, players);
    for island in islands {
        for &a in island {
            for &b in island {
                centring[(a, b)] = 1.0 / island.len() as f64;
            }
        }
    }
    let mut strengths = DVector::zeros(players);
    let mut last_factors = None;
    for _ in 0..MOST_NEWTON_STEPS {
        let mut information = centring.clone();
        let mut gradient = DVector::zeros(players);
        for pair in pairs {
            let expected = pair.expected_score(&strengths);
            pair.add_to(&mut information, pair.games * expected * (1.0 - expected));
            let surplus = pair.points - pair.games * expected;
            gradient[pair.first] += surplus;
            gradient[pair.second] -= surplus;
        }
        let Some(factors) = information.cholesky() else { break };
        let step = factors.solve(&gradient);
        last_factors = Some(factors);
        // Far from the answer, a whole step can overshoot.
        let largest_change = pairs.iter().map(|pair| pair.difference(&step).abs()).fold(0.0, f64::max);
        strengths += step / largest_change.max(1.0);
        if largest_change < CONVERGED {
            break;
        }
    }
    (strengths, last_factors.map_or(centring, |factors| factors.inverse()))
}

/// The sum over clusters of the outer product of their residuals, and each player's count of clusters.
fn cluster_scatter(strengths: &DVector<f64>, games: impl Iterator<Item = RatedGame>) -> (DMatrix<f64>, Vec<f64>) {
    let players = strengths.len();
    let expected = DMatrix::from_fn(players, players, |a, b| logistic(strengths[a] - strengths[b]));
    let mut scatter = DMatrix::zeros(players, players);
    let mut clusters = vec![0.0; players];
    // These three describe the cluster under way.
    let mut residuals = vec![0.0; players];
    let mut is_member = vec![false; players];
    let mut members = Vec::new();
    let mut games = games.peekable();
    while let Some(game) = games.next() {
        let first = game.first as usize;
        let second = game.second as usize;
        let surplus = f64::from(game.half_points) / 2.0 - expected[(first, second)];
        residuals[first] += surplus;
        residuals[second] -= surplus;
        for player in [first, second] {
            if !is_member[player] {
                is_member[player] = true;
                members.push(player);
            }
        }
        let ends_cluster = games.peek().is_none_or(|next| next.cluster != game.cluster);
        if ends_cluster {
            for &a in &members {
                for &b in &members {
                    scatter[(b, a)] += residuals[a] * residuals[b];
                }
            }
            for player in members.drain(..) {
                residuals[player] = 0.0;
                is_member[player] = false;
                clusters[player] += 1.0;
            }
        }
    }
    (scatter, clusters)
}
