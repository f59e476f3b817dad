//! `muster match`: one game between two bots.

use std::path::PathBuf;
use std::sync::Arc;

use super::external_options::{ExternalOptions, TraceOption};
use super::options::RulesOption;
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::input::text::printable;
use crate::core::output::{note, print, replace_file};
use crate::core::prose::paragraph;
use crate::games::{Listing, Mode, with_listing};
use crate::harness::Contest;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::check_log_target;
use crate::harness::seed::read_seed;
use crate::harness::tournament::one_game::{FinishedGame, play_one_game};

/// Play one game between two bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster match greedy random --seed 7 --log game.log")]
pub(super) struct Args {
    /// Player 1: a shipped bot or a TOML file
    #[arg(value_name = "A")]
    first: String,
    /// Player 2
    #[arg(value_name = "B")]
    second: String,
    /// The game's seed; one from games.csv plays that game again
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = read_seed)]
    seed: u64,
    #[command(flatten)]
    rules: RulesOption,
    /// Write the game's log here
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    trace: TraceOption,
    #[command(flatten)]
    external: ExternalOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let ruleset = self.rules.node()?;
        with_listing!(Mode::of(&ruleset), listing => self.play(listing, listing.check_rules_with(ruleset, overrides)?))
    }

    fn play<G: Contest>(&self, listing: &Listing<G>, rules: Arc<G::Rules>) -> Result<()> {
        let processes = self.external.processes()?;
        let traces = [self.trace.begin("player1")?, self.trace.begin("player2")?];
        let load = |bot, side: Side| {
            listing.bot_reader().load(bot, &rules, &ProcessOptions { trace: traces[side].clone(), ..processes.clone() })
        };
        let entrants = [load(&self.first, Side::One)?, load(&self.second, Side::Two)?];
        self.external.warn_if_unused(&entrants);
        if let Some(path) = &self.log {
            check_log_target(path)?;
        }
        let FinishedGame { mut referee, names, unequal_terms } =
            play_one_game(Ruleset::new(rules), &entrants, self.seed)?;
        if let Some(path) = &self.log {
            replace_file(path, &referee.take_log())?;
        }
        print(&(listing.summary)(&referee.game, [&names[0], &names[1]]))?;
        for notice in unequal_terms {
            print(&paragraph(&notice))?;
        }
        if let Some(forfeit) = &referee.forfeit {
            print(&format!("Forfeit: {}\n", forfeit.explained()))?;
            if !forfeit.error_output.is_empty() {
                note(&format!("The bot's last error output:\n{}", printable(&forfeit.error_output)));
            }
        }
        drop((referee, entrants));
        self.trace.finish(traces.iter().flatten())
    }
}
