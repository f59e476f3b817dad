//! Threads for a job that takes microseconds and comes again at once, as the step of a batch does.

use std::slice::IterMut;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::core::error::{Error, Result};
use crate::harness::pipeline::{check_threads, thread_pool};

/// Falling asleep and waking costs a thread about as much as this.
const LONGEST_SPIN: Duration = Duration::from_micros(100);

/// The calling thread works too, since waking it after each job would cost much of what the others gain.
pub(super) struct Workers {
    helpers: Option<rayon::ThreadPool>,
    /// A fork has none of the helpers' threads, and would wait for them for ever.
    process: u32,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Result<Self> {
        check_threads(threads)?;
        Ok(Self { helpers: (threads > 1).then(|| thread_pool(threads - 1)).transpose()?, process: std::process::id() })
    }

    /// Does `work` on every item, until it fails or `should_stop` says so. Only the calling thread asks that.
    pub(super) fn for_each<T: Send>(
        &self,
        items: &mut [T],
        should_stop: &mut dyn FnMut() -> bool,
        work: impl Fn(&mut T) -> Result<()> + Sync,
    ) -> Result<()> {
        let helpers = self.helpers.as_ref().filter(|_| self.process == std::process::id());
        let threads = 1 + helpers.map_or(0, rayon::ThreadPool::current_num_threads);
        let shared = SharedWork::new(items, threads);
        let busy_helpers = AtomicUsize::new(threads - 1);
        let mut work_as_caller = || {
            shared.work_from(0, |item| if should_stop() { Err(Error::Interrupted) } else { work(item) });
            let started = Instant::now();
            while busy_helpers.load(Ordering::Acquire) > 0 && started.elapsed() < LONGEST_SPIN {
                std::hint::spin_loop();
            }
        };
        match helpers {
            None => work_as_caller(),
            Some(helpers) => helpers.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, helper| {
                    shared.work_from(1 + helper.index(), &work);
                    busy_helpers.fetch_sub(1, Ordering::Release);
                });
                work_as_caller();
            }),
        }
        shared.first_error.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }
}

/// A stretch of the items for each thread, the same in every job, so that they stay in that thread's cache.
struct SharedWork<'a, T> {
    shares: Vec<Share<'a, T>>,
    first_error: Mutex<Option<Error>>,
}

/// The items of one stretch that nobody has taken yet. It is aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Share<'a, T>(Mutex<IterMut<'a, T>>);

impl<'a, T> Share<'a, T> {
    fn lock(&self) -> MutexGuard<'_, IterMut<'a, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a, T> SharedWork<'a, T> {
    fn new(items: &'a mut [T], threads: usize) -> Self {
        let stretches = items.chunks_mut(items.len().div_ceil(threads).max(1));
        Self {
            shares: stretches.map(|stretch| Share(Mutex::new(stretch.iter_mut()))).collect(),
            first_error: Mutex::new(None),
        }
    }

    /// Does a thread's own share, and then what is left of the others', from their ends.
    fn work_from(&self, own_share: usize, mut work: impl FnMut(&mut T) -> Result<()>) {
        for share in (own_share..self.shares.len()).chain(0..own_share.min(self.shares.len())) {
            while let Some(item) = self.take(share, share == own_share) {
                if let Err(error) = work(item) {
                    return self.stop(error);
                }
            }
        }
    }

    fn take(&self, share: usize, is_own: bool) -> Option<&'a mut T> {
        let mut left = self.shares[share].lock();
        if is_own { left.next() } else { left.next_back() }
    }

    fn stop(&self, error: Error) {
        self.first_error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        for share in &self.shares {
            *share.lock() = Default::default();
        }
    }
}
