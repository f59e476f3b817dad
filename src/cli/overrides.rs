//! `--set`, which may stand before or after the name of any command that takes a ruleset.
//!
//! It is no global argument of clap's, which every command would offer, and which keeps the values of one level only.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::core::error::{Error, Result};

const SET: &str = "set";
const WITHOUT_RULES: [&str; 6] = ["merge", "rate", "profiles", "replay", "init", "completions"];

/// Adds the flag to `command` and to those below it.
pub(super) fn offer(command: Command) -> Command {
    if WITHOUT_RULES.contains(&command.get_name()) {
        return command;
    }
    let help = "Override one value of the ruleset, such as units.Archer.price=55 [repeatable]";
    let flag = Arg::new(SET).long(SET).value_name("PATH=VALUE").action(ArgAction::Append).help(help);
    let is_for_a_subcommand = command.has_subcommands();
    command.arg(flag.display_order(100).hide(is_for_a_subcommand)).mut_subcommands(offer)
}

/// The overrides of every level, in the order given.
pub(super) fn given(matches: &ArgMatches) -> Result<Vec<String>> {
    let levels = std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
    let all: Vec<String> = levels.filter_map(|level| level.try_get_many(SET).ok()?).flatten().cloned().collect();
    if let Some(name) = matches.subcommand_name().filter(|name| WITHOUT_RULES.contains(name)) {
        refuse(&all, name)?;
    }
    Ok(all)
}

/// For a `command` that has no ruleset to change.
pub(super) fn refuse(overrides: &[String], command: &str) -> Result<()> {
    match overrides {
        [] => Ok(()),
        _ => Err(Error::Input(format!("muster {command} takes no ruleset; drop --set"))),
    }
}
