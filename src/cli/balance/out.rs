//! The folder that an experiment writes to.

use std::fs;
use std::path::{Path, PathBuf};

use crate::core::error::{Error, OnFile, Result};
use crate::core::output::{check_free, note, print};
use crate::harness::tournament::folder::{MANIFEST, RunFolder};

#[derive(clap::Args)]
pub(super) struct OutOptions {
    /// The folder for the results [default: a new results/balance-N]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Replace earlier results in --out
    #[arg(long, requires = "out")]
    force: bool,
}

impl OutOptions {
    /// Makes sure, before any game is played, that `files` can be written and that none is replaced without `--force`.
    pub(super) fn prepare(&self, files: &[&str]) -> Result<RunFolder> {
        let Some(path) = &self.out else { return RunFolder::numbered(Path::new("results"), "balance") };
        fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).on_file("write to", path)?;
        if path.join(MANIFEST).exists() && files.iter().any(|name| path.join(name).exists()) {
            return Err(Error::Input(format!("{} holds a tournament; choose another --out", path.display())));
        }
        check_free(path, files, self.force)?;
        Ok(RunFolder { path: path.clone() })
    }
}

/// Prints an experiment's results, and says where the rest of them are.
pub(super) fn show(text: &str, folder: &RunFolder, page: &str) -> Result<()> {
    print(text)?;
    point_to(folder, page);
    Ok(())
}

pub(super) fn point_to(folder: &RunFolder, page: &str) {
    note(&format!("Results are in {}; open {page} in a browser", folder.path.display()));
}
