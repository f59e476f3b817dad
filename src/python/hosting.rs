//! A job on a thread of its own, for which the calling thread of Python stands in for the terminal.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use pyo3::prelude::*;

use super::function_bots::{PythonBots, PythonEntrant, Question};
use super::signals::SIGNAL_INTERVAL;
use crate::core::error::Result;
use crate::core::process::host::{self, Host, HostedEntrant};
use crate::core::process::interrupt;

/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What a job has written, without colours.
#[derive(Default)]
pub(super) struct CapturedOutput {
    pub(super) text: String,
    pub(super) notes: Vec<String>,
}

/// Does a job on a thread of its own, with the caller as its host. Its warnings become Python's.
pub(super) fn hosted<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    Ok(hosted_with_bots(py, PythonBots::new(), job)?.0?)
}

/// As [`hosted`]. The bots are called on the caller's thread, one at a time, so they need not be thread-safe.
///
/// An exception, of a bot or of a signal, stops the job and is raised once that has tidied up. A second one does not wait.
pub(super) fn hosted_with_bots<T: Send + 'static>(
    py: Python<'_>,
    bots: PythonBots,
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<(Result<T>, CapturedOutput)> {
    let (requests, mut received) = mpsc::channel();
    let host = Arc::new(PythonHost::new(bots, &requests));
    let jobs_host = Arc::clone(&host);
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        host::work_for(Some(jobs_host));
        let result = panic::catch_unwind(panic::AssertUnwindSafe(job));
        _ = requests.send(Request::Finish);
        result
    })?;
    let mut raised = None;
    // Each pass serves a request or waits a moment, until the job has finished.
    loop {
        let receiver = &mut received;
        let served = match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(Request::Finish) | Err(RecvTimeoutError::Disconnected) => break,
            Ok(request) if raised.is_none() => request.serve(py),
            _ => Ok(()),
        };
        if let Err(exception) = served.and_then(|()| py.check_signals()) {
            if raised.is_some() {
                return Err(exception);
            }
            raised = Some(exception);
            host.interrupt();
        }
    }
    let result = py.detach(|| worker.join()).flatten().unwrap_or_else(|cause| panic::resume_unwind(cause));
    raised.map_or(Ok((result, std::mem::take(&mut *host.output()))), Err)
}

/// What a job's threads ask of the caller's.
pub(super) enum Request {
    Warn(String),
    Ask(Question),
    Finish,
}

impl Request {
    fn serve(self, py: Python<'_>) -> PyResult<()> {
        match self {
            Self::Warn(message) => _ = py.import("muster._warnings")?.call_method1("warn_caller", (message,))?,
            Self::Ask(question) => question.answer(py)?,
            Self::Finish => {}
        }
        Ok(())
    }
}

struct PythonHost {
    bots: BTreeMap<String, Arc<PythonEntrant>>,
    requests: Sender<Request>,
    output: Mutex<CapturedOutput>,
    is_interrupted: AtomicBool,
}

impl PythonHost {
    fn new(bots: PythonBots, requests: &Sender<Request>) -> Self {
        let bots =
            bots.into_iter().map(|(reference, bot)| (reference, Arc::new(PythonEntrant::new(bot, requests.clone()))));
        Self {
            bots: bots.collect(),
            requests: requests.clone(),
            output: Mutex::default(),
            is_interrupted: false.into(),
        }
    }

    fn output(&self) -> MutexGuard<'_, CapturedOutput> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::SeqCst);
        interrupt::expect_host_requests();
    }
}

impl Host for PythonHost {
    fn print(&self, text: &str) {
        self.output().text.extend(anstream::adapter::strip_str(text));
    }

    fn note(&self, message: &str) {
        self.output().notes.push(message.into());
    }

    fn warn(&self, message: &str) {
        _ = self.requests.send(Request::Warn(message.into()));
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    fn bot(&self, reference: &str) -> Option<Arc<dyn HostedEntrant>> {
        Some(Arc::clone(self.bots.get(reference)?) as _)
    }
}
