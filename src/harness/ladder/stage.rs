//! The games that are planned together, and playing them.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};

use super::Ladder;
use super::game_store::{GameResult, GameWriter};
use super::loader::LoadedBot;
use super::registry::VersionId;
use crate::core::error::{Error, Result};
use crate::core::game::derive_seed;
use crate::core::rows::to_csv;
use crate::harness::Contest;
use crate::harness::logs::archive::Packer;
use crate::harness::pipeline::{self, ParallelJob};
use crate::harness::tournament::one_game::play_for_run;
use crate::harness::tournament::roster::BotRoster;
use crate::harness::tournament::schedule::GAMES_PER_PAIR;

pub(crate) const MOST_GAMES: u64 = 10_000_000;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stage {
    pub(super) first_game: u64,
    /// How many parts it is divided into, until they are merged. `None` for a stage that one command plays.
    pub(super) shards: Option<u64>,
    /// The versions that it was planned for.
    pub(super) players: Vec<VersionId>,
    /// Each plays a seed of its own from both seats.
    pub(super) pairs: Vec<[VersionId; 2]>,
}

impl Stage {
    pub(super) fn games(&self) -> Range<u64> {
        self.first_game..self.first_game + GAMES_PER_PAIR * self.pairs.len() as u64
    }

    pub(super) fn seats(&self, game: u64) -> [VersionId; 2] {
        let [one, other] = self.pairs[((game - self.first_game) / GAMES_PER_PAIR) as usize];
        if game.is_multiple_of(GAMES_PER_PAIR) { [one, other] } else { [other, one] }
    }

    /// Whether a ladder of so many versions could have planned it.
    pub(super) fn is_sound(&self, versions: usize) -> bool {
        let is_player = |version| self.players.binary_search(version).is_ok();
        self.first_game <= MOST_GAMES
            && self.first_game.is_multiple_of(GAMES_PER_PAIR)
            && self.shards != Some(0)
            && self.players.iter().all(|&version| version < versions)
            && self.pairs.iter().all(|[one, other]| one != other && is_player(one) && is_player(other))
    }
}

/// The playing of some of a stage's games.
pub(super) struct StageJob<'a, G: Contest> {
    pub(super) ladder: &'a Ladder<G>,
    pub(super) stage: &'a Stage,
    /// At least those that the games need.
    pub(super) bots: &'a BTreeMap<VersionId, LoadedBot<G>>,
    pub(super) progress_bar: &'a ProgressBar,
}

pub(super) struct PlayedPair {
    results: Vec<GameResult>,
    rows: Vec<u8>,
    packed_logs: Vec<u8>,
}

impl<G: Contest> StageJob<'_, G> {
    /// Writes each pair of `games` as soon as those before it are written, and gives `on_pair` its results.
    /// However it ends, what was written is on the disk.
    pub(super) fn play(
        &self,
        games: Range<u64>,
        threads: usize,
        writer: &mut GameWriter,
        mut on_pair: impl FnMut(Vec<GameResult>) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let pairs = games.start / GAMES_PER_PAIR..games.end / GAMES_PER_PAIR;
        let played = pipeline::run(self, pairs, 1, threads, |pair| {
            writer.append(&pair.rows, &pair.packed_logs)?;
            self.progress_bar.inc(GAMES_PER_PAIR);
            Ok(on_pair(pair.results))
        });
        writer.sync()?;
        played
    }
}

/// An item is a pair of games, and a batch has only one.
impl<G: Contest> ParallelJob for StageJob<'_, G> {
    type Worker = Packer;
    type Item = PlayedPair;
    type Batch = PlayedPair;

    fn new_worker(&self) -> Result<Packer> {
        Ok(Packer::new()?)
    }

    fn work(&self, packer: &mut Packer, pair: u64) -> Result<PlayedPair> {
        let first_game = pair * GAMES_PER_PAIR;
        let entrants = self.stage.seats(first_game).map(|version| self.bots[&version].entrant.clone());
        let roster = BotRoster::new(self.ladder.ruleset.clone(), &entrants)?;
        let seed = derive_seed(self.ladder.settings.seed, "game", pair);
        let mut results = Vec::new();
        let mut rows = Vec::new();
        let mut logs = Vec::new();
        for (number, seats) in (first_game..).zip([[0, 1], [1, 0]]) {
            let game = play_for_run(&roster, number, seats, seed, true)?;
            let outcome = game.outcome.ok_or_else(|| Error::Check(format!("game {number} has no outcome")))?;
            results.push(GameResult {
                seats: self.stage.seats(number),
                winner: outcome.winner,
                reason: outcome.reason,
            });
            rows.push(game.row);
            logs.extend(game.log);
        }
        Ok(PlayedPair { results, rows: to_csv(rows)?, packed_logs: packer.pack(first_game, &logs)? })
    }

    fn pack(&self, _: &mut Packer, _: u64, mut pairs: Vec<PlayedPair>) -> Result<PlayedPair> {
        Ok(pairs.remove(0))
    }
}
