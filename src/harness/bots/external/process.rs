//! One running bot and its three pipes. The game's own thread handles them all, and never blocks on one.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::answer::{ForfeitCause, error_text, take_line};
use super::countdown::{CHECK_INTERVAL, Countdown};
use super::trace::{ProcessTrace, Stream};
use crate::core::error::Error;
use crate::core::process::limit_watcher::LimitWatcher;
use crate::core::process::limits::{Excess, Limits};
use crate::core::process::tree::ProcessTree;
use crate::core::process::{interrupt, signals};
use crate::harness::bots::Failure;

const MOST_ERROR_BYTES: usize = 2000;
/// What a pipe holds, unless it is enlarged.
const CHUNK_BYTES: usize = 1 << 16;
/// Time to exit, once its input or output is closed.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);
/// A shell that is killed by a signal exits with this plus the signal's number.
const SHELL_SIGNAL_BASE: i32 = 128;

/// Whether to read what the bot writes to its standard output.
#[derive(Clone, Copy, PartialEq)]
enum OutputPipe {
    Read,
    /// It has answered, so a bot that writes on must not fill the memory.
    Leave,
}

/// Dropping it kills it, with its descendants. A pipe is `None` once either end has closed it.
pub(super) struct Process {
    /// Before the tree, so that it is dropped first.
    watcher: Option<LimitWatcher>,
    tree: ProcessTree,
    trace: Option<ProcessTrace>,
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    unread_output: Vec<u8>,
    /// The last of its error output.
    error_tail: VecDeque<u8>,
    /// The buffer that pipes are read into.
    chunk: Box<[u8]>,
    has_answered: bool,
    has_waited_for_stray_line: bool,
}

impl Process {
    pub(super) fn start(mut command: Command, limits: Option<Limits>, trace: Option<ProcessTrace>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (watcher, mut tree) = match limits {
            Some(limits) => LimitWatcher::start(command, limits).map(|(watcher, tree)| (Some(watcher), tree))?,
            None => (None, ProcessTree::start(&mut command)?),
        };
        Ok(Self {
            input: nonblocking(tree.root.stdin.take())?,
            output: nonblocking(tree.root.stdout.take())?,
            errors: nonblocking(tree.root.stderr.take())?,
            watcher,
            tree,
            trace,
            unread_output: Vec::new(),
            error_tail: VecDeque::new(),
            chunk: vec![0; CHUNK_BYTES].into(),
            has_answered: false,
            has_waited_for_stray_line: false,
        })
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Writes `message` and reads one line, both within `limit`.
    pub(super) fn ask(&mut self, mut message: &[u8], limit: Duration) -> Result<String, Failure> {
        self.begin_writing(&mut message);
        let asked = Instant::now();
        let mut countdown = Countdown::new(limit, asked);
        let mut answer = None;
        let mut next_check = asked + CHECK_INTERVAL;
        let mut is_overdue = false;
        loop {
            if answer.is_none() {
                answer = take_line(&mut self.unread_output)?;
            }
            if message.is_empty()
                && let Some(answer) = answer
            {
                self.has_answered = true;
                return Ok(answer);
            }
            interrupt::check().map_err(Failure::Abort)?;
            if answer.is_none() && self.output.is_none() {
                return Err(self.explain_closed_output());
            }
            if is_overdue {
                let detail = if message.is_empty() { "no answer in time" } else { "the bot does not read its input" };
                return Err(ForfeitCause::Timeout.forfeit(detail));
            }
            let now = Instant::now();
            let time_left = countdown.look(now);
            // The pipes get a last look after the deadline, since the delay may have been the harness's own.
            is_overdue = time_left.is_zero();
            // No pipe shows an exit while a descendant holds it open.
            if now >= next_check || is_overdue {
                next_check = now + CHECK_INTERVAL;
                if self.tree.exit_status().is_some() {
                    self.read_output();
                    self.input = None;
                    self.output = None;
                    message = &[];
                    continue;
                }
            }
            let output = if answer.is_none() { OutputPipe::Read } else { OutputPipe::Leave };
            let patience = time_left.min(CHECK_INTERVAL);
            self.poll_pipes(&mut message, output, patience).map_err(|error| Failure::Abort(Error::Stream(error)))?;
        }
    }

    /// Writes a game's last message, which needs no answer. Returns whether it all went at once.
    pub(super) fn send_without_answer(&mut self, mut message: &[u8]) -> bool {
        self.begin_writing(&mut message);
        message.is_empty()
    }

    /// Ends its input, and returns whether a line then comes, as one does from a buffer that was never flushed.
    pub(super) fn writes_on_exit(&mut self) -> bool {
        self.tree.remember_descendants();
        self.input = None;
        let mut countdown = Countdown::new(TIME_TO_EXIT, Instant::now());
        while self.unread_output.is_empty()
            && self.output.is_some()
            && !countdown.look(Instant::now()).is_zero()
            && self.wait_for_output(CHECK_INTERVAL).is_ok()
        {}
        self.unread_output.contains(&b'\n')
    }

    /// Gives a stray line time to show. A bot that answers `end` does so every time, so once is enough.
    pub(super) fn wait_for_stray_line(&mut self) {
        if self.has_waited_for_stray_line {
            return;
        }
        self.has_waited_for_stray_line = true;
        let deadline = Instant::now() + CHECK_INTERVAL;
        while self.unread_output.is_empty()
            && let Some(patience) = deadline.checked_duration_since(Instant::now())
        {
            if self.wait_for_output(patience).is_err() {
                break;
            }
        }
    }

    /// Whether it still runs, and has written nothing that was not asked for. Forgets the error output of earlier games.
    pub(super) fn is_ready_for_next_game(&mut self) -> bool {
        self.read_output();
        self.read_errors();
        self.error_tail.clear();
        self.unread_output.is_empty() && self.input.is_some() && self.output.is_some()
    }

    /// Kills it, and returns the last of its error output.
    pub(super) fn into_error_output(mut self) -> String {
        self.read_errors();
        error_text(self.error_tail.make_contiguous())
    }

    /// Ends processes gently: they see the end of their input, and are killed only after some time to act on it.
    pub(super) fn shut_down(mut processes: Vec<Self>) {
        for process in &mut processes {
            process.tree.remember_descendants();
            process.input = None;
        }
        let mut countdown = Countdown::new(TIME_TO_EXIT, Instant::now());
        for mut process in processes {
            process.await_exit(&mut countdown);
        }
    }

    fn await_exit(&mut self, countdown: &mut Countdown) {
        const STEP: Duration = Duration::from_micros(250);
        while self.tree.exit_status().is_none()
            && !countdown.look(Instant::now()).is_zero()
            && self.wait_for_output(STEP).is_ok()
        {
            self.unread_output.clear();
        }
    }

    fn explain_closed_output(&mut self) -> Failure {
        self.await_exit(&mut Countdown::new(TIME_TO_EXIT, Instant::now()));
        match self.watcher.as_ref().and_then(LimitWatcher::excess) {
            Some(Excess::Memory) => return ForfeitCause::OverLimit.forfeit("too much memory"),
            Some(Excess::Processes) => return ForfeitCause::OverLimit.forfeit("too many processes and threads"),
            None => {}
        }
        let Some(ending) = self.tree.exit_status() else {
            return ForfeitCause::Crash.forfeit("the bot closed its output");
        };
        let signal = ending.terminating_signal();
        let status = ending.exit_status().unwrap_or_default();
        // A scheduler signals all of a job's processes. If the bot got its signal first, wait for muster's own.
        if signals::ends_a_job(signal.unwrap_or(status - SHELL_SIGNAL_BASE)) {
            std::thread::sleep(TIME_TO_EXIT);
        }
        match (interrupt::check(), signal) {
            (Err(interrupted), _) => Failure::Abort(interrupted),
            (_, Some(signal)) => ForfeitCause::Crash.forfeit(format!("killed by signal {signal}")),
            (_, None) => ForfeitCause::Crash.forfeit(format!("exit status {status}")),
        }
    }

    fn wait_for_output(&mut self, patience: Duration) -> io::Result<()> {
        let mut no_message: &[u8] = &[];
        self.poll_pipes(&mut no_message, OutputPipe::Read, patience)
    }

    /// Waits until a pipe is ready, for `patience` at most. Then writes from `message` and reads, as far as they allow.
    fn poll_pipes(&mut self, message: &mut &[u8], output: OutputPipe, patience: Duration) -> io::Result<()> {
        let pipes = [
            self.input.as_ref().filter(|_| !message.is_empty()).map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.output.as_ref().filter(|_| output == OutputPipe::Read).map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.errors.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
        ];
        let watched = pipes.each_ref().map(Option::is_some);
        let mut pipes: Vec<_> = pipes.into_iter().flatten().collect();
        match poll(&mut pipes, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut ready = pipes.iter().map(|pipe| !pipe.revents().is_empty());
        let [input_is_ready, output_is_ready, errors_are_ready] =
            watched.map(|watched| watched && ready.next() == Some(true));
        if input_is_ready {
            self.write_some(message);
        }
        if output_is_ready {
            self.read_output();
        }
        if errors_are_ready {
            self.read_errors();
        }
        Ok(())
    }

    fn begin_writing(&mut self, message: &mut &[u8]) {
        if self.trace.is_some() {
            // What the bot wrote before this message belongs before it.
            self.read_errors();
        }
        record(&mut self.trace, Stream::Input, message);
        self.write_some(message);
    }

    /// Writes what the pipe takes without waiting, and leaves the rest in `message`.
    fn write_some(&mut self, message: &mut &[u8]) {
        match self.input.as_mut().map(|pipe| pipe.write(message)) {
            Some(Ok(count)) => *message = &message[count..],
            Some(Err(error)) if is_temporary(&error) => {}
            // A bot that has closed its input is judged by its output, so it does not matter just when it did.
            _ => {
                self.input = None;
                *message = &[];
            }
        }
    }

    fn read_output(&mut self) {
        let fresh = read_some(&mut self.output, &mut self.chunk);
        record(&mut self.trace, Stream::Output, fresh);
        self.unread_output.extend_from_slice(fresh);
    }

    fn read_errors(&mut self) {
        let fresh = read_some(&mut self.errors, &mut self.chunk);
        record(&mut self.trace, Stream::Errors, fresh);
        self.error_tail.extend(&fresh[fresh.len().saturating_sub(MOST_ERROR_BYTES)..]);
        self.error_tail.drain(..self.error_tail.len().saturating_sub(MOST_ERROR_BYTES));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.trace.is_some() {
            self.read_output();
            self.read_errors();
        }
    }
}

fn record(trace: &mut Option<ProcessTrace>, stream: Stream, bytes: &[u8]) {
    if let Some(trace) = trace {
        trace.record(stream, bytes);
    }
}

fn nonblocking<P: AsFd>(pipe: Option<P>) -> io::Result<Option<P>> {
    if let Some(pipe) = &pipe {
        rustix::io::ioctl_fionbio(pipe, true)?;
    }
    Ok(pipe)
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// What the pipe has ready. At its end, it becomes `None`.
fn read_some<'a>(pipe: &mut Option<impl Read>, chunk: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(count @ 1..)) => return &chunk[..count],
        Some(Err(error)) if is_temporary(&error) => {}
        _ => *pipe = None,
    }
    &[]
}
