//! Playing a tournament's games into a folder, from the start or from where they stopped.

use std::ops::ControlFlow;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::block_writer::{BlockBytes, BlockWriter};
use super::differences::differences;
use super::folder::{MANIFEST, RULES, RunFolder};
use super::manifest::{Manifest, ManifestFile};
use super::one_game::{PlayedGame, play_for_run};
use super::read_back::read_back;
use super::results::{ReportPage, write_results};
use super::roster::BotRoster;
use super::schedule::{GAMES_PER_PAIR, Schedule};
use super::shard::Shard;
use super::totals::RunTotals;
use super::{Standings, Tournament, secret_seed};
use crate::core::error::{Error, Result};
use crate::core::output::folder::{EarlierFiles, OutputFolder};
use crate::core::output::{replace_file, warn};
use crate::core::prose::listed;
use crate::core::rows::{Row, to_csv};
use crate::harness::Contest;
use crate::harness::logs::archive::{BLOCK_GAMES, Packer};
use crate::harness::logs::header::Ruleset;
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
    report_page: ReportPage<G>,
}

impl<'a, G: Contest> Run<'a, G> {
    pub(crate) fn new(settings: &'a Tournament<G>, report_page: ReportPage<G>) -> Result<Self> {
        let ruleset = Ruleset::new(Arc::clone(&settings.rules));
        let roster = BotRoster::new(ruleset, &settings.entrants)?.with_same_armies(settings.same_armies)?;
        let schedule = Schedule::new(settings.pairing, roster.members.len(), settings.games, settings.seed)?;
        let progress = if settings.show_progress { progress_bar(schedule.games()) } else { ProgressBar::hidden() };
        Ok(Self { settings, roster, schedule, progress, has_secret_seed: false, shard: None, report_page })
    }

    /// Plays the games that `out` lacks. A shard has no results of its own.
    pub(crate) fn play_into(&self, out: &OutputFolder) -> Result<Option<Standings>> {
        let manifest = Manifest::parse(&self.final_manifest())?;
        let run = RunFolder { path: out.path.clone() };
        let earlier = if self.settings.resume && run.file(MANIFEST).exists() {
            self.check_unchanged(&run)?;
            EarlierFiles::default()
        } else {
            self.begin(out)?
        };
        let mut totals = RunTotals::new(&self.schedule, manifest.games().start);
        let intact = read_back(&run, &manifest, &*self.roster.ruleset.rules, &mut totals)?;
        if let Some(damaged) = intact.damaged_file {
            let path = run.file(damaged);
            warn(&format!(
                "{} is damaged, so the games from {} on are played again",
                path.display(),
                totals.next_game()
            ));
        }
        let mut writer = BlockWriter::open::<G>(&run, &manifest, intact, earlier)?;

        let played = self.play_until(manifest.games().end, &mut totals, &mut writer);
        // A stopped run is there to be resumed, and a shard may have no games.
        if matches!(played, Ok(()) | Err(Error::Interrupted)) {
            writer.commit()?;
        }
        played?;
        if self.has_secret_seed {
            replace_file(&run.file(MANIFEST), self.final_manifest().as_bytes())?;
            secret_seed::forget(self.settings.seed);
        }
        if self.shard.is_some() {
            return Ok(None);
        }
        let standings = write_results(&run, out, &manifest, self.roster.ruleset.clone(), totals, self.report_page)?;
        out.publish_further_part()?;
        Ok(Some(standings))
    }

    /// Records the settings, in place of any earlier run.
    fn begin(&self, out: &OutputFolder) -> Result<EarlierFiles> {
        if self.has_secret_seed {
            secret_seed::store(self.settings.seed)?;
        }
        out.write(RULES, self.roster.ruleset.to_toml().as_bytes())?;
        out.write(MANIFEST, self.manifest_while_playing().as_bytes())?;
        if self.settings.resume {
            // No earlier run is there to put back. Without locks, trying to could remove the files of a second writer.
            return out.publish().map(|()| EarlierFiles::default());
        }
        out.publish_first_part()
    }

    /// Refuses to resume a run that has other settings.
    fn check_unchanged(&self, out: &RunFolder) -> Result<()> {
        let recorded = Manifest::open(out)?;
        let mut changes = recorded.differences(&Manifest::parse(&self.manifest_while_playing())?, &[]);
        let recorded_rules = G::rules_document(&out.ruleset::<G>()?.rules);
        for change in differences(&recorded_rules, &G::rules_document(&self.roster.ruleset.rules)) {
            changes.push(format!("in the rules, {change}"));
        }
        if changes.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!("cannot resume the run in {}, since {}", out.path.display(), listed(changes, "and"))))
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
        writer.hold(block.bytes, self.schedule.seed_index(totals.next_game() - 1));
        // Rows and logs show their seeds, which later pairings may have yet to play.
        let seed_in_play = self.schedule.seed_index(totals.next_game());
        writer.write_held(|last_seed_index| !self.has_secret_seed || last_seed_index < seed_in_play)
    }

    fn play_game(&self, roster: &BotRoster<G>, number: u64) -> Result<PlayedGame> {
        play_for_run(roster, number, self.schedule.seats(number), self.schedule.seed(number), self.settings.keep_logs)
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

pub(crate) fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Up to [`BLOCK_GAMES`] games, which are written together.
pub(crate) struct PlayedBlock {
    rows: Vec<Row>,
    bytes: BlockBytes,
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
        Ok(PlayedBlock { bytes: BlockBytes { csv: to_csv(&rows)?, packed_logs }, rows })
    }
}
