//! Replacing a run, so that a new one that cannot get going does not cost the earlier one.

use std::fs;
use std::path::PathBuf;

use super::folder::{RunFiles, RunFolder};
use crate::core::error::{OnFile, Result};

/// The files of an earlier run, moved into a subfolder. Dropping this puts them back, unless they are discarded.
#[derive(Default)]
pub(super) struct EarlierRun(Option<Aside>);

struct Aside {
    run: RunFolder,
    files: RunFiles,
    folder: PathBuf,
    /// Whether all were moved, so that any file in the run's folder is the new run's.
    is_whole: bool,
}

impl EarlierRun {
    pub(super) fn set_aside(run: &RunFolder, files: &RunFiles) -> Result<Self> {
        let names: Vec<&str> = files.names().iter().copied().filter(|name| run.file(name).exists()).collect();
        if names.is_empty() {
            return Ok(Self::default());
        }
        let made = tempfile::Builder::new().prefix("earlier-run-").tempdir_in(&run.path);
        let folder = made.on_file("write to", &run.path)?.keep();
        let mut earlier = Self::default();
        let aside = earlier.0.insert(Aside { run: run.clone(), files: files.clone(), folder, is_whole: false });
        for name in names {
            fs::rename(run.file(name), aside.folder.join(name)).on_file("replace", &run.file(name))?;
        }
        aside.is_whole = true;
        Ok(earlier)
    }

    /// Removes the files for good. Any that stay do no harm.
    pub(super) fn discard(&mut self) {
        if let Some(aside) = self.0.take() {
            let _ = fs::remove_dir_all(aside.folder);
        }
    }
}

impl Drop for EarlierRun {
    /// Whatever cannot be put back stays in the subfolder.
    fn drop(&mut self) {
        let Some(Aside { run, files, folder, is_whole }) = &self.0 else { return };
        for name in files.names().iter().filter(|_| *is_whole) {
            let _ = fs::remove_file(run.file(name));
        }
        // The manifest comes last, since it is what makes the folder a run.
        for name in files.names().iter().rev() {
            let _ = fs::rename(folder.join(name), run.file(name));
        }
        let _ = fs::remove_dir(folder);
    }
}
