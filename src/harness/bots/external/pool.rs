//! Processes between games. All bots and threads share one list, so that one bound holds for them all.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::process::Process;

/// How many more processes may live than were ever playing at once.
const MOST_SPARE: usize = 8;

/// Each process with the id of its pool, the longest idle first.
static IDLE: Mutex<Vec<(u64, Process)>> = Mutex::new(Vec::new());

fn idle() -> MutexGuard<'static, Vec<(u64, Process)>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One bot's idle processes, which end when it is dropped.
pub(super) struct Pool {
    id: u64,
}

impl Pool {
    pub(super) fn new() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed) }
    }

    pub(super) fn take(&self) -> Option<Process> {
        let mut idle = idle();
        let position = idle.iter().rposition(|&(owner, _)| owner == self.id)?;
        Some(idle.remove(position).1)
    }

    pub(super) fn put(&self, process: Process) {
        idle().push((self.id, process));
    }

    /// To be called before a process is started, which is the only time that their number grows.
    pub(super) fn make_room() {
        let mut idle = idle();
        let oldest = (idle.len() > MOST_SPARE).then(|| idle.remove(0).1);
        drop(idle);
        Process::dismiss(oldest.into_iter().collect());
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let own = idle().extract_if(.., |(owner, _)| *owner == self.id).map(|(_, process)| process).collect();
        Process::dismiss(own);
    }
}
