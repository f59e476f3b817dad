//! Work done in parallel and delivered in order, in bounded memory.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::core::error::{Error, Result};

pub(crate) const MOST_THREADS: usize = 1024;
const QUICK_ITEM: Duration = Duration::from_micros(500);

/// A job of many items, which are packed in batches.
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
    granted.or(std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MOST_THREADS)
}

/// Does the `indexes` of a job, and hands each batch to `deliver` in order, until that says to stop.
pub(crate) fn run<J: ParallelJob>(
    job: &J,
    indexes: Range<u64>,
    batch_size: u64,
    threads: usize,
    deliver: impl FnMut(J::Batch) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    if !(1..=MOST_THREADS).contains(&threads) {
        return Err(Error::Input(format!("the number of threads must be from 1 to {MOST_THREADS}")));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|cause| Error::Input(format!("cannot start {threads} threads: {cause}")))?;
    let board =
        Board { next: indexes.start, first_open: indexes.start, open: VecDeque::new(), delivering: false, end: None };
    let line = Line {
        job,
        end: indexes.end,
        batch_size,
        most_open: 4 * threads + 24,
        board: Mutex::new(board),
        room: Condvar::new(),
        deliver: Mutex::new(deliver),
    };
    pool.broadcast(|_| {
        // Dropped on a panic too, which would otherwise leave the other threads waiting for ever.
        let mut exit = Exit { line: &line, result: Some(Err(Error::Interrupted)) };
        exit.result = line.serve().err().map(Err);
    });
    line.board.into_inner().unwrap_or_else(PoisonError::into_inner).end.unwrap_or(Ok(()))
}

struct Slot<J: ParallelJob> {
    items: Vec<Option<J::Item>>,
    missing: usize,
    packed: Option<J::Batch>,
}

struct Board<J: ParallelJob> {
    /// The next index to hand out.
    next: u64,
    /// The first index of `open[0]`.
    first_open: u64,
    open: VecDeque<Slot<J>>,
    delivering: bool,
    /// Set when the job ends early.
    end: Option<Result<()>>,
}

struct Line<'a, J: ParallelJob, D> {
    job: &'a J,
    end: u64,
    batch_size: u64,
    most_open: usize,
    board: Mutex<Board<J>>,
    room: Condvar,
    deliver: Mutex<D>,
}

impl<J: ParallelJob, D> Line<'_, J, D> {
    fn board(&self) -> MutexGuard<'_, Board<J>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self, result: Result<()>) {
        self.board().end.get_or_insert(result);
        self.room.notify_all();
    }

    fn slot<'b>(&self, board: &'b mut Board<J>, index: u64) -> &'b mut Slot<J> {
        &mut board.open[((index - board.first_open) / self.batch_size) as usize]
    }
}

impl<J: ParallelJob, D: FnMut(J::Batch) -> Result<ControlFlow<()>>> Line<'_, J, D> {
    fn serve(&self) -> Result<()> {
        let mut worker = self.job.new_worker()?;
        let mut quick = false;
        while let Some(indexes) = self.claim(quick) {
            let (first, count, start) = (indexes.start, indexes.end - indexes.start, Instant::now());
            let items = indexes.map(|index| self.job.work(&mut worker, index)).collect::<Result<Vec<_>>>()?;
            quick = start.elapsed() < QUICK_ITEM * count as u32;
            self.job.on_items_done(count);
            let mut board = self.board();
            let offset = (first - board.first_open) % self.batch_size;
            let slot = self.slot(&mut board, first);
            slot.missing -= items.len();
            slot.items[offset as usize..].iter_mut().zip(items).for_each(|(place, item)| *place = Some(item));
            if slot.missing == 0 {
                let items = std::mem::take(&mut slot.items);
                drop(board);
                self.hand_in(
                    first,
                    self.job.pack(&mut worker, first - offset, items.into_iter().flatten().collect())?,
                )?;
            }
        }
        Ok(())
    }

    /// The next item or, where items are `quick`, the rest of its batch.
    fn claim(&self, quick: bool) -> Option<Range<u64>> {
        let done = |board: &Board<J>| board.end.is_some() || board.next >= self.end;
        let batch_of_next = |board: &Board<J>| ((board.next - board.first_open) / self.batch_size) as usize;
        let waited = self.room.wait_while(self.board(), |board| !done(board) && batch_of_next(board) >= self.most_open);
        let mut board = waited.unwrap_or_else(PoisonError::into_inner);
        if done(&board) {
            return None;
        }
        if batch_of_next(&board) == board.open.len() {
            let missing = self.batch_size.min(self.end - board.next) as usize;
            board.open.push_back(Slot { items: (0..missing).map(|_| None).collect(), missing, packed: None });
        }
        let first = board.next;
        let batch_end = board.first_open + board.open.len() as u64 * self.batch_size;
        board.next = if quick { batch_end.min(self.end) } else { first + 1 };
        Some(first..board.next)
    }

    /// Delivers every batch that is now due, unless another thread is at it already.
    fn hand_in(&self, index: u64, batch: J::Batch) -> Result<()> {
        let mut board = self.board();
        self.slot(&mut board, index).packed = Some(batch);
        while !board.delivering
            && board.end.is_none()
            && let Some(batch) = board.open.front_mut().and_then(|slot| slot.packed.take())
        {
            board.open.pop_front();
            board.first_open += self.batch_size;
            board.delivering = true;
            drop(board);
            self.room.notify_all();
            if self.deliver.lock().unwrap_or_else(PoisonError::into_inner)(batch)?.is_break() {
                self.stop(Ok(()));
            }
            board = self.board();
            board.delivering = false;
        }
        Ok(())
    }
}

struct Exit<'a, 'b, J: ParallelJob, D> {
    line: &'a Line<'b, J, D>,
    result: Option<Result<()>>,
}

impl<J: ParallelJob, D> Drop for Exit<'_, '_, J, D> {
    fn drop(&mut self) {
        if let Some(result) = self.result.take() {
            self.line.stop(result);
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
