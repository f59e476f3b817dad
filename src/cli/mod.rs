//! The command line: arguments in, results and an exit status out.

mod balance;
mod bots;
mod completions;
mod excel;
mod external_options;
mod init;
mod ladder;
mod log_source;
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
mod train;
pub(crate) mod unfinished;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::core::error::{Error, Result};
use crate::core::output::report_error;
use crate::core::process::interrupt;

const DONE: u8 = 0;
/// The exit status for a check that was made and did not pass.
const CHECK_FAILED: u8 = 1;
/// The exit status for any other error.
const COULD_NOT_RUN: u8 = 2;

/// A deterministic simulator and AI-tournament harness for a Heroes-style strategy game.
#[derive(Parser)]
#[command(name = "muster", version, after_help = "Example:\n  muster tournament --bots greedy,random --games 200")]
struct Cli {
    #[command(subcommand)]
    subcommand: CliCommand,
}

#[derive(Subcommand)]
enum CliCommand {
    Tournament(tournament::Args),
    Merge(merge::Args),
    Ladder(ladder::Args),
    Match(one_game::Args),
    Sprt(sprt::Args),
    Rate(rate::Args),
    Excel(excel::Args),
    Balance(balance::Args),
    Train(train::Args),
    Play(play::Args),
    Profiles(profiles::Args),
    Replay(replay::Args),
    Rules(rules::Args),
    Bots(bots::Args),
    Init(init::Args),
    Completions(completions::Args),
}

fn command() -> clap::Command {
    overrides::add_flag(Cli::command())
}

/// Runs a command for a host, which keeps its own signals and is never exited.
#[cfg(feature = "python")]
pub(crate) fn run_for_host(arguments: Vec<OsString>) -> Result<()> {
    let matches = command().try_get_matches_from([OsString::from("muster")].into_iter().chain(arguments));
    run(&matches.map_err(usage_error)?)
}

/// The flags of a command such as `["balance", "report"]`, each with whether it takes a value.
#[cfg(feature = "python")]
pub(crate) fn flags_of(names: &[String]) -> Option<Vec<(String, bool)>> {
    let program = command();
    let named = names.iter().try_fold(&program, |outer, name| outer.find_subcommand(name))?;
    let flags =
        named.get_arguments().filter_map(|flag| Some((flag.get_long()?.into(), flag.get_action().takes_values())));
    Some(flags.collect())
}

/// What clap has to say, without its advice on `--help`.
fn usage_error(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let paragraphs = text.split("\n\n").take_while(|text| !text.starts_with("Usage") && !text.starts_with("For more"));
    Error::Input(paragraphs.collect::<Vec<_>>().join("\n").trim_start_matches("error: ").into())
}

fn run(matches: &ArgMatches) -> Result<()> {
    let Cli { subcommand } = Cli::from_arg_matches(matches).map_err(usage_error)?;
    let overrides = overrides::given(matches)?;
    match subcommand {
        CliCommand::Tournament(args) => args.run(&overrides),
        CliCommand::Merge(args) => args.run(),
        CliCommand::Ladder(args) => args.run(&overrides),
        CliCommand::Match(args) => args.run(&overrides),
        CliCommand::Sprt(args) => args.run(&overrides),
        CliCommand::Rate(args) => args.run(),
        CliCommand::Excel(args) => args.run(),
        CliCommand::Balance(args) => {
            let of_balance = matches.subcommand_matches("balance").expect("this is that command");
            args.run(&balance::Invocation::new(of_balance, overrides))
        }
        CliCommand::Train(args) => args.run(&overrides),
        CliCommand::Play(args) => args.run(&overrides),
        CliCommand::Profiles(args) => args.run(),
        CliCommand::Replay(args) => args.run(),
        CliCommand::Rules(args) => args.run(&overrides),
        CliCommand::Bots(args) => args.run(&overrides),
        CliCommand::Init(args) => args.run(),
        CliCommand::Completions(args) => args.run(command()),
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    ExitCode::from(run_program(std::env::args_os()))
}

/// Returns the exit status. `command_line` starts with the program's name.
pub(crate) fn run_program(command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = command().get_matches_from(command_line);
    interrupt::install();
    let Err(error) = run(&matches) else { return DONE };
    let status = match &error {
        // Whoever reads the output, such as `head`, has had enough.
        Error::Stream(cause) if cause.kind() == ErrorKind::BrokenPipe => return DONE,
        Error::Interrupted => {
            interrupt::print_exit_message();
            return interrupt::EXIT_STATUS;
        }
        Error::Check(_) => CHECK_FAILED,
        _ => COULD_NOT_RUN,
    };
    report_error(&error.to_string());
    status
}
