//! The joint Bradley-Terry fit, with intervals that allow for games sharing their luck.

use nalgebra::{DMatrix, DVector};

use super::crosstable::{Crosstable, Played};
use super::{ELO_PER_LOGIT, logistic, t_95};

const MOST_NEWTON_STEPS: usize = 200;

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

/// Two players who met.
struct Pairing {
    players: (usize, usize),
    games: f64,
    points: f64,
    /// The part of `games` that is an imagined draw.
    imagined: f64,
}

impl Pairing {
    fn expected(&self, strength: &DVector<f64>) -> f64 {
        logistic(strength[self.players.0] - strength[self.players.1])
    }

    /// Adds `weight` times the outer product of this pairing's contrast.
    fn add_to(&self, matrix: &mut DMatrix<f64>, weight: f64) {
        let (a, b) = self.players;
        matrix[(a, a)] += weight;
        matrix[(b, b)] += weight;
        matrix[(a, b)] -= weight;
        matrix[(b, a)] -= weight;
    }
}

/// Rates the players of `table`. `games` are its games again, with each cluster's next to each other.
pub(crate) fn rate(table: &Crosstable, games: impl Iterator<Item = Played>) -> Ratings {
    let players = table.players();
    let islands = groups(players, |a, b| table.between(a, b).games() > 0);
    let pairings = pairings(table);
    let (strength, inverse) = fit(players, &pairings, &islands);
    let (mut scatter, clusters) = cluster_scatter(&strength, games);
    for pairing in &pairings {
        let expected = pairing.expected(&strength);
        // One more cluster, of the model's own variance, replaces the degree of freedom that the fit
        // used. It also keeps an interval from closing when all clusters came out alike.
        let fewest = clusters[pairing.players.0].min(clusters[pairing.players.1]).max(1.0);
        let modelled = pairing.games * expected * (1.0 - expected) / fewest;
        pairing.add_to(&mut scatter, modelled + pairing.imagined * (expected - 0.5).powi(2));
    }
    let half = &inverse * scatter;
    let rating = |player: usize| Rating {
        elo: strength[player] * ELO_PER_LOGIT,
        margin: half.row(player).dot(&inverse.row(player)).max(0.0).sqrt() * t_95(clusters[player]) * ELO_PER_LOGIT,
    };
    let one_sided = pairings.iter().any(|pairing| pairing.imagined > 0.0);
    Ratings { players: (0..players).map(rating).collect(), islands, one_sided }
}

/// The groups in which each player leads to each other one by a chain of `linked` pairs.
fn groups(players: usize, linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let reach = |start: usize, linked: &dyn Fn(usize, usize) -> bool| {
        let (mut reached, mut open) = (vec![false; players], vec![start]);
        reached[start] = true;
        while let Some(from) = open.pop() {
            for (to, reached) in reached.iter_mut().enumerate().filter(|(to, reached)| !**reached && linked(from, *to))
            {
                *reached = true;
                open.push(to);
            }
        }
        reached
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for start in 0..players {
        if !groups.iter().any(|group| group.contains(&start)) {
            let (onward, back) = (reach(start, &linked), reach(start, &|a, b| linked(b, a)));
            groups.push((0..players).filter(|&player| onward[player] && back[player]).collect());
        }
    }
    groups
}

/// Who met whom. Across a one-sided divide, each player gets at most one imagined draw in all.
fn pairings(table: &Crosstable) -> Vec<Pairing> {
    let players = table.players();
    let mut tier = vec![0; players];
    for (index, group) in groups(players, |a, b| table.between(a, b).points() > 0.0).iter().enumerate() {
        group.iter().for_each(|&player| tier[player] = index);
    }
    let met = |a: usize, b: usize| table.between(a, b).games() > 0;
    let divides: Vec<usize> =
        (0..players).map(|a| (0..players).filter(|&b| met(a, b) && tier[a] != tier[b]).count()).collect();
    let all = (0..players).flat_map(|a| (a + 1..players).map(move |b| (a, b)));
    all.filter(|&(a, b)| met(a, b))
        .map(|(a, b)| {
            let record = table.between(a, b);
            let imagined = if tier[a] == tier[b] { 0.0 } else { 1.0 / divides[a].max(divides[b]) as f64 };
            Pairing {
                players: (a, b),
                games: record.games() as f64 + imagined,
                points: record.points() + imagined / 2.0,
                imagined,
            }
        })
        .collect()
}

/// Newton's method. Returns the strengths in log-odds, and the inverse of their information matrix.
fn fit(players: usize, pairings: &[Pairing], islands: &[Vec<usize>]) -> (DVector<f64>, DMatrix<f64>) {
    // Results fix only differences. This pins each island's mean, at 0.
    let mut centring = DMatrix::zeros(players, players);
    for island in islands {
        for (&a, &b) in island.iter().flat_map(|a| island.iter().map(move |b| (a, b))) {
            centring[(a, b)] = 1.0 / island.len() as f64;
        }
    }
    let mut strength = DVector::zeros(players);
    let mut factored = None;
    for _ in 0..MOST_NEWTON_STEPS {
        let (mut information, mut gradient) = (centring.clone(), DVector::zeros(players));
        for pairing in pairings {
            let expected = pairing.expected(&strength);
            pairing.add_to(&mut information, pairing.games * expected * (1.0 - expected));
            gradient[pairing.players.0] += pairing.points - pairing.games * expected;
            gradient[pairing.players.1] -= pairing.points - pairing.games * expected;
        }
        let Some(factors) = information.cholesky() else { break };
        let step = factored.insert(factors).solve(&gradient);
        // Far from the answer, a whole step can overshoot.
        let widest = pairings
            .iter()
            .map(|pairing| (step[pairing.players.0] - step[pairing.players.1]).abs())
            .fold(0.0, f64::max);
        strength += step / widest.max(1.0);
        if widest < 1e-9 {
            break;
        }
    }
    (strength, factored.map_or(centring, |factors| factors.inverse()))
}

/// The sum over clusters of the outer product of their residuals, and each player's count of clusters.
fn cluster_scatter(strength: &DVector<f64>, games: impl Iterator<Item = Played>) -> (DMatrix<f64>, Vec<f64>) {
    let players = strength.len();
    let expected = DMatrix::from_fn(players, players, |a, b| logistic(strength[a] - strength[b]));
    let (mut scatter, mut clusters) = (DMatrix::zeros(players, players), vec![0.0; players]);
    let (mut residuals, mut present): (Vec<Option<f64>>, Vec<usize>) = (vec![None; players], Vec::new());
    let mut games = games.peekable();
    while let Some(game) = games.next() {
        let (first, second) = (game.first as usize, game.second as usize);
        let surprise = f64::from(game.half_points) / 2.0 - expected[(first, second)];
        for (player, surprise) in [(first, surprise), (second, -surprise)] {
            *residuals[player].get_or_insert_with(|| {
                present.push(player);
                0.0
            }) += surprise;
        }
        if games.peek().is_none_or(|next| next.cluster != game.cluster) {
            for (&a, &b) in present.iter().flat_map(|a| present.iter().map(move |b| (a, b))) {
                scatter[(b, a)] += residuals[a].unwrap_or(0.0) * residuals[b].unwrap_or(0.0);
            }
            for player in present.drain(..) {
                residuals[player] = None;
                clusters[player] += 1.0;
            }
        }
    }
    (scatter, clusters)
}
