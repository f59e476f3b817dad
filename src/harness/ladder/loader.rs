//! Making entrants of frozen copies.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Once;

use super::Ladder;
use super::entries::BOT_FILE;
use super::frozen_copy::FileList;
use super::registry::{Registry, Version, VersionId};
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::catalog::read_file;
use crate::core::input::names::fold;
use crate::core::output::warn;
use crate::core::process::cleanup::Cleanup;
use crate::core::prose::counted;
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::external::confinement::Confinement;

pub(crate) struct LoadedBot<G: Contest> {
    pub(crate) entrant: Entrant<G>,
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
                self.warn_of_no_confinement();
            }
        }
        let mut entrant = self.reader.read(&self.reader.catalog.resolve(file)?, &self.ruleset.rules, options)?;
        entrant.name = label;
        Ok(LoadedBot { entrant, _working_copy: working_copy })
    }

    /// The version that `typed` is the label of, if there is one. A bare name is that of the one among `players`.
    pub(crate) fn load_labelled(
        &self,
        typed: &str,
        players: [&str; 2],
        options: &ProcessOptions,
    ) -> Result<Option<LoadedBot<G>>> {
        let versions = Registry::open(&self.folder)?.versions;
        let played =
            versions.iter().find(|version| fold(&version.name) == fold(typed) && players.contains(&&*version.label()));
        let meant = played.or_else(|| versions.iter().find(|version| fold(&version.label()) == fold(typed)));
        meant.map(|version| self.load_version(version, options)).transpose()
    }

    fn warn_of_no_confinement(&self) {
        static WARNED: Once = Once::new();
        let cause = self.why_unconfined.as_deref().unwrap_or("its settings say so; --confine changes that");
        WARNED.call_once(|| warn(&format!("the ladder's bots are not confined, and run with your rights: {cause}")));
    }
}

/// The versions that a run has loaded.
pub(super) struct LoadedBots<G: Contest> {
    pub(super) bots: BTreeMap<VersionId, LoadedBot<G>>,
    unloadable: BTreeSet<VersionId>,
}

impl<G: Contest> LoadedBots<G> {
    pub(super) fn new() -> Self {
        Self { bots: BTreeMap::new(), unloadable: BTreeSet::new() }
    }

    /// Loads and returns the versions that play now, and drops the rest. One that cannot be loaded sits this run
    /// out: it was sound when it was added, so the fault may be this machine's.
    pub(super) fn update(
        &mut self,
        ladder: &Ladder<G>,
        registry: &Registry,
        options: &ProcessOptions,
    ) -> Result<Vec<VersionId>> {
        let playing = registry.playing();
        self.bots.retain(|id, _| playing.contains(id));
        for id in playing {
            if self.bots.contains_key(&id) || self.unloadable.contains(&id) {
                continue;
            }
            match ladder.load_version(&registry.versions[id], options) {
                Ok(bot) => drop(self.bots.insert(id, bot)),
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(error) => {
                    warn(&format!("{} sits this run out: {error}", registry.versions[id].label()));
                    self.unloadable.insert(id);
                }
            }
        }
        if self.bots.len() < 2 {
            let bots = counted(self.bots.len(), "bot");
            return Err(Error::Input(format!("the ladder has {bots} that can play; add more with muster ladder add")));
        }
        Ok(self.bots.keys().copied().collect())
    }
}
