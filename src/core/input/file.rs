//! Opening a file for reading, without waiting for ever on a pipe that was left in its place.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path};

/// All the bytes of a file, a device or a pipe, or `None` if there are more than `most`.
pub(super) fn read_bytes(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let metadata = path.metadata()?;
    if metadata.is_file() && metadata.len() > most {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    #[cfg(unix)]
    let file = if std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()) {
        open_pipe(path, &mut bytes)?
    } else {
        File::open(path)?
    };
    #[cfg(not(unix))]
    let file = File::open(path)?;
    file.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

/// Opens a pipe that has a writer, or soon gets one. Finding that out may read some bytes into `start`.
#[cfg(unix)]
fn open_pipe(path: &Path, start: &mut Vec<u8>) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const PATIENCE: Timespec = Timespec { tv_sec: 2, tv_nsec: 0 };
    let pipe = File::options().read(true).custom_flags(rustix::fs::OFlags::NONBLOCK.bits() as i32).open(path)?;
    poll(&mut [PollFd::new(&pipe, PollFlags::IN)], Some(&PATIENCE))?;
    rustix::io::ioctl_fionbio(&pipe, false)?;
    // With a writer this waits, however slow that is. With none, it ends at once.
    match (&pipe).take(1).read_to_end(start)? {
        0 => Err(io::Error::other("it is a pipe, and nothing is written to it")),
        _ => Ok(pipe),
    }
}

/// Refuses a pipe, a device or a folder where a file is to be streamed or locked. The file need not exist yet.
pub(crate) fn require_ordinary_file(path: &Path) -> io::Result<&Path> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => Ok(path),
    }
}

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Whether a path is relative, and never leads up from where it starts.
pub(crate) fn stays_within(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// What a folder is called, even if its path is `.` or `..`.
pub(crate) fn folder_name(folder: &Path) -> Option<String> {
    let name_in = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    name_in(folder).or_else(|| name_in(&folder.canonicalize().ok()?))
}
