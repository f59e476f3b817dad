//! Playing a tournament's games into a folder, from the start or from where they stopped.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::differences::differences;
use super::earlier_run::EarlierRun;
use super::folder::{GAMES, GrowingFile, LOGS, MANIFEST, RULES, RunFiles, RunFolder};
use super::games_csv::{GameCounts, add_bot_cells, games_heading};
use super::manifest::{Manifest, ManifestFile};
use super::read_back::read_back;
use super::results::{RunResults, write_results};
use super::roster::BotRoster;
use super::schedule::{GAMES_PER_PAIR, Schedule};
use super::shard::Shard;
use super::totals::RunTotals;
use super::{Tournament, secret_seed};
use crate::core::error::{Error, Result};
use crate::core::output::remove_drafts;
use crate::core::prose::listed;
use crate::core::rows::{Row, to_csv};
use crate::harness::Contest;
use crate::harness::logs::archive::{BLOCK_GAMES, Packer};
use crate::harness::logs::header::{LogLayout, Ruleset};
use crate::harness::pipeline::{self, ParallelJob};

/// A tournament that has been checked, and is ready to play.
pub(crate) struct Run<'a, G: Contest> {
    settings: &'a Tournament<G>,
    roster: BotRoster<G>,
    schedule: Schedule,
    progress: ProgressBar,
    /// Whether to keep seeds out of the folder for as long as they could help a bot.
    pub(crate) has_secret_seed: bool,
    pub(crate) shard: Option<Shard>,
    /// The files of an earlier run in the same folder, which this one replaces.
    files: RunFiles,
}

impl<'a, G: Contest> Run<'a, G> {
    pub(crate) fn new(settings: &'a Tournament<G>, files: RunFiles) -> Result<Self> {
        let ruleset = Ruleset::new(Arc::clone(&settings.rules));
        let roster = BotRoster::new(ruleset, &settings.entrants)?.with_same_armies(settings.same_armies)?;
        let schedule = Schedule::new(settings.pairing, roster.members.len(), settings.games, settings.seed)?;
        let progress = if settings.show_progress { progress_bar(schedule.games()) } else { ProgressBar::hidden() };
        Ok(Self { settings, roster, schedule, progress, has_secret_seed: false, shard: None, files })
    }

    /// Plays the games that `out` lacks. A shard has no results of its own.
    pub(crate) fn play_into(&self, out: &RunFolder) -> Result<Option<RunResults<G>>> {
        let manifest = Manifest::parse(&self.final_manifest())?;
        let earlier = if self.settings.resume && out.file(MANIFEST).exists() {
            self.check_unchanged(out)?;
            EarlierRun::default()
        } else {
            self.begin(out)?
        };
        let mut writer = BlockWriter::open(out, &manifest, earlier)?;
        remove_drafts(&out.path);
        let mut totals = self.recover(out, &manifest, &mut writer)?;

        let played = self.play_until(manifest.games().end, &mut totals, &mut writer);
        // A stopped run is there to be resumed, and a shard may have no games.
        if matches!(played, Ok(()) | Err(Error::Interrupted)) {
            writer.earlier.discard();
        }
        played?;
        if self.has_secret_seed {
            out.write(MANIFEST, self.final_manifest().as_bytes())?;
            secret_seed::forget(self.settings.seed);
        }
        if self.shard.is_some() {
            return Ok(None);
        }
        write_results(out, &manifest, self.roster.ruleset.clone(), totals).map(Some)
    }

    /// Records the settings, in place of any earlier run.
    fn begin(&self, out: &RunFolder) -> Result<EarlierRun> {
        if self.has_secret_seed {
            secret_seed::store(self.settings.seed)?;
        }
        let earlier = EarlierRun::set_aside(out, &self.files)?;
        out.write(RULES, self.roster.ruleset.to_toml().as_bytes())?;
        out.write(MANIFEST, self.manifest_while_playing().as_bytes())?;
        Ok(earlier)
    }

    /// Refuses to resume a run that has other settings.
    fn check_unchanged(&self, out: &RunFolder) -> Result<()> {
        let recorded = Manifest::open(out)?;
        let mut changes = recorded.differences(&Manifest::parse(&self.manifest_while_playing())?, &[]);
        let recorded_rules = G::rules_document(&out.ruleset::<G>()?.rules);
        for change in differences(&recorded_rules, &G::rules_document(&self.roster.ruleset.rules), &[]) {
            changes.push(format!("in the rules, {change}"));
        }
        if changes.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!("cannot resume the run in {}, since {}", out.path.display(), listed(changes, "and"))))
    }

    /// Sums the games that `out` has already, and cuts off what a kill left half written.
    fn recover(&self, out: &RunFolder, manifest: &Manifest, writer: &mut BlockWriter) -> Result<RunTotals<G>> {
        let mut totals = RunTotals::new(&self.schedule, manifest.games().start);
        let intact = read_back(out, manifest, &*self.roster.ruleset.rules, &mut totals)?;
        writer.games.truncate(intact.games_bytes)?;
        if let Some(logs) = &mut writer.logs {
            logs.truncate(intact.logs_bytes)?;
        }
        if intact.games_bytes == 0 {
            writer.games.append(&to_csv([games_heading::<G>()])?)?;
        }
        Ok(totals)
    }

    /// Plays the games from the next one of `totals` up to `end_game`.
    fn play_until(&self, end_game: u64, totals: &mut RunTotals<G>, writer: &mut BlockWriter) -> Result<()> {
        self.progress.set_length(end_game - totals.next_game());
        let pairs = totals.next_game() / GAMES_PER_PAIR..end_game / GAMES_PER_PAIR;
        let played = pipeline::run(self, pairs, BLOCK_GAMES / GAMES_PER_PAIR, self.settings.threads, |block| {
            self.accept(block, totals, writer)?;
            Ok(ControlFlow::Continue(()))
        });
        self.progress.finish_and_clear();
        played
    }

    /// Adds the next block to the totals, and writes it unless that would give away a secret seed.
    fn accept(&self, block: PlayedBlock, totals: &mut RunTotals<G>, writer: &mut BlockWriter) -> Result<()> {
        for row in &block.rows {
            let added = totals.add(&self.roster.ruleset.rules, &self.schedule, &row.0);
            added
                .ok_or_else(|| Error::Check("a game has no outcome, or its statistics refuse their own row".into()))?;
        }
        let last_seed_index = self.schedule.seed_index(totals.next_game() - 1);
        writer.held_back.push_back(HeldBlock { last_seed_index, block });
        // Rows and logs show their seeds, which later pairings may have yet to play.
        let seed_in_play = self.schedule.seed_index(totals.next_game());
        let may_show = |held: &mut HeldBlock| !self.has_secret_seed || held.last_seed_index < seed_in_play;
        while let Some(held) = writer.held_back.pop_front_if(may_show) {
            writer.write(&held.block)?;
        }
        Ok(())
    }

    fn play_game(&self, roster: &BotRoster<G>, number: u64) -> Result<PlayedGame> {
        let seats = self.schedule.seats(number);
        let seed = self.schedule.seed(number);
        let mut referee = roster.start_game(seats, seed, self.settings.keep_logs.then_some(LogLayout::Archived));
        let mut counts = GameCounts::<G>::new();
        while let Some(entry) = referee.let_bot_move(&mut |event| counts.add_event(event))? {
            counts.add_entry(&entry);
        }
        let mut row = counts.row(number, seed, seats.map(|bot| roster.label(bot)), &referee.game);
        add_bot_cells(&mut row, &referee);
        Ok(PlayedGame { row, log: referee.take_log() })
    }

    /// The text of `run.toml` until the last game is played. It has a placeholder for a secret seed.
    fn manifest_while_playing(&self) -> String {
        if self.has_secret_seed {
            self.manifest_with_seed(secret_seed::placeholder(self.settings.seed))
        } else {
            self.final_manifest()
        }
    }

    fn final_manifest(&self) -> String {
        self.manifest_with_seed(self.settings.seed.to_string())
    }

    fn manifest_with_seed(&self, seed: String) -> String {
        ManifestFile::new(self.settings, &self.roster, seed, self.shard).to_toml()
    }
}

fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub(crate) struct PlayedGame {
    row: Row,
    log: Vec<u8>,
}

/// Up to [`BLOCK_GAMES`] games, which are written together.
pub(crate) struct PlayedBlock {
    rows: Vec<Row>,
    csv: Vec<u8>,
    packed_logs: Vec<u8>,
}

/// A block that is not written yet.
struct HeldBlock {
    last_seed_index: u64,
    block: PlayedBlock,
}

/// Appends blocks to `games.csv` and `logs.zst`.
struct BlockWriter {
    games: GrowingFile,
    logs: Option<GrowingFile>,
    held_back: VecDeque<HeldBlock>,
    /// It is put back if the new run fails before it has written a block.
    earlier: EarlierRun,
}

impl BlockWriter {
    fn open(out: &RunFolder, manifest: &Manifest, earlier: EarlierRun) -> Result<Self> {
        let games = out.open_growing(GAMES)?;
        let logs = if manifest.keeps_logs { Some(out.open_growing(LOGS)?) } else { None };
        Ok(Self { games, logs, held_back: VecDeque::new(), earlier })
    }

    fn write(&mut self, block: &PlayedBlock) -> Result<()> {
        if let Some(logs) = &mut self.logs {
            logs.append(&block.packed_logs)?;
        }
        self.games.append(&block.csv)?;
        self.earlier.discard();
        Ok(())
    }
}

/// What each thread has to itself.
pub(crate) struct RunWorker<G: Contest> {
    roster: BotRoster<G>,
    packer: Packer,
}

/// An item is a pair of games: one seed, from both seats.
impl<G: Contest> ParallelJob for Run<'_, G> {
    type Worker = RunWorker<G>;
    type Item = [PlayedGame; 2];
    type Batch = PlayedBlock;

    fn new_worker(&self) -> Result<RunWorker<G>> {
        Ok(RunWorker { roster: self.roster.unshared(), packer: Packer::new()? })
    }

    fn work(&self, worker: &mut RunWorker<G>, pair: u64) -> Result<Self::Item> {
        let game = pair * GAMES_PER_PAIR;
        Ok([self.play_game(&worker.roster, game)?, self.play_game(&worker.roster, game + 1)?])
    }

    fn on_items_done(&self, pairs: u64) {
        self.progress.inc(pairs * GAMES_PER_PAIR);
    }

    fn pack(&self, worker: &mut RunWorker<G>, first_pair: u64, pairs: Vec<Self::Item>) -> Result<PlayedBlock> {
        let (rows, logs): (Vec<Row>, Vec<Vec<u8>>) =
            pairs.into_iter().flatten().map(|game| (game.row, game.log)).unzip();
        let packed_logs = if self.settings.keep_logs {
            worker.packer.pack(first_pair * GAMES_PER_PAIR, &logs.concat())?
        } else {
            Vec::new()
        };
        Ok(PlayedBlock { csv: to_csv(&rows)?, rows, packed_logs })
    }
}
