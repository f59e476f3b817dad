//! A run's seed that bots are not to know, kept outside the run's folder until the run is complete.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use super::folder::{MANIFEST, RunFolder};
use crate::core::error::{Error, OnFile, Result};
use crate::core::game::derive_seed;
use crate::core::input::catalog::read_file;
use crate::core::input::text::{MEGABYTE, read_text};

const MARK_START: &str = "secret-";

/// A run's `--seed`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RunSeed {
    Given(u64),
    Secret,
}

impl std::str::FromStr for RunSeed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("secret") {
            return Ok(Self::Secret);
        }
        text.parse().map(Self::Given).map_err(|_| format!("give a whole number from 0 to {}, or secret", u64::MAX))
    }
}

/// Reads the seed of a tournament file. The mark of an unfinished run stands for `secret`.
pub(crate) fn read(text: &str) -> Result<RunSeed, String> {
    if text.starts_with(MARK_START) { Ok(RunSeed::Secret) } else { text.parse() }
}

/// The seed to play with, and whether it is still a secret. A resumed run keeps the one that it drew.
pub(crate) fn settle(asked: RunSeed, earlier: Option<&RunFolder>) -> Result<(u64, bool)> {
    let recorded = earlier.map(|run| read_file(&run.file(MANIFEST))).transpose()?;
    let recorded = recorded.as_ref().and_then(|manifest| manifest.get("seed")?.text());
    match (asked, recorded) {
        (RunSeed::Given(seed), _) => Ok((seed, recorded == Some(&mark(seed)))),
        (RunSeed::Secret, None) => Ok((rand::random::<u64>() >> 1, true)),
        (RunSeed::Secret, Some(text)) if let Ok(seed) = text.parse() => Ok((seed, false)),
        (RunSeed::Secret, Some(text)) => {
            let digits =
                text.strip_prefix(MARK_START).and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(0);
            let kept = read_text(&folder()?.join(format!("{MARK_START}{digits:016x}")), MEGABYTE).ok();
            let seed = kept.and_then(|text| text.trim().parse().ok());
            Ok((
                seed.ok_or(Error::Input(
                    "this machine does not have the run's secret seed; give it with --seed".into(),
                ))?,
                true,
            ))
        }
    }
}

/// Stands for a seed in `run.toml` and names its file, without giving it away.
pub(super) fn mark(seed: u64) -> String {
    format!("{MARK_START}{:016x}", derive_seed(seed, "secret", 0))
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
