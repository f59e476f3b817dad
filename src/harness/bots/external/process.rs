//! One running bot and its three pipes. The game's own thread serves them all, and never blocks on one.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Signal;

use super::answer::{Cause, take_line};
use super::program::FIRST_ANSWER_EXTRA;
use crate::core::error::Error;
use crate::core::input::text::printable;
use crate::core::interrupt;
use crate::core::process_tree::Family;
use crate::harness::bots::Failure;

const MOST_ERROR_BYTES: usize = 2000;
/// What a pipe holds, unless it is enlarged.
const CHUNK_BYTES: usize = 1 << 16;
/// How often to look for an interrupt, and for an exit that no pipe shows because a descendant holds it open.
const PULSE: Duration = Duration::from_millis(20);
/// Time to exit, once its input or output is closed.
const GRACE: Duration = Duration::from_millis(500);

/// Dropping it kills it, with its descendants. A pipe is `None` once either end has closed it.
pub(super) struct Process {
    family: Family,
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    unread: Vec<u8>,
    error_tail: VecDeque<u8>,
    chunk: Box<[u8]>,
    has_answered: bool,
    listened_to: bool,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let mut family = Family::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        Ok(Self {
            input: unblocked(family.leader.stdin.take())?,
            output: unblocked(family.leader.stdout.take())?,
            errors: unblocked(family.leader.stderr.take())?,
            family,
            unread: Vec::new(),
            error_tail: VecDeque::new(),
            chunk: vec![0; CHUNK_BYTES].into(),
            has_answered: false,
            listened_to: false,
        })
    }

    /// Writes `message` and reads one line, both within `limit`.
    pub(super) fn ask(&mut self, mut message: &[u8], limit: Duration) -> Result<String, Failure> {
        self.write_some(&mut message);
        let asked = Instant::now();
        let deadline = asked + if self.has_answered { limit } else { limit + FIRST_ANSWER_EXTRA };
        let (mut answer, mut next_pulse, mut overdue) = (None, asked + PULSE, false);
        loop {
            if answer.is_none() {
                answer = take_line(&mut self.unread)?;
            }
            if let Some(answer) = answer.take_if(|_| message.is_empty()) {
                self.has_answered = true;
                return Ok(answer);
            }
            interrupt::check().map_err(Failure::Abort)?;
            if answer.is_none() && self.output.is_none() {
                return Err(self.crash());
            }
            if overdue {
                let detail = if message.is_empty() { "no answer in time" } else { "the bot does not read its input" };
                return Err(Cause::Timeout.forfeit(detail));
            }
            let now = Instant::now();
            // The pipes get a last look after the deadline, since the delay may have been the harness's own.
            overdue = now >= deadline;
            if now >= next_pulse || overdue {
                next_pulse = now + PULSE;
                if self.family.ending().is_some() {
                    self.read_output();
                    (self.input, self.output, message) = (None, None, &[]);
                    continue;
                }
            }
            self.serve(&mut message, answer.is_none(), deadline.saturating_duration_since(now).min(PULSE))
                .map_err(|error| Failure::Abort(Error::Stream(error)))?;
        }
    }

    /// Writes a game's last message, which needs no answer. Returns whether it all went at once.
    pub(super) fn tell(&mut self, mut message: &[u8]) -> bool {
        self.write_some(&mut message);
        message.is_empty()
    }

    /// Gives a stray line time to show. A bot that answers `end` does so every time, so once is enough.
    pub(super) fn listen_once(&mut self) {
        if std::mem::replace(&mut self.listened_to, true) {
            return;
        }
        let deadline = Instant::now() + PULSE;
        while self.unread.is_empty()
            && let Some(patience) = deadline.checked_duration_since(Instant::now())
            && self.serve(&mut &[][..], true, patience).is_ok()
        {}
    }

    /// Whether it waits, with no output that nobody asked for. Forgets the error output of earlier games.
    pub(super) fn is_quiet(&mut self) -> bool {
        self.read_output();
        self.read_errors();
        self.error_tail.clear();
        self.unread.is_empty() && self.input.is_some() && self.output.is_some()
    }

    /// Kills it, and returns the last of its error output.
    pub(super) fn into_error_output(mut self) -> String {
        self.read_errors();
        let text = String::from_utf8_lossy(self.error_tail.make_contiguous()).replace("\r\n", "\n");
        printable(text.replace('\t', "    ").trim_end())
    }

    /// Ends processes gently: they see the end of their input, and are killed only after some time to act on it.
    pub(super) fn dismiss(mut processes: Vec<Self>) {
        for process in &mut processes {
            process.family.note_descendants();
            process.input = None;
        }
        let deadline = Instant::now() + GRACE;
        processes.into_iter().for_each(|mut process| process.await_exit(deadline));
    }

    fn await_exit(&mut self, deadline: Instant) {
        const STEP: Duration = Duration::from_micros(250);
        while self.family.ending().is_none()
            && Instant::now() < deadline
            && self.serve(&mut &[][..], true, STEP).is_ok()
        {
            self.unread.clear();
        }
    }

    /// Why its output has ended.
    fn crash(&mut self) -> Failure {
        self.await_exit(Instant::now() + GRACE);
        let Some(ending) = self.family.ending() else { return Cause::Crash.forfeit("the bot closed its output") };
        let (signal, status) = (ending.terminating_signal(), ending.exit_status().unwrap_or_default());
        // A scheduler signals all of a job's processes, and the bot may get its signal first. A shell adds 128.
        if [Signal::INT, Signal::TERM, Signal::HUP].map(Signal::as_raw).contains(&signal.unwrap_or(status - 128)) {
            std::thread::sleep(GRACE);
        }
        match (interrupt::check(), signal) {
            (Err(interrupted), _) => Failure::Abort(interrupted),
            (_, Some(signal)) => Cause::Crash.forfeit(format!("killed by signal {signal}")),
            (_, None) => Cause::Crash.forfeit(format!("exit status {status}")),
        }
    }

    /// Waits until a pipe is ready, for `patience` at most, and moves what can be moved.
    fn serve(&mut self, message: &mut &[u8], wants_output: bool, patience: Duration) -> io::Result<()> {
        let pipes = [
            self.input.as_ref().filter(|_| !message.is_empty()).map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.output.as_ref().filter(|_| wants_output).map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.errors.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
        ];
        let watched = pipes.each_ref().map(Option::is_some);
        let mut pipes: Vec<_> = pipes.into_iter().flatten().collect();
        match poll(&mut pipes, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut ready = pipes.iter().map(|pipe| !pipe.revents().is_empty());
        let [input, output, errors] = watched.map(|watched| watched && ready.next() == Some(true));
        if input {
            self.write_some(message);
        }
        if output {
            self.read_output();
        }
        if errors {
            self.read_errors();
        }
        Ok(())
    }

    fn write_some(&mut self, message: &mut &[u8]) {
        match self.input.as_mut().map(|pipe| pipe.write(message)) {
            Some(Ok(count)) => *message = &message[count..],
            Some(Err(error)) if is_passing(&error) => {}
            // A bot that has closed its input is judged by its output, so it does not matter just when it did.
            _ => (self.input, *message) = (None, &[]),
        }
    }

    fn read_output(&mut self) {
        self.unread.extend_from_slice(read_some(&mut self.output, &mut self.chunk));
    }

    fn read_errors(&mut self) {
        let fresh = read_some(&mut self.errors, &mut self.chunk);
        self.error_tail.extend(&fresh[fresh.len().saturating_sub(MOST_ERROR_BYTES)..]);
        self.error_tail.drain(..self.error_tail.len().saturating_sub(MOST_ERROR_BYTES));
    }
}

fn unblocked<P: AsFd>(pipe: Option<P>) -> io::Result<Option<P>> {
    pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
    Ok(pipe)
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn read_some<'a>(pipe: &mut Option<impl Read>, chunk: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(count @ 1..)) => return &chunk[..count],
        Some(Err(error)) if is_passing(&error) => {}
        _ => *pipe = None,
    }
    &[]
}
