//! Confinement as flags and files ask for it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Confinement, SANDBOX_REMEDY, Sandbox, find_program, unavailable};
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::fields::Fields;
use crate::core::process::limits::Limits;
use crate::harness::bots::external::is_script;

pub(crate) const MEMORY_MB: RangeInclusive<u64> = 16..=1_000_000;
pub(crate) const PROCESSES: RangeInclusive<u64> = 1..=10_000;
const DEFAULT_LIMITS: Limits = Limits { memory_mb: 1024, processes: 128 };
const MOST_LIST_ITEMS: usize = 1000;

/// The fields are the keys of a file. Any but `confine` asks for confinement by being set.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct ConfinementSettings {
    pub(crate) confine: Option<bool>,
    pub(crate) wrapper: Option<Vec<String>>,
    pub(crate) memory_mb: Option<u64>,
    pub(crate) processes: Option<u64>,
    pub(crate) share: Option<Vec<String>>,
}

impl ConfinementSettings {
    /// Paths start from the file's folder.
    pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
        let mut list = |key| {
            let items: Vec<String> = fields.texts(key, MOST_LIST_ITEMS).into_iter().map(String::from).collect();
            (!items.is_empty()).then(|| (items, fields.place(key).source.folder.clone().unwrap_or_default()))
        };
        let wrapper = list("wrapper").map(|(arguments, folder)| wrapper_from(arguments, &folder));
        let share = list("share").map(|(paths, folder)| paths.iter().map(|path| absolute(path, &folder)).collect());
        Self {
            confine: fields.optional_flag("confine"),
            wrapper,
            memory_mb: fields.optional_number("memory_mb", MEMORY_MB),
            processes: fields.optional_number("processes", PROCESSES),
            share,
        }
    }

    /// The settings that give this confinement again.
    pub(crate) fn of(confinement: &Confinement) -> Self {
        match confinement {
            Confinement::Wrapper(wrapper) => Self { wrapper: Some(wrapper.clone()), ..Self::default() },
            Confinement::Sandbox(Sandbox { limits, shared, .. }) => Self {
                confine: Some(true),
                wrapper: None,
                memory_mb: Some(limits.memory_mb),
                processes: Some(limits.processes),
                share: (!shared.is_empty()).then(|| shared.iter().map(|path| path.display().to_string()).collect()),
            },
        }
    }

    /// These, with those of `fallback` that they neither set nor rule out.
    pub(crate) fn or(self, fallback: Self) -> Self {
        if self.wrapper.is_some() {
            return self;
        }
        Self {
            confine: self.confine.or(self.describes_sandbox().then_some(true)).or(fallback.confine),
            wrapper: fallback.wrapper.filter(|_| self.confine != Some(true)),
            memory_mb: self.memory_mb.or(fallback.memory_mb),
            processes: self.processes.or(fallback.processes),
            share: self.share.or(fallback.share),
        }
    }

    fn describes_sandbox(&self) -> bool {
        self.memory_mb.is_some() || self.processes.is_some() || self.share.is_some()
    }

    /// The confinement that is asked for, if any, once it has been seen to work.
    pub(crate) fn checked(&self) -> Result<Option<Confinement>> {
        if self.confine == Some(false) || *self == Self::default() {
            return Ok(None);
        }
        let confinement = match &self.wrapper {
            Some(_) if self.describes_sandbox() => {
                return Err(Error::Input(
                    "memory_mb, processes and share are for bubblewrap; with a wrapper, give such limits to that"
                        .into(),
                ));
            }
            Some(wrapper) => Confinement::Wrapper(wrapper.clone()),
            None => Confinement::Sandbox(self.sandbox()?),
        };
        confinement.check()?;
        Ok(Some(confinement))
    }

    fn sandbox(&self) -> Result<Sandbox> {
        let bubblewrap = find_program("bwrap").ok_or_else(|| unavailable("bwrap is not on PATH", SANDBOX_REMEDY))?;
        let limits = Limits {
            memory_mb: self.memory_mb.unwrap_or(DEFAULT_LIMITS.memory_mb),
            processes: self.processes.unwrap_or(DEFAULT_LIMITS.processes),
        };
        let shared = self.share.iter().flatten().map(Path::new).map(|path| path.canonicalize().on_file("share", path));
        Ok(Sandbox { bubblewrap, limits, shared: shared.collect::<Result<Vec<PathBuf>>>()?, hidden: None })
    }
}

/// A wrapper whose own files start from `folder`. It runs in a bot's folder, where they would be the bot's.
pub(crate) fn wrapper_from(mut arguments: Vec<String>, folder: &Path) -> Vec<String> {
    for argument in &mut arguments {
        let is_path = argument.contains('/') || is_script(argument);
        if is_path && folder.join(&argument).is_file() {
            *argument = absolute(argument, folder);
        }
    }
    arguments
}

fn absolute(path: &str, folder: &Path) -> String {
    let joined = folder.join(path);
    std::path::absolute(&joined).unwrap_or(joined).display().to_string()
}
