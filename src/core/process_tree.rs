//! Child processes that end together with all that they started, on drop or when the program is interrupted.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, WaitOptions};

static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn leaders() -> MutexGuard<'static, Vec<Pid>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child and its descendants. They have a process group of their own, which a terminal's Ctrl-C does not reach.
pub(crate) struct Family {
    pub(crate) leader: Child,
    /// Descendants that could not be traced once the leader is gone.
    noted: Vec<Pid>,
}

impl Family {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        // Held from before the start, so that an interrupt cannot miss the child.
        let mut leaders = leaders();
        let leader = command.process_group(0).spawn()?;
        leaders.push(Pid::from_child(&leader));
        Ok(Self { leader, noted: Vec::new() })
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.leader)
    }

    /// How the leader ended, if it has. It is not reaped, so that no stranger gets its id before the group is killed.
    pub(crate) fn ending(&self) -> Option<WaitIdStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        process::waitid(WaitId::Pid(self.id()), options).ok().flatten()
    }

    /// To be called just before the leader is asked to leave.
    pub(crate) fn note_descendants(&mut self) {
        self.noted = with_descendants(self.id());
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let mut leaders = leaders();
        kill(&[with_descendants(self.id()), std::mem::take(&mut self.noted)].concat());
        leaders.retain(|&leader| leader != self.id());
        drop(leaders);
        let _ = self.leader.wait();
    }
}

/// Kills every family, for a program that is about to exit. Whoever then starts or drops one waits for ever.
pub(crate) fn kill_all_for_exit() {
    let leaders = leaders();
    leaders.iter().for_each(|&leader| kill(&with_descendants(leader)));
    for &leader in leaders.iter() {
        let _ = process::waitpid(Some(leader), WaitOptions::empty());
    }
    std::mem::forget(leaders);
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
    let (mut found, mut unvisited) = (Vec::new(), vec![root]);
    while let Some(id) = unvisited.pop() {
        found.push(id);
        for thread in fs::read_dir(format!("/proc/{}/task", id.as_raw_nonzero())).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            unvisited.extend(children.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)));
        }
    }
    found
}
