//! An experiment's folder. While it runs, its record and its journal are in a subfolder, and earlier results stay whole.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

use super::Lab;
use super::journal::Journal;
use super::record::{ExperimentRecord, RECORD_FILE};
use crate::core::error::{Error, OnFile, Result};
use crate::core::output::folder::OutputFolder;
use crate::core::output::{replace_file, sync_folder};
use crate::harness::tournament::folder::IfRunExists;
use crate::harness::tournament::shard::Shard;

pub(crate) const UNFINISHED: &str = "experiment-unfinished";
const JOURNAL_FILE: &str = "experiment-games.bin";
/// The ruleset as it was played, and in a comparison the old one.
const RULES_FILES: [&str; 2] = ["experiment-rules.toml", "experiment-old-rules.toml"];
/// What every experiment writes beside its results.
pub(crate) const COMMON_FILES: [&str; 4] = [RECORD_FILE, JOURNAL_FILE, RULES_FILES[0], RULES_FILES[1]];

pub(crate) struct ExperimentFolder {
    pub(crate) results: OutputFolder,
    record: ExperimentRecord,
    journal: Arc<Mutex<Journal>>,
}

/// How an experiment starts.
pub(crate) struct ExperimentStart<'a> {
    pub(crate) record: ExperimentRecord,
    pub(crate) if_exists: IfRunExists,
    pub(crate) shard: Option<Shard>,
    /// The folders of the finished shards that it is put together from.
    pub(crate) merged_shards: &'a [PathBuf],
}

/// The record of the experiment that `--resume` would go on with, in a folder.
pub(crate) fn latest_record(folder: &Path) -> Result<Option<ExperimentRecord>> {
    match ExperimentRecord::read(&folder.join(UNFINISHED))? {
        None => ExperimentRecord::read(folder),
        unfinished => Ok(unfinished),
    }
}

pub(crate) fn is_unfinished(folder: &Path) -> bool {
    folder.join(UNFINISHED).join(RECORD_FILE).exists()
}

impl ExperimentFolder {
    /// Refuses, before any game is played, to replace what it may not. It gives `lab` its journal.
    pub(crate) fn open(results: OutputFolder, start: ExperimentStart<'_>, lab: &mut Lab) -> Result<Self> {
        let ExperimentStart { record, if_exists, shard, merged_shards } = start;
        let unfinished = results.file(UNFINISHED);
        let is_resumed = if_exists == IfRunExists::Resume && check_resumable(&results.path, &record)?;
        if if_exists == IfRunExists::Refuse && is_unfinished(&results.path) {
            return Err(Error::Input(format!(
                "{} holds an unfinished experiment; go on with --resume, or start again with --force",
                results.path.display()
            )));
        }
        let results = results.replacing_if(is_resumed || if_exists == IfRunExists::Replace)?;
        let mut other_journals: Vec<PathBuf> = merged_shards.iter().map(|shard| shard.join(JOURNAL_FILE)).collect();
        if is_resumed {
            other_journals.extend(Some(results.file(JOURNAL_FILE)).filter(|finished| finished.exists()));
        } else if unfinished.exists() {
            fs::remove_dir_all(&unfinished).on_file("remove", &unfinished)?;
        }
        replace_file(&unfinished.join(RECORD_FILE), record.to_toml().as_bytes()).inspect_err(|_| {
            // Only an empty folder is removed.
            let _ = fs::remove_dir(&unfinished);
        })?;
        let journal = Arc::new(Mutex::new(Journal::open(&unfinished.join(JOURNAL_FILE), &other_journals)?));
        lab.journal = Some(Arc::clone(&journal));
        lab.shard = shard;
        Ok(Self { results, record, journal })
    }

    /// Publishes the results that have been written, with the record, the journal and these rulesets.
    pub(crate) fn finish(&mut self, lab: &Lab, rulesets: &[String]) -> Result<()> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner).sync()?;
        self.record.effort = Some(lab.counts.trials.load(Ordering::Relaxed));
        for (name, text) in RULES_FILES.into_iter().zip(rulesets) {
            self.results.write(name, text.as_bytes())?;
        }
        self.results.write(RECORD_FILE, self.record.to_toml().as_bytes())?;
        self.results.publish()?;
        // Last, so that a crash at any moment leaves an experiment that can be resumed.
        let unfinished = self.results.file(UNFINISHED);
        let journal = self.results.file(JOURNAL_FILE);
        fs::rename(unfinished.join(JOURNAL_FILE), &journal).on_file("write", &journal)?;
        let _ = fs::remove_dir_all(unfinished);
        sync_folder(&self.results.path);
        Ok(())
    }

    /// After a failure. It says whether there are games to go on from, and else leaves nothing behind.
    pub(crate) fn abandon(&self) -> bool {
        let has_games = !self.journal.lock().unwrap_or_else(PoisonError::into_inner).is_empty();
        if !has_games {
            let _ = fs::remove_dir_all(self.results.file(UNFINISHED));
        }
        has_games
    }
}

/// Whether the folder holds this experiment. Another one is refused.
fn check_resumable(folder: &Path, record: &ExperimentRecord) -> Result<bool> {
    let Some(earlier) = latest_record(folder)? else { return Ok(false) };
    let other_shard = (earlier.shard != record.shard).then(|| match &earlier.shard {
        Some(shard) => format!("is shard {shard}"),
        None => "is not a shard".into(),
    });
    match earlier.difference_from(record).or(other_shard) {
        None => Ok(true),
        Some(difference) => Err(Error::Input(format!(
            "cannot resume: the experiment in {} {difference}; choose another --out, or start again with --force",
            folder.display()
        ))),
    }
}
