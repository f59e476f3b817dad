//! `muster bots ask`: asking a bot again about one position of a log.

use std::path::PathBuf;
use std::sync::Arc;

use crate::cli::external_options::{ProcessFlags, TraceOption};
use crate::cli::log_source::LogSource;
use crate::core::error::{Error, Result};
use crate::core::output::{print, warn};
use crate::games::{Listing, with_listing};
use crate::harness::bot_question::{BotQuestion, EarlierTurns};
use crate::harness::bots::external::ProcessOptions;
use crate::harness::ladder::Ladder;
use crate::harness::play::Playable;
use crate::ui::bot_answer::bot_answer_text;

/// Ask a bot for its command in one position of a log
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster bots ask bots/example.toml game.log --at 20\n  muster bots ask bots/example.toml results/tournament-1 --game 12"
)]
pub(super) struct Args {
    /// A shipped bot, a TOML file, or for a game of a ladder one of its bots
    bot: String,
    /// A log, or the folder of a run or a ladder
    #[arg(value_name = "LOG|DIR")]
    path: PathBuf,
    /// Which game of the folder, as in games.csv
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// The position after this many commands, as in muster replay [default: the last, such as that of a forfeit]
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Ask about that position only, and not first about the seat's earlier turns
    #[arg(long)]
    alone: bool,
    #[command(flatten)]
    trace: TraceOption,
    #[command(flatten)]
    processes: ProcessFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let source = LogSource::open(&self.path, self.game)?;
        with_listing!(source.mode()?, listing => self.ask(listing, source))
    }

    fn ask<G: Playable>(&self, listing: &Listing<G>, source: LogSource) -> Result<()> {
        let is_of_ladder = matches!(&source, LogSource::Folder { folder, .. } if folder.is_ladder());
        let mut ladder = is_of_ladder.then(|| Ladder::open(&self.path, listing.bot_reader())).transpose()?;
        let log = source.into_log::<G>()?;
        let replay = log.replay();
        if let Some(fault) = replay.verdict.fault() {
            warn(&fault.to_string());
        }
        let earlier_turns = if self.alone { EarlierTurns::Skipped } else { EarlierTurns::Asked };
        let question = BotQuestion::new(&log.header, &replay, self.at, earlier_turns)?;
        let processes = match &mut ladder {
            Some(ladder) => {
                self.processes.apply_to(&mut ladder.settings);
                ladder.process_options()?
            }
            None => self.processes.options()?,
        };
        let trace = self.trace.begin("process")?.unwrap_or_default();
        let processes = ProcessOptions { trace: Some(Arc::clone(&trace)), ..processes };
        let version =
            ladder.map(|ladder| ladder.load_labelled(&self.bot, log.header.names(), &processes)).transpose()?;
        let answer = match version.flatten() {
            Some(version) => question.put_to(&version.entrant)?,
            None => question.put_to(&listing.bot_reader().load(&self.bot, &log.header.ruleset.rules, &processes)?)?,
        };
        let board = question.position.spectator_screen(log.header.names(), None, usize::MAX);
        // A closed pipe must not turn a failure into a pass.
        let printed = print(&(board + &bot_answer_text(&question, &answer, &trace.latest_errors())));
        self.trace.finish([&trace])?;
        if answer.command.is_err() {
            return Err(Error::Check(format!("{} would forfeit", self.bot)));
        }
        printed
    }
}
