//! Who plays each game of a run, and with which seed.

use crate::core::error::{Error, Result};
use crate::core::game::derive_seed;

const MOST_GAMES: u64 = 1_000_000_000;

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

/// Games go seed by seed: each pairing plays a seed in both seatings before the next seed starts.
/// So any stretch of a run is fair to all.
pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    seeds: u64,
    run_seed: u64,
}

impl Schedule {
    pub(crate) fn new(pairing: Pairing, bots: usize, games_per_pairing: u64, run_seed: u64) -> Result<Self> {
        let hosts = if pairing == Pairing::Gauntlet { 1 } else { bots };
        let pairings: Vec<[usize; 2]> = (0..hosts).flat_map(|a| (a + 1..bots).map(move |b| [a, b])).collect();
        if games_per_pairing == 0 || !games_per_pairing.is_multiple_of(2) {
            let message = format!(
                "the number of games must be even and 2 or more, not {games_per_pairing}, since each seed is played from both seats"
            );
            return Err(Error::Input(message));
        }
        if games_per_pairing.saturating_mul(pairings.len() as u64) > MOST_GAMES {
            return Err(Error::Input(format!("a run holds at most {MOST_GAMES} games")));
        }
        Ok(Self { pairings, seeds: games_per_pairing / 2, run_seed })
    }

    pub(crate) fn games(&self) -> u64 {
        self.seeds * self.games_per_seed()
    }

    pub(crate) fn games_per_seed(&self) -> u64 {
        2 * self.pairings.len() as u64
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
        let [a, b] = self.pairings[(game % self.games_per_seed() / 2) as usize];
        if game.is_multiple_of(2) { [a, b] } else { [b, a] }
    }
}
