//! All that a run's result files need, summed from the rows of `games.csv` and from nothing else.
//! That is why a resumed run and merged shards end with the same bytes as an unbroken run.

use std::collections::BTreeMap;

use csv::ByteRecord;

use super::half_points::{self, PackedScores};
use super::overview::Overview;
use super::schedule::Schedule;
use super::{Standings, games_csv};
use crate::core::error::Result;
use crate::core::game::{Reason, Side};
use crate::core::prose::{counted, listed};
use crate::core::rows::{Cells, with_released_escapes};
use crate::harness::{Contest, Statistics};
use crate::stats::crosstable::RatedGame;
use crate::stats::ratings::{Method, SeatModel};

/// The standings carry a notice if more than one game in so many is a repeat.
const GAMES_PER_TOLERATED_REPEAT: u64 = 20;
/// A winner must be rated further below the loser than this for the game to be an upset.
const LEAST_UPSET_ELO: f64 = 1.0;

/// The least or greatest of some figure so far, and the first game that had it.
#[derive(Clone, Copy)]
struct Extreme {
    figure: u64,
    game: u64,
}

/// A game that is worth a look, and what is special about it.
pub(super) struct Highlight {
    pub(super) title: &'static str,
    pub(super) game: u64,
}

/// The sums of a run's games so far.
pub(super) struct RunTotals<G: Contest> {
    pub(super) overview: Overview,
    pub(super) statistics: G::Statistics,
    first_game: u64,
    first_player_scores: PackedScores,
    /// For each pair of bots in each order of seats, a hash of its last game's row from the winner on.
    last_game_hashes: Vec<u64>,
    /// The games that went just as the one before, between the same bots in the same seats.
    repeats: u64,
    forfeits_by_bot: BTreeMap<usize, u64>,
    /// The game with the least winning margin.
    closest: Option<Extreme>,
    /// The game with the most rounds, among those that were played out.
    longest: Option<Extreme>,
}

impl<G: Contest> RunTotals<G> {
    pub(super) fn new(schedule: &Schedule, first_game: u64) -> Self {
        Self {
            overview: Overview::default(),
            statistics: Default::default(),
            first_game,
            first_player_scores: PackedScores::default(),
            last_game_hashes: vec![0; schedule.games_per_seed() as usize],
            repeats: 0,
            forfeits_by_bot: BTreeMap::new(),
            closest: None,
            longest: None,
        }
    }

    fn games(&self) -> u64 {
        self.first_player_scores.count()
    }

    pub(super) fn next_game(&self) -> u64 {
        self.first_game + self.games()
    }

    /// Adds the next game's row. `None` means that it is not that row, or is damaged.
    pub(super) fn add(&mut self, rules: &G::Rules, schedule: &Schedule, row: &ByteRecord) -> Option<()> {
        let game = self.next_game();
        let row = &*with_released_escapes(row);
        let cells = Cells::new(row, 0);
        let own_cells = Cells::new(row, games_csv::FIRST_OWN_COLUMN);
        if cells.number(games_csv::GAME)? != game {
            return None;
        }
        let (winner, reason) = games_csv::ending(cells)?;
        let rounds = cells.number(games_csv::ROUNDS)?;
        self.statistics.add_row(rules, own_cells, winner)?;

        self.overview.add(rounds, reason, winner);
        if let Some(winner) = winner {
            if reason == Reason::Forfeit {
                let loser = schedule.seats(game)[winner.other()];
                *self.forfeits_by_bot.entry(loser).or_default() += 1;
            } else if reason.is_played_out() {
                self.update_extremes(game, rounds, G::Statistics::winning_margin(own_cells, winner));
            }
        }
        self.count_repeat(game % schedule.games_per_seed(), games_csv::repeat_hash(row)?);
        self.first_player_scores.push(half_points::scored_by(Side::One, winner));
        Some(())
    }

    fn update_extremes(&mut self, game: u64, rounds: u64, margin: Option<u64>) {
        if let Some(margin) = margin
            && self.closest.is_none_or(|closest| margin < closest.figure)
        {
            self.closest = Some(Extreme { figure: margin, game });
        }
        if self.longest.is_none_or(|longest| rounds > longest.figure) {
            self.longest = Some(Extreme { figure: rounds, game });
        }
    }

    fn count_repeat(&mut self, seating: u64, game_hash: u64) {
        let last_hash = &mut self.last_game_hashes[seating as usize];
        if *last_hash == game_hash {
            self.repeats += 1;
        }
        *last_hash = game_hash;
    }

    fn played_games<'a>(&'a self, schedule: &'a Schedule) -> impl Iterator<Item = RatedGame> + Clone + 'a {
        (0..self.games()).map(|index| {
            let game = self.first_game + index;
            let [first, second] = schedule.seats(game).map(|bot| bot as u32);
            let half_points = self.first_player_scores.get(index);
            RatedGame::new(first, second, half_points, schedule.seed_index(game))
        })
    }

    pub(super) fn standings(&self, schedule: &Schedule, names: &[String]) -> Result<Standings> {
        let mut standings =
            Standings::new(names, self.played_games(schedule), Method::Plain(SeatModel::Ignored), "bot")?;
        standings.count_forfeits(|bot| self.forfeits_by_bot.get(&bot).copied().unwrap_or(0));
        let remedy = if G::SAME_SETUP.is_some() {
            "vary the armies, as --same-armies does"
        } else {
            "let the seed vary the start, as a generated map does"
        };
        standings.notices.extend(repeats_notice::<G>(self.repeats, self.games(), remedy));
        standings.notices.extend(self.forfeits_notice(names));
        Ok(standings)
    }

    fn forfeits_notice(&self, names: &[String]) -> Option<String> {
        if self.forfeits_by_bot.is_empty() {
            return None;
        }
        let forfeits =
            self.forfeits_by_bot.iter().map(|(&bot, &games)| format!("{} by {}", counted(games, "game"), names[bot]));
        Some(format!("Forfeited: {}. games.csv has each cause and error output.", listed(forfeits, "and")))
    }

    pub(super) fn highlights(&self, schedule: &Schedule, names: &[String], standings: &Standings) -> Vec<Highlight> {
        let candidates = [
            ("The biggest upset", self.biggest_upset(schedule, names, standings)),
            ("The closest finish", self.closest.map(|closest| closest.game)),
            ("The longest fight to the end", self.longest.map(|longest| longest.game)),
        ];
        candidates.into_iter().filter_map(|(title, game)| Some(Highlight { title, game: game? })).collect()
    }

    /// The game whose winner is rated furthest below its loser.
    fn biggest_upset(&self, schedule: &Schedule, names: &[String], standings: &Standings) -> Option<u64> {
        let elo_of = |name: &String| standings.bots.iter().find(|bot| bot.bot == *name).map_or(0.0, |bot| bot.elo);
        let elo: Vec<f64> = names.iter().map(elo_of).collect();
        let mut upset = None;
        let mut greatest_gap = LEAST_UPSET_ELO;
        for (game, played) in (self.first_game..).zip(self.played_games(schedule)) {
            let second_ahead = elo[played.second as usize] - elo[played.first as usize];
            let gap = match played.half_points {
                half_points::WIN => second_ahead,
                half_points::LOSS => -second_ahead,
                _ => continue,
            };
            if gap > greatest_gap {
                greatest_gap = gap;
                upset = Some(game);
            }
        }
        upset
    }
}

/// `None` unless so many `repeats` among so many `games` matter.
pub(crate) fn repeats_notice<G: Contest>(repeats: u64, games: u64, remedy: &str) -> Option<String> {
    (G::Statistics::ROWS_TELL_GAMES_APART && repeats * GAMES_PER_TOLERATED_REPEAT > games).then(|| {
        format!(
            "{repeats} of {games} games repeat the one before in their pairing. Repeats are no evidence, so the \
             intervals are too narrow; {remedy}."
        )
    })
}
