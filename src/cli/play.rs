//! `muster play`

use std::path::PathBuf;

use super::options::{ExternalOptions, RulesOption, SavesOption};
use crate::error::Result;
use crate::play::console::Console;
use crate::play::request::Request;
use crate::play::{dialogue, json, lobby};

/// Play a battle in the terminal, against a bot or a friend
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster play\n  muster play --p2 human\n  muster play --resume game.log --at 20 --p2 greedy"
)]
pub(super) struct Args {
    /// Who takes seat 1 [default: human]
    #[arg(long, value_name = "human|BOT")]
    p1: Option<String>,
    /// Who takes seat 2 [default: a bot if seat 1 is a person; human with --json or --name2]
    #[arg(long, value_name = "human|BOT")]
    p2: Option<String>,
    /// The profile that plays seat 1
    #[arg(long, value_name = "N")]
    name1: Option<String>,
    /// The profile that plays seat 2
    #[arg(long, value_name = "N")]
    name2: Option<String>,
    #[command(flatten)]
    saves: SavesOption,
    /// The battle's seed [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesOption,
    /// Write the game's log here [default: in the saves folder]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Go on with the game in this log, or with the last unfinished one
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,
    /// Take the game over after its first N commands, in a new log that pays nobody
    #[arg(long, value_name = "N", requires = "resume")]
    at: Option<usize>,
    /// Let a program drive: ask nothing, and answer each command with a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    external: ExternalOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let request = Request {
            seats: [self.p1, self.p2],
            names: [self.name1, self.name2],
            seed: self.seed,
            rules: self.rules.load(overrides)?,
            rules_given: self.rules.rules.is_some() || !overrides.is_empty(),
            saves: self.saves.saves,
            log: self.log,
            json: self.json,
            processes: self.external.processes(),
        };
        let recorded = self.resume.map(|path| {
            let path = path.map_or_else(|| request.latest_unfinished(), Ok)?;
            self.at.map_or_else(|| request.resume(&path), |commands| request.take_over(&path, commands))
        });
        if self.json {
            return json::play(recorded.unwrap_or_else(|| request.start_unasked())?);
        }
        let mut console = Console::new()?;
        let sitting = recorded.map_or_else(|| lobby::open(&request, &mut console), |sitting| sitting.map(Some))?;
        sitting.map_or(Ok(()), |sitting| dialogue::play(sitting, console))
    }
}
