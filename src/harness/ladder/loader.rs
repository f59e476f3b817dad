//! Making entrants of frozen copies.

use std::fs;
use std::path::Path;
use std::sync::Once;

use super::Ladder;
use super::entries::BOT_FILE;
use super::frozen_copy::FileList;
use super::registry::Version;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::catalog::read_file;
use crate::core::output::warn;
use crate::core::process::cleanup::Cleanup;
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::external::confinement::Confinement;

pub(super) struct LoadedBot<G: Contest> {
    pub(super) entrant: Entrant<G>,
    /// Removes the working copy, if there is one, after the entrant's processes have ended.
    _working_copy: Option<Cleanup>,
}

impl<G: Contest> Ladder<G> {
    /// Refuses a version whose files are no longer those that were frozen.
    pub(super) fn load_version(&self, version: &Version, options: &ProcessOptions) -> Result<LoadedBot<G>> {
        let folder = version.folder(&self.folder);
        if FileList::of_copy(&folder)?.hash()? != version.hash {
            let folder = folder.display();
            return Err(Error::Input(format!(
                "the files in {folder} have changed since they were frozen; add the bot again"
            )));
        }
        self.load_copy(&folder, version.label(), options)
    }

    /// Only a sandbox keeps a program from writing to its folder. Without one, it runs in a working copy.
    pub(super) fn load_copy(&self, folder: &Path, label: String, options: &ProcessOptions) -> Result<LoadedBot<G>> {
        let mut file = read_file(&folder.join(BOT_FILE))?;
        let mut working_copy = None;
        if file.get("command").is_some() && !matches!(options.confinement.as_deref(), Some(Confinement::Sandbox(_))) {
            let copy = tempfile::tempdir().on_file("create", &std::env::temp_dir())?.keep();
            let to_remove = copy.clone();
            working_copy = Some(Cleanup::on_drop_or_signal(move || drop(fs::remove_dir_all(to_remove))));
            FileList::of_copy(folder)?.copy_into(&copy)?;
            file = read_file(&copy.join(BOT_FILE))?;
            if options.confinement.is_none() {
                warn_of_no_confinement();
            }
        }
        let mut entrant = self.reader.read(&self.reader.catalog.resolve(file)?, &self.ruleset.rules, options)?;
        entrant.name = label;
        Ok(LoadedBot { entrant, _working_copy: working_copy })
    }
}

fn warn_of_no_confinement() {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| warn("the ladder's bots are not confined, and run with your rights; see --confine"));
}
