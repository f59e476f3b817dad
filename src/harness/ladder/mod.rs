//! A contest that lasts: bots come, change and go, and their games add up. `docs/ladder.md` describes its folder.

pub(crate) mod admission;
pub(crate) mod entries;
mod frozen_copy;
pub(crate) mod game_store;
pub(crate) mod history;
mod loader;
mod progress;
pub(crate) mod registry;
pub(crate) mod results;
mod round;
pub(crate) mod run;
pub(crate) mod settings;
mod shards;
mod state_file;
mod submission;

use std::fs::{self, File};
use std::path::Path;

use self::settings::LadderSettings;
use super::Contest;
use super::bots::file::BotReader;
use super::logs::header::Ruleset;
use super::tournament::folder::{LADDER_SETTINGS, RULES, RunFolder, looks_generated};
use crate::core::error::{Error, OnFile, Result};
use crate::core::output::folder::OutputFolder;
use crate::core::output::lock::wait_for_lock;
use crate::core::output::replace_file;

/// Held while the bots change. Playing has another lock, so that bots can be added during a run.
const BOTS_LOCK: &str = ".muster-bots-lock";

pub(crate) struct Ladder<G: Contest> {
    pub(crate) folder: RunFolder,
    pub(crate) settings: LadderSettings,
    pub(crate) ruleset: Ruleset<G>,
    reader: BotReader<G>,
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
        Ok(Self { settings: LadderSettings::open(&folder)?, ruleset: folder.ruleset()?, folder, reader })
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
        Ok(Self { folder, settings: LadderSettings::new(seed), ruleset, reader })
    }

    /// Writes a new ladder, or the settings that have changed.
    pub(crate) fn save(&self) -> Result<()> {
        if !self.folder.is_ladder() {
            replace_file(&self.folder.file(RULES), self.ruleset.to_toml().as_bytes())?;
        }
        self.settings.save(&self.folder, G::NAME)
    }

    /// The right to play games into it and to write its results, which one command has at a time.
    pub(crate) fn claim(&self) -> Result<OutputFolder> {
        OutputFolder::claim(&self.folder.path, &[])
    }
}

/// Waits for the right to change the bots, which lasts until the file is dropped.
fn lock_bots(folder: &RunFolder) -> Result<File> {
    let path = folder.file(BOTS_LOCK);
    let file = File::create(&path).on_file("write", &path)?;
    wait_for_lock(&file, &folder.path);
    Ok(file)
}
