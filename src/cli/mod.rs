//! The command line: arguments in, results and an exit status out.

mod options;
mod play;
mod replay;
mod replay_page;
mod rules;
mod single;
mod tournament;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clap::{Parser, Subcommand};

use crate::error::{Error, Result};
use crate::input::text::printable;

/// A deterministic simulator and AI-tournament harness for a Heroes-style strategy game.
#[derive(Parser)]
#[command(name = "muster", version, after_help = "Example:\n  muster tournament --bots greedy,random --games 200")]
struct Cli {
    #[command(subcommand)]
    job: Job,
    /// Override one value of the ruleset, such as units.Archer.price=55 [repeatable]
    #[arg(long, global = true, value_name = "PATH=VALUE", display_order = 100)]
    set: Vec<String>,
}

#[derive(Subcommand)]
enum Job {
    Tournament(tournament::Args),
    Match(single::Args),
    Play(play::Args),
    Replay(replay::Args),
    Rules(rules::Args),
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Cli { job, set } = Cli::parse();
    let result = match job {
        Job::Tournament(args) => args.run(&set),
        Job::Match(args) => args.run(&set),
        Job::Play(args) => args.run(&set),
        Job::Replay(args) => args.run(&set),
        Job::Rules(args) => args.run(&set),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let status = match &error {
        Error::Stream(cause) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Error::Interrupted => return ExitCode::from(130),
        Error::Check(_) => 1,
        _ => 2,
    };
    tell(AnsiColor::Red, "error", &error.to_string());
    ExitCode::from(status)
}

/// Writes a result to standard output, in colour only where that is wanted.
fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

fn warn(message: &str) {
    tell(AnsiColor::Yellow, "warning", message);
}

fn tell(colour: AnsiColor, label: &str, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // If even this fails, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

/// Says something on standard error, so that standard output holds results alone.
fn note(message: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(message));
}
