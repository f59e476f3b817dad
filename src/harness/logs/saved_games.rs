//! The logs in a saves folder, and which of them are unfinished.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::journal::lock;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::text::{MEGABYTE, read_text};
use crate::core::output::replace_file;

/// The numbers to try for a new log. The first is nearly always free.
const MOST_TRIES: usize = 100_000;

/// The games of one saves folder. A game is unfinished until it is over and has paid its players.
pub(crate) struct SavedGames<'a>(pub(crate) &'a Path);

impl SavedGames<'_> {
    /// Reserves the name of a new log.
    pub(crate) fn new_log(&self, title: &str) -> Result<PathBuf> {
        let folder = self.0.join("games");
        fs::create_dir_all(&folder).on_file("create", &folder)?;
        let taken = fs::read_dir(&folder).on_file("read", &folder)?.count();
        for number in taken + 1..=taken + MOST_TRIES {
            let path = folder.join(format!("{number}-{title}.log"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.on_file("write", &path).map(|_| path),
            }
        }
        Err(Error::Input(format!("cannot find a free name for a log in {}", folder.display())))
    }

    /// The file that marks a log as unfinished, and what it holds: the log's path, from the saves
    /// folder if it is inside, so that the folder can be moved.
    fn marker(&self, log: &Path) -> Option<(PathBuf, String)> {
        let log = log.canonicalize().ok().filter(|log| log.is_file())?;
        let inside = self.0.canonicalize().ok().and_then(|saves| log.strip_prefix(saves).ok());
        let text = inside.unwrap_or(&log).to_str()?.to_owned();
        Some((self.0.join("unfinished").join(format!("{:016x}.path", xxh3_64(text.as_bytes()))), text))
    }

    pub(crate) fn mark_unfinished(&self, log: &Path) -> Result<()> {
        match self.marker(log) {
            Some((marker, text)) => replace_file(&marker, text.as_bytes()),
            None => Ok(()),
        }
    }

    pub(crate) fn is_unfinished(&self, log: &Path) -> bool {
        self.marker(log).is_some_and(|(marker, _)| marker.exists())
    }

    pub(crate) fn mark_finished(&self, log: &Path) -> Result<()> {
        match self.marker(log) {
            Some((marker, _)) if marker.exists() => fs::remove_file(&marker).on_file("remove", &marker),
            _ => Ok(()),
        }
    }

    /// The unfinished logs that nobody is playing, the latest first.
    pub(crate) fn unfinished(&self) -> Vec<PathBuf> {
        let markers = fs::read_dir(self.0.join("unfinished")).into_iter().flatten().flatten().map(|entry| entry.path());
        let markers = markers.filter(|marker| marker.extension().is_some_and(|end| end == "path") && marker.is_file());
        let logs = markers.filter_map(|marker| Some(self.0.join(read_text(&marker, MEGABYTE).ok()?)));
        let mut logs: Vec<PathBuf> = logs.filter(|log| log.is_file() && lock(log).is_ok()).collect();
        logs.sort_by_cached_key(|log| (log.metadata().and_then(|metadata| metadata.modified()).ok(), log.clone()));
        logs.reverse();
        logs
    }
}
