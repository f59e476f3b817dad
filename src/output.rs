//! Writing a file so that a crash or a full disk leaves either the old one or the new.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::error::{OnFile, Result};

pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    // A device or a pipe must be written to, not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes).on_file("write", path);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).on_file("create", folder)?;
    // Made as any other file is, so that it has the usual permissions.
    let mut draft =
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path)).on_file("write", path)?;
    draft.write_all(bytes).and_then(|()| draft.as_file().sync_all()).on_file("write", path)?;
    draft.persist(&target).on_file("write", path).map(drop)
}
