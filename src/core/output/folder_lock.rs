//! Keeping a second program out of a folder, even on a file system without locks.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use same_file::Handle;

use super::lock::{Lock, try_lock};
use crate::core::error::{Error, OnFile, Result};

/// A file of its own, since Windows lets nobody else read a file that is locked.
const LOCK_FILE: &str = ".muster-lock";
/// A try fails only if another program has just finished with the folder.
const MOST_TRIES: usize = 100;
/// Without locks, the holder touches the file this often, to show that it is alive.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A file that misses so many was left by a program that was killed. Some file systems keep only whole seconds.
const MOST_MISSED_HEARTBEATS: usize = 12;

/// Dropping it frees the folder, and removes the file.
pub(super) struct FolderLock {
    path: PathBuf,
    _file: Handle,
    /// The heartbeat goes on until this is dropped.
    _heartbeat: Option<Sender<()>>,
}

impl FolderLock {
    pub(super) fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(LOCK_FILE);
        for _ in 0..MOST_TRIES {
            let Some(LockFile { file, is_new }) = LockFile::open(&path).on_file("write to", folder)? else { continue };
            let lock = try_lock(file.as_file(), folder);
            if lock == Lock::HeldByAnother || (lock == Lock::Unavailable && !is_new && has_heartbeat(&path)) {
                break;
            }
            // The program before may have removed the file since it was opened.
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                let heartbeat = (lock == Lock::Unavailable).then(|| start_heartbeat(file.as_file())).transpose();
                return Ok(Self { _heartbeat: heartbeat.on_file("write to", folder)?, path, _file: file });
            }
        }
        let folder = folder.display();
        Err(Error::Input(format!("the run in {folder} is still going on; wait for it to end, or choose another --out")))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

struct LockFile {
    file: Handle,
    is_new: bool,
}

impl LockFile {
    /// `None` if another program removes the file just then.
    fn open(path: &Path) -> io::Result<Option<Self>> {
        let open = |is_new| File::options().read(true).write(true).create_new(is_new).open(path);
        let opened = |file, is_new| Ok(Some(Self { file: Handle::from_file(file)?, is_new }));
        match open(true) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => match open(false) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                file => opened(file?, false),
            },
            file => opened(file?, true),
        }
    }
}

fn start_heartbeat(file: &File) -> io::Result<Sender<()>> {
    let file = file.try_clone()?;
    let (sender, receiver) = mpsc::channel();
    let touch = move || drop(file.set_modified(SystemTime::now()));
    touch();
    thread::Builder::new().spawn(move || {
        while receiver.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
            touch();
        }
    })?;
    Ok(sender)
}

/// Watches for a change of the file's time, which needs no clock to agree with that of another machine.
fn has_heartbeat(path: &Path) -> bool {
    // Opened each time, so that a network file system does not answer from its cache.
    let last_touch = || File::open(path).and_then(|file| file.metadata()?.modified()).ok();
    let first_seen = last_touch();
    for _ in 0..MOST_MISSED_HEARTBEATS {
        thread::sleep(HEARTBEAT);
        match last_touch() {
            None => return false,
            seen if seen != first_seen => return true,
            _ => {}
        }
    }
    false
}
