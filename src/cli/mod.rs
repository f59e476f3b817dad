//! The command line: arguments in, results and an exit status out.

mod balance;
mod bots;
mod completions;
mod init;
mod merge;

mod one_game;
mod options;
mod overrides;
mod play;
mod profiles;
mod rate;
mod replay;
mod rules;
mod sprt;
mod tournament;
pub(crate) mod tournament_file;
pub(crate) mod unfinished;

use std::io::ErrorKind;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::core::error::{Error, Result};
use crate::core::interrupt;
use crate::core::output::tell;

/// A deterministic simulator and AI-tournament harness for a Heroes-style strategy game.
#[derive(Parser)]
#[command(name = "muster", version, after_help = "Example:\n  muster tournament --bots greedy,random --games 200")]
struct Cli {
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    Tournament(tournament::Args),
    Merge(merge::Args),
    Match(one_game::Args),
    Sprt(sprt::Args),
    Rate(rate::Args),
    Balance(balance::Args),
    Play(play::Args),
    Profiles(profiles::Args),
    Replay(replay::Args),
    Rules(rules::Args),
    Bots(bots::Args),
    Init(init::Args),
    Completions(completions::Args),
}

fn command() -> clap::Command {
    overrides::offer(Cli::command())
}

fn run() -> Result<()> {
    let matches = command().get_matches();
    let Cli { job } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let set = overrides::given(&matches)?;
    interrupt::install();
    match job {
        Job::Tournament(args) => args.run(&set),
        Job::Merge(args) => args.run(),
        Job::Match(args) => args.run(&set),
        Job::Sprt(args) => args.run(&set),
        Job::Rate(args) => args.run(),
        Job::Balance(args) => args.run(&set),
        Job::Play(args) => args.run(&set),
        Job::Profiles(args) => args.run(),
        Job::Replay(args) => args.run(),
        Job::Rules(args) => args.run(&set),
        Job::Bots(args) => args.run(&set),
        Job::Init(args) => args.run(),
        Job::Completions(args) => args.run(command()),
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let status = match &error {
        Error::Stream(cause) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Error::Interrupted => {
            interrupt::print_exit_message();
            return ExitCode::from(interrupt::EXIT_STATUS);
        }
        Error::Check(_) => 1,
        _ => 2,
    };
    tell(AnsiColor::Red, "error", &error.to_string());
    ExitCode::from(status)
}
