//! Writing a whole file, and checking what it would replace.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::core::error::{Error, OnFile, Result};
use crate::core::input::text::{MEGABYTE, read_text};

/// Starts the name of a file or folder that is being written, until it replaces the real one.
pub(super) const DRAFT_PREFIX: &str = ".muster-draft-";

/// Writes a file so that a crash or a full disk leaves either the old one or the new.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    // A device or a pipe must be written to, not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes).on_file("write", path);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = folder_of(&target);
    fs::create_dir_all(folder).on_file("create", folder)?;
    // Made as any other file is, so that it has the usual permissions.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))
        .on_file("write", path)?;
    write_durably(draft.as_file(), bytes).on_file("write", path)?;
    draft.persist(&target).on_file("write", path)?;
    sync_folder(folder);
    Ok(())
}

/// For a bare name, the working folder.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Returns once the bytes are on the disk.
pub(super) fn write_durably(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

/// Has the names in a folder outlast a crash. Not every system can, and none needs it for the files to be whole.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    matches!((first.canonicalize(), second.canonicalize()), (Ok(first), Ok(second)) if first == second)
}

/// Refuses an `--out` file that is there already, unless `force` is given.
pub(crate) fn check_free(path: &Path, force: bool) -> Result<()> {
    if path.exists() && !force {
        let path = path.display();
        return Err(Error::Input(format!("{path} exists already; choose another --out, or replace it with --force")));
    }
    Ok(())
}

/// Refuses to replace a file that was named by itself, if there is an `objection` to the text that it holds.
pub(crate) fn check_target(path: &Path, objection: impl FnOnce(&str) -> Option<&'static str>) -> Result<()> {
    const MOST_BYTES: u64 = 256 * MEGABYTE;
    let has_content = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if !has_content {
        return Ok(());
    }
    match objection(&read_text(path, MOST_BYTES).unwrap_or_default()) {
        Some(what) => Err(Error::Input(format!("{} {what}; choose another name", path.display()))),
        None => Ok(()),
    }
}
