//! Setting an earlier run aside while it is replaced, so that it is not lost if the new one fails to start.

use std::fs;
use std::path::PathBuf;

use super::folder::{RunFiles, RunFolder};
use crate::core::error::{OnFile, Result};

/// The files of an earlier run, moved into a subfolder. Dropping this puts them back, unless they are discarded.
#[derive(Default)]
pub(super) struct EarlierRun {
    backup: Option<RunBackup>,
}

struct RunBackup {
    run: RunFolder,
    files: RunFiles,
    subfolder: PathBuf,
    /// Whether all were moved, so that any file in the run's folder is the new run's.
    is_complete: bool,
}

impl EarlierRun {
    pub(super) fn set_aside(run: &RunFolder, files: &RunFiles) -> Result<Self> {
        let names: Vec<&str> = files.names().iter().copied().filter(|name| run.file(name).exists()).collect();
        if names.is_empty() {
            return Ok(Self::default());
        }
        let made = tempfile::Builder::new().prefix("earlier-run-").tempdir_in(&run.path);
        let subfolder = made.on_file("write to", &run.path)?.keep();
        // Made before the first move, so that a move that fails undoes those before it.
        let mut earlier = Self::default();
        let backup =
            earlier.backup.insert(RunBackup { run: run.clone(), files: files.clone(), subfolder, is_complete: false });
        for name in names {
            fs::rename(run.file(name), backup.subfolder.join(name)).on_file("replace", &run.file(name))?;
        }
        backup.is_complete = true;
        Ok(earlier)
    }

    /// Removes the files for good. Any that stay do no harm.
    pub(super) fn discard(&mut self) {
        if let Some(backup) = self.backup.take() {
            let _ = fs::remove_dir_all(backup.subfolder);
        }
    }
}

impl Drop for EarlierRun {
    /// Whatever cannot be put back stays in the subfolder.
    fn drop(&mut self) {
        let Some(RunBackup { run, files, subfolder, is_complete }) = &self.backup else { return };
        if *is_complete {
            for name in files.names() {
                let _ = fs::remove_file(run.file(name));
            }
        }
        // The manifest comes last, since it is what makes the folder a run.
        for name in files.names().iter().rev() {
            let _ = fs::rename(subfolder.join(name), run.file(name));
        }
        let _ = fs::remove_dir(subfolder);
    }
}
