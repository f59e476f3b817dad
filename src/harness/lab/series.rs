//! Playing a series of games by way of the journal, whole or as one shard's part of it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::journal::Journal;
use super::{GAMES_IN_A_BATCH, Lab};
use crate::core::error::{Error, Result};
use crate::harness::tournament::shard::Shard;

/// What a journal can hold.
pub(crate) trait Journaled: Serialize + DeserializeOwned + Send {}

impl<T: Serialize + DeserializeOwned + Send> Journaled for T {}

/// Lets a shard go on to work that does not need this result: the outer error is any but [`Error::LeftToMerge`].
pub(crate) fn deferred<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(Error::LeftToMerge) => Ok(Err(Error::LeftToMerge)),
        other => other.map(Ok),
    }
}

/// Runs jobs that do not depend on each other, so that a shard plays its part of each.
pub(crate) fn independently<T>(jobs: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let results: Vec<Result<T>> = jobs.into_iter().map(deferred).collect::<Result<_>>()?;
    results.into_iter().collect()
}

/// Over all the series of an experiment.
#[derive(Default)]
pub(super) struct SeriesCounts {
    /// Played, or recalled from the journal.
    pub(super) trials: AtomicU64,
    batches_dealt: AtomicU64,
}

struct Series<'a> {
    journal: &'a Mutex<Journal>,
    /// A hash of all that decides its results.
    identity: u64,
    trials: usize,
    batch_size: usize,
}

impl Series<'_> {
    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn key(&self, batch: usize) -> u64 {
        self.identity.wrapping_add(batch as u64)
    }

    fn length_of(&self, batch: usize) -> usize {
        self.batch_size.min(self.trials - batch * self.batch_size)
    }

    fn recall<T: Journaled>(&self, batch: usize) -> Result<Vec<T>> {
        let results = postcard::from_bytes::<Vec<T>>(&self.journal().recall(self.key(batch))?).ok();
        let fault = "the games that were kept do not suit this muster; start again with --force";
        results.filter(|results| results.len() == self.length_of(batch)).ok_or(Error::Input(fault.into()))
    }

    fn keep<T: Journaled>(&self, batch: usize, results: &[T]) -> Result<()> {
        self.journal().add(self.key(batch), &postcard::to_stdvec(results).expect("a list has a known length"))
    }
}

impl Lab {
    /// Calls `play` with each game's number, in parallel, and hands the results to `receive` in order. Those that the
    /// journal holds are not played again. A shard plays its part, and then fails with [`Error::LeftToMerge`].
    ///
    /// `contents` is a hash that must tell these games from any others of the experiment that have the same seed and pilot.
    pub(crate) fn play_series<T: Journaled>(
        &self,
        contents: u64,
        games: usize,
        play: impl Fn(usize) -> Result<T> + Sync,
        mut receive: impl FnMut(T) + Send,
    ) -> Result<()> {
        self.run_series(contents, games, GAMES_IN_A_BATCH, &play, &mut receive)
    }

    /// As [`Lab::play_series`], for searches that each play many games.
    pub(crate) fn run_searches<T: Journaled>(
        &self,
        count: usize,
        run: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.count_as("searches");
        let mut results = Vec::new();
        self.run_series(0, count, 1, &run, &mut |result| results.push(result))?;
        self.count_as("games");
        Ok(results)
    }

    fn run_series<T: Journaled>(
        &self,
        contents: u64,
        trials: usize,
        batch_size: usize,
        run: &(dyn Fn(usize) -> Result<T> + Sync),
        receive: &mut (dyn FnMut(T) + Send),
    ) -> Result<()> {
        let Some(journal) = &self.journal else {
            return self.run_in_order(batch_size, trials, run, &mut |batch| {
                batch.into_iter().for_each(&mut *receive);
                Ok(())
            });
        };
        let identity = format!("{} {contents} {} {trials} {}", self.experiment_hash, self.seed, self.pilot);
        let series = Series { journal, identity: xxh3_64(identity.as_bytes()), trials, batch_size };
        let own_batches = self.own_batches(trials.div_ceil(batch_size));
        let is_kept: Vec<bool> = own_batches.iter().map(|&batch| series.journal().has(series.key(batch))).collect();
        let mut own_batches = &own_batches[..];
        let mut pass_on = |results: Vec<T>| {
            if self.shard.is_none() {
                results.into_iter().for_each(&mut *receive);
            }
        };
        // In order, so that the journal comes out the same however often the experiment was stopped.
        for alike in is_kept.chunk_by(|a, b| a == b) {
            let (batches, later) = own_batches.split_at(alike.len());
            own_batches = later;
            let trials: usize = batches.iter().map(|&batch| series.length_of(batch)).sum();
            self.counts.trials.fetch_add(trials as u64, Ordering::Relaxed);
            if alike[0] {
                for &batch in batches {
                    pass_on(series.recall(batch)?);
                }
                self.skip_progress(trials);
                continue;
            }
            let run_own = |index: usize| run(batches[index / batch_size] * batch_size + index % batch_size);
            let mut delivered = 0;
            self.run_in_order(batch_size, trials, &run_own, &mut |results| {
                series.keep(batches[delivered], &results)?;
                delivered += 1;
                pass_on(results);
                Ok(())
            })?;
        }
        if self.shard.is_some() && trials > 0 { Err(Error::LeftToMerge) } else { Ok(()) }
    }

    /// The batches of a series that are this lab's to play. They are dealt to the shards in turn, from one series to
    /// the next.
    fn own_batches(&self, batches: usize) -> Vec<usize> {
        let Some(Shard { index, count }) = self.shard else { return (0..batches).collect() };
        let dealt = self.counts.batches_dealt.fetch_add(batches as u64, Ordering::Relaxed);
        (0..batches).filter(|&batch| (dealt + batch as u64) % count == index).collect()
    }
}
