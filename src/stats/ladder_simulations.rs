//! Seeded simulations of ladders, whose pairings are chosen by their results.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::crosstable::{Crosstable, RatedGame};
use super::matchmaking::{Candidate, Matchmaker, PLACEMENT_GAMES};
use super::ratings::{Method, Rating, rate};
use super::simulations::{SharedLuck, normal, simulated_result};

const ENTRANTS: usize = 200;

/// How the players' true Elo is drawn.
#[derive(Clone, Copy, Debug)]
enum Pool {
    /// With this standard deviation.
    Normal(f64),
    /// Evenly from 0 to 1,000.
    Even,
    /// Six in ten near a common template, three 300 above it and one 600 below, each within about 100.
    Clustered,
}

impl Pool {
    fn draw(self, random: &mut Pcg64) -> f64 {
        match self {
            Self::Normal(deviation) => deviation * normal(random),
            Self::Even => 1000.0 * random.random::<f64>(),
            Self::Clustered => {
                let centre = match random.random::<f64>() {
                    ..0.6 => 0.0,
                    ..0.9 => 300.0,
                    _ => -600.0,
                };
                centre + 100.0 * normal(random)
            }
        }
    }
}

/// Players of known strength, and the games that they have played.
struct Contest {
    pool: Pool,
    luck: SharedLuck,
    elos: Vec<f64>,
    candidates: Vec<Candidate>,
    games: Vec<RatedGame>,
    random: Pcg64,
}

impl Contest {
    fn new(players: usize, pool: Pool, luck: SharedLuck, seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let elos = (0..players).map(|_| pool.draw(&mut random)).collect();
        let candidates = (0..players).map(|player| Candidate { player, is_newcomer: false }).collect();
        Self { pool, luck, elos, candidates, games: Vec::new(), random }
    }

    fn add_newcomer(&mut self) {
        self.candidates.push(Candidate { player: self.elos.len(), is_newcomer: true });
        self.elos.push(self.pool.draw(&mut self.random));
    }

    /// Replaces every third candidate, from the one at `first`, with a version that is somewhat better on average.
    fn update_a_third(&mut self, first: usize) {
        for candidate in self.candidates.iter_mut().skip(first).step_by(3) {
            self.elos.push(self.elos[candidate.player] + 50.0 + 100.0 * normal(&mut self.random));
            *candidate = Candidate { player: self.elos.len() - 1, is_newcomer: true };
        }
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
            let stage = Matchmaker::new(&self.table(), &self.candidates).stage();
            for pair in stage.into_iter().take((end - self.games.len()) / 2) {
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
        let ratings = rate(&self.table(), self.games.iter().copied(), Method::Adaptive { centre: &players }).unwrap();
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

/// What ladders of [`ENTRANTS`] achieve in a quarter of a round robin's games, over some seeds.
#[derive(Debug)]
struct Comparison {
    round_robin_correlation: f64,
    correlation: f64,
    percent_covered: f64,
    /// Of one further entrant after its [`PLACEMENT_GAMES`], from the least to the greatest.
    newcomer_margins: Vec<f64>,
}

impl Comparison {
    fn new(pool: Pool, luck: SharedLuck, games_per_pairing: usize, seeds: Range<u64>) -> Self {
        let mut round_robin_correlations = Vec::new();
        let mut correlations = Vec::new();
        let mut ratings = Vec::new();
        let mut newcomer_margins = Vec::new();
        for seed in seeds {
            let mut round_robin = Contest::new(ENTRANTS, pool, luck, seed);
            round_robin.play_round_robin(games_per_pairing);
            round_robin_correlations.push(rank_correlation(&round_robin.ratings()));
            let mut ladder = Contest::new(ENTRANTS, pool, luck, seed);
            ladder.play_ladder(round_robin.games.len() / 4);
            let own_ratings = ladder.ratings();
            correlations.push(rank_correlation(&own_ratings));
            ratings.extend(own_ratings);
            ladder.add_newcomer();
            ladder.play_ladder(PLACEMENT_GAMES as usize);
            newcomer_margins.push(ladder.ratings()[ENTRANTS].0.margin);
        }
        newcomer_margins.sort_by(f64::total_cmp);
        Self {
            round_robin_correlation: mean(round_robin_correlations.into_iter()),
            correlation: mean(correlations.into_iter()),
            percent_covered: percent_covered(&ratings),
            newcomer_margins,
        }
    }

    fn median_newcomer_margin(&self) -> f64 {
        self.newcomer_margins[self.newcomer_margins.len() / 2]
    }
}

/// Of the ratings at the end of each of six weeks, in each of which a third of the players send a new version.
fn percent_covered_in_terms(players: usize, luck: SharedLuck, seeds: Range<u64>) -> f64 {
    const GAMES_OF_PLAYER_IN_WEEK: usize = 200;
    let mut ratings = Vec::new();
    for seed in seeds {
        let mut term = Contest::new(players, Pool::Normal(300.0), luck, seed);
        for week in 0..6 {
            term.play_ladder(players * GAMES_OF_PLAYER_IN_WEEK / 2);
            ratings.extend(term.ratings());
            term.update_a_third(week % 3);
        }
    }
    percent_covered(&ratings)
}

#[test]
fn a_ladder_ranks_as_well_as_a_round_robin_in_a_quarter_of_its_games() {
    let found = Comparison::new(Pool::Normal(300.0), SharedLuck::Independent, 2, 1000..1010);
    assert!(found.round_robin_correlation - found.correlation < 0.01, "{found:?}");
    assert!(found.median_newcomer_margin() < 50.0, "{found:?}");
    assert!((93.0..=97.0).contains(&found.percent_covered), "{found:?}");
}

#[test]
fn through_a_term_of_updates_the_intervals_cover_the_truth_93_to_97_times_in_100() {
    for (players, luck, seeds) in [(5, SharedLuck::Independent, 1000..1200), (30, SharedLuck::OfPlayers, 1000..1030)] {
        let percent = percent_covered_in_terms(players, luck, seeds);
        assert!((93.0..=97.0).contains(&percent), "{players} players: {percent}");
    }
}

#[test]
fn a_gap_between_two_groups_gets_its_games_and_a_hopeless_player_no_more_than_its_share() {
    let mut contest = Contest::new(7, Pool::Even, SharedLuck::Independent, 1);
    contest.elos = vec![0.0, 30.0, 60.0, 650.0, 700.0, 720.0, -3000.0];
    contest.play_ladder(2100);
    let games_of = |is_meant: &dyn Fn([u32; 2]) -> bool| {
        contest.games.iter().filter(|game| is_meant([game.first.min(game.second), game.first.max(game.second)])).count()
    };
    assert!(games_of(&|[lower, higher]| lower < 3 && (3..6).contains(&higher)) > 400);
    assert!(games_of(&|[_, higher]| higher == 6) <= 600);
}

/// The tables of `docs/statistics.md`.
#[test]
#[ignore = "it takes a quarter of an hour"]
fn ladder_tables() {
    let rows = [
        (Pool::Normal(100.0), 2),
        (Pool::Normal(200.0), 2),
        (Pool::Normal(300.0), 2),
        (Pool::Normal(500.0), 2),
        (Pool::Even, 2),
        (Pool::Clustered, 2),
        (Pool::Normal(200.0), 6),
        (Pool::Clustered, 6),
    ];
    [SharedLuck::Independent, SharedLuck::OfPlayers].into_par_iter().for_each(|luck| {
        for (pool, games) in rows {
            let found = Comparison::new(pool, luck, games, 2000..2030);
            let Comparison { round_robin_correlation, correlation, percent_covered, newcomer_margins } = &found;
            let placed = newcomer_margins.iter().filter(|&&margin| margin <= 50.0).count();
            println!(
                "{luck:?}, {pool:?}, {games} games: {round_robin_correlation:.4} and {correlation:.4}, \
                 {percent_covered:.1}% covered, newcomers ±{:.0} and {placed} of 30 within 50",
                found.median_newcomer_margin()
            );
        }
        for (players, seeds) in [(5, 2000..2600), (30, 2000..2100)] {
            println!("{luck:?}, terms of {players}: {:.1}% covered", percent_covered_in_terms(players, luck, seeds));
        }
    });
}
