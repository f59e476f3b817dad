//! Who plays each game of a run, and with which seed.

use crate::core::error::{Error, Result};
use crate::core::game::derive_seed;

pub(crate) const MOST_GAMES: u64 = 1_000_000_000;
/// Two bots play each seed twice, once from each seat. Those games are a pair.
pub(crate) const GAMES_PER_PAIR: u64 = 2;

/// Who meets whom in a tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pairing {
    /// Every two bots meet.
    #[default]
    RoundRobin,
    /// The first bot meets each of the others.
    Gauntlet,
}

impl Pairing {
    pub(crate) const NAMES: [&str; 2] = ["round-robin", "gauntlet"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::RoundRobin, Self::Gauntlet].into_iter().find(|pairing| pairing.name() == name)
    }
}

/// The order of a run's games. Every two bots that meet play a seed from both seats before the next seed starts,
/// so any stretch of a run is fair to all.
pub(crate) struct Schedule {
    /// Each two bots that meet, by their places in the roster.
    meetings: Vec<[usize; 2]>,
    seeds: u64,
    run_seed: u64,
}

impl Schedule {
    pub(crate) fn new(pairing: Pairing, bots: usize, games_per_pairing: u64, run_seed: u64) -> Result<Self> {
        let first_bots = match pairing {
            Pairing::RoundRobin => 0..bots,
            Pairing::Gauntlet => 0..1,
        };
        let meetings: Vec<[usize; 2]> =
            first_bots.flat_map(|first| (first + 1..bots).map(move |second| [first, second])).collect();
        if games_per_pairing == 0 || !games_per_pairing.is_multiple_of(GAMES_PER_PAIR) {
            let message = format!(
                "the number of games must be even and 2 or more, not {games_per_pairing}, since each seed is played from both seats"
            );
            return Err(Error::Input(message));
        }
        if games_per_pairing.saturating_mul(meetings.len() as u64) > MOST_GAMES {
            return Err(Error::Input(format!("a run holds at most {MOST_GAMES} games")));
        }
        Ok(Self { meetings, seeds: games_per_pairing / GAMES_PER_PAIR, run_seed })
    }

    pub(crate) fn games(&self) -> u64 {
        self.seeds * self.games_per_seed()
    }

    pub(crate) fn games_per_seed(&self) -> u64 {
        GAMES_PER_PAIR * self.meetings.len() as u64
    }

    /// Which of the run's seeds a game has, from 0.
    pub(crate) fn seed_index(&self, game: u64) -> u64 {
        game / self.games_per_seed()
    }

    pub(crate) fn seed(&self, game: u64) -> u64 {
        derive_seed(self.run_seed, "game", self.seed_index(game))
    }

    /// The bots in seats 1 and 2.
    pub(crate) fn seats(&self, game: u64) -> [usize; 2] {
        let meeting = game % self.games_per_seed() / GAMES_PER_PAIR;
        let [first, second] = self.meetings[meeting as usize];
        if game.is_multiple_of(GAMES_PER_PAIR) { [first, second] } else { [second, first] }
    }
}
