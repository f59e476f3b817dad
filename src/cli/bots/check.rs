//! `muster bots check`: trying a bot.

use std::sync::Arc;

use crate::cli::external_options::{ProcessFlags, TraceOption};
use crate::cli::options::RulesOption;
use crate::core::error::{Error, Result};
use crate::core::output::{note, print};
use crate::games::{Listing, Mode, with_listing};
use crate::harness::Contest;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::logs::header::Ruleset;
use crate::harness::tournament::bot_check::BotCheck;
use crate::ui::bot_check::bot_check_text;

/// The shipped bots that a bot is tried against. Every game has them.
const OPPONENTS: [&str; 2] = ["random", "greedy"];

/// Try a bot in both seats, time its answers and explain its faults
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster bots check bots/example.toml --games 2")]
pub(super) struct Args {
    /// The bot's TOML file
    #[arg(value_name = "FILE")]
    bot: String,
    /// Games to try; each is played three times
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(2..=1000))]
    games: u64,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    trace: TraceOption,
    #[command(flatten)]
    processes: ProcessFlags,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let ruleset = self.rules.node()?;
        with_listing!(Mode::of(&ruleset), listing => self.check(listing, listing.check_rules_with(ruleset, overrides)?))
    }

    fn check<G: Contest>(&self, listing: &Listing<G>, rules: Arc<G::Rules>) -> Result<()> {
        let Self { bot, games, .. } = self;
        let processes = self.processes.options()?;
        let check = BotCheck {
            ruleset: Ruleset::new(rules),
            reader: listing.bot_reader(),
            opponents: &OPPONENTS,
            games: *games as usize,
            processes: ProcessOptions { trace: self.trace.begin("process")?, ..processes },
        };
        note(&format!("Trying {bot} in {games} games, three times over."));
        let report = check.run(bot)?;
        // A closed pipe must not turn a failure into a pass.
        let printed = print(&bot_check_text(&report));
        self.trace.finish(&check.processes.trace)?;
        if report.fault.is_some() {
            return Err(Error::Check(format!("{bot} did not pass")));
        }
        printed
    }
}
