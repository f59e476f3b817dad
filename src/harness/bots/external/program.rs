//! An external bot's settings, and the source of its processes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use super::launch::Launch;
use super::pool::Pool;
use super::process::Process;
use crate::core::error::{OnFile, Result};
use crate::core::input::fields::Fields;

const DEFAULT_TIMEOUT_MS: u64 = 1000;
/// A day.
pub(crate) const MOST_TIMEOUT_MS: u64 = 86_400_000;
/// Time for a process to start.
pub(crate) const FIRST_ANSWER_EXTRA: Duration = Duration::from_secs(10);

/// What a run imposes on all its external bots, whatever their files say.
#[derive(Clone, Copy, Default)]
pub(crate) struct ProcessOptions {
    pub(crate) timeout_ms: Option<u64>,
    pub(crate) fresh_process: Option<bool>,
}

pub(crate) struct Program {
    launch: Launch,
    timeout_ms: u64,
    /// Whether turns list the legal commands.
    pub(super) legal: bool,
    fresh_process: bool,
    pool: Pool,
    starts: AtomicU64,
}

impl Program {
    pub(super) fn read(fields: &mut Fields<'_>, options: ProcessOptions) -> Self {
        let timeout_ms = options.timeout_ms.or(fields.optional_number("timeout_ms", 1..=MOST_TIMEOUT_MS));
        let fresh_process = options.fresh_process.or(fields.optional_flag("fresh_process"));
        Self {
            timeout_ms: timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS),
            legal: fields.optional_flag("legal").unwrap_or(true),
            fresh_process: fresh_process.unwrap_or(false),
            pool: Pool::new(),
            starts: AtomicU64::new(0),
            launch: Launch::read(fields).unwrap_or_default(),
        }
    }

    pub(super) fn settings(&self) -> Value {
        json!({
            "command": self.launch.arguments,
            "timeout_ms": self.timeout_ms,
            "legal": self.legal,
            "fresh_process": self.fresh_process,
            "files": self.launch.hashes.iter().map(|(name, hash)| json!({ "name": name, "hash": hash })).collect::<Value>(),
        })
    }

    /// Whether both run one command in one folder, with the same settings.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.launch == other.launch && self.settings() == other.settings()
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms)
    }

    pub(crate) fn reuses_processes(&self) -> bool {
        !self.fresh_process
    }

    /// The processes started so far.
    pub(crate) fn starts(&self) -> u64 {
        self.starts.load(Ordering::Relaxed)
    }

    pub(super) fn start(&self) -> Result<Process> {
        Pool::make_room();
        self.starts.fetch_add(1, Ordering::Relaxed);
        Process::start(self.launch.command()).on_file("start", &self.launch.program)
    }

    /// A process that has played before, and has written nothing since.
    pub(super) fn idle_process(&self) -> Option<Process> {
        std::iter::from_fn(|| self.pool.take()).find_map(|mut process| process.is_quiet().then_some(process))
    }

    /// Takes back a process whose game has ended well.
    pub(super) fn release(&self, mut process: Process) {
        if self.fresh_process {
            return Process::dismiss(vec![process]);
        }
        process.listen_once();
        self.pool.put(process);
    }
}
