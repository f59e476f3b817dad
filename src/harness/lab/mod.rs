//! What the balance experiments of every game share: seeds, parallel play under one progress bar, and sweeps.

pub(crate) mod axis;
pub(crate) mod csv_table;
pub(crate) mod sweep;

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};

use super::pipeline::{self, ParallelJob};
use crate::core::error::Result;
use crate::core::game::{Side, derive_seed};
use crate::core::output::note;

/// The games of an experiment stay in memory, at about 300 bytes each.
pub(crate) const MOST_GAMES: usize = 2_000_000;
const GAMES_IN_A_BATCH: u64 = 32;

/// Runs one experiment. Its clones share the progress bar.
#[derive(Clone)]
pub(crate) struct Lab {
    /// The bot that plays both sides.
    pub(crate) pilot: String,
    pub(crate) seed: u64,
    threads: usize,
    bar: ProgressBar,
}

/// In a series between two contestants, the seat of the first: they change seats after each game.
pub(crate) fn seat_in(game: usize) -> Side {
    Side::BOTH[game % 2]
}

fn bar_style(counted_things: &str) -> ProgressStyle {
    let template = format!("{{msg:20}} {{wide_bar}} {{human_pos}}/{{human_len}} {counted_things}, {{eta}} left");
    ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Lab {
    pub(crate) fn new(pilot: String, seed: u64, threads: usize) -> Self {
        Self { pilot, seed, threads, bar: ProgressBar::new(0).with_style(bar_style("games")) }
    }

    /// Runs a whole experiment, and clears the progress bar whether or not it succeeds.
    pub(crate) fn with_progress<T>(&self, experiment: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = experiment();
        self.bar.finish_and_clear();
        result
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

    /// Calls `play` with each game's number, in parallel, and returns the results in order.
    pub(crate) fn play_games<T: Send>(&self, games: usize, play: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.run_in_order(GAMES_IN_A_BATCH, games, &play)
    }

    /// As [`Lab::play_games`], for searches that each play many games.
    pub(crate) fn run_searches<T: Send>(
        &self,
        count: usize,
        run: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.bar.set_style(bar_style("searches"));
        self.run_in_order(1, count, &run)
    }

    fn run_in_order<T: Send>(
        &self,
        batch_size: u64,
        count: usize,
        run: &(dyn Fn(usize) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        let end_of_bar = self.bar.position() + count as u64;
        if self.bar.length() < Some(end_of_bar) {
            self.bar.set_length(end_of_bar);
        }
        let mut results = Vec::with_capacity(count);
        pipeline::run(&LabTrials { bar: &self.bar, run }, 0..count as u64, batch_size, self.threads, |batch| {
            results.extend(batch);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(results)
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
