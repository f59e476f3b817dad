//! `muster ladder run`: planning a stage from the results so far, playing it, and so on.

use std::ops::ControlFlow;

use super::game_store::{GameResult, rated_games};
use super::loader::LoadedBots;
use super::progress::{LadderState, Progress};
use super::registry::{Registry, VersionId};
pub(crate) use super::stage::MOST_GAMES;
use super::stage::{Stage, StageJob};
use super::{Claim, Ladder};
use crate::core::error::{Error, Result};
use crate::core::output::note;
use crate::harness::Contest;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::tournament::run::progress_bar;
use crate::stats::crosstable::Crosstable;
use crate::stats::matchmaking::{Candidate, Matchmaker};

/// When a run ends.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// After so many further games.
    Games(u64),
    /// Where the latest run was to end.
    Resume,
}

impl Progress {
    /// For the games that follow `games`. Before the first, it also notes which versions are no newcomers.
    pub(super) fn matchmaker(
        &mut self,
        registry: &Registry,
        players: &[VersionId],
        games: &[GameResult],
    ) -> Matchmaker {
        if games.is_empty() {
            self.versions_at_start = registry.versions.len();
        }
        let candidates: Vec<Candidate> =
            players.iter().map(|&player| Candidate { player, is_newcomer: player >= self.versions_at_start }).collect();
        Matchmaker::new(&Crosstable::new(registry.versions.len(), rated_games(games, |id| id)), &candidates)
    }
}

/// Refuses to go past the limit.
pub(super) fn game_count_after(played: u64, further: u64) -> Result<u64> {
    Some(played + further)
        .filter(|&count| count <= MOST_GAMES)
        .ok_or_else(|| Error::Input(format!("a ladder holds at most {MOST_GAMES} games, and this one has {played}")))
}

impl<G: Contest> Ladder<G> {
    /// Stages do not depend on the goal, so two runs of 100 games play the same games as one run of 200.
    pub(crate) fn run(&self, claim: &Claim, goal: Goal, options: &ProcessOptions, threads: usize) -> Result<()> {
        let LadderState { mut progress, store, .. } = self.read_state(claim)?;
        self.refuse_open_plan(&progress)?;
        if let Goal::Games(further) = goal {
            progress.goal = game_count_after(store.next_game(), further)?;
        } else if progress.goal <= store.next_game() {
            note("The latest run has no games left.");
        }
        let mut writer = store.writer::<G>()?;
        // A run that was killed may have left games that are not on the disk yet.
        writer.sync()?;
        let mut games = store.games;
        let progress_bar = progress_bar(progress.goal.saturating_sub(games.len() as u64));
        let mut loaded = LoadedBots::new();
        while let next_game = games.len() as u64
            && next_game < progress.goal
        {
            let last_change = Registry::last_change(&self.folder);
            let registry = Registry::open(&self.folder)?;
            let players = loaded.update(self, &registry, options)?;
            if players != progress.stage.players || !progress.stage.games().contains(&next_game) {
                let pairs = progress.matchmaker(&registry, &players, &games).stage();
                progress.stage = Stage { first_game: next_game, shards: None, players, pairs };
            }
            progress.synced_games = next_game;
            progress.note_day(next_game);
            progress.save(&self.folder)?;
            let job =
                StageJob { ladder: self, stage: &progress.stage, bots: &loaded.bots, progress_bar: &progress_bar };
            let end_game = progress.stage.games().end.min(progress.goal);
            let played = job.play(next_game..end_game, threads, &mut writer, |results| {
                games.extend(results);
                // A bot that is added or retired meanwhile need not wait for the stage's end.
                if Registry::last_change(&self.folder) == last_change {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            played.inspect_err(|_| progress_bar.finish_and_clear())?;
        }
        progress_bar.finish_and_clear();
        progress.synced_games = games.len() as u64;
        progress.save(&self.folder)
    }
}
