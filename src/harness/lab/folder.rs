//! An experiment's folder. While it runs, its manifest and journal are in a subfolder, and earlier results stay whole.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

use super::Lab;
use super::journal::Journal;
use super::manifest::ExperimentManifest;
use crate::core::error::{Error, OnFile, Result};
use crate::core::output::folder::OutputFolder;
use crate::core::output::{replace_file, sync_folder};
use crate::harness::tournament::folder::IfRunExists;
use crate::harness::tournament::shard::Shard;

/// What an experiment writes beside its results. The names start with its command, so that a report and a sweep can
/// share a folder.
pub(crate) struct ExperimentFiles {
    manifest: String,
    journal: String,
    rules: String,
    old_rules: String,
    /// The subfolder that has the manifest and the journal until the end.
    unfinished: String,
}

impl ExperimentFiles {
    pub(crate) fn of(command: &str) -> Self {
        Self {
            manifest: format!("{command}-experiment.toml"),
            journal: format!("{command}-experiment-games.bin"),
            rules: format!("{command}-experiment-rules.toml"),
            old_rules: format!("{command}-experiment-old-rules.toml"),
            unfinished: format!("{command}-experiment-unfinished"),
        }
    }

    pub(crate) fn published(&self) -> [&str; 4] {
        [&self.manifest, &self.journal, &self.rules, &self.old_rules]
    }

    pub(crate) fn finished_manifest(&self, folder: &Path) -> Result<Option<ExperimentManifest>> {
        ExperimentManifest::read(&folder.join(&self.manifest))
    }

    pub(crate) fn is_unfinished(&self, folder: &Path) -> bool {
        folder.join(&self.unfinished).join(&self.manifest).exists()
    }

    pub(crate) fn is_in(&self, folder: &Path) -> bool {
        self.is_unfinished(folder) || folder.join(&self.manifest).exists()
    }

    /// That of the experiment that `--resume` would go on with.
    pub(crate) fn latest_manifest(&self, folder: &Path) -> Result<Option<ExperimentManifest>> {
        match self.finished_manifest(&folder.join(&self.unfinished))? {
            None => self.finished_manifest(folder),
            unfinished => Ok(unfinished),
        }
    }

    /// Whether the folder holds this experiment. Another one is refused.
    fn check_resumable(&self, folder: &Path, manifest: &ExperimentManifest) -> Result<bool> {
        let Some(earlier) = self.latest_manifest(folder)? else { return Ok(false) };
        let other_shard = (earlier.shard != manifest.shard).then(|| match &earlier.shard {
            Some(shard) => format!("is shard {shard}"),
            None => "is not a shard".into(),
        });
        match earlier.difference_from(manifest).or(other_shard) {
            None => Ok(true),
            Some(difference) => Err(Error::Input(format!(
                "cannot resume: the experiment in {} {difference}; choose another --out, or start again with --force",
                folder.display()
            ))),
        }
    }
}

pub(crate) struct ExperimentFolder {
    pub(crate) results: OutputFolder,
    files: ExperimentFiles,
    manifest: ExperimentManifest,
    journal: Arc<Mutex<Journal>>,
}

/// How an experiment starts.
pub(crate) struct ExperimentStart<'a> {
    pub(crate) manifest: ExperimentManifest,
    pub(crate) if_exists: IfRunExists,
    pub(crate) shard: Option<Shard>,
    /// The folders of the finished shards that it is put together from.
    pub(crate) merged_shards: &'a [PathBuf],
}

impl ExperimentFolder {
    /// Refuses, before any game is played, to replace what it may not. It gives `lab` its journal.
    pub(crate) fn open(results: OutputFolder, start: ExperimentStart<'_>, lab: &mut Lab) -> Result<Self> {
        let ExperimentStart { manifest, if_exists, shard, merged_shards } = start;
        let files = ExperimentFiles::of(manifest.command());
        let is_unfinished = files.is_unfinished(&results.path);
        let is_resumed = if merged_shards.is_empty() {
            if_exists == IfRunExists::Resume && files.check_resumable(&results.path, &manifest)?
        } else {
            // A merge that was stopped goes on by itself.
            is_unfinished && files.check_resumable(&results.path, &manifest).unwrap_or(false)
        };
        if is_unfinished && !is_resumed && if_exists != IfRunExists::Replace {
            return Err(Error::Input(format!(
                "{} holds an unfinished experiment; go on with its command and --resume, or start again with --force",
                results.path.display()
            )));
        }
        let results = results.replacing_if(is_resumed || if_exists == IfRunExists::Replace)?;
        let unfinished = results.file(&files.unfinished);
        let mut other_journals: Vec<PathBuf> = merged_shards.iter().map(|shard| shard.join(&files.journal)).collect();
        if is_resumed {
            other_journals.extend(Some(results.file(&files.journal)).filter(|finished| finished.exists()));
        } else if unfinished.exists() {
            fs::remove_dir_all(&unfinished).on_file("remove", &unfinished)?;
        }
        replace_file(&unfinished.join(&files.manifest), manifest.to_toml().as_bytes()).inspect_err(|_| {
            // Only an empty folder is removed.
            let _ = fs::remove_dir(&unfinished);
        })?;
        let journal = Arc::new(Mutex::new(Journal::open(&unfinished.join(&files.journal), &other_journals)?));
        lab.journal = Some(Arc::clone(&journal));
        lab.experiment_hash = manifest.hash();
        lab.shard = shard;
        Ok(Self { results, files, manifest, journal })
    }

    /// Publishes the results that have been written, with the manifest, the journal and the text of the rules.
    pub(crate) fn finish(&mut self, lab: &Lab, rules: &str, old_rules: Option<&str>) -> Result<()> {
        let Self { results, files, manifest, journal } = self;
        journal.lock().unwrap_or_else(PoisonError::into_inner).sync()?;
        manifest.effort = Some(lab.counts.trials.load(Ordering::Relaxed));
        results.write(&files.rules, rules.as_bytes())?;
        if let Some(old_rules) = old_rules {
            results.write(&files.old_rules, old_rules.as_bytes())?;
        }
        results.write(&files.manifest, manifest.to_toml().as_bytes())?;
        results.publish()?;
        // Last, so that a crash at any moment leaves an experiment that can be resumed.
        let unfinished = results.file(&files.unfinished);
        let journal = results.file(&files.journal);
        fs::rename(unfinished.join(&files.journal), &journal).on_file("write", &journal)?;
        let _ = fs::remove_dir_all(unfinished);
        sync_folder(&results.path);
        Ok(())
    }

    /// After a failure. It says whether there are games to go on from, and else leaves nothing behind.
    pub(crate) fn abandon(&self) -> bool {
        let has_games = !self.journal.lock().unwrap_or_else(PoisonError::into_inner).is_empty();
        if !has_games {
            let _ = fs::remove_dir_all(self.results.file(&self.files.unfinished));
        }
        has_games
    }
}
