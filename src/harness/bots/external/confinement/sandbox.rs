//! The sandbox that bubblewrap makes for a bot.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::core::input::text::MEGABYTE;
use crate::core::process::limits::Limits;

/// Where a bot finds its folder, so that its messages are the same wherever that really is.
const OWN_FOLDER: &str = "/bot";
const SYSTEM_FOLDERS: [&str; 8] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];
/// A bot sees the names in `/etc` that start with one of these. The rest may hold secrets.
const SYSTEM_SETTINGS: [&str; 6] = ["alternatives", "ld.so.", "java", "mono", "perl", "python"];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
const ENVIRONMENT: [(&str, &str); 3] = [
    ("HOME", "/tmp"),
    ("LANG", "C.UTF-8"),
    // Numeric libraries would start a thread for each core of the machine, and so break the limits.
    ("OMP_NUM_THREADS", "1"),
];
const ISOLATION: &str = "--unshare-all --unshare-user --disable-userns --cap-drop ALL --uid 1000 --gid 1000 \
                         --hostname bot --new-session --die-with-parent --proc /proc --dev /dev";
/// Each is empty, in memory, and gone with the process.
const SCRATCH_FOLDERS: [&str; 2] = ["/tmp", "/dev/shm"];
const SCRATCH_BYTES: u64 = 64 * MEGABYTE;
const MOST_OPEN_FILES: u64 = 256;
/// Bubblewrap's own: one outside the sandbox, and one inside.
const HELPER_PROCESSES: u64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sandbox {
    pub(super) bubblewrap: PathBuf,
    pub(super) limits: Limits,
    /// Further folders that bots may read, by their real paths.
    pub(super) shared: Vec<PathBuf>,
    /// A folder that bots must not see even if it lies within those.
    pub(crate) hidden: Option<PathBuf>,
}

impl Sandbox {
    /// The bot's `PATH`.
    pub(in crate::harness::bots::external) fn search_path(&self) -> OsString {
        let folders = self.shared.iter().map(|shared| shared.join("bin")).chain(SYSTEM_PATH.map(PathBuf::from));
        std::env::join_paths(folders).unwrap_or_else(|_| SYSTEM_PATH.join(":").into())
    }

    /// The path by which a bot in `folder` reaches a file, if it can. Both arguments and the result are absolute.
    pub(in crate::harness::bots::external) fn path_inside(&self, file: &Path, folder: &Path) -> Option<PathBuf> {
        let real_folder = folder.canonicalize().ok()?;
        let target = file.canonicalize().ok()?;
        if !target.starts_with(&real_folder) && !self.shows(&target) {
            return None;
        }
        // The last link is kept, since a program may go by the name that it is called by.
        let link = file.parent()?.canonicalize().ok()?.join(file.file_name()?);
        match link.strip_prefix(&real_folder) {
            Ok(within) => Some(Path::new(OWN_FOLDER).join(within)),
            Err(_) => self.shows(&link).then_some(link),
        }
    }

    fn common_folders(&self) -> impl Iterator<Item = &Path> {
        SYSTEM_FOLDERS.iter().map(Path::new).chain(self.shared.iter().map(PathBuf::as_path))
    }

    fn shows(&self, real_path: &Path) -> bool {
        self.common_folders().any(|folder| real_path.starts_with(folder))
    }

    pub(super) fn limits_with_helpers(&self) -> Limits {
        Limits { processes: self.limits.processes + HELPER_PROCESSES, ..self.limits }
    }

    /// The sandbox's command line, to which the caller adds the bot's own.
    pub(super) fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.bubblewrap);
        // Not left to bubblewrap, whose own environment a bot could read.
        command.env_clear().envs(ENVIRONMENT).env("PATH", self.search_path());
        command.args(ISOLATION.split_whitespace());
        for scratch in SCRATCH_FOLDERS {
            command.args(["--size", &SCRATCH_BYTES.to_string(), "--tmpfs", scratch]);
        }
        for shown in self.common_folders().map(PathBuf::from).chain(system_settings()) {
            command.arg("--ro-bind-try").args([&shown, &shown]);
        }
        if let Some(hidden) = self.hidden.as_ref().and_then(|hidden| hidden.canonicalize().ok())
            && self.shows(&hidden)
        {
            command.arg("--tmpfs").arg(&hidden).arg("--remount-ro").arg(&hidden);
        }
        command.arg("--ro-bind").arg(folder).args([OWN_FOLDER, "--chdir", OWN_FOLDER]);
        command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--"]);
        // Set inside, where the kernel counts only this sandbox's processes.
        command.arg("prlimit").args([
            format!("--data={}", self.limits.memory_mb * MEGABYTE),
            // One more, for bubblewrap's helper inside the sandbox.
            format!("--nproc={}", self.limits.processes + 1),
            format!("--nofile={MOST_OPEN_FILES}"),
            format!("--fsize={SCRATCH_BYTES}"),
            "--core=0".into(),
            "--".into(),
        ]);
        command
    }
}

fn system_settings() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    let is_needed = |name: &str| SYSTEM_SETTINGS.iter().any(|start| name.starts_with(start));
    entries.filter(move |entry| is_needed(&entry.file_name().to_string_lossy())).map(|entry| entry.path())
}
