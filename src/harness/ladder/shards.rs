//! A stage that many machines play: planning it, playing one shard of it, and merging them all.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::{ControlFlow, Range};

use super::game_store::GameStore;
use super::loader::LoadedBots;
use super::progress::{LadderState, Progress};
use super::registry::Registry;
use super::run::game_count_after;
use super::stage::{Stage, StageJob};
use super::{Claim, Ladder};
use crate::core::error::{Error, OnFile, Result};
use crate::core::output::folder::OutputFolder;
use crate::core::output::shell_word;
use crate::core::prose::{counted, listed};
use crate::harness::Contest;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::tournament::folder::RunFolder;
use crate::harness::tournament::run::progress_bar;
use crate::harness::tournament::schedule::GAMES_PER_PAIR;
use crate::harness::tournament::shard::Shard;

const SHARDS_FOLDER: &str = "shards";

impl Stage {
    /// A stretch of whole pairs, so that merging only has to join files.
    fn games_of(&self, shard: Shard) -> Range<u64> {
        let start = |index: u64| self.first_game + GAMES_PER_PAIR * (self.pairs.len() as u64 * index / shard.count);
        start(shard.index)..start(shard.index + 1)
    }
}

impl<G: Contest> Ladder<G> {
    /// Plans so many games for so many shards, unless just that is planned already.
    pub(crate) fn plan(&self, claim: &Claim, games: u64, shards: u64, options: &ProcessOptions) -> Result<()> {
        let LadderState { mut progress, registry, store } = self.read_state(claim)?;
        let pair_count = (games / GAMES_PER_PAIR) as usize;
        if progress.stage.shards == Some(shards) && progress.stage.pairs.len() == pair_count {
            return Ok(());
        }
        self.refuse_open_plan(&progress)?;
        let first_game = store.next_game();
        progress.goal = game_count_after(first_game, games)?;
        let players = LoadedBots::new().update(self, &registry, options)?;
        let pairs = progress.matchmaker(&registry, &players, &store.games).batch(pair_count);
        progress.stage = Stage { first_game, shards: Some(shards), players, pairs };
        store.writer::<G>()?.sync()?;
        progress.synced_games = first_game;
        self.remove_shards()?;
        progress.save(&self.folder)
    }

    /// Gives up the plan, with any games that its shards have played.
    pub(crate) fn cancel_plan(&self, _: &Claim) -> Result<()> {
        let (mut progress, _) = self.read_progress_and_bots()?;
        planned_shards(&progress)?;
        progress.stage = Stage::default();
        progress.goal = progress.synced_games;
        progress.save(&self.folder)?;
        self.remove_shards()
    }

    /// Plays the games that a shard still lacks, and writes nothing outside its own folder.
    pub(crate) fn play_shard(&self, shard: Shard, options: &ProcessOptions, threads: usize) -> Result<()> {
        let (progress, registry) = self.read_progress_and_bots()?;
        let count = planned_shards(&progress)?;
        if shard.count != count {
            return Err(Error::Input(format!("the plan has {}, so give --shard I/{count}", counted(count, "shard"))));
        }
        let stage = &progress.stage;
        let _claim = OutputFolder::claim(&self.shard_folder(shard).path, &[])?;
        let store = self.read_shard(stage, shard, &registry)?;
        let games = store.next_game()..stage.games_of(shard).end;
        let needed: BTreeSet<_> = games.clone().flat_map(|game| stage.seats(game)).collect();
        let load = |id: usize| Ok((id, self.load_version(&registry.versions[id], options)?));
        let bots: BTreeMap<_, _> = needed.into_iter().map(load).collect::<Result<_>>()?;
        let progress_bar = progress_bar(games.end - games.start);
        let job = StageJob { ladder: self, stage, bots: &bots, progress_bar: &progress_bar };
        let played = job.play(games, threads, &mut store.writer::<G>()?, |_| ControlFlow::Continue(()));
        progress_bar.finish_and_clear();
        played
    }

    /// Adds the shards' games to the ladder's, if they are all there.
    pub(crate) fn merge_shards(&self, claim: &Claim) -> Result<()> {
        let LadderState { mut progress, registry, store } = self.read_state(claim)?;
        let count = planned_shards(&progress)?;
        let stage = &progress.stage;
        let mut parts = Vec::new();
        let mut unfinished = Vec::new();
        for shard in (0..count).map(|index| Shard { index, count }) {
            let part = parts.push_mut(self.read_shard(stage, shard, &registry)?);
            if part.next_game() < stage.games_of(shard).end {
                unfinished.push(shard.to_string());
            }
        }
        if !unfinished.is_empty() {
            let shards = listed(unfinished, "and");
            return Err(Error::Input(format!("shards are missing or unfinished: {shards}; run them again")));
        }
        let mut writer = store.writer::<G>()?;
        // A merge that was stopped has added some already.
        let mut next_game = store.next_game();
        if next_game < stage.first_game {
            return Err(Error::Input("the ladder has lost games since the plan was made; cancel the plan".into()));
        }
        for part in &parts {
            if part.next_game() > next_game {
                writer.append_from(part, next_game)?;
                next_game = part.next_game();
            }
        }
        writer.sync()?;
        progress.note_day(progress.stage.first_game);
        progress.stage = Stage::default();
        progress.synced_games = next_game;
        progress.save(&self.folder)?;
        self.remove_shards()
    }

    /// Refuses while shards may be playing by the present settings.
    pub(crate) fn check_settings_may_change(&self) -> Result<()> {
        self.refuse_open_plan(&Progress::open(self)?)
    }

    pub(super) fn refuse_open_plan(&self, progress: &Progress) -> Result<()> {
        let Some(shards) = progress.stage.shards else { return Ok(()) };
        let folder = shell_word(&self.folder.path);
        Err(Error::Input(format!(
            "{} are planned for {}; when those have run, give muster ladder merge {folder}, or else give them up with \
             muster ladder plan {folder} --cancel",
            counted(progress.stage.games().count(), "game"),
            counted(shards, "shard")
        )))
    }

    fn shard_folder(&self, shard: Shard) -> RunFolder {
        RunFolder { path: self.folder.file(SHARDS_FOLDER).join(shard.index.to_string()) }
    }

    fn read_shard(&self, stage: &Stage, shard: Shard, registry: &Registry) -> Result<GameStore> {
        let folder = self.shard_folder(shard);
        let planned = stage.games_of(shard);
        let store = GameStore::read::<G>(&folder, registry, planned.start, 0)?;
        let is_as_planned = |(game, number): (&_, u64)| planned.contains(&number) && stage.seats(number) == *game;
        if !store.games.iter().map(|game| &game.seats).zip(planned.start..).all(is_as_planned) {
            let path = folder.path.display();
            return Err(Error::Input(format!(
                "{path} holds the games of another plan; remove it, and run that shard again"
            )));
        }
        Ok(store)
    }

    fn remove_shards(&self) -> Result<()> {
        let folder = self.folder.file(SHARDS_FOLDER);
        if folder.exists() { fs::remove_dir_all(&folder).on_file("remove", &folder) } else { Ok(()) }
    }
}

fn planned_shards(progress: &Progress) -> Result<u64> {
    progress
        .stage
        .shards
        .ok_or_else(|| Error::Input("no games are planned for shards; muster ladder plan does that".into()))
}
