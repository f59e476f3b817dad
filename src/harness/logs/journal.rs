//! The log of a game in progress, written as it goes.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::core::error::{Error, OnFile, Result};
use crate::core::output::replace_file;

/// An open log. It is locked, so that two programs cannot play on in one file.
pub(crate) struct Journal {
    pub(crate) path: PathBuf,
    file: File,
    /// The file's length with its header alone, and then after each command.
    lengths: Vec<u64>,
}

/// Holds a log against other programs until it is dropped.
pub(super) fn lock(path: &Path) -> Result<File> {
    let file = File::options().append(true).open(path).on_file("write", path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) if path.is_file() => {
            Err(Error::Input(format!("{} is being played in another window", path.display())))
        }
        _ => Ok(file),
    }
}

impl Journal {
    /// Makes the file hold `text`, whose header and commands end at `lengths`.
    pub(crate) fn start(path: &Path, text: &[u8], lengths: Vec<u64>) -> Result<Self> {
        let _old_file = path.is_file().then(|| lock(path)).transpose()?;
        replace_file(path, text)?;
        Ok(Self { path: path.to_owned(), file: lock(path)?, lengths })
    }

    /// Adds one command's text in a single write, so that a kill leaves it whole or absent.
    pub(crate) fn append(&mut self, text: &[u8]) -> Result<()> {
        let length = self.lengths.last().copied().unwrap_or(0);
        if let Err(error) = self.file.write_all(text) {
            // On a full disk, half a line could pass for another command.
            let _ = self.file.set_len(length);
            return Err(error).on_file("write", &self.path);
        }
        self.lengths.push(length + text.len() as u64);
        Ok(())
    }

    /// Waits until the log is on the disk.
    pub(crate) fn sync(&self) -> Result<()> {
        if self.path.is_file() { self.file.sync_data().on_file("write", &self.path) } else { Ok(()) }
    }

    /// Keeps only the first `commands`.
    pub(crate) fn cut(&mut self, commands: usize) -> Result<()> {
        self.lengths.truncate(commands + 1);
        self.file.set_len(self.lengths[commands]).on_file("write", &self.path)
    }
}
