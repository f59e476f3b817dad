//! Processes between games. All bots and threads share one list, so that one bound holds for them all.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::process::Process;

/// How many more processes may live than were ever playing at once.
const MOST_SPARE: usize = 8;

/// The longest idle first.
static IDLE: Mutex<Vec<IdleProcess>> = Mutex::new(Vec::new());

struct IdleProcess {
    pool_id: u64,
    process: Process,
}

fn lock_idle() -> MutexGuard<'static, Vec<IdleProcess>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One bot's idle processes, which end when it is dropped.
pub(super) struct ProcessPool {
    id: u64,
}

impl ProcessPool {
    pub(super) fn new() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed) }
    }

    /// The process that was put back last.
    pub(super) fn take(&self) -> Option<Process> {
        let mut idle = lock_idle();
        let place = idle.iter().rposition(|entry| entry.pool_id == self.id)?;
        Some(idle.remove(place).process)
    }

    pub(super) fn put(&self, process: Process) {
        lock_idle().push(IdleProcess { pool_id: self.id, process });
    }

    /// Ends the longest idle process, if there are too many. Their number grows only when one is started.
    pub(super) fn trim_before_start() {
        let mut idle = lock_idle();
        if idle.len() > MOST_SPARE {
            let oldest = idle.remove(0).process;
            // Shutting down takes time, in which other threads need the list.
            drop(idle);
            Process::shut_down(vec![oldest]);
        }
    }
}

impl Drop for ProcessPool {
    fn drop(&mut self) {
        let own = lock_idle().extract_if(.., |entry| entry.pool_id == self.id).map(|entry| entry.process).collect();
        Process::shut_down(own);
    }
}
