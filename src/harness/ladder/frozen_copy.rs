//! Copying a bot's files, and telling later that they are the same.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::core::error::{Error, OnFile, Result};
use crate::core::input::text::MEGABYTE;
use crate::core::output::sync_folder;
use crate::core::process::interrupt;
use crate::harness::tournament::folder::{LADDER_SETTINGS, MANIFEST};

const MOST_PATHS: usize = 10_000;
/// What tools leave beside a bot, and change without the bot changing.
const LITTER: [&str; 6] = [".git", "__pycache__", ".mypy_cache", ".ruff_cache", ".DS_Store", "__MACOSX"];

/// Files by their paths within a bot's folder, each with the path that it is read from.
#[derive(Default)]
pub(super) struct FileList {
    pub(super) files: BTreeMap<PathBuf, PathBuf>,
    /// Links that lead out of the folder or to a folder, pipes and devices.
    pub(super) left_out: Vec<PathBuf>,
}

impl FileList {
    /// All below `root`, less litter, ladders, runs and the `excluded` paths within it.
    pub(super) fn below(root: &Path, excluded: &[PathBuf], most_mb: u64) -> Result<Self> {
        let real_root = root.canonicalize().on_file("read", root)?;
        let too_much = |limit: String| {
            Error::Input(format!(
                "{} holds over {limit}; give the bot a folder with only what it needs",
                root.display()
            ))
        };
        let mut list = Self::default();
        let mut unread = vec![PathBuf::new()];
        let mut paths = 0;
        let mut bytes = 0;
        while let Some(folder) = unread.pop() {
            let path = root.join(&folder);
            for entry in fs::read_dir(&path).on_file("read", &path)? {
                let entry = entry.on_file("read", &path)?;
                let within = folder.join(entry.file_name());
                if LITTER.iter().any(|name| entry.file_name() == *name) || excluded.contains(&within) {
                    continue;
                }
                paths += 1;
                if entry.file_type().on_file("read", &path)?.is_dir() {
                    let holds_results = [LADDER_SETTINGS, MANIFEST].iter().any(|name| entry.path().join(name).exists());
                    unread.extend((!holds_results).then_some(within));
                } else if let Some(file) =
                    entry.path().canonicalize().ok().filter(|file| file.starts_with(&real_root) && file.is_file())
                {
                    bytes += file.metadata().on_file("read", &file)?.len();
                    list.files.insert(within, file);
                } else {
                    list.left_out.push(within);
                }
                if paths > MOST_PATHS {
                    return Err(too_much(format!("{MOST_PATHS} files")));
                }
                if bytes > most_mb.saturating_mul(MEGABYTE) {
                    return Err(too_much(format!("{most_mb} MB, the ladder's entry_mb")));
                }
            }
        }
        list.left_out.sort();
        Ok(list)
    }

    /// All of a copy that has been made.
    pub(super) fn of_copy(folder: &Path) -> Result<Self> {
        Self::below(folder, &[], u64::MAX)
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
