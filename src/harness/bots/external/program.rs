//! An external bot's settings, and the source of its processes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::answer::ForfeitCause;
use super::confinement::Confinement;
use super::launch::{BotCommand, HashedFile};
use super::options::{DEFAULT_TIMEOUT_MS, ProcessOptions};
use super::pool::ProcessPool;
use super::process::Process;
use super::startup::Startup;
use super::trace::Trace;
use crate::core::error::{OnFile, Result};
use crate::core::input::fields::Fields;
use crate::harness::bots::Failure;

/// An external bot's `settings` in `run.toml`.
#[derive(Serialize)]
struct RecordedSettings<'a> {
    command: &'a [String],
    timeout_ms: u64,
    legal: bool,
    /// Left out unless set, as in the runs that are older than this key.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    patch: bool,
    fresh_process: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<&'a Value>,
    files: &'a [HashedFile],
}

/// An external bot, shared by all its games.
pub(crate) struct Program {
    command: BotCommand,
    timeout_ms: u64,
    /// Whether turns list the legal commands.
    pub(super) lists_legal: bool,
    /// Whether the turns after a game's first give only the changes to the state.
    pub(super) sends_patches: bool,
    fresh_process: bool,
    /// The `[options]` table, which means something only to the program.
    pub(super) options: Option<Value>,
    imposed: ProcessOptions,
    startup: Startup,
    pool: ProcessPool,
    processes_started: AtomicU64,
}

impl Program {
    pub(super) fn read(fields: &mut Fields<'_>, imposed: &ProcessOptions) -> Self {
        let options = imposed.or(&ProcessOptions::read(fields));
        Self {
            timeout_ms: options.timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS),
            lists_legal: fields.optional_flag("legal").unwrap_or(true),
            sends_patches: fields.optional_flag("patch").unwrap_or(false),
            fresh_process: options.fresh_process.unwrap_or(false),
            options: read_own_options(fields),
            imposed: imposed.clone(),
            startup: Startup::default(),
            pool: ProcessPool::new(),
            processes_started: AtomicU64::new(0),
            command: BotCommand::read(fields, imposed).unwrap_or_default(),
        }
    }

    /// All that decides how it plays, as far as the harness can know.
    pub(super) fn settings(&self) -> Value {
        let settings = RecordedSettings {
            command: &self.command.arguments,
            timeout_ms: self.timeout_ms,
            legal: self.lists_legal,
            patch: self.sends_patches,
            fresh_process: self.fresh_process,
            options: self.options.as_ref(),
            files: &self.command.files,
        };
        serde_json::to_value(settings).expect("the settings are JSON")
    }

    /// Whether both run one command in one folder, with the same settings.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.command == other.command && self.settings() == other.settings()
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms)
    }

    pub(crate) fn confinement(&self) -> Option<&Confinement> {
        self.imposed.confinement.as_deref()
    }

    pub(crate) fn reuses_processes(&self) -> bool {
        !self.fresh_process
    }

    pub(crate) fn processes_started(&self) -> u64 {
        self.processes_started.load(Ordering::Relaxed)
    }

    pub(super) fn start(&self) -> Result<Process> {
        ProcessPool::trim_before_start();
        self.processes_started.fetch_add(1, Ordering::Relaxed);
        let mut command = self.command.to_spawn(self.confinement());
        for variable in self.imposed.withheld_variables {
            command.env_remove(variable);
        }
        let trace = self.imposed.trace.as_ref().map(Trace::begin_process).transpose()?;
        let limits = self.confinement().and_then(Confinement::limits);
        Process::start(command, limits, trace).on_file("start", &self.command.program)
    }

    /// Sends a message to one of its processes, and returns the answer.
    pub(super) fn ask(&self, process: &mut Process, message: &[u8]) -> Result<String, Failure> {
        if process.has_answered() {
            return process.ask(message, self.timeout());
        }
        let answer = self.startup.ask(process, message, self.timeout());
        // Confinement that has stopped working looks like a bot that crashes at once, and is not the bot's fault.
        if let (Err(Failure::Forfeit(cause)), Some(confinement)) = (&answer, self.confinement())
            && ForfeitCause::of(cause) == Some(ForfeitCause::Crash)
        {
            confinement.check().map_err(Failure::Abort)?;
        }
        answer
    }

    /// A process that has played before, and has written nothing since.
    pub(super) fn idle_process(&self) -> Option<Process> {
        while let Some(mut process) = self.pool.take() {
            if process.is_ready_for_next_game() {
                return Some(process);
            }
        }
        None
    }

    /// Takes back a process whose game has ended well.
    pub(super) fn release(&self, mut process: Process) {
        if self.fresh_process {
            return Process::shut_down(vec![process]);
        }
        process.wait_for_stray_line();
        self.pool.put(process);
    }
}

fn read_own_options(fields: &mut Fields<'_>) -> Option<Value> {
    let options = fields.optional("options")?.to_json_with_fractions();
    if !options.is_object() {
        fields.fault("options", "options is a table, such as [options] with a line depth = 3");
    }
    Some(options)
}
