//! The options for external bots that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::core::error::Result;
use crate::core::game::Game;
use crate::core::input::unused::UnusedKey;
use crate::core::output::{note, warn};
use crate::harness::bots::Entrant;
use crate::harness::bots::external::confinement::{ConfinementSettings, MEMORY_MB, PROCESSES, wrapper_from};
use crate::harness::bots::external::{MOST_TIMEOUT_MS, ProcessOptions, Trace};
use crate::harness::ladder::settings::LadderSettings;

const CONFINEMENT: &str = "Confinement";

/// What holds for each process of an external bot.
#[derive(clap::Args)]
pub(super) struct ProcessFlags {
    /// The time for each answer of every external bot, whatever its file says
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MOST_TIMEOUT_MS))]
    timeout_ms: Option<u64>,
    /// Run external bots under bubblewrap: only their own folders, no network, and limits
    #[arg(long, help_heading = CONFINEMENT)]
    confine: bool,
    /// Run them with your own rights, whatever a ladder or a tournament file says
    #[arg(long, help_heading = CONFINEMENT, conflicts_with_all = ["confine", "memory_mb", "processes", "share"])]
    no_confine: bool,
    /// The memory of each confined bot [default: 1024]
    #[arg(long, value_name = "MB", help_heading = CONFINEMENT, value_parser = clap::value_parser!(u64).range(MEMORY_MB))]
    memory_mb: Option<u64>,
    /// The processes and threads of each confined bot [default: 128]
    #[arg(long, value_name = "N", help_heading = CONFINEMENT, value_parser = clap::value_parser!(u64).range(PROCESSES))]
    processes: Option<u64>,
    /// A further folder that confined bots may read, with DIR/bin first on their PATH [repeatable]
    #[arg(long, value_name = "DIR", help_heading = CONFINEMENT)]
    share: Vec<PathBuf>,
    /// Confine bots by this command instead, which gets the bot's own after it; {folder} is the bot's folder
    #[arg(long, value_name = "COMMAND", help_heading = CONFINEMENT, value_parser = parse_wrapper)]
    #[arg(conflicts_with_all = ["no_confine", "memory_mb", "processes", "share"])]
    wrapper: Option<Wrapper>,
}

#[derive(Clone)]
struct Wrapper(Vec<String>);

fn parse_wrapper(text: &str) -> Result<Wrapper, &'static str> {
    let arguments = shlex::split(text).filter(|arguments| !arguments.is_empty());
    let arguments = arguments.ok_or("give a program and its arguments, with any quotes closed")?;
    Ok(Wrapper(wrapper_from(arguments, Path::new(""))))
}

impl ProcessFlags {
    fn confinement(&self) -> ConfinementSettings {
        let absolute =
            |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone()).display().to_string();
        ConfinementSettings {
            confine: (self.confine || self.no_confine).then_some(self.confine),
            wrapper: self.wrapper.clone().map(|Wrapper(arguments)| arguments),
            memory_mb: self.memory_mb,
            processes: self.processes,
            share: (!self.share.is_empty()).then(|| self.share.iter().map(absolute).collect()),
        }
    }

    /// Fails if confinement is asked for and cannot be had.
    pub(super) fn options(&self) -> Result<ProcessOptions> {
        self.options_over(ConfinementSettings::default())
    }

    /// Returns whether that changed any of a ladder's settings.
    pub(super) fn apply_to(&self, settings: &mut LadderSettings) -> bool {
        let before = settings.clone();
        settings.timeout_ms = self.timeout_ms.unwrap_or(before.timeout_ms);
        settings.confinement = self.confinement().or(before.confinement.clone());
        *settings != before
    }

    fn options_over(&self, of_file: ConfinementSettings) -> Result<ProcessOptions> {
        let confinement = self.confinement().or(of_file).checked()?.map(Arc::new);
        Ok(ProcessOptions { timeout_ms: self.timeout_ms, confinement, ..ProcessOptions::default() })
    }
}

#[derive(clap::Args)]
pub(super) struct ExternalOptions {
    /// Restart external bots for each game
    #[arg(long)]
    fresh_process: bool,
    #[command(flatten)]
    flags: ProcessFlags,
}

impl ExternalOptions {
    /// Fails if confinement is asked for and cannot be had.
    pub(super) fn processes(&self) -> Result<ProcessOptions> {
        self.processes_over(ConfinementSettings::default())
    }

    /// The same, where a file has its own settings of confinement.
    pub(super) fn processes_over(&self, of_file: ConfinementSettings) -> Result<ProcessOptions> {
        Ok(ProcessOptions { fresh_process: self.fresh_process.then_some(true), ..self.flags.options_over(of_file)? })
    }

    /// A script may give these flags whoever plays, so they are not refused.
    pub(super) fn warn_if_unused<'e, G: Game>(&self, entrants: impl IntoIterator<Item = &'e Entrant<G>>) {
        let mut has_program = false;
        for entrant in entrants.into_iter().filter(|entrant| entrant.program.is_some()) {
            has_program = true;
            if self.flags.timeout_ms.is_some() {
                entrant.warn_of_overrides(&UnusedKey::all(&["timeout_ms"], "--timeout-ms replaces it"));
            }
            if self.fresh_process {
                entrant.warn_of_overrides(&UnusedKey::all(&["fresh_process"], "--fresh-process replaces it"));
            }
        }
        if !has_program && (self.flags.timeout_ms.is_some() || self.fresh_process) {
            warn("--timeout-ms and --fresh-process have no effect, since no bot is an external program");
        }
    }
}

#[derive(clap::Args)]
pub(super) struct TraceOption {
    /// Keep in this folder all that an external bot is sent, answers and writes to standard error
    #[arg(long, value_name = "DIR")]
    trace: Option<PathBuf>,
}

impl TraceOption {
    /// The trace of one bot, whose files' names start with `stem`, if one is asked for.
    pub(super) fn begin(&self, stem: &str) -> Result<Option<Arc<Trace>>> {
        self.trace.as_ref().map(|folder| Trace::into_folder(folder, stem).map(Arc::new)).transpose()
    }

    /// Says where the traces are. Their bots must have been dropped.
    pub(super) fn finish<'t>(&self, traces: impl IntoIterator<Item = &'t Arc<Trace>>) -> Result<()> {
        let mut is_empty = true;
        for trace in traces {
            if let Some(last_file) = trace.finish()? {
                is_empty = false;
                note(&format!("The trace of the bot's last process is in {}", last_file.display()));
            }
        }
        if is_empty && self.trace.is_some() {
            warn("--trace has kept nothing, since no external program was started");
        }
        Ok(())
    }
}
