//! Seeded simulations of ladders, whose pairings are chosen by their results.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::crosstable::{Crosstable, RatedGame};
use super::matchmaking::{Candidate, Matchmaker, PLACEMENT_GAMES};
use super::ratings::{Method, Rating, rate};
use super::simulations::{SharedLuck, normal, simulated_result};

const ENTRANTS: usize = 200;
const PAIRINGS: usize = ENTRANTS * (ENTRANTS - 1) / 2;

/// Players of known strength, and the games that they have played.
struct Contest {
    elos: Vec<f64>,
    candidates: Vec<Candidate>,
    games: Vec<RatedGame>,
    luck: SharedLuck,
    random: Pcg64,
}

impl Contest {
    /// The players' Elo is drawn around 0, with a standard deviation of `spread`.
    fn new(players: usize, spread: f64, luck: SharedLuck, seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let elos = (0..players)
            .map(|i| {
                if spread == -100.0 {
                    100.0 * normal(&mut random) + [0., 0., 0., 0., 0., 0., 300., 300., 300., -600.][i % 10]
                } else if spread < 0.0 {
                    i as f64 * 5.0
                } else {
                    spread * normal(&mut random)
                }
            })
            .collect();
        let candidates = (0..players).map(|player| Candidate { player, is_newcomer: false }).collect();
        Self { elos, candidates, games: Vec::new(), luck, random }
    }

    fn enter(&mut self, elo: f64) -> usize {
        let player = self.elos.len();
        self.elos.push(elo);
        self.candidates.push(Candidate { player, is_newcomer: true });
        player
    }

    fn play_pair(&mut self, [one, other]: [usize; 2]) {
        let cluster = self.games.len() as u64;
        let luck_of_seed = normal(&mut self.random);
        for (first, second, sign) in [(one, other, 1.0), (other, one, -1.0)] {
            let shared = match self.luck {
                SharedLuck::Independent => normal(&mut self.random),
                SharedLuck::OfPlayers => sign * luck_of_seed,
                SharedLuck::OfSeats => luck_of_seed,
            };
            let half_points = simulated_result(self.elos[first] - self.elos[second], shared, &mut self.random);
            self.games.push(RatedGame::new(first as u32, second as u32, half_points, cluster));
        }
    }

    fn table(&self) -> Crosstable {
        Crosstable::new(self.elos.len(), self.games.iter().copied())
    }

    fn play_ladder(&mut self, games: usize) {
        let end = self.games.len() + games;
        while self.games.len() + 1 < end {
            let round = Matchmaker::new(&self.table(), &self.candidates).round();
            for pair in round.into_iter().take((end - self.games.len()) / 2) {
                self.play_pair(pair);
            }
        }
    }

    fn play_round_robin(&mut self, games_per_pairing: usize) {
        for one in 0..self.elos.len() {
            for other in 0..one {
                (0..games_per_pairing / 2).for_each(|_| self.play_pair([one, other]));
            }
        }
    }

    /// Each candidate's rating and true Elo, both from the candidates' mean.
    fn ratings(&self) -> Vec<(Rating, f64)> {
        let players: Vec<usize> = self.candidates.iter().map(|candidate| candidate.player).collect();
        let ratings =
            rate(&self.table(), self.games.iter().copied(), Method::Adaptive { centre: &players }).unwrap();
        let centre = mean(players.iter().map(|&player| self.elos[player]));
        players.iter().map(|&player| (ratings.players[player], self.elos[player] - centre)).collect()
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// Spearman's, of the ratings with the truth.
fn rank_correlation(ratings: &[(Rating, f64)]) -> f64 {
    let squared_gap = |&(rating, truth): &(Rating, f64)| {
        let rank = ratings.iter().filter(|(other, _)| other.elo < rating.elo).count();
        let true_rank = ratings.iter().filter(|&&(_, other)| other < truth).count();
        rank.abs_diff(true_rank).pow(2) as f64
    };
    1.0 - 6.0 * mean(ratings.iter().map(squared_gap)) / (ratings.len().pow(2) - 1) as f64
}

fn percent_covered(ratings: &[(Rating, f64)]) -> f64 {
    100.0 * mean(ratings.iter().map(|(rating, truth)| f64::from((rating.elo - truth).abs() <= rating.margin)))
}

#[test]
fn explore() {
    let base: u64 = std::env::var("S").map_or(0, |k| k.parse().unwrap());
    for luck in [SharedLuck::Independent, SharedLuck::OfPlayers] {
        for (spread, per) in [(50.0, 2), (100.0, 2), (200.0, 2), (300.0, 2), (500.0, 2), (-100.0, 2), (-300.0, 2)] {
            let (mut a, mut b, mut all) = (vec![], vec![], vec![]);
            let mut newcomers = vec![];
            for seed in base..base + 6 {
                let mut rr = Contest::new(ENTRANTS, spread, luck, seed);
                rr.play_round_robin(per);
                a.push(rank_correlation(&rr.ratings()));
                let mut l = Contest::new(ENTRANTS, spread, luck, seed);
                l.play_ladder(PAIRINGS * per / 4);
                let r = l.ratings();
                b.push(rank_correlation(&r));
                all.extend(r);
                let elo = spread * normal(&mut l.random);
                let p = l.enter(elo);
                l.play_ladder(PLACEMENT_GAMES as usize);
                newcomers.push(l.ratings()[p].0.margin as i32);
            }
            let slope = all.iter().map(|(r, t)| r.elo * t).sum::<f64>() / all.iter().map(|(_, t)| t * t).sum::<f64>();
            let (a, b) = (mean(a.into_iter()), mean(b.into_iter()));
            println!(
                "{luck:?} {spread} {per}: rr {a:.4} ladder {b:.4} diff {:.4} cover {:.1} margin {:.0} slope {slope:.3} new {newcomers:?}",
                a - b,
                percent_covered(&all),
                mean(all.iter().map(|r| r.0.margin))
            );
        }
    }
    for elos in [
        vec![0., 30., 60., 650., 700., 720.],
        vec![0., 500., 600., 800., 900., 1300., 1350., 1400.],
        vec![0., 50., 100.],
    ] {
        let (mut a, mut b) = (vec![], vec![]);
        for seed in 0..200 {
            let n = elos.len();
            let mut rr = Contest::new(n, 0.0, SharedLuck::Independent, seed);
            rr.elos = elos.clone();
            rr.play_round_robin(100);
            a.extend(rr.ratings());
            rr.games.clear();
            rr.play_ladder(50 * n * (n - 1));
            b.extend(rr.ratings());
        }
        for r in [a, b] {
            println!("{elos:?} cover {:.1} margin {:.0}", percent_covered(&r), mean(r.iter().map(|r| r.0.margin)));
        }
    }
}
