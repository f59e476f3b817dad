//! `muster balance counter`

use super::Invocation;
use super::options::LabOptions;
use super::out::OutOptions;
use crate::cli::options::{RulesOption, games_parser, of_the_battle};
use crate::core::error::{Error, Result};
use crate::games::battle::balance::commands::counter;
use crate::games::battle::balance::reply_search::ArmyLimits;
use crate::games::battle::balance::unused_rules::unused_in_counters;
use crate::games::battle::balance::written_army::WrittenArmy;
use crate::games::battle::engine::Rules;
use crate::games::battle::engine::rules::MOST_GOLD;

/// Find the armies that do best against a given one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance counter \"48 Archer, 6 Angel, Mage\" --race Inferno")]
#[command(mut_arg("out", |out| out.help("A folder to write the replies and one log to")))]
#[command(mut_args(of_the_battle))]
pub(super) struct Args {
    /// Stacks and a hero, such as "40 Archer, 10 Brute, Mage"; without a hero, each game draws one
    army: String,
    #[command(flatten)]
    rules: RulesOption,
    /// The most that a reply may cost [default: what ARMY costs]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(1..=MOST_GOLD))]
    gold: Option<i64>,
    /// Reply with this race alone
    #[arg(long, value_name = "RACE")]
    race: Option<String>,
    /// Reply with this hero alone
    #[arg(long, value_name = "HERO")]
    hero: Option<String>,
    /// Games for the search; each of the best replies then plays a twentieth as many
    #[arg(long, value_name = "N", default_value_t = 3200, value_parser = games_parser())]
    games: usize,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, invocation: &Invocation) -> Result<()> {
        let rules = self.rules.battle_rules(&invocation.overrides, &unused_in_counters())?;
        let target = WrittenArmy::parse(&self.army, &rules)?;
        let limits = self.limits(&rules, &target)?;
        let prepared = self.lab.prepare_battles(invocation, &rules, None)?;
        self.out.run_with_optional_files(prepared, &counter::FILES, |lab, folder| {
            counter::run(lab, &rules, target, limits, self.games, folder)
        })
    }

    fn limits(&self, rules: &Rules, target: &WrittenArmy) -> Result<ArmyLimits> {
        let race = self.race.as_ref().map(|name| rules.race_named(name)).transpose();
        let race = race.map_err(|error| Error::Input(format!("--race: {error}")))?;
        let hero = self.hero.as_ref().map(|name| rules.hero_named(name)).transpose();
        let hero = hero.map_err(|error| Error::Input(format!("--hero: {error}")))?;
        let purse = self.gold.unwrap_or(target.cost(rules));
        let wanted_kinds = race.map_or_else(|| rules.units().collect(), |race| rules.units_of(race).to_vec());
        if wanted_kinds.iter().all(|&unit| rules[unit].price > purse) {
            return Err(Error::Input(format!("{purse} gold buys no army to reply with; give more with --gold")));
        }
        Ok(ArmyLimits { purse, wanted_kinds, hero })
    }
}
