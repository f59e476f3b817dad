//! `progress.json`: how far a ladder has come, and the games that it is in the middle of.

use serde::{Deserialize, Serialize};

use super::game_store::GameStore;
use super::registry::Registry;
use super::stage::Stage;
use super::{Claim, Ladder, state_file};
use crate::core::error::{Error, Result};
use crate::harness::Contest;
use crate::harness::tournament::folder::{RULES, RunFolder};

const FILE: &str = "progress.json";

/// A day on which games were played.
#[derive(Serialize, Deserialize)]
pub(super) struct Day {
    pub(super) date: String,
    pub(super) first_game: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Progress {
    /// The fingerprint of the rules that the games were played by.
    rules: Option<String>,
    /// So many games are known to be on the disk.
    pub(super) synced_games: u64,
    /// The number of games at which the latest run was to end.
    pub(super) goal: u64,
    /// How many versions there were at the first game. Any later one is a newcomer.
    pub(super) versions_at_start: usize,
    pub(super) days: Vec<Day>,
    /// The latest, which may be over.
    pub(super) stage: Stage,
}

impl Progress {
    pub(super) fn open<G: Contest>(ladder: &Ladder<G>) -> Result<Self> {
        let mut progress: Self = state_file::read(&ladder.folder.file(FILE))?.unwrap_or_default();
        let rules = format!("{:016x}", ladder.ruleset.fingerprint);
        if progress.rules.replace(rules.clone()).is_some_and(|earlier| earlier != rules) {
            return Err(Error::Input(format!(
                "{} has changed since the first game; put it back, or start a new ladder for the new rules",
                ladder.folder.file(RULES).display()
            )));
        }
        Ok(progress)
    }

    pub(super) fn save(&self, ladder: &RunFolder) -> Result<()> {
        state_file::write(&ladder.file(FILE), self)
    }

    /// Notes that the games from this one on are today's.
    pub(super) fn note_day(&mut self, first_game: u64) {
        let date = state_file::today();
        self.days.retain(|day| day.first_game < first_game);
        if self.days.last().is_none_or(|last| last.date != date) {
            self.days.push(Day { date, first_game });
        }
    }
}

/// All that a ladder's folder says of its bots and games.
pub(super) struct LadderState {
    pub(super) progress: Progress,
    pub(super) registry: Registry,
    pub(super) store: GameStore,
}

impl<G: Contest> Ladder<G> {
    pub(super) fn read_state(&self, _: &Claim) -> Result<LadderState> {
        let (progress, registry) = self.read_progress_and_bots()?;
        let store = GameStore::read::<G>(&self.folder, &registry, 0, progress.synced_games)?;
        Ok(LadderState { progress, registry, store })
    }

    pub(super) fn read_progress_and_bots(&self) -> Result<(Progress, Registry)> {
        let progress = Progress::open(self)?;
        let registry = Registry::open(&self.folder)?;
        if !progress.stage.is_sound(registry.versions.len()) {
            return Err(state_file::damaged(&self.folder.file(FILE), "its stage does not fit bots.json"));
        }
        Ok((progress, registry))
    }
}
