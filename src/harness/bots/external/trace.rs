//! Keeping all that passes through a bot's pipes, for its author.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::answer::error_text;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::text::{MEGABYTE, printable};

/// The endings of a process's two files: all three streams in turn, and its input alone.
const DIALOGUE_ENDING: &str = ".txt";
const INPUT_ENDING: &str = ".jsonl";
const MOST_DIALOGUE_BYTES: u64 = 256 * MEGABYTE;
/// A line of the bot's that grows past this is split in the dialogue.
const SPLIT_LINE_BYTES: usize = 1 << 16;
const MOST_LATEST_ERROR_BYTES: usize = MEGABYTE as usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
}

impl Stream {
    const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Errors];

    fn mark(self) -> char {
        match self {
            Self::Input => '>',
            Self::Output => '<',
            Self::Errors => '!',
        }
    }
}

/// The record of one bot's processes. The default one writes no files.
#[derive(Default)]
pub(crate) struct Trace {
    /// The path of each file, up to the number of its process.
    path_start: Option<PathBuf>,
    state: Mutex<TraceState>,
}

#[derive(Default)]
struct TraceState {
    processes: u32,
    latest_errors: Vec<u8>,
    /// A game must not go otherwise for being traced, so this waits until it is over.
    write_error: Option<Error>,
}

impl Trace {
    /// Writes `STEM-1.txt`, `STEM-1.jsonl` and so on into `folder`, in place of an earlier trace of that stem.
    pub(crate) fn into_folder(folder: &Path, stem: &str) -> Result<Self> {
        fs::create_dir_all(folder).on_file("create", folder)?;
        let trace = Self { path_start: Some(folder.join(stem)), ..Self::default() };
        let earlier = (1..).map(|process| [DIALOGUE_ENDING, INPUT_ENDING].map(|ending| trace.path(process, ending)));
        for paths in earlier.take_while(|paths| paths.iter().flatten().all(|path| path.is_file())) {
            paths.iter().flatten().try_for_each(|path| fs::remove_file(path).on_file("remove", path))?;
        }
        Ok(trace)
    }

    fn path(&self, process: u32, ending: &str) -> Option<PathBuf> {
        let mut path = self.path_start.clone()?.into_os_string();
        path.push(format!("-{process}{ending}"));
        Some(path.into())
    }

    fn lock(&self) -> MutexGuard<'_, TraceState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the bot has written to standard error since it was last sent a message.
    pub(crate) fn latest_errors(&self) -> String {
        error_text(&self.lock().latest_errors)
    }

    /// The last process's file of all three streams, if there is one. Fails if any file could not be written.
    pub(crate) fn finish(&self) -> Result<Option<PathBuf>> {
        let mut state = self.lock();
        match state.write_error.take() {
            Some(error) => Err(error),
            None => Ok(self.path(state.processes, DIALOGUE_ENDING).filter(|_| state.processes > 0)),
        }
    }

    pub(super) fn begin_process(self: &Arc<Self>) -> Result<ProcessTrace> {
        let mut state = self.lock();
        state.processes += 1;
        let create = |ending| self.path(state.processes, ending).map(TraceFile::create).transpose();
        Ok(ProcessTrace {
            trace: Arc::clone(self),
            dialogue: create(DIALOGUE_ENDING)?,
            input: create(INPUT_ENDING)?,
            dialogue_bytes: 0,
            unfinished_lines: Default::default(),
            started: Instant::now(),
        })
    }
}

struct TraceFile {
    path: PathBuf,
    file: File,
}

impl TraceFile {
    fn create(path: PathBuf) -> Result<Self> {
        Ok(Self { file: File::create_new(&path).on_file("create", &path)?, path })
    }

    fn append(&mut self, bytes: &[u8], trace: &Trace) {
        if let Err(error) = self.file.write_all(bytes).on_file("write", &self.path) {
            trace.lock().write_error.get_or_insert(error);
        }
    }
}

/// One process's part of a [`Trace`].
pub(super) struct ProcessTrace {
    trace: Arc<Trace>,
    dialogue: Option<TraceFile>,
    input: Option<TraceFile>,
    dialogue_bytes: u64,
    /// For each stream.
    unfinished_lines: [Vec<u8>; 3],
    started: Instant,
}

#[cfg_attr(not(unix), allow(dead_code, reason = "no process is started"))]
impl ProcessTrace {
    pub(super) fn record(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Input => {
                self.trace.lock().latest_errors.clear();
                if let Some(input) = &mut self.input {
                    input.append(bytes, &self.trace);
                }
            }
            Stream::Errors => {
                let latest = &mut self.trace.lock().latest_errors;
                latest.extend(bytes.iter().take(MOST_LATEST_ERROR_BYTES - latest.len()));
            }
            Stream::Output => {}
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = &mut self.unfinished_lines[stream as usize];
            line.extend_from_slice(piece);
            if line.ends_with(b"\n") || line.len() > SPLIT_LINE_BYTES {
                self.write_line(stream);
            }
        }
    }

    fn write_line(&mut self, stream: Stream) {
        let line = std::mem::take(&mut self.unfinished_lines[stream as usize]);
        let Some(dialogue) = self.dialogue.as_mut().filter(|_| !line.is_empty()) else { return };
        let milliseconds = 1000.0 * self.started.elapsed().as_secs_f64();
        let text = printable(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']));
        let text = format!("{milliseconds:9.1} {} {text}\n", stream.mark());
        dialogue.append(text.as_bytes(), &self.trace);
        self.dialogue_bytes += text.len() as u64;
        if self.dialogue_bytes > MOST_DIALOGUE_BYTES {
            let end = format!("The rest is over the limit of {} MB.\n", MOST_DIALOGUE_BYTES / MEGABYTE);
            dialogue.append(end.as_bytes(), &self.trace);
            self.dialogue = None;
        }
    }
}

impl Drop for ProcessTrace {
    fn drop(&mut self) {
        for stream in Stream::ALL {
            self.write_line(stream);
        }
    }
}
