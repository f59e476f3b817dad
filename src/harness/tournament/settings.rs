//! A tournament's settings.

use std::sync::Arc;

use super::Pairing;
use crate::DefaultGame;
use crate::core::game::Game;
use crate::harness::bots::Entrant;
use crate::harness::pipeline;

/// A tournament. Make one with [`Tournament::new`], change its fields, and run it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament<G: Game = DefaultGame> {
    /// The rules.
    pub rules: Arc<G::Rules>,
    /// The bots. One may be entered more than once.
    pub entrants: Vec<Entrant<G>>,
    /// Who meets whom.
    pub pairing: Pairing,
    /// Games for each pair of bots. Even, since each seed is played from both seats.
    pub games: u64,
    /// The seed that every game's seed comes from.
    pub seed: u64,
    /// Whether both bots get the same race, army and hero, drawn for each seed, so that only tactics count.
    /// It takes a game that has a [`SAME_SETUP`](crate::arena::Contest::SAME_SETUP).
    pub same_armies: bool,
    /// Threads to play on. The results do not depend on it.
    pub threads: usize,
    /// Whether to keep every game's log.
    pub keep_logs: bool,
    /// Whether to replace an earlier run in the folder.
    pub overwrite: bool,
    /// Whether to go on with the run in the folder, if it has one, which must have the same rules, bots and settings.
    /// It takes precedence over `overwrite`.
    pub resume: bool,
    /// Whether to draw a progress bar, if standard error is a terminal.
    pub show_progress: bool,
}

impl<G: Game> Tournament<G> {
    /// A round robin of 1,000 games for each pair, from seed 1, on every core, with logs.
    pub fn new(rules: Arc<G::Rules>, entrants: Vec<Entrant<G>>) -> Self {
        Self {
            rules,
            entrants,
            games: 1000,
            seed: 1,
            same_armies: false,
            threads: pipeline::default_threads(),
            keep_logs: true,
            overwrite: false,
            resume: false,
            pairing: Pairing::RoundRobin,
            show_progress: false,
        }
    }
}
