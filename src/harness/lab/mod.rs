//! What the balance experiments of every game share: seeds, parallel play under one progress bar, sweeps, and the
//! means to stop, resume and split an experiment.

pub(crate) mod axis;
pub(crate) mod csv_table;
pub(crate) mod folder;
mod journal;
pub(crate) mod manifest;
pub(crate) mod outcome_serde;
pub(crate) mod series;
pub(crate) mod sweep;
pub(crate) mod tune_files;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use indicatif::{ProgressBar, ProgressStyle};

use self::journal::Journal;
use self::series::SeriesCounts;
use super::pipeline::{self, ParallelJob};
use super::tournament::shard::Shard;
use crate::core::error::{Error, Result};
use crate::core::game::{Side, derive_seed};
use crate::core::output::note;
use crate::core::prose::{counted, listed};

/// The games of an experiment stay in memory, at about 600 bytes each.
pub(crate) const MOST_GAMES: usize = 2_000_000;
const GAMES_IN_A_BATCH: usize = 32;

/// Runs one experiment. Its clones share the progress bar and the journal.
#[derive(Clone)]
pub(crate) struct Lab {
    /// The bot that plays both sides.
    pub(crate) pilot: String,
    /// The stronger one, under which findings are tried again.
    pub(crate) confirming_pilot: Option<String>,
    /// The `--rules` and `--set` that it was given, each after a blank, for the commands that its results suggest.
    pub(crate) rules_options: String,
    pub(crate) seed: u64,
    threads: usize,
    bar: ProgressBar,
    journal: Option<Arc<Mutex<Journal>>>,
    /// It is in every key of the journal, so that no other experiment's games are taken for its own.
    experiment_hash: u64,
    /// The part of each series that it plays, if not all.
    shard: Option<Shard>,
    counts: Arc<SeriesCounts>,
}

/// In a series between two contestants, the seat of the first: they change seats after each game.
pub(crate) fn seat_in(game: usize) -> Side {
    Side::BOTH[game % 2]
}

/// 1 for a win, and a half for a draw.
pub(crate) fn score_of(side: Side, winner: Option<Side>) -> f64 {
    match winner {
        None => 0.5,
        Some(winner) if winner == side => 1.0,
        Some(_) => 0.0,
    }
}

/// The error of a `--check` that has these findings.
pub(crate) fn failed_check<S: AsRef<str>>(findings: &[S]) -> Error {
    Error::Check(format!("the check failed on {}: {}", counted(findings.len(), "finding"), listed(findings, "and")))
}

fn bar_style(counted_things: &str) -> ProgressStyle {
    let template = format!("{{msg:20}} {{wide_bar}} {{human_pos}}/{{human_len}} {counted_things}, {{eta}} left");
    ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Lab {
    pub(crate) fn new(pilot: String, seed: u64, threads: usize) -> Self {
        let bar = ProgressBar::new(0).with_style(bar_style("games"));
        Self {
            pilot,
            confirming_pilot: None,
            rules_options: String::new(),
            seed,
            threads,
            bar,
            journal: None,
            experiment_hash: 0,
            shard: None,
            counts: Arc::default(),
        }
    }

    /// "by greedy, seed 1"
    pub(crate) fn attribution(&self) -> String {
        format!("by {}, seed {}", self.pilot, self.seed)
    }

    /// The same lab on the same seeds, with another pilot.
    pub(crate) fn led_by(&self, pilot: &str) -> Self {
        Self { pilot: pilot.into(), ..self.clone() }
    }

    /// The same lab on the same seeds, for games under the rules of this fingerprint, which its journal keeps apart.
    pub(crate) fn under_rules(&self, fingerprint: u64) -> Self {
        Self { experiment_hash: derive_seed(self.experiment_hash, "rules", fingerprint), ..self.clone() }
    }

    /// For games whose results a shard needs before it can play its part, so that every shard plays them all.
    pub(crate) fn in_every_shard(&self) -> Self {
        Self { shard: None, ..self.clone() }
    }

    /// Runs a whole experiment, and clears the progress bar whether or not it succeeds.
    pub(crate) fn with_progress<T>(&self, experiment: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = experiment();
        self.clear_progress();
        result
    }

    pub(crate) fn clear_progress(&self) {
        self.bar.finish_and_clear();
    }

    /// Writes a line to standard error, above the progress bar.
    pub(crate) fn note(&self, line: &str) {
        self.bar.suspend(|| note(line));
    }

    /// Adds to the games that the progress bar waits for.
    pub(crate) fn expect_games(&self, games: usize) {
        self.bar.inc_length(games as u64);
    }

    /// A part of an experiment. Its title shows beside the progress bar, and its seeds are derived from the title.
    pub(crate) fn stage(&self, title: &'static str) -> Self {
        self.bar.set_message(title);
        self.branch(title, 0)
    }

    /// The same lab on other seeds.
    pub(crate) fn branch(&self, purpose: &str, index: usize) -> Self {
        Self { seed: self.seed_of(purpose, index), ..self.clone() }
    }

    pub(crate) fn seed_of(&self, purpose: &str, index: usize) -> u64 {
        derive_seed(self.seed, purpose, index as u64)
    }

    /// Calls `play` with each game's number, in parallel, and returns the results in order. No journal keeps them.
    pub(crate) fn play_games<T: Send>(&self, games: usize, play: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        let mut results = Vec::with_capacity(games);
        self.run_in_order(GAMES_IN_A_BATCH, games, &play, &mut |batch| {
            results.extend(batch);
            Ok(())
        })?;
        Ok(results)
    }

    fn count_as(&self, counted_things: &str) {
        self.bar.set_style(bar_style(counted_things));
    }

    /// Counts trials that took no time, since the journal had them.
    fn skip_progress(&self, trials: usize) {
        self.bar.inc(trials as u64);
        self.bar.reset_eta();
    }

    fn run_in_order<T: Send>(
        &self,
        batch_size: usize,
        count: usize,
        run: &(dyn Fn(usize) -> Result<T> + Sync),
        deliver: &mut (dyn FnMut(Vec<T>) -> Result<()> + Send),
    ) -> Result<()> {
        let end_of_bar = self.bar.position() + count as u64;
        if self.bar.length() < Some(end_of_bar) {
            self.bar.set_length(end_of_bar);
        }
        pipeline::run(&LabTrials { bar: &self.bar, run }, 0..count as u64, batch_size as u64, self.threads, |batch| {
            deliver(batch).map(ControlFlow::Continue)
        })
    }
}

/// Numbered trials, as work for the pipeline.
struct LabTrials<'a, T> {
    bar: &'a ProgressBar,
    run: &'a (dyn Fn(usize) -> Result<T> + Sync),
}

impl<T: Send> ParallelJob for LabTrials<'_, T> {
    type Worker = ();
    type Item = T;
    type Batch = Vec<T>;

    fn new_worker(&self) -> Result<()> {
        Ok(())
    }

    fn work(&self, (): &mut (), index: u64) -> Result<T> {
        (self.run)(index as usize)
    }

    fn on_items_done(&self, trials: u64) {
        self.bar.inc(trials);
    }

    fn pack(&self, (): &mut (), _: u64, results: Vec<T>) -> Result<Vec<T>> {
        Ok(results)
    }
}
