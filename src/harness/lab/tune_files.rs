//! The files that the tune of any game writes.

use std::path::Path;

use crate::core::error::{Error, Result};
use crate::core::input::catalog::OriginalFile;
use crate::core::output::is_same_file;

pub(crate) const TUNED: &str = "tuned.toml";
pub(crate) const EDITS: &str = "changes.csv";
pub(crate) const PAGE: &str = "tune.html";

pub(crate) fn refuse_replacing_ancestor(original: &OriginalFile, tuned_path: &Path) -> Result<()> {
    if let Some(parent) = original.ancestors.iter().find(|parent| is_same_file(parent.as_ref(), tuned_path)) {
        return Err(Error::Input(format!(
            "the ruleset extends {parent}, which would be replaced; choose another --out"
        )));
    }
    Ok(())
}
