//! A run's seed that bots are not to know, kept outside the run's folder until the run is complete.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::error::{Error, OnFile, Result};
use crate::game::derive_seed;

pub(crate) fn draw() -> u64 {
    rand::random::<u64>() >> 1
}

/// Stands for a seed in `run.toml` and names its file, without giving it away.
pub(super) fn mark(seed: u64) -> String {
    format!("secret-{:016x}", derive_seed(seed, "secret", 0))
}

fn folder() -> Result<PathBuf> {
    let chosen = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let state = chosen.or_else(|| Some(std::env::home_dir()?.join(".local/state")));
    let state = state.ok_or(Error::Input("there is nowhere to keep a secret seed; set XDG_STATE_HOME".into()))?;
    Ok(state.join("muster/seeds"))
}

/// Keeps a seed where it outlasts a killed run, in a file that only its owner can read.
pub(super) fn keep(seed: u64) -> Result<()> {
    let folder = folder()?;
    let path = folder.join(mark(seed));
    fs::create_dir_all(&folder).on_file("create", &folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(&folder).on_file("write", &path)?;
    writeln!(draft, "{seed}").and_then(|()| draft.as_file().sync_all()).on_file("write", &path)?;
    draft.persist(&path).on_file("write", &path).map(drop)
}

/// Removes the file of a seed that the run's folder now holds. One that stays does no harm.
pub(super) fn discard(seed: u64) {
    if let Ok(folder) = folder() {
        let _ = fs::remove_file(folder.join(mark(seed)));
    }
}
