//! The time that a bot's new processes get to start, which a bot that keeps wasting it is no longer given.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::answer::ForfeitCause;
use super::process::Process;
use crate::harness::bots::Failure;

/// Added to the limit of a process's first answer.
pub(crate) const FIRST_ANSWER_EXTRA: Duration = Duration::from_secs(10);
/// Added instead, once several processes in a row have given no answer.
const SHORTENED_EXTRA: Duration = Duration::from_secs(1);
/// One late start may be the machine's fault.
const TOLERATED_SILENCES: u32 = 2;
/// One process in so many still gets the whole extra time, so that a bot that starts slowly can recover.
const SILENCES_BETWEEN_RETRIES: u32 = 16;
const UNFLUSHED: &str = "no answer in time, though one came when its input ended; flush each answer";

/// What has happened since one of a bot's processes last gave a first answer.
#[derive(Clone, Copy, Default)]
struct Silences {
    /// The processes that gave none in time.
    count: u32,
    /// Whether one of them had its answer waiting in a buffer.
    is_unflushed: bool,
}

impl Silences {
    fn extra_time(self) -> Duration {
        if self.is_unflushed {
            Duration::ZERO
        } else if self.count < TOLERATED_SILENCES || self.count.is_multiple_of(SILENCES_BETWEEN_RETRIES) {
            FIRST_ANSWER_EXTRA
        } else {
            SHORTENED_EXTRA
        }
    }
}

/// How one bot's processes have started lately.
#[derive(Default)]
pub(super) struct Startup(Mutex<Silences>);

impl Startup {
    fn lock(&self) -> MutexGuard<'_, Silences> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks a process that has not answered yet.
    pub(super) fn ask(&self, process: &mut Process, message: &[u8], limit: Duration) -> Result<String, Failure> {
        let extra_time = self.lock().extra_time();
        let answer = process.ask(message, limit + extra_time);
        match &answer {
            Ok(_) => *self.lock() = Silences::default(),
            Err(Failure::Forfeit(cause)) if ForfeitCause::of(cause) == Some(ForfeitCause::Timeout) => {
                // After less time, a late line could be that of a slow start.
                let is_unflushed = extra_time == FIRST_ANSWER_EXTRA && process.writes_on_exit();
                let mut silences = self.lock();
                silences.count = silences.count.saturating_add(1);
                silences.is_unflushed |= is_unflushed;
                if silences.is_unflushed {
                    return Err(ForfeitCause::Timeout.forfeit(UNFLUSHED));
                }
            }
            Err(_) => {}
        }
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bot_that_keeps_wasting_its_time_to_start_gets_less() {
        let seconds = |count, is_unflushed| Silences { count, is_unflushed }.extra_time().as_secs();
        assert_eq!([0, 1, 2, 15, 16, 17].map(|count| seconds(count, false)), [10, 10, 1, 1, 10, 1]);
        assert_eq!([1, 16].map(|count| seconds(count, true)), [0, 0]);
    }
}
