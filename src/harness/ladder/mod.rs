//! A contest that lasts: bots come, change and go, and their games add up. `docs/ladder.md` describes its folder.

pub(crate) mod admission;
mod checked_entry;
pub(crate) mod entries;
mod frozen_copy;
pub(crate) mod game_store;
pub(crate) mod history;
pub(crate) mod loader;
mod progress;
pub(crate) mod registry;
pub(crate) mod results;
pub(crate) mod run;
pub(crate) mod settings;
mod shards;
mod stage;
mod state_file;

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use self::settings::LadderSettings;
use super::Contest;
use super::bots::external::ProcessOptions;
use super::bots::external::confinement::{Confinement, ConfinementSettings};
use super::bots::file::BotReader;
use super::logs::header::Ruleset;
use super::tournament::folder::{LADDER_SETTINGS, RULES, RunFolder, looks_generated};
use crate::core::error::{Error, OnFile, Result};
use crate::core::output::folder::OutputFolder;
use crate::core::output::lock::wait_for_lock;
use crate::core::output::{note, replace_file};
use crate::core::prose::listed;

/// Held while the bots change. Playing has another lock, so that bots can be added during a run.
const BOTS_LOCK: &str = ".muster-bots-lock";

pub(crate) struct Ladder<G: Contest> {
    pub(crate) folder: RunFolder,
    pub(crate) settings: LadderSettings,
    pub(crate) ruleset: Ruleset<G>,
    reader: BotReader<G>,
    /// The settings as they were read. `None` for a ladder that is not on the disk yet.
    saved_settings: Option<LadderSettings>,
    /// Why confinement is not on by default.
    why_unconfined: Option<String>,
}

/// The right to play games into a ladder and to write its results, which one command has at a time.
pub(crate) struct Claim {
    _folder: OutputFolder,
}

/// Refuses a folder that holds no ladder.
pub(crate) fn existing_folder(path: &Path) -> Result<RunFolder> {
    let folder = RunFolder { path: path.to_owned() };
    if !folder.is_ladder() {
        let path = path.display();
        return Err(Error::Input(format!(
            "{path} holds no ladder: it has no {LADDER_SETTINGS}; muster ladder add makes one"
        )));
    }
    Ok(folder)
}

impl<G: Contest> Ladder<G> {
    pub(crate) fn open(path: &Path, reader: BotReader<G>) -> Result<Self> {
        let folder = existing_folder(path)?;
        let settings = LadderSettings::open(&folder)?;
        let saved_settings = Some(settings.clone());
        Ok(Self { settings, ruleset: folder.ruleset()?, folder, reader, saved_settings, why_unconfined: None })
    }

    /// A ladder that is not on the disk until it is saved.
    pub(crate) fn new(path: &Path, ruleset: Ruleset<G>, seed: u64, reader: BotReader<G>) -> Result<Self> {
        let folder = RunFolder { path: path.to_owned() };
        // An earlier try may have been stopped between writing the rules and the settings.
        let is_leftover = |entry: &fs::DirEntry| {
            entry.file_name().to_string_lossy().starts_with('.')
                || (entry.file_name() == RULES && looks_generated(&entry.path()))
        };
        if let Some(entry) = fs::read_dir(path).into_iter().flatten().flatten().find(|entry| !is_leftover(entry)) {
            return Err(Error::Input(format!(
                "{} holds no ladder, but other files, such as {}; give a new or empty folder",
                path.display(),
                entry.file_name().display()
            )));
        }
        Ok(Self {
            folder,
            settings: LadderSettings::new(seed),
            ruleset,
            reader,
            saved_settings: None,
            why_unconfined: None,
        })
    }

    /// What it imposes on its bots. Where the settings say nothing of confinement and it can be had, they ask for it
    /// from then on, so that it cannot be lost unnoticed.
    pub(crate) fn process_options(&mut self) -> Result<ProcessOptions> {
        let mut confinement = self.settings.confinement.checked()?;
        if self.settings.confinement == ConfinementSettings::default() {
            let by_default = ConfinementSettings { confine: Some(true), ..ConfinementSettings::default() };
            match by_default.checked() {
                Ok(available) => {
                    confinement = available;
                    self.settings.confinement = by_default;
                }
                Err(cause) => self.why_unconfined = Some(cause.to_string()),
            }
        }
        if let Some(Confinement::Sandbox(sandbox)) = &mut confinement {
            sandbox.hidden = Some(self.folder.path.clone());
        }
        Ok(ProcessOptions {
            timeout_ms: Some(self.settings.timeout_ms),
            fresh_process: Some(self.settings.fresh_process),
            confinement: confinement.map(Arc::new),
            skips_file_hashes: true,
            ..ProcessOptions::default()
        })
    }

    /// Writes a new ladder, or the settings that have changed, and says so.
    pub(crate) fn save(&mut self) -> Result<()> {
        if self.saved_settings.is_none() {
            replace_file(&self.folder.file(RULES), self.ruleset.to_toml().as_bytes())?;
        }
        let changes = self.settings.save(self.saved_settings.as_ref(), &self.folder, G::NAME)?;
        match self.saved_settings.replace(self.settings.clone()) {
            None => note(&format!("Made a ladder of the {} in {}", G::NAME, self.folder.path.display())),
            Some(_) if changes.is_empty() => {}
            Some(_) => note(&format!("From now on the ladder has {}.", listed(changes, "and"))),
        }
        Ok(())
    }

    pub(crate) fn claim(&self) -> Result<Claim> {
        match OutputFolder::claim(&self.folder.path, &[]) {
            Ok(folder) => Ok(Claim { _folder: folder }),
            Err(Error::Input(_)) => Err(Error::Input(format!(
                "a run of {} is still going on; wait for it to end",
                self.folder.path.display()
            ))),
            Err(error) => Err(error),
        }
    }
}

/// Waits for the right to change the bots, which lasts until the file is dropped.
fn lock_bots(folder: &RunFolder) -> Result<File> {
    let path = folder.file(BOTS_LOCK);
    let file = File::create(&path).on_file("write", &path)?;
    wait_for_lock(&file, &folder.path);
    Ok(file)
}
