//! Limiting what a tree of processes uses together. The kernel's limits apply to each process alone.

use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use rustix::process::Pid;

use super::limits::{Excess, Limits};
use super::tree::{ProcessTree, kill, with_descendants};

const CHECK_INTERVAL: Duration = Duration::from_millis(50);
const KILOBYTES_PER_MEGABYTE: u64 = 1024;

/// A thread that starts a tree, and kills it if it goes over its limits.
///
/// Linux tells a child of its parent's death when the *thread* that started it ends, so that thread must last as long
/// as the child. Drop the watcher before the tree, whose process id may then be used again.
pub(crate) struct LimitWatcher {
    excess: Arc<OnceLock<Excess>>,
    /// The thread watches until this is dropped.
    keep_watching: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl LimitWatcher {
    pub(crate) fn start(mut command: Command, limits: Limits) -> io::Result<(Self, ProcessTree)> {
        let excess = Arc::new(OnceLock::new());
        let found_excess = Arc::clone(&excess);
        let (keep_watching, watching) = mpsc::channel();
        let (send_tree, started) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            let tree = ProcessTree::start(&mut command);
            let root = tree.as_ref().ok().map(ProcessTree::id);
            let _ = send_tree.send(tree);
            while let Some(root) = root
                && watching.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                let processes = with_descendants(root);
                if let Some(excess) = excess_of(&processes, limits) {
                    found_excess.get_or_init(|| excess);
                    kill(&processes);
                }
            }
        })?;
        let watcher = Self { excess, keep_watching: Some(keep_watching), thread: Some(thread) };
        Ok((watcher, started.recv().map_err(io::Error::other)??))
    }

    /// Why the tree was killed, if it was.
    pub(crate) fn excess(&self) -> Option<Excess> {
        self.excess.get().copied()
    }
}

impl Drop for LimitWatcher {
    fn drop(&mut self) {
        self.keep_watching = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn excess_of(processes: &[Pid], limits: Limits) -> Option<Excess> {
    let mut kilobytes = 0;
    let mut threads = 0;
    for id in processes {
        let status = fs::read(format!("/proc/{}/status", id.as_raw_nonzero())).unwrap_or_default();
        // A process chooses its own name, which need not be text.
        for (key, value) in String::from_utf8_lossy(&status).lines().filter_map(|line| line.split_once(':')) {
            let figure = || value.trim_end_matches("kB").trim().parse::<u64>().unwrap_or(0);
            match key {
                "RssAnon" | "RssShmem" | "VmSwap" => kilobytes += figure(),
                "Threads" => threads += figure(),
                _ => {}
            }
        }
    }
    if threads > limits.processes {
        Some(Excess::Processes)
    } else if kilobytes > limits.memory_mb * KILOBYTES_PER_MEGABYTE {
        Some(Excess::Memory)
    } else {
        None
    }
}
