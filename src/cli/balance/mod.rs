//! `muster balance`: its subcommands, and the options that they share.

mod bounties;
mod compare;
mod duel;
mod objects;
mod out;
mod report;
mod sweep;
mod tune;

use std::sync::Arc;

use super::options::ThreadsOption;
use crate::core::error::Result;
use crate::core::input::unused::UnusedKey;
use crate::games::battle;
use crate::games::battle::balance::DEFAULT_PILOT;
use crate::games::battle::engine::Rules;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::CAREER_KEYS;
use crate::harness::lab::Lab;
use crate::harness::seed::read_seed;

/// Find out what is mispriced in a ruleset, by how much, and what to change
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance report --rules tactical --set units.Archer.price=35")]
pub(super) struct Args {
    #[command(subcommand)]
    experiment: Experiment,
}

#[derive(clap::Subcommand)]
enum Experiment {
    Report(report::Args),
    Duel(duel::Args),
    Sweep(sweep::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    Objects(objects::Args),
    Bounties(bounties::Args),
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        match self.experiment {
            Experiment::Report(args) => args.run(overrides),
            Experiment::Duel(args) => args.run(overrides),
            Experiment::Sweep(args) => args.run(overrides),
            Experiment::Compare(args) => args.run(overrides),
            Experiment::Tune(args) => args.run(overrides),
            Experiment::Objects(args) => args.run(overrides),
            Experiment::Bounties(args) => args.run(overrides),
        }
    }
}

#[derive(clap::Args)]
struct LabOptions {
    /// The bot that gives both sides' orders: a shipped one or a TOML file [default: search-fast; in the realm, greedy]
    #[arg(long, value_name = "BOT")]
    pilot: Option<String>,
    /// The seed that every game's seed comes from
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = read_seed)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl LabOptions {
    fn battle_lab(&self, rules: &Arc<Rules>) -> Result<Lab> {
        self.battle_lab_led_by(DEFAULT_PILOT, rules)
    }

    /// A lab for battles. A pilot that cannot be loaded is refused before anything is written.
    fn battle_lab_led_by(&self, default_pilot: &str, rules: &Arc<Rules>) -> Result<Lab> {
        let lab = self.lab(default_pilot);
        let reader = battle::LISTING.bot_reader();
        let reason = "the experiment gives each side its army and its hero, and a pilot only fights battles";
        let unused = [reader.setup_keys(reason), UnusedKey::all(&CAREER_KEYS, reason)].concat();
        reader.load(&lab.pilot, rules, ProcessOptions::default())?.check_overrides(&unused)?;
        Ok(lab)
    }

    fn lab(&self, default_pilot: &str) -> Lab {
        let pilot = self.pilot.clone().unwrap_or_else(|| default_pilot.into());
        Lab::new(pilot, self.seed, self.threads.count())
    }
}
