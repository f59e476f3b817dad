//! `muster balance bounties`

use super::Invocation;
use super::options::LabOptions;
use super::out::{Conclusion, NO_PILOTS, OutOptions};
use crate::cli::options::{RulesOption, games_parser};
use crate::core::error::{Error, Result};
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::balance::bounties::command::{self, BountyOptions};
use crate::games::{Mode, realm};

/// Find how surely and how soon adventurers take a bounty for its reward, and the least reward that does the job
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance bounties --jobs \"Explore,Ogre Den\" --levels 1,8")]
#[command(mut_arg("rules", |arg| arg.help("A ruleset of the realm: the shipped one or a TOML file [default: realm]")))]
#[command(mut_arg("pilot", |arg| arg.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Measure these alone: kinds of bounty, or targets such as a stronghold
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    jobs: Vec<String>,
    /// Measure these personalities alone
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    personalities: Vec<String>,
    /// The adventurers' levels [default: 1,5,10]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    levels: Vec<u32>,
    /// The rewards to try
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=MOST_GOLD))]
    #[arg(default_value = "20,40,60,100,150,200,250,300,400,500,700,1000,1500,2500,5000")]
    rewards: Vec<u32>,
    /// Trials of each reward, each on a map and with a target of its own
    #[arg(long, value_name = "N", value_parser = games_parser(), default_value_t = 40)]
    games: usize,
    /// A reward is enough if it does in so many percent of the trials
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(1..=100), default_value_t = 80)]
    chance: u32,
    /// The days within which a bounty must be taken
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=100), default_value_t = 2)]
    wait: u32,
    /// The days from its posting within which it must be done
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=100), default_value_t = 6)]
    days: u32,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    pub(super) out: OutOptions,
}

impl Args {
    pub(super) fn run(mut self, invocation: &Invocation) -> Result<()> {
        let overrides = &invocation.overrides[..];
        if *self.rules.mode.get_or_insert(Mode::Realm) != Mode::Realm {
            return Err(Error::Input("only the realm has bounties; drop --mode battle".into()));
        }
        if self.lab.pilot.is_some() {
            return Err(Error::Input("adventurers take no orders; drop --pilot".into()));
        }
        let rules = realm::LISTING.check_rules_with(self.rules.node()?, overrides)?;
        let Self { jobs, personalities, levels, rewards, games, wait, days, chance, .. } = self;
        let options = BountyOptions { jobs, personalities, levels, rewards, maps: games, wait, days, chance };
        let experiment = options.experiment(&rules.public)?;
        self.out.run(self.lab.prepare_realm(invocation, &rules, NO_PILOTS), &command::FILES, |lab, folder| {
            Ok(Conclusion::new(command::run(lab, &rules, experiment, folder)?, Some(command::PAGE)))
        })
    }
}
