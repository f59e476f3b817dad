//! `bots.json`: every version of every bot, and which of them play.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{lock_bots, state_file};
use crate::core::error::{Error, Result};
use crate::core::input::names::{fold, name_fault, unknown};
use crate::core::input::text::quoted;
use crate::harness::play::player_names::file_stem;
use crate::harness::tournament::folder::RunFolder;
use crate::harness::tournament::roster::MOST_BOTS;
use crate::stats::ratings::MOST_CLOSELY_LINKED;

const FILE: &str = "bots.json";
/// Holds the frozen copies.
pub(super) const BOTS_FOLDER: &str = "bots";
/// It stands between a name and the number of any version but the first.
const VERSION_MARK: char = '@';
const MOST_NAME_BYTES: usize = 190;

/// A place in [`Registry::versions`], which never changes.
pub(crate) type VersionId = usize;

/// A frozen copy of a bot.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) name: String,
    /// From 1, for each name.
    pub(crate) number: u32,
    pub(crate) added: String,
    pub(crate) about: String,
    /// Whether it is one of the shipped bots, whose place no entry may take.
    pub(super) is_shipped: bool,
    /// A hash of its frozen copy, by which any change shows.
    pub(super) hash: String,
}

impl Version {
    /// Its name in results.
    pub(crate) fn label(&self) -> String {
        match self.number {
            1 => self.name.clone(),
            number => format!("{}{VERSION_MARK}{number}", self.name),
        }
    }

    pub(super) fn folder(&self, ladder: &RunFolder) -> PathBuf {
        ladder.file(BOTS_FOLDER).join(name_as_path(&self.name)).join(self.number.to_string())
    }
}

/// A bot's name as a file's, which also needs no escapes in an address.
pub(crate) fn name_as_path(name: &str) -> String {
    file_stem(name).replace('%', "~")
}

/// Why a ladder cannot have a bot of this name, if it cannot.
pub(super) fn bot_name_fault(name: &str) -> Option<String> {
    if name.len().max(name_as_path(name).len()) > MOST_NAME_BYTES {
        return Some(format!("the name {} is too long for a file's", quoted(name)));
    }
    if name.rsplit_once(VERSION_MARK).is_some_and(|(_, end)| end.trim().parse::<u32>().is_ok()) {
        return Some(format!("the name {} would pass for a version of another bot", quoted(name)));
    }
    name_fault(name)
}

/// An entry that did not become a version. Any earlier version of its name plays on.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SetAside {
    pub(crate) name: String,
    pub(crate) date: String,
    pub(crate) cause: String,
    pub(crate) error_output: String,
    /// The folder of entries that it was in, unless it was named by itself.
    pub(super) found_in: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Playing,
    /// By a later version.
    Replaced,
    Retired,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Replaced => "replaced",
            Self::Retired => "retired",
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Registry {
    /// In the order that they were added. None is ever removed.
    pub(crate) versions: Vec<Version>,
    /// Folded names.
    retired: BTreeSet<String>,
    /// By name, and at most one for each.
    pub(crate) set_aside: Vec<SetAside>,
    /// The real paths of the folders of entries that have been added.
    pub(super) entry_folders: BTreeSet<String>,
}

impl Registry {
    pub(super) fn open(ladder: &RunFolder) -> Result<Self> {
        let path = ladder.file(FILE);
        let registry: Self = state_file::read(&path)?.unwrap_or_default();
        match registry.versions.iter().find_map(|version| bot_name_fault(&version.name)) {
            Some(fault) => Err(state_file::damaged(&path, &fault)),
            None => Ok(registry),
        }
    }

    pub(super) fn save(&self, ladder: &RunFolder) -> Result<()> {
        state_file::write(&ladder.file(FILE), self)
    }

    /// It differs once another command has saved the file.
    pub(super) fn last_change(ladder: &RunFolder) -> Option<SystemTime> {
        ladder.file(FILE).metadata().and_then(|metadata| metadata.modified()).ok()
    }

    pub(super) fn latest(&self, name: &str) -> Option<&Version> {
        let name = fold(name);
        self.versions.iter().rfind(|version| fold(&version.name) == name)
    }

    pub(super) fn ids_by_label(&self) -> BTreeMap<String, VersionId> {
        self.versions.iter().map(Version::label).zip(0..).collect()
    }

    pub(super) fn is_retired(&self, name: &str) -> bool {
        self.retired.contains(&fold(name))
    }

    /// For each version.
    pub(crate) fn statuses(&self) -> Vec<Status> {
        let latest: BTreeMap<&str, u32> =
            self.versions.iter().map(|version| (&*version.name, version.number)).collect();
        let status = |version: &Version| {
            if latest[&*version.name] != version.number {
                Status::Replaced
            } else if self.is_retired(&version.name) {
                Status::Retired
            } else {
                Status::Playing
            }
        };
        self.versions.iter().map(status).collect()
    }

    pub(super) fn playing(&self) -> Vec<VersionId> {
        let statuses = self.statuses();
        (0..statuses.len()).filter(|&id| statuses[id] == Status::Playing).collect()
    }

    /// The next version of a name, if the ladder has room for it.
    pub(super) fn next_version(&self, name: &str, about: String, is_shipped: bool, hash: String) -> Result<Version> {
        if self.versions.len() >= MOST_CLOSELY_LINKED {
            return Err(Error::Input(format!(
                "a ladder holds at most {MOST_CLOSELY_LINKED} versions; start a new one"
            )));
        }
        let latest = self.latest(name);
        if latest.is_none() && self.playing().len() >= MOST_BOTS {
            return Err(Error::Input(format!("at most {MOST_BOTS} bots play on a ladder; retire some")));
        }
        Ok(Version {
            // A name keeps its first spelling.
            name: latest.map_or(name, |latest| &latest.name).into(),
            number: latest.map_or(1, |latest| latest.number + 1),
            added: state_file::today(),
            about,
            is_shipped,
            hash,
        })
    }

    /// Lets the latest version of a name play, and forgets what was set aside under it.
    pub(super) fn reinstate(&mut self, name: &str) {
        self.retired.remove(&fold(name));
        self.forget_set_aside(name);
    }

    pub(super) fn put_aside(&mut self, entry: SetAside) {
        self.forget_set_aside(&entry.name);
        self.set_aside.push(entry);
        self.set_aside.sort_by_cached_key(|entry| fold(&entry.name));
    }

    /// Notes a folder of entries that is being added, and forgets what was set aside in it, which may have gone.
    pub(super) fn begin_folder(&mut self, folder: &str) {
        self.set_aside.retain(|entry| entry.found_in.as_deref() != Some(folder));
        self.entry_folders.insert(folder.into());
    }

    fn forget_set_aside(&mut self, name: &str) {
        self.set_aside.retain(|entry| fold(&entry.name) != fold(name));
    }

    fn names(&self) -> BTreeSet<&str> {
        let set_aside = self.set_aside.iter().map(|entry| &*entry.name);
        self.versions.iter().map(|version| &*version.name).chain(set_aside).collect()
    }
}

/// Takes bots out of play, by their names or the labels of their latest versions. If one is unknown, none is retired.
pub(crate) fn retire(ladder: &RunFolder, names: &[String]) -> Result<()> {
    let _lock = lock_bots(ladder)?;
    let mut registry = Registry::open(ladder)?;
    let mut retired = Vec::new();
    for typed in names {
        let is_meant = |name: &&str| {
            fold(name) == fold(typed)
                || registry.latest(name).is_some_and(|latest| fold(&latest.label()) == fold(typed))
        };
        let bare_name = typed.rsplit_once(VERSION_MARK).and_then(|(name, _)| registry.latest(name));
        let refusal = || match bare_name {
            Some(latest) => format!("of {0}, only {1} plays; to retire that, give {0}", latest.name, latest.label()),
            None => unknown("bot", typed, registry.names()),
        };
        retired.push(fold(registry.names().into_iter().find(is_meant).ok_or_else(|| Error::Input(refusal()))?));
    }
    for name in retired {
        registry.forget_set_aside(&name);
        registry.retired.insert(name);
    }
    registry.save(ladder)
}
