//! `--set`, which may stand before or after the name of any command that takes a ruleset.
//!
//! A global argument of clap's would not do: every command would show it, and it keeps the values of one level only.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::core::error::{Error, Result};

const SET: &str = "set";
/// The commands that take no ruleset.
const WITHOUT_RULES: [&str; 10] =
    ["ask", "retire", "publish", "merge", "rate", "excel", "profiles", "replay", "init", "completions"];
/// After the command's own flags.
const PLACE_IN_HELP: usize = 100;

/// Adds the flag to `command` and to those below it.
pub(super) fn add_flag(command: Command) -> Command {
    if WITHOUT_RULES.contains(&command.get_name()) {
        return command;
    }
    let help = "Override one value of the ruleset, such as units.Archer.price=55 [repeatable]";
    let flag = Arg::new(SET).long(SET).value_name("PATH=VALUE").action(ArgAction::Append).help(help);
    let is_for_a_subcommand = command.has_subcommands();
    command.arg(flag.display_order(PLACE_IN_HELP).hide(is_for_a_subcommand)).mut_subcommands(add_flag)
}

/// The overrides of every level, in the order given.
pub(super) fn given(matches: &ArgMatches) -> Result<Vec<String>> {
    let mut all: Vec<String> = Vec::new();
    let mut next_level = Some(matches);
    while let Some(level) = next_level {
        if let Ok(Some(values)) = level.try_get_many::<String>(SET) {
            all.extend(values.cloned());
        }
        next_level = level.subcommand().map(|(_name, inner)| inner);
    }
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
