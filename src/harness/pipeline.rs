//! Work done in parallel and delivered in order, in bounded memory.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::core::error::{Error, Result};
use crate::core::process::host;

pub(crate) const MOST_THREADS: usize = 1024;
/// Items that take less than this are claimed by the batch, or the threads would queue for the lock.
const QUICK_ITEM: Duration = Duration::from_micros(500);
/// These two bound the memory: how far the threads may run ahead of the oldest batch that is not delivered.
const OPEN_BATCHES_PER_THREAD: usize = 4;
const SPARE_OPEN_BATCHES: usize = 24;

/// A job of many numbered items, which are packed in batches.
///
/// Threads take slow items singly, so that a few keep them all busy, and quick ones by the batch.
/// Whoever finishes a batch packs it, so packing is parallel too. Only delivery is one at a time.
pub(crate) trait ParallelJob: Sync {
    /// What a thread keeps from one item to the next. It must not affect results.
    type Worker;
    type Item: Send;
    type Batch: Send;

    fn new_worker(&self) -> Result<Self::Worker>;
    fn work(&self, worker: &mut Self::Worker, index: u64) -> Result<Self::Item>;
    /// Learns that so many more items are done, in any order.
    fn on_items_done(&self, _items: u64) {}
    fn pack(&self, worker: &mut Self::Worker, first_index: u64, items: Vec<Self::Item>) -> Result<Self::Batch>;
}

/// The threads to use unless told otherwise.
pub(crate) fn default_threads() -> usize {
    // A Slurm job may see every core of its node, and own only some.
    let granted = std::env::var("SLURM_CPUS_PER_TASK").ok().and_then(|cpus| cpus.trim().parse().ok());
    let cores = granted.or(std::thread::available_parallelism().ok());
    cores.map_or(1, usize::from).min(MOST_THREADS)
}

pub(crate) fn check_threads(threads: usize) -> Result<()> {
    if !(1..=MOST_THREADS).contains(&threads) {
        return Err(Error::Input(format!("the number of threads must be from 1 to {MOST_THREADS}")));
    }
    Ok(())
}

/// Its threads work for the caller's host, if there is one.
pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    check_threads(threads)?;
    let callers_host = host::current();
    let builder = rayon::ThreadPoolBuilder::new().start_handler(move |_| host::work_for(callers_host.clone()));
    let pool = builder.num_threads(threads).build();
    pool.map_err(|cause| Error::Input(format!("cannot start {threads} threads: {cause}")))
}

/// Does the `indexes` of a job, and hands each batch to `deliver` in order, until that says to stop.
pub(crate) fn run<J: ParallelJob>(
    job: &J,
    indexes: Range<u64>,
    batch_size: u64,
    threads: usize,
    deliver: impl FnMut(J::Batch) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let pool = thread_pool(threads)?;
    let pipeline = Pipeline {
        job,
        end_index: indexes.end,
        batch_size,
        most_open_batches: OPEN_BATCHES_PER_THREAD * threads + SPARE_OPEN_BATCHES,
        queue: Mutex::new(BatchQueue::starting_at(indexes.start)),
        queue_changed: Condvar::new(),
        deliver: Mutex::new(deliver),
    };
    pool.broadcast(|_| {
        // The error stays in place if the work panics.
        let mut guard = StopOnFailure { pipeline: &pipeline, error: Some(Error::Interrupted) };
        guard.error = pipeline.work_until_done().err();
    });
    let queue = pipeline.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    queue.stopped.unwrap_or(Ok(()))
}

/// A batch that has been begun, and is not delivered yet.
struct OpenBatch<J: ParallelJob> {
    items: Vec<Option<J::Item>>,
    missing_items: usize,
    packed: Option<J::Batch>,
}

impl<J: ParallelJob> OpenBatch<J> {
    fn new(size: usize) -> Self {
        Self { items: (0..size).map(|_| None).collect(), missing_items: size, packed: None }
    }

    /// Stores `items` from the place `offset` on. If they were the last, returns all of the batch's.
    fn fill(&mut self, offset: usize, items: Vec<J::Item>) -> Option<Vec<Option<J::Item>>> {
        self.missing_items -= items.len();
        for (place, item) in self.items[offset..].iter_mut().zip(items) {
            *place = Some(item);
        }
        (self.missing_items == 0).then(|| std::mem::take(&mut self.items))
    }
}

/// What the threads share under one lock.
struct BatchQueue<J: ParallelJob> {
    /// The next index to hand out.
    next_index: u64,
    /// The index of the first item of `open[0]`.
    first_open_index: u64,
    open: VecDeque<OpenBatch<J>>,
    is_delivering: bool,
    /// The job's result, if it has ended early.
    stopped: Option<Result<()>>,
}

impl<J: ParallelJob> BatchQueue<J> {
    fn starting_at(index: u64) -> Self {
        Self { next_index: index, first_open_index: index, open: VecDeque::new(), is_delivering: false, stopped: None }
    }
}

struct Pipeline<'a, J: ParallelJob, Deliver> {
    job: &'a J,
    end_index: u64,
    batch_size: u64,
    most_open_batches: usize,
    queue: Mutex<BatchQueue<J>>,
    /// Signalled when a batch leaves the queue, and when the job stops.
    queue_changed: Condvar,
    deliver: Mutex<Deliver>,
}

/// How much work a thread takes at once.
#[derive(Clone, Copy)]
enum ClaimSize {
    OneItem,
    RestOfBatch,
}

impl<J: ParallelJob, Deliver> Pipeline<'_, J, Deliver> {
    fn lock_queue(&self) -> MutexGuard<'_, BatchQueue<J>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the job early. Only the first result counts.
    fn stop(&self, result: Result<()>) {
        self.lock_queue().stopped.get_or_insert(result);
        self.queue_changed.notify_all();
    }

    /// The place in the queue of the batch that an item belongs to.
    fn batch_of(&self, queue: &BatchQueue<J>, index: u64) -> usize {
        ((index - queue.first_open_index) / self.batch_size) as usize
    }

    fn has_work_left(&self, queue: &BatchQueue<J>) -> bool {
        queue.stopped.is_none() && queue.next_index < self.end_index
    }
}

impl<J: ParallelJob, Deliver: FnMut(J::Batch) -> Result<ControlFlow<()>>> Pipeline<'_, J, Deliver> {
    /// What each thread does.
    fn work_until_done(&self) -> Result<()> {
        let mut worker = self.job.new_worker()?;
        let mut claim_size = ClaimSize::OneItem;
        while let Some(indexes) = self.claim(claim_size) {
            let first_index = indexes.start;
            let count = indexes.end - indexes.start;
            let started = Instant::now();
            let items = indexes.map(|index| self.job.work(&mut worker, index)).collect::<Result<Vec<_>>>()?;
            let were_quick = started.elapsed() < QUICK_ITEM * count as u32;
            claim_size = if were_quick { ClaimSize::RestOfBatch } else { ClaimSize::OneItem };
            self.job.on_items_done(count);
            self.store(&mut worker, first_index, items)?;
        }
        Ok(())
    }

    /// The next items to do, or `None` if there are no more. Waits while too many batches are open.
    fn claim(&self, size: ClaimSize) -> Option<Range<u64>> {
        let must_wait = |queue: &mut BatchQueue<J>| {
            self.has_work_left(queue) && self.batch_of(queue, queue.next_index) >= self.most_open_batches
        };
        let mut queue =
            self.queue_changed.wait_while(self.lock_queue(), must_wait).unwrap_or_else(PoisonError::into_inner);
        if !self.has_work_left(&queue) {
            return None;
        }
        let first_index = queue.next_index;
        if self.batch_of(&queue, first_index) == queue.open.len() {
            let items = self.batch_size.min(self.end_index - first_index);
            queue.open.push_back(OpenBatch::new(items as usize));
        }
        let batch_end = queue.first_open_index + queue.open.len() as u64 * self.batch_size;
        queue.next_index = match size {
            ClaimSize::OneItem => first_index + 1,
            ClaimSize::RestOfBatch => batch_end.min(self.end_index),
        };
        Some(first_index..queue.next_index)
    }

    /// Puts finished items in their batch, and packs it if that completes it.
    fn store(&self, worker: &mut J::Worker, first_index: u64, items: Vec<J::Item>) -> Result<()> {
        let mut queue = self.lock_queue();
        let offset = (first_index - queue.first_open_index) % self.batch_size;
        let place = self.batch_of(&queue, first_index);
        let Some(all_items) = queue.open[place].fill(offset as usize, items) else { return Ok(()) };
        drop(queue);
        let batch = self.job.pack(worker, first_index - offset, all_items.into_iter().flatten().collect())?;
        self.deliver_in_order(first_index, batch)
    }

    /// Queues the packed batch of the item `index`. Delivers every batch that is due, unless another thread is doing so.
    fn deliver_in_order(&self, index: u64, batch: J::Batch) -> Result<()> {
        let mut queue = self.lock_queue();
        let place = self.batch_of(&queue, index);
        queue.open[place].packed = Some(batch);
        while !queue.is_delivering
            && queue.stopped.is_none()
            && let Some(due) = queue.open.front_mut().and_then(|oldest| oldest.packed.take())
        {
            queue.open.pop_front();
            queue.first_open_index += self.batch_size;
            queue.is_delivering = true;
            drop(queue);
            self.queue_changed.notify_all();
            let flow = self.deliver.lock().unwrap_or_else(PoisonError::into_inner)(due)?;
            if flow.is_break() {
                self.stop(Ok(()));
            }
            queue = self.lock_queue();
            queue.is_delivering = false;
        }
        Ok(())
    }
}

/// Stops the job when a thread fails or panics, or the other threads would wait for its batch for ever.
struct StopOnFailure<'a, 'b, J: ParallelJob, Deliver> {
    pipeline: &'a Pipeline<'b, J, Deliver>,
    error: Option<Error>,
}

impl<J: ParallelJob, Deliver> Drop for StopOnFailure<'_, '_, J, Deliver> {
    fn drop(&mut self) {
        if let Some(error) = self.error.take() {
            self.pipeline.stop(Err(error));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Counting {
        fails_at: u64,
    }

    impl ParallelJob for Counting {
        type Worker = ();
        type Item = u64;
        type Batch = Vec<u64>;

        fn new_worker(&self) -> Result<()> {
            Ok(())
        }

        fn work(&self, (): &mut (), index: u64) -> Result<u64> {
            std::thread::yield_now();
            if index == self.fails_at { Err(Error::Input("failed".into())) } else { Ok(index) }
        }

        fn pack(&self, (): &mut (), first_index: u64, items: Vec<u64>) -> Result<Vec<u64>> {
            assert_eq!(items[0], first_index);
            Ok(items)
        }
    }

    fn collect(fails_at: u64, threads: usize, enough: usize) -> (Result<()>, Vec<u64>) {
        let mut seen = Vec::new();
        let result = run(&Counting { fails_at }, 5..1003, 4, threads, |batch| {
            seen.extend(batch);
            Ok(if seen.len() >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        (result, seen)
    }

    #[test]
    fn delivery_is_in_order_and_stops_when_asked() {
        for threads in [1, 2, 7] {
            assert!(collect(0, threads, usize::MAX).1.into_iter().eq(5..1003));
            assert!(collect(0, threads, 40).1.into_iter().eq(5..45));
        }
    }

    #[test]
    fn an_error_stops_the_job_and_leaves_no_gap() {
        let (result, seen) = collect(500, 7, usize::MAX);
        assert!(result.is_err());
        assert!(seen.len() < 496 && seen.iter().copied().eq(5..5 + seen.len() as u64));
    }
}
