//! All that a run's result files need, summed from the rows of `games.csv` and from nothing else.
//! That is why a resumed run and merged shards end with the same bytes as an unbroken run.

use std::collections::BTreeMap;

use csv::ByteRecord;
use xxhash_rust::xxh3::xxh3_64;

use super::schedule::Schedule;
use super::{Standings, games_csv as rows};
use crate::core::game::Side;
use crate::core::input::text::{counted, listed};
use crate::core::rows::Cells;
use crate::harness::Contest;
use crate::stats::crosstable::Played;

/// A game that is worth a look.
pub(crate) struct Notable {
    pub(crate) title: &'static str,
    pub(crate) game: u64,
    pub(crate) seed: u64,
    pub(crate) players: [String; 2],
}

/// How a run's games went, whoever won them.
#[derive(Default)]
pub(crate) struct Overview {
    /// The number of games of each length in rounds.
    pub(crate) lengths: BTreeMap<u64, u64>,
    /// The number of games that ended for each reason: those that were won, and those that were drawn.
    pub(crate) endings: BTreeMap<String, [u64; 2]>,
}

pub(crate) struct Tally<G: Contest> {
    pub(crate) overview: Overview,
    pub(crate) totals: G::Totals,
    first_game: u64,
    pub(crate) games: u64,
    /// The first player's half points, two bits for each game.
    scores: Vec<u64>,
    /// For each seating, a hash of how its last game went.
    last_games: Vec<u64>,
    repeats: u64,
    forfeits: BTreeMap<usize, u64>,
    /// Each a figure, and the first game that has it.
    closest: Option<(u64, u64)>,
    longest: Option<(u64, u64)>,
}

impl<G: Contest> Tally<G> {
    pub(crate) fn new(schedule: &Schedule, first_game: u64) -> Self {
        Self {
            overview: Overview::default(),
            totals: Default::default(),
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
        let (game, cells, own) = (self.next_game(), Cells::new(row, 0), Cells::new(row, rows::OWN_CELLS));
        (cells.number(rows::GAME)? == game).then_some(())?;
        let (half_points, winner) = match cells.text(rows::WINNER)? {
            "1" => (2, Some(Side::One)),
            "2" => (0, Some(Side::Two)),
            other => (other == "draw").then_some((1, None))?,
        };
        let (reason, rounds) = (cells.text(rows::REASON)?, own.number(0)?);
        G::add_up(rules, &mut self.totals, own, half_points)?;
        *self.overview.lengths.entry(rounds).or_default() += 1;
        if !self.overview.endings.contains_key(reason) {
            self.overview.endings.insert(reason.into(), [0; 2]);
        }
        self.overview.endings.get_mut(reason)?[usize::from(winner.is_none())] += 1;
        match (reason, winner) {
            ("forfeit", Some(winner)) => *self.forfeits.entry(schedule.seats(game)[winner.other()]).or_default() += 1,
            ("annihilation" | "conquest", Some(winner)) => {
                let finish = (G::winners_rest(own, winner)?, game);
                self.closest = Some(self.closest.map_or(finish, |closest| closest.min(finish)));
                self.longest = self.longest.filter(|&(longest, _)| longest >= rounds).or(Some((rounds, game)));
            }
            _ => {}
        }
        let course = xxh3_64(&row.as_slice()[row.range(rows::WINNER)?.start..]);
        let last = &mut self.last_games[(game % schedule.games_per_seed()) as usize];
        self.repeats += u64::from(std::mem::replace(last, course) == course);
        self.scores.resize(self.games as usize / 32 + 1, 0);
        self.scores[self.games as usize / 32] |= u64::from(half_points) << (self.games % 32 * 2);
        self.games += 1;
        Some(())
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
            let remedy = if G::CAN_DRAFT { "vary the armies, as --same-armies does" } else { "use generated maps" };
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

    pub(crate) fn notable(&self, schedule: &Schedule, names: &[String], standings: &Standings) -> Vec<Notable> {
        let elo: Vec<f64> = names
            .iter()
            .map(|name| standings.bots.iter().find(|bot| bot.bot == *name).map_or(0.0, |bot| bot.elo))
            .collect();
        let mut upset = None;
        for (game, played) in (self.first_game..).zip(self.results(schedule)) {
            let deficit =
                (elo[played.second as usize] - elo[played.first as usize]) * (f64::from(played.half_points) - 1.0);
            if deficit > upset.map_or(1.0, |(greatest, _)| greatest) {
                upset = Some((deficit, game));
            }
        }
        let picks = [
            ("The biggest upset", upset.map(|(_, game)| game)),
            ("The closest finish", self.closest.map(|(_, game)| game)),
            ("The longest fight to the end", self.longest.map(|(_, game)| game)),
        ];
        let notable = |(title, game): (_, Option<u64>)| {
            game.map(|game| Notable {
                title,
                game,
                seed: schedule.seed(game),
                players: schedule.seats(game).map(|bot| names[bot].clone()),
            })
        };
        picks.into_iter().filter_map(notable).collect()
    }
}
