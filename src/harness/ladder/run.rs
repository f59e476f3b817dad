//! `muster ladder run`: planning a round from the results so far, playing it, and so on.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::Ladder;
use super::game_store::{GameResult, rated_games};
use super::loader::LoadedBot;
use super::progress::{LadderState, Progress};
use super::registry::{Registry, VersionId};
pub(crate) use super::round::MOST_GAMES;
use super::round::{Round, RoundJob};
use crate::core::error::{Error, Result};
use crate::core::output::warn;
use crate::core::prose::counted;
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

/// The versions that a run has loaded.
pub(super) struct Lineup<G: Contest> {
    pub(super) bots: BTreeMap<VersionId, LoadedBot<G>>,
    unloadable: BTreeSet<VersionId>,
}

impl<G: Contest> Lineup<G> {
    pub(super) fn new() -> Self {
        Self { bots: BTreeMap::new(), unloadable: BTreeSet::new() }
    }

    /// Comes to hold those that play now, and returns them. One that cannot be loaded sits this run out: it was sound
    /// when it was added, so the fault may be this machine's.
    pub(super) fn update(
        &mut self,
        ladder: &Ladder<G>,
        registry: &Registry,
        options: &ProcessOptions,
    ) -> Result<Vec<VersionId>> {
        let playing = registry.playing();
        self.bots.retain(|id, _| playing.contains(id));
        for id in playing {
            if self.bots.contains_key(&id) || self.unloadable.contains(&id) {
                continue;
            }
            match ladder.load_version(&registry.versions[id], options) {
                Ok(bot) => drop(self.bots.insert(id, bot)),
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(error) => {
                    warn(&format!("{} sits this run out: {error}", registry.versions[id].label()));
                    self.unloadable.insert(id);
                }
            }
        }
        if self.bots.len() < 2 {
            let bots = counted(self.bots.len(), "bot");
            return Err(Error::Input(format!("the ladder has {bots} that can play; add more with muster ladder add")));
        }
        Ok(self.bots.keys().copied().collect())
    }
}

impl Progress {
    /// For the games that follow `games`.
    pub(super) fn matchmaker(
        &mut self,
        registry: &Registry,
        players: &[VersionId],
        games: &[GameResult],
    ) -> Matchmaker {
        if games.is_empty() {
            self.founders = registry.versions.len();
        }
        let candidates: Vec<Candidate> =
            players.iter().map(|&player| Candidate { player, is_newcomer: player >= self.founders }).collect();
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
    /// The ladder must be claimed. Rounds do not depend on the goal, so two runs give the games of one as long as both.
    pub(crate) fn run(&self, goal: Goal, options: &ProcessOptions, threads: usize) -> Result<()> {
        let LadderState { mut progress, store, .. } = self.read_state()?;
        self.refuse_open_plan(&progress)?;
        if let Goal::Games(further) = goal {
            progress.goal = game_count_after(store.next_game(), further)?;
        }
        let mut writer = store.writer::<G>()?;
        // A run that was killed may have left games that are not on the disk yet.
        writer.sync()?;
        let mut games = store.games;
        let progress_bar = progress_bar(progress.goal.saturating_sub(games.len() as u64));
        let mut lineup = Lineup::new();
        while let next_game = games.len() as u64
            && next_game < progress.goal
        {
            let last_change = Registry::last_change(&self.folder);
            let registry = Registry::open(&self.folder)?;
            let players = lineup.update(self, &registry, options)?;
            if players != progress.round.players || !progress.round.games().contains(&next_game) {
                let pairs = progress.matchmaker(&registry, &players, &games).round();
                progress.round = Round { first_game: next_game, shards: None, players, pairs };
            }
            progress.sure_games = next_game;
            progress.note_day(next_game);
            progress.save(&self.folder)?;
            let job =
                RoundJob { ladder: self, round: &progress.round, bots: &lineup.bots, progress_bar: &progress_bar };
            let end_game = progress.round.games().end.min(progress.goal);
            let played = job.play(next_game..end_game, threads, &mut writer, |results| {
                games.extend(results);
                // A bot that is added or retired meanwhile need not wait for the round's end.
                if Registry::last_change(&self.folder) == last_change {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            played.inspect_err(|_| progress_bar.finish_and_clear())?;
        }
        progress_bar.finish_and_clear();
        progress.sure_games = games.len() as u64;
        progress.save(&self.folder)
    }
}
