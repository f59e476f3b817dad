//! All that a run's result files need, summed from the rows of `games.csv` and from nothing else.
//! That is why a resumed run and merged shards end with the same bytes as an unbroken run.

use std::collections::BTreeMap;

use csv::ByteRecord;
use xxhash_rust::xxh3::xxh3_64;

use super::overview::Overview;
use super::schedule::Schedule;
use super::{Standings, games_csv};
use crate::core::game::Reason;
use crate::core::game::Side;
use crate::core::input::text::{counted, listed};
use crate::core::rows::Cells;
use crate::harness::Contest;
use crate::harness::Statistics;
use crate::stats::crosstable::Played;

/// The least or greatest of some figure so far, and the first game that had it.
#[derive(Clone, Copy)]
struct Extreme {
    figure: u64,
    game: u64,
}

/// What `side` scored: 2 for a win, 1 for a draw and 0 for a loss.
pub(crate) fn half_points(winner: Option<Side>, side: Side) -> u8 {
    match winner {
        Some(winner) if winner == side => 2,
        Some(_) => 0,
        None => 1,
    }
}

pub(crate) struct Tally<G: Contest> {
    pub(crate) overview: Overview,
    pub(crate) statistics: G::Statistics,
    first_game: u64,
    pub(crate) games: u64,
    /// The first player's half points, two bits for each game.
    scores: Vec<u64>,
    /// For each seating, a hash of how its last game went.
    last_games: Vec<u64>,
    repeats: u64,
    forfeits: BTreeMap<usize, u64>,
    /// The game with the least winning margin.
    closest: Option<Extreme>,
    /// The game with the most rounds, among those that were played out.
    longest: Option<Extreme>,
}

impl<G: Contest> Tally<G> {
    pub(crate) fn new(schedule: &Schedule, first_game: u64) -> Self {
        Self {
            overview: Overview::default(),
            statistics: Default::default(),
            first_game,
            games: 0,
            scores: Vec::new(),
            last_games: vec![0; schedule.games_per_seed() as usize],
            repeats: 0,
            forfeits: BTreeMap::new(),
            closest: None,
            longest: None,
        }
    }

    pub(crate) fn next_game(&self) -> u64 {
        self.first_game + self.games
    }

    /// Adds the next game's row. `None` means that it is not that row, or is damaged.
    pub(crate) fn add(&mut self, rules: &G::Rules, schedule: &Schedule, row: &ByteRecord) -> Option<()> {
        let game = self.next_game();
        let cells = Cells::new(row, 0);
        let own_cells = Cells::new(row, games_csv::FIRST_OWN_COLUMN);
        if cells.number(games_csv::GAME)? != game {
            return None;
        }
        let winner = match cells.text(games_csv::WINNER)? {
            "1" => Some(Side::One),
            "2" => Some(Side::Two),
            "draw" => None,
            _ => return None,
        };
        let reason = Reason::named(cells.text(games_csv::REASON)?)?;
        let rounds = cells.number(games_csv::ROUNDS)?;
        self.statistics.add_row(rules, own_cells, winner)?;

        self.overview.add(rounds, reason, winner);
        if let Some(winner) = winner {
            if reason == Reason::Forfeit {
                *self.forfeits.entry(schedule.seats(game)[winner.other()]).or_default() += 1;
            } else if reason.is_played_out() {
                self.add_finish(game, rounds, G::Statistics::winning_margin(own_cells, winner));
            }
        }

        let course = xxh3_64(&row.as_slice()[row.range(games_csv::WINNER)?.start..]);
        let last = &mut self.last_games[(game % schedule.games_per_seed()) as usize];
        self.repeats += u64::from(std::mem::replace(last, course) == course);
        self.scores.resize(self.games as usize / 32 + 1, 0);
        self.scores[self.games as usize / 32] |= u64::from(half_points(winner, Side::One)) << (self.games % 32 * 2);
        self.games += 1;
        Some(())
    }

    fn add_finish(&mut self, game: u64, rounds: u64, margin: Option<u64>) {
        if let Some(margin) = margin
            && self.closest.is_none_or(|closest| margin < closest.figure)
        {
            self.closest = Some(Extreme { figure: margin, game });
        }
        if self.longest.is_none_or(|longest| rounds > longest.figure) {
            self.longest = Some(Extreme { figure: rounds, game });
        }
    }

    fn results<'a>(&'a self, schedule: &'a Schedule) -> impl Iterator<Item = Played> + Clone + 'a {
        (0..self.games).map(|index| {
            let game = self.first_game + index;
            let [first, second] = schedule.seats(game).map(|bot| bot as u32);
            let half_points = (self.scores[index as usize / 32] >> (index % 32 * 2) & 3) as u8;
            Played { first, second, half_points, cluster: schedule.seed_index(game) }
        })
    }

    pub(crate) fn standings(&self, schedule: &Schedule, names: &[String]) -> Standings {
        let mut standings = Standings::new(names, self.results(schedule));
        if 20 * self.repeats > self.games {
            let remedy = if G::DRAFT.is_some() {
                "vary the armies, as --same-armies does"
            } else {
                "let the seed vary the start, as a generated map does"
            };
            standings.notices.push(format!(
                "{} of {} games repeat the one before in their pairing. Repeats are no evidence, so the intervals are \
                 too narrow; {remedy}.",
                self.repeats, self.games,
            ));
        }
        if !self.forfeits.is_empty() {
            let forfeits =
                self.forfeits.iter().map(|(&bot, &games)| format!("{} by {}", counted(games, "game"), names[bot]));
            standings
                .notices
                .push(format!("Forfeited: {}. games.csv has each cause and error output.", listed(forfeits, "and")));
        }
        standings
    }

    /// The games that are worth a look, each with what is special about it.
    pub(crate) fn notable(
        &self,
        schedule: &Schedule,
        names: &[String],
        standings: &Standings,
    ) -> Vec<(&'static str, u64)> {
        let picks = [
            ("The biggest upset", self.biggest_upset(schedule, names, standings)),
            ("The closest finish", self.closest.map(|closest| closest.game)),
            ("The longest fight to the end", self.longest.map(|longest| longest.game)),
        ];
        picks.into_iter().filter_map(|(title, game)| Some((title, game?))).collect()
    }

    /// The game whose winner is rated furthest below its loser.
    fn biggest_upset(&self, schedule: &Schedule, names: &[String], standings: &Standings) -> Option<u64> {
        const LEAST_UPSET_ELO: f64 = 1.0;
        let elo_of = |name: &String| standings.bots.iter().find(|bot| bot.bot == *name).map_or(0.0, |bot| bot.elo);
        let elo: Vec<f64> = names.iter().map(elo_of).collect();
        let mut upset = None;
        let mut greatest_gap = LEAST_UPSET_ELO;
        for (game, played) in (self.first_game..).zip(self.results(schedule)) {
            let second_ahead = elo[played.second as usize] - elo[played.first as usize];
            let gap = match played.half_points {
                2 => second_ahead,
                0 => -second_ahead,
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
