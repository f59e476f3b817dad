//! Child processes that end together with all that they started, on drop or when the program ends.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, WaitOptions};

use super::watchdog::Watchdog;

static RUNNING: Mutex<RunningTrees> = Mutex::new(RunningTrees { roots: Vec::new(), watchdog: None });

fn lock_running() -> MutexGuard<'static, RunningTrees> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

struct RunningTrees {
    roots: Vec<Pid>,
    /// It lives only while there are roots. It is a last resort, so the trees run on if it fails.
    watchdog: Option<Watchdog>,
}

impl RunningTrees {
    fn add(&mut self, root: Pid) {
        self.roots.push(root);
        self.inform_watchdog();
    }

    fn remove(&mut self, root: Pid) {
        self.roots.retain(|&other| other != root);
        self.inform_watchdog();
    }

    fn inform_watchdog(&mut self) {
        let earlier = self.watchdog.take();
        if !self.roots.is_empty()
            && let Some(mut watchdog) = earlier.or_else(|| Watchdog::start().ok())
            && watchdog.watch(&self.roots).is_ok()
        {
            self.watchdog = Some(watchdog);
        }
    }
}

/// A child and its descendants. They have a process group of their own, which a terminal's Ctrl-C does not reach.
pub(crate) struct ProcessTree {
    pub(crate) root: Child,
    /// Descendants as they were found earlier, since they cannot be traced once the root is gone.
    remembered: Vec<Pid>,
}

impl ProcessTree {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        // Held from before the start, so that an interrupt cannot miss the child.
        let mut running = lock_running();
        let root = command.process_group(0).spawn()?;
        running.add(Pid::from_child(&root));
        Ok(Self { root, remembered: Vec::new() })
    }

    pub(super) fn id(&self) -> Pid {
        Pid::from_child(&self.root)
    }

    /// How the root ended, if it has. It is not reaped, so that no other process gets its id before the group is killed.
    pub(crate) fn exit_status(&self) -> Option<WaitIdStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        process::waitid(WaitId::Pid(self.id()), options).ok().flatten()
    }

    /// To be called just before the root is asked to exit.
    pub(crate) fn remember_descendants(&mut self) {
        self.remembered = with_descendants(self.id());
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let mut running = lock_running();
        kill(&with_descendants(self.id()));
        kill(&self.remembered);
        running.remove(self.id());
        drop(running);
        let _ = self.root.wait();
    }
}

/// Kills every tree, for a program that is about to exit. Whoever then starts or drops one waits for ever.
pub(super) fn kill_all_for_exit() {
    let mut running = lock_running();
    for &root in &running.roots {
        kill(&with_descendants(root));
    }
    running.watchdog = None;
    for &root in &running.roots {
        let _ = process::waitpid(Some(root), WaitOptions::empty());
    }
    // The lock stays held, so that no thread starts another child before the exit.
    std::mem::forget(running);
}

/// Kills processes, and the groups that they lead. Either may be gone already.
pub(super) fn kill(processes: &[Pid]) {
    for &id in processes {
        let _ = process::kill_process_group(id, Signal::KILL);
        let _ = process::kill_process(id, Signal::KILL);
    }
}

/// Finds even those that have left the group, as `timeout` and `setsid` do. Only Linux lists them.
pub(super) fn with_descendants(root: Pid) -> Vec<Pid> {
    let mut found = Vec::new();
    let mut unvisited = vec![root];
    while let Some(id) = unvisited.pop() {
        found.push(id);
        let Ok(threads) = fs::read_dir(format!("/proc/{}/task", id.as_raw_nonzero())) else { continue };
        for thread in threads.flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            unvisited.extend(children.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)));
        }
    }
    found
}
