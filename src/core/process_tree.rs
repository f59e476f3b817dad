//! Child processes that end together with all that they started, on drop or when the program is interrupted.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, WaitOptions};

/// The root of every tree that is running.
static ROOTS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn lock_roots() -> MutexGuard<'static, Vec<Pid>> {
    ROOTS.lock().unwrap_or_else(PoisonError::into_inner)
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
        let mut roots = lock_roots();
        let root = command.process_group(0).spawn()?;
        roots.push(Pid::from_child(&root));
        Ok(Self { root, remembered: Vec::new() })
    }

    fn id(&self) -> Pid {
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
        let mut roots = lock_roots();
        kill(&with_descendants(self.id()));
        kill(&self.remembered);
        roots.retain(|&root| root != self.id());
        drop(roots);
        let _ = self.root.wait();
    }
}

/// Kills every tree, for a program that is about to exit. Whoever then starts or drops one waits for ever.
pub(crate) fn kill_all_for_exit() {
    let roots = lock_roots();
    for &root in roots.iter() {
        kill(&with_descendants(root));
    }
    for &root in roots.iter() {
        let _ = process::waitpid(Some(root), WaitOptions::empty());
    }
    // The lock stays held, so that no thread starts another child before the exit.
    std::mem::forget(roots);
}

/// Kills processes, and the groups that they lead. Either may be gone already.
fn kill(processes: &[Pid]) {
    for &id in processes {
        let _ = process::kill_process_group(id, Signal::KILL);
        let _ = process::kill_process(id, Signal::KILL);
    }
}

/// Finds even those that have left the group, as `timeout` and `setsid` do. Only Linux lists them.
fn with_descendants(root: Pid) -> Vec<Pid> {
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
