//! `muster bots`: listing the bots, and checking or tuning one.

mod tune;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::{RulesOption, TimeoutOption};
use super::overrides::refuse;
use crate::core::error::{Error, Result};
use crate::core::input::catalog::is_copy_of;
use crate::core::input::file::has_extension;
use crate::core::input::node::Node;
use crate::core::output::{note, print};
use crate::games::shipped::BOTS;
use crate::games::{Listing, Mode, with_listing};
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;
use crate::harness::tournament::bot_check::BotCheck;
use crate::ui::bot_check::bot_check_text;
use crate::ui::table::Table;

/// The shipped bots that a bot is tried against. Every game has them.
const CHECK_OPPONENTS: [&str; 2] = ["random", "greedy"];

/// List the bots, try one of your own, or tune one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster bots\n  muster bots check bots/example.toml")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<BotsCommand>,
}

#[derive(clap::Subcommand)]
enum BotsCommand {
    /// Try a bot in both seats, time its answers and explain its faults
    #[command(after_help = "Example:\n  muster bots check bots/example.toml --games 2")]
    Check {
        /// The bot's TOML file
        #[arg(value_name = "FILE")]
        bot: String,
        /// Games to try; each is played three times
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(2..=1000))]
        games: u64,
        #[command(flatten)]
        rules: RulesOption,
        #[command(flatten)]
        timeout: TimeoutOption,
    },
    Tune(tune::Args),
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        match self.action {
            Some(BotsCommand::Check { bot, games, rules, timeout }) => {
                let ruleset = rules.node()?;
                with_listing!(Mode::of(&ruleset), listing => {
                    let rules = listing.check_rules_with(ruleset, overrides)?;
                    check(listing, &bot, games, rules, timeout.timeout_ms)
                })
            }
            Some(BotsCommand::Tune(args)) => args.run(overrides),
            None => refuse(overrides, "bots").and_then(|()| list()),
        }
    }
}

fn check<G: Contest>(
    listing: &Listing<G>,
    bot: &str,
    games: u64,
    rules: Arc<G::Rules>,
    timeout_ms: Option<u64>,
) -> Result<()> {
    note(&format!("Trying {bot} in {games} games, three times over."));
    let check = BotCheck {
        ruleset: Ruleset::new(rules),
        reader: listing.bot_reader(),
        opponents: &CHECK_OPPONENTS,
        games: games as usize,
        timeout_ms,
    };
    let report = check.run(bot)?;
    // A closed pipe must not turn a failure into a pass.
    let printed = print(&bot_check_text(&report));
    if report.fault.is_some() {
        return Err(Error::Check(format!("{bot} did not pass")));
    }
    printed
}

/// Runs no program, and needs none to be there.
fn list() -> Result<()> {
    let mut table = Table::new(["Bot", "About"]);
    let own = own_files().into_iter().map(|path| path.display().to_string());
    for reference in BOTS.names().map(String::from).chain(own) {
        let about = match BOTS.load(&reference) {
            Ok(node) => node.get("about").and_then(Node::text).unwrap_or_default().into(),
            Err(error) => format!("Cannot be read: {error}"),
        };
        table.row([reference, about]);
    }
    print(&table.to_string())
}

/// The TOML files in `./bots`, less copies of the shipped ones.
fn own_files() -> Vec<PathBuf> {
    let is_shipped = |path: &Path| BOTS.shipped.iter().any(|(_, text)| is_copy_of(text, path));
    let is_toml = |path: &Path| path.is_file() && has_extension(path, "toml");
    let Ok(entries) = fs::read_dir("bots") else { return Vec::new() };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths.filter(|path| is_toml(path) && !is_shipped(path)).collect();
    files.sort();
    files
}
