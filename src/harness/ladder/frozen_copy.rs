//! Copying a bot's files, and telling later that they are the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, FileType};
use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::core::error::{Error, OnFile, Result};
use crate::core::input::text::MEGABYTE;
use crate::core::output::sync_folder;
use crate::core::process::interrupt;
use crate::harness::tournament::folder::{GAMES, LADDER_SETTINGS, MANIFEST};

const MOST_PATHS: usize = 10_000;
const MOST_PATH_BYTES: usize = 1000;
/// What tools leave beside a bot, and change without the bot changing.
const TOOL_FILES: [&str; 6] = [".git", "__pycache__", ".mypy_cache", ".ruff_cache", ".DS_Store", "__MACOSX"];

/// Files by their paths within a bot's folder, each with the path that it is read from.
#[derive(Default)]
pub(super) struct FileList {
    pub(super) files: BTreeMap<PathBuf, PathBuf>,
    /// Ladders, runs, pipes, devices, and links to anything but one of `files`.
    pub(super) left_out: Vec<PathBuf>,
}

impl FileList {
    /// All below `root` whose path within it `is_wanted`, less what tools leave there.
    pub(super) fn of_entry(root: &Path, is_wanted: impl Fn(&Path) -> bool, most_mb: u64) -> Result<Self> {
        let refusal = |fault: String| {
            Error::Input(format!("{} holds {fault}; give the bot a folder with only what it needs", root.display()))
        };
        let mut list = Self::default();
        let mut links = Vec::new();
        let mut paths = 0;
        walk(root, |within, kind| {
            let path = root.join(within);
            if !is_wanted(within) {
                return Ok(false);
            }
            paths += 1;
            if paths > MOST_PATHS {
                return Err(refusal(format!("over {MOST_PATHS} files")));
            }
            if within.as_os_str().len() > MOST_PATH_BYTES {
                return Err(refusal(format!("a path of over {MOST_PATH_BYTES} bytes")));
            }
            if kind.is_file() {
                list.files.insert(within.into(), path);
            } else if kind.is_symlink() {
                links.push(within.to_owned());
            } else if kind.is_dir() && !holds_results(&path) {
                return Ok(true);
            } else {
                list.left_out.push(within.into());
            }
            Ok(false)
        })?;
        list.add_links(root, links)?;
        let lengths = list.files.values().map(|path| path.metadata().map_or(0, |metadata| metadata.len()));
        if lengths.fold(0, u64::saturating_add) > most_mb * MEGABYTE {
            return Err(refusal(format!("over {most_mb} MB, the ladder's entry_mb")));
        }
        list.left_out.sort();
        Ok(list)
    }

    /// A link is copied as a file, if it leads to one that is copied anyway.
    fn add_links(&mut self, root: &Path, links: Vec<PathBuf>) -> Result<()> {
        let real_root = root.canonicalize().on_file("read", root)?;
        for link in links {
            let is_listed =
                |target: &PathBuf| target.strip_prefix(&real_root).is_ok_and(|within| self.files.contains_key(within));
            match root.join(&link).canonicalize().ok().filter(is_listed) {
                Some(target) => drop(self.files.insert(link, target)),
                None => self.left_out.push(link),
            }
        }
        Ok(())
    }

    /// All of a copy that has been made.
    pub(super) fn of_copy(folder: &Path) -> Result<Self> {
        let mut list = Self::default();
        walk(folder, |within, kind| {
            list.files.extend(kind.is_file().then(|| (within.into(), folder.join(within))));
            Ok(kind.is_dir())
        })?;
        Ok(list)
    }

    /// The files that only one of the two has, or that are not the same in both.
    pub(super) fn differences(&self, other: &Self) -> BTreeSet<String> {
        let content = |list: &Self, within: &PathBuf| fs::read(list.files.get(within)?).ok();
        let paths: BTreeSet<&PathBuf> = self.files.keys().chain(other.files.keys()).collect();
        paths
            .into_iter()
            .filter(|within| content(self, within) != content(other, within))
            .map(|within| within.display().to_string())
            .collect()
    }

    pub(super) fn copy_into(&self, target: &Path) -> Result<()> {
        for (within, source) in &self.files {
            interrupt::check()?;
            let copy = target.join(within);
            let mut original = File::open(source).on_file("read", source)?;
            fs::create_dir_all(copy.parent().unwrap_or(target)).on_file("write", &copy)?;
            create_like(&original, &copy)
                .and_then(|mut file| io::copy(&mut original, &mut file))
                .on_file("write", &copy)?;
        }
        Ok(())
    }

    /// Of the files' names and contents, and the same on any system.
    pub(super) fn hash(&self) -> Result<String> {
        let mut hasher = Xxh3::new();
        for (within, path) in &self.files {
            let length =
                File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).on_file("read", path)?;
            let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
            hasher.update(format!("\0{}\0{length}\0", parts.join("/")).as_bytes());
        }
        Ok(format!("{:016x}", hasher.digest()))
    }

    /// Returns once the files are on the disk.
    pub(super) fn sync(&self) -> Result<()> {
        for path in self.files.values() {
            File::options().append(true).open(path).and_then(|file| file.sync_all()).on_file("write", path)?;
            path.parent().into_iter().for_each(sync_folder);
        }
        Ok(())
    }
}

/// Shows `visit` each path within `root` but those of [`TOOL_FILES`], and goes into a folder if it returns true.
fn walk(root: &Path, mut visit: impl FnMut(&Path, FileType) -> Result<bool>) -> Result<()> {
    let mut unread = vec![PathBuf::new()];
    while let Some(folder) = unread.pop() {
        let path = root.join(&folder);
        for entry in fs::read_dir(&path).on_file("read", &path)? {
            let entry = entry.on_file("read", &path)?;
            let within = folder.join(entry.file_name());
            if !TOOL_FILES.iter().any(|name| entry.file_name() == *name)
                && visit(&within, entry.file_type().on_file("read", &path)?)?
            {
                unread.push(within);
            }
        }
    }
    Ok(())
}

fn holds_results(folder: &Path) -> bool {
    folder.join(LADDER_SETTINGS).exists() || [MANIFEST, GAMES].iter().all(|name| folder.join(name).exists())
}

/// Only whether it can be run is taken over, and never a bit that would run it with its new owner's rights.
fn create_like(#[cfg_attr(not(unix), allow(unused_variables))] original: &File, path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        let is_program = original.metadata()?.mode() & 0o111 != 0;
        options.mode(if is_program { 0o755 } else { 0o644 });
    }
    options.write(true).create_new(true).open(path)
}
