//! Seeded simulations, which check that the methods err as often as they say.

use std::f64::consts::SQRT_2;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::crosstable::{Crosstable, RatedGame};
use super::ratings::{Method, Rating, Ratings, SeatFinding, SeatModel, rate};
use super::sprt::{Hypothesis, PairCounts, Sprt};
use super::{ELO_PER_LOGIT, logistic};

pub(super) fn normal(random: &mut Pcg64) -> f64 {
    (-2.0 * libm::log1p(-random.random::<f64>())).sqrt() * libm::cos(std::f64::consts::TAU * random.random::<f64>())
}

/// What the games of one seed have in common.
#[derive(Clone, Copy, Debug)]
pub(super) enum SharedLuck {
    Independent,
    /// The seed suits some players, in either seat.
    OfPlayers,
    /// The seed suits one seat.
    OfSeats,
}

/// The half points of a player with this `lead` in Elo. `shared` is the standard normal luck that the game shares.
pub(super) fn simulated_result(lead: f64, shared: f64, random: &mut Pcg64) -> u8 {
    const SHARED_VARIANCE: f64 = 0.7;
    const DRAWS_BETWEEN_EQUALS: f64 = 0.25;
    let fortune = SHARED_VARIANCE.sqrt() * shared + (1.0 - SHARED_VARIANCE).sqrt() * normal(random);
    let roll = libm::erfc(fortune / SQRT_2) / 2.0;
    let expected = logistic(lead / ELO_PER_LOGIT);
    let band = DRAWS_BETWEEN_EQUALS * expected.min(1.0 - expected);
    u8::from(roll < expected - band) + u8::from(roll < expected + band)
}

/// A round robin in which each game's expected score is exactly that of the true ratings and first `seat`.
fn round_robin(elos: &[f64], seat: f64, seeds: u64, luck: SharedLuck, random: &mut Pcg64) -> Vec<RatedGame> {
    let mut games = Vec::new();
    for seed in 0..seeds {
        let form: Vec<f64> = elos.iter().map(|_| normal(random)).collect();
        let seatings = (0..elos.len()).flat_map(|a| (0..elos.len()).map(move |b| (a, b)));
        for (first, second) in seatings.filter(|(a, b)| a != b) {
            let (shared, cluster) = match luck {
                SharedLuck::Independent => (normal(random), games.len() as u64),
                SharedLuck::OfPlayers => ((form[first] - form[second]) / SQRT_2, seed),
                SharedLuck::OfSeats => (form[0], seed),
            };
            let half_points = simulated_result(elos[first] - elos[second] + seat, shared, random);
            games.push(RatedGame::new(first as u32, second as u32, half_points, cluster));
        }
    }
    games
}

fn rated(players: usize, games: &[RatedGame], seat_model: SeatModel) -> Ratings {
    rate(&Crosstable::new(players, games.iter().copied()), games.iter().copied(), Method::Plain(seat_model)).unwrap()
}

#[test]
fn intervals_cover_the_truth_93_to_97_times_in_100() {
    let two = &[50.0, -50.0][..];
    let five = &[200.0, 60.0, 0.0, -90.0, -170.0][..];
    let mut random = Pcg64::seed_from_u64(1);
    let mut rates = Vec::new();
    for (elos, seeds, runs) in [(two, 25, 3000), (two, 200, 2000), (five, 30, 800)] {
        for luck in [SharedLuck::Independent, SharedLuck::OfPlayers, SharedLuck::OfSeats] {
            let mut covered = 0;
            for _ in 0..runs {
                let games = round_robin(elos, 0.0, seeds, luck, &mut random);
                let ratings = rated(elos.len(), &games, SeatModel::Ignored);
                let found = ratings.players.iter().zip(elos);
                covered += found.filter(|(rating, truth)| (rating.elo - **truth).abs() <= rating.margin).count();
            }
            let percent = 100.0 * covered as f64 / (runs * elos.len()) as f64;
            println!("{} players, {seeds} seeds, {runs} runs, {luck:?}: {percent:.1}%", elos.len());
            rates.push(percent);
        }
    }
    assert!(rates.iter().all(|percent| (93.0..=97.0).contains(percent)), "{rates:?}");
}

/// A round robin in which the earlier of two players has the first seat in every seed, and the later in every fifth.
fn uneven_round_robin(elos: &[f64], seat: f64, seeds: u64, luck: SharedLuck, random: &mut Pcg64) -> Vec<RatedGame> {
    let games_per_seed = elos.len() * (elos.len() - 1);
    let games = round_robin(elos, seat, seeds, luck, random).into_iter().enumerate();
    let kept = games.filter(|(index, game)| game.first < game.second || (index / games_per_seed).is_multiple_of(5));
    kept.map(|(_, game)| game).collect()
}

#[test]
fn with_uneven_seats_a_joint_fit_covers_the_truth_93_to_97_times_in_100() {
    const SEAT: f64 = 120.0;
    let two = &[50.0, -50.0][..];
    let five = &[200.0, -90.0, 0.0, 60.0, -170.0][..];
    let mut random = Pcg64::seed_from_u64(3);
    let mut rates = Vec::new();
    for (elos, seeds, runs) in [(two, 100, 2000), (two, 400, 2000), (five, 50, 1000)] {
        for luck in [SharedLuck::Independent, SharedLuck::OfPlayers, SharedLuck::OfSeats] {
            let covers = |rating: &Rating, truth: f64| (rating.elo - truth).abs() <= rating.margin;
            let mut covered_ratings = 0;
            let mut covered_seats = 0;
            for _ in 0..runs {
                let games = uneven_round_robin(elos, SEAT, seeds, luck, &mut random);
                let ratings = rated(elos.len(), &games, SeatModel::Fitted);
                let SeatFinding::Fitted { advantage, .. } = ratings.seat else { panic!("{:?}", ratings.seat) };
                covered_ratings += ratings.players.iter().zip(elos).filter(|(found, elo)| covers(found, **elo)).count();
                covered_seats += usize::from(covers(&advantage, SEAT));
            }
            let of_ratings = 100.0 * covered_ratings as f64 / (runs * elos.len()) as f64;
            let of_seats = 100.0 * covered_seats as f64 / runs as f64;
            println!(
                "{} players, {seeds} seeds, {runs} runs, {luck:?}: {of_ratings:.1}%, seat {of_seats:.1}%",
                elos.len()
            );
            rates.extend([of_ratings, of_seats]);
        }
    }
    assert!(rates.iter().all(|percent| (93.0..=97.0).contains(percent)), "{rates:?}");
}

#[test]
fn uneven_seats_are_reported_when_the_seat_matters_and_seldom_otherwise() {
    const RUNS: usize = 1000;
    let mut random = Pcg64::seed_from_u64(4);
    let mut reports = |seat: f64| {
        let is_reported = |_: &usize| {
            let games = uneven_round_robin(&[50.0, -50.0], seat, 400, SharedLuck::Independent, &mut random);
            matches!(rated(2, &games, SeatModel::Ignored).seat, SeatFinding::Distorts { .. })
        };
        (0..RUNS).filter(is_reported).count()
    };
    let counts = [reports(0.0), reports(100.0)];
    println!("uneven seats reported in {counts:?} of {RUNS} runs, for seats worth 0 and 100");
    assert!(counts[0] <= 50 && counts[1] >= 950, "{counts:?}");
}

/// The weights of `shape`, tilted until the lead is `nelo`.
fn tilted(shape: [f64; 5], nelo: f64) -> [f64; 5] {
    let counts = |tilt: f64| std::array::from_fn(|cell| (1e12 * shape[cell] * libm::exp(tilt * cell as f64)) as u64);
    let mut low = -1.0_f64;
    let mut high = 1.0;
    for _ in 0..50 {
        let middle = low.midpoint(high);
        if PairCounts(counts(middle)).estimate().nelo < nelo {
            low = middle;
        } else {
            high = middle;
        }
    }
    counts(low).map(|count| count as f64 / PairCounts(counts(low)).total() as f64)
}

fn decide(test: Sprt, chances: [f64; 5], random: &mut Pcg64) -> Hypothesis {
    const MOST_PAIRS: usize = 1_000_000;
    let mut pairs = PairCounts::default();
    for _ in 0..MOST_PAIRS {
        let mut roll = random.random::<f64>();
        let cell = chances.iter().position(|chance| {
            roll -= chance;
            roll < 0.0
        });
        pairs.0[cell.unwrap_or(4)] += 1;
        if let Some(accepted) = test.accepts(test.llr(pairs)) {
            return accepted;
        }
    }
    panic!("{test:?} did not decide in {MOST_PAIRS} pairs")
}

fn assert_errs_at_its_stated_rates(test: Sprt, shape: [f64; 5]) {
    const RUNS: usize = 1000;
    let mut random = Pcg64::seed_from_u64(2);
    for (truth, nelo, stated) in [(Hypothesis::H0, test.elo0, test.alpha), (Hypothesis::H1, test.elo1, test.beta)] {
        let chances = tilted(shape, nelo);
        let wrong = (0..RUNS).filter(|_| decide(test, chances, &mut random) != truth).count() as f64 / RUNS as f64;
        println!("{test:?}, {shape:?}, {truth:?} true: wrong in {:.1}%", 100.0 * wrong);
        assert!((0.5 * stated..1.3 * stated).contains(&wrong), "{wrong} for {stated}");
    }
}

#[test]
fn the_sequential_test_errs_at_its_stated_rates_with_many_draws() {
    let test = Sprt { elo0: 0.0, elo1: 60.0, alpha: 0.05, beta: 0.05 };
    assert_errs_at_its_stated_rates(test, [0.05, 0.2, 0.5, 0.2, 0.05]);
}

#[test]
fn the_sequential_test_errs_at_its_stated_rates_without_draws() {
    let test = Sprt { elo0: -40.0, elo1: 20.0, alpha: 0.05, beta: 0.1 };
    assert_errs_at_its_stated_rates(test, [0.2, 0.0, 0.6, 0.0, 0.2]);
}
