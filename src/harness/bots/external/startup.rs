//! The time that a bot's new processes get to start, which a bot that wastes it is not given again.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::answer::ForfeitCause;
use super::process::Process;
use crate::harness::bots::Failure;

/// Added to the limit of a process's first answer.
pub(crate) const FIRST_ANSWER_EXTRA: Duration = Duration::from_secs(10);
/// What is left of that for a bot that has once let it pass.
const SHORTENED_EXTRA: Duration = Duration::from_secs(1);
const UNFLUSHED: &str = "no answer in time, though one came when its input ended; flush each answer";

/// Why a process's first answer did not come.
#[derive(Clone, Copy, PartialEq)]
enum Silence {
    Unflushed,
    Unexplained,
}

#[derive(Clone, Copy, Default)]
struct History {
    slowest_first_answer: Option<Duration>,
    first_silence: Option<Silence>,
}

impl History {
    fn extra_time(self) -> Duration {
        match (self.first_silence, self.slowest_first_answer) {
            (None, _) => FIRST_ANSWER_EXTRA,
            (Some(Silence::Unflushed), None) => Duration::ZERO,
            (Some(_), slowest) => (2 * slowest.unwrap_or_default()).clamp(SHORTENED_EXTRA, FIRST_ANSWER_EXTRA),
        }
    }
}

/// How one bot's processes have started so far.
#[derive(Default)]
pub(super) struct Startup(Mutex<History>);

impl Startup {
    fn lock(&self) -> MutexGuard<'_, History> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks a process that has not answered yet.
    pub(super) fn ask(&self, process: &mut Process, message: &[u8], limit: Duration) -> Result<String, Failure> {
        let history = *self.lock();
        let asked = Instant::now();
        let answer = process.ask(message, limit + history.extra_time());
        match &answer {
            Ok(_) => {
                let slowest = &mut self.lock().slowest_first_answer;
                *slowest = (*slowest).max(Some(asked.elapsed()));
            }
            Err(Failure::Forfeit(cause)) if ForfeitCause::of(cause) == Some(ForfeitCause::Timeout) => {
                let silence = history.first_silence.unwrap_or_else(|| diagnose(process));
                if *self.lock().first_silence.get_or_insert(silence) == Silence::Unflushed {
                    return Err(ForfeitCause::Timeout.forfeit(UNFLUSHED));
                }
            }
            Err(_) => {}
        }
        answer
    }
}

fn diagnose(process: &mut Process) -> Silence {
    if process.writes_on_exit() { Silence::Unflushed } else { Silence::Unexplained }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bot_that_has_wasted_its_time_to_start_gets_less() {
        let seconds = |first_silence, slowest: Option<u64>| {
            History { first_silence, slowest_first_answer: slowest.map(Duration::from_secs) }.extra_time().as_secs()
        };
        assert_eq!(seconds(None, None), 10);
        assert_eq!(seconds(Some(Silence::Unflushed), None), 0);
        assert_eq!(seconds(Some(Silence::Unexplained), None), 1);
        assert_eq!(seconds(Some(Silence::Unexplained), Some(3)), 6);
        assert_eq!(seconds(Some(Silence::Unflushed), Some(9)), 10);
    }
}
