//! Long work without the GIL, which Ctrl-C stops.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyBytes;

use crate::core::error::{Error, Result};
use crate::core::process::host::{self, Conversation, Host, HostedBot};
use crate::core::process::interrupt;

/// How often Python is asked whether a signal has come.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Does work on this thread that asks from time to time whether it should stop.
pub(super) fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<T> + Send,
) -> PyResult<T> {
    let mut raised = None;
    let result = py.detach(|| {
        let mut next_look = Instant::now() + SIGNAL_INTERVAL;
        work(&mut || {
            if raised.is_none() && Instant::now() >= next_look {
                raised = Python::attach(|py| py.check_signals()).err();
                next_look = Instant::now() + SIGNAL_INTERVAL;
            }
            raised.is_some()
        })
    });
    raised.map_or_else(|| Ok(result?), Err)
}

/// What a job has written, without colours.
#[derive(Default)]
pub(super) struct Written {
    pub(super) text: String,
    pub(super) notes: Vec<String>,
}

/// By the reference that a command has for each: a name, and what makes the `Player` of one game.
pub(super) type PythonBots = BTreeMap<String, (String, Py<PyAny>)>;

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
) -> PyResult<(Result<T>, Written)> {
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
    raised.map_or(Ok((result, std::mem::take(&mut *host.written()))), Err)
}

/// What a job's threads ask of the caller's.
enum Request {
    Warn(String),
    /// Dropping `answer` tells the asker to stop.
    Ask {
        player: Arc<PythonPlayer>,
        lines: Vec<u8>,
        answer: Sender<String>,
    },
    Finish,
}

impl Request {
    fn serve(self, py: Python<'_>) -> PyResult<()> {
        match self {
            Self::Warn(message) => _ = py.import("warnings")?.call_method1("warn", (message,))?,
            Self::Ask { player, lines, answer } => _ = answer.send(player.answer(py, &lines)?),
            Self::Finish => {}
        }
        Ok(())
    }
}

struct PythonHost {
    bots: BTreeMap<String, Arc<PythonBot>>,
    requests: Sender<Request>,
    written: Mutex<Written>,
    is_interrupted: AtomicBool,
}

impl PythonHost {
    fn new(bots: PythonBots, requests: &Sender<Request>) -> Self {
        let bots = bots.into_iter().map(|(reference, (name, make_player))| {
            (reference, Arc::new(PythonBot { name, make_player: Arc::new(make_player), requests: requests.clone() }))
        });
        Self {
            bots: bots.collect(),
            requests: requests.clone(),
            written: Mutex::default(),
            is_interrupted: false.into(),
        }
    }

    fn written(&self) -> MutexGuard<'_, Written> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::SeqCst);
        interrupt::expect_host_requests();
    }
}

impl Host for PythonHost {
    fn print(&self, text: &str) {
        self.written().text.extend(anstream::adapter::strip_str(text));
    }

    fn note(&self, message: &str) {
        self.written().notes.push(message.into());
    }

    fn warn(&self, message: &str) {
        _ = self.requests.send(Request::Warn(message.into()));
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    fn bot(&self, reference: &str) -> Option<Arc<dyn HostedBot>> {
        Some(Arc::clone(self.bots.get(reference)?) as _)
    }
}

struct PythonBot {
    name: String,
    make_player: Arc<Py<PyAny>>,
    requests: Sender<Request>,
}

impl HostedBot for PythonBot {
    fn name(&self) -> &str {
        &self.name
    }

    fn begin_game(&self) -> Conversation {
        let player = Arc::new(PythonPlayer { make: Arc::clone(&self.make_player), made: PyOnceLock::new() });
        let requests = self.requests.clone();
        Box::new(move |lines| {
            let (answer, answered) = mpsc::channel();
            _ = requests.send(Request::Ask { player: Arc::clone(&player), lines, answer });
            answered.recv().map_err(|_| Error::Interrupted)
        })
    }
}

/// A bot in one game. Its object is made at its first turn, since only the caller's thread may run Python.
struct PythonPlayer {
    make: Arc<Py<PyAny>>,
    made: PyOnceLock<Py<PyAny>>,
}

impl PythonPlayer {
    fn answer(&self, py: Python<'_>, lines: &[u8]) -> PyResult<String> {
        let player = self.made.get_or_try_init(py, || self.make.call0(py))?;
        player.call_method1(py, "answer", (PyBytes::new(py, lines),))?.extract(py)
    }
}
