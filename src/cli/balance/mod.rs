//! `muster balance`

mod bounties;
mod compare;
mod duel;
mod objects;
mod out;
mod realm_report;
mod report;
mod sweep;
mod tune;

use std::sync::Arc;

use super::options::ThreadsOption;
use crate::core::error::{Error, Result};
use crate::games::battle::balance::lab::{DEFAULT_PILOT, Lab, MOST_GAMES};
use crate::games::battle::engine::{RaceId, Rules};
use crate::harness::bots::Entrant;

/// Find out what is mispriced in a ruleset, by how much, and what to change
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance report --rules tactical --set units.Archer.price=35")]
pub(super) struct Args {
    #[command(subcommand)]
    job: Job,
}

#[derive(clap::Subcommand)]
enum Job {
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
        match self.job {
            Job::Report(args) => args.run(overrides),
            Job::Duel(args) => args.run(overrides),
            Job::Sweep(args) => args.run(overrides),
            Job::Compare(args) => args.run(overrides),
            Job::Tune(args) => args.run(overrides),
            Job::Objects(args) => args.run(overrides),
            Job::Bounties(args) => args.run(overrides),
        }
    }
}

#[derive(clap::Args)]
struct LabOptions {
    /// The bot that gives both sides' orders: a shipped one or a TOML file [default: search-fast; in the realm, greedy]
    #[arg(long, value_name = "BOT")]
    pilot: Option<String>,
    /// The seed that every game's seed comes from
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl LabOptions {
    /// A pilot that cannot be loaded is refused before anything is written.
    fn lab(&self, rules: &Arc<Rules>) -> Result<Lab> {
        let lab = self.unchecked(DEFAULT_PILOT);
        Entrant::load(&lab.pilot, rules).map(|_| lab)
    }

    fn unchecked(&self, usual_pilot: &str) -> Lab {
        let pilot = self.pilot.clone().unwrap_or_else(|| usual_pilot.into());
        Lab::new(pilot, self.seed, self.threads.count())
    }
}

fn games_parser() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(2..=MOST_GAMES as u64)
}

/// The race of `--only`.
fn race_under_study(name: Option<&str>, rules: &Rules) -> Result<Option<RaceId>> {
    let race = name.map(|name| rules.race_named(name).map_err(|error| Error::Input(format!("--only: {}", error.0))));
    if race.is_some() && rules.races().len() == 1 {
        return Err(Error::Input("--only needs another race as the anchor, and this ruleset has one race".into()));
    }
    race.transpose()
}
