//! `muster balance duel`

use super::Invocation;
use super::options::LabOptions;
use super::out::OutOptions;
use crate::cli::options::{RulesOption, games_parser, of_the_battle};
use crate::core::error::Result;
use crate::games::battle::balance::commands::duel;
use crate::games::battle::balance::unused_rules::unused_in_duels;
use crate::games::battle::balance::written_army::WrittenArmy;

/// Give the odds and losses of two armies, and the counts at which they are even
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance duel \"40 Archer, Mage\" \"12 Devil, Warrior\"")]
#[command(mut_arg("out", |out| out.help("A folder to write the figures, the games and one log to")))]
#[command(mut_args(of_the_battle))]
pub(super) struct Args {
    /// Stacks and a hero, such as "40 Archer, 10 Brute, Mage"; without a hero, each game draws one
    #[arg(value_name = "A")]
    first: String,
    /// The other army
    #[arg(value_name = "B")]
    second: String,
    #[command(flatten)]
    rules: RulesOption,
    /// Games for the odds; the break-even counts take about five times as many
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = games_parser())]
    games: usize,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, invocation: &Invocation) -> Result<()> {
        let overrides = &invocation.overrides[..];
        let rules = self.rules.battle_rules(overrides, &unused_in_duels())?;
        let armies = [WrittenArmy::parse(&self.first, &rules)?, WrittenArmy::parse(&self.second, &rules)?];
        let prepared = self.lab.prepare_battles(invocation, &rules, None)?;
        self.out.run_with_optional_files(prepared, &duel::FILES, |lab, folder| {
            duel::run(lab, &rules, armies, self.games, folder)
        })
    }
}
