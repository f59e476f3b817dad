//! `muster balance tune`

use std::sync::Arc;

use super::Invocation;
use super::options::{ConfirmOption, LabOptions};
use super::out::{Conclusion, OutOptions};
use crate::cli::options::{RulesOption, games_parser, of_the_battle};
use crate::core::error::Result;
use crate::games::battle::balance::commands::tune;
use crate::games::battle::balance::factor::Stat;
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::tune::limits::{Tunable, TuneLimits};
use crate::games::battle::balance::tune::{Tuner, roster_files};
use crate::games::battle::engine::Rules;
use crate::games::shipped::RULESETS;

/// Make every price fair, by as little as will do, and write tuned.toml
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster balance tune --rules mine.toml --only Undead\n  \
                        muster balance tune --lock Peasant.price --bound price=20% --stats health,attack")]
#[command(mut_args(of_the_battle))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Tune this race alone, with the others as the anchor
    #[arg(long, value_name = "RACE")]
    only: Option<String>,
    /// Leave as it is: Archer, Heaven, Mage, Archer.price, or every price [repeatable]
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    lock: Vec<String>,
    /// Keep within a range or a share: Archer.price=40..60, Heaven=15%, price=20% [repeatable]
    #[arg(long, value_name = "WHAT=ROOM", value_delimiter = ',')]
    bound: Vec<String>,
    /// Let stats make up for prices that are held, and even the heroes: of health, attack, armor, defence and damage
    #[arg(long, value_name = "STATS", num_args = 0.., value_delimiter = ',', value_parser = read_stat)]
    stats: Option<Vec<Stat>>,
    /// Let kinds change places in the order of price; an upgrade still costs more than its base
    #[arg(long)]
    free_tiers: bool,
    /// A price that is within so many percent of fair stays
    #[arg(long, value_name = "PERCENT", default_value_t = 3, value_parser = clap::value_parser!(u8).range(0..=50))]
    tolerance: u8,
    /// Games for the search; before and after take an eighth as many each [default: 2,400 for each kind]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    confirm: ConfirmOption,
    #[command(flatten)]
    pub(super) out: OutOptions,
}

fn read_stat(name: &str) -> Result<Stat, String> {
    match Tunable::named(name)? {
        Tunable::Stat(stat) => Ok(stat),
        Tunable::Price => {
            Err("prices move unless they are locked; name health, attack, armor, defence or damage".into())
        }
    }
}

impl Args {
    pub(super) fn run(self, invocation: &Invocation) -> Result<()> {
        let overrides = &invocation.overrides[..];
        let original = RULESETS.load_original(self.rules.reference())?;
        let rules = Arc::new(Rules::overridden(self.rules.applied_to(original.node.clone())?, overrides)?);
        let scope = PricingScope::named(&rules, self.only.as_deref())?;
        let prepared = self.lab.prepare_battles(invocation, &rules, Some(&self.confirm))?;
        let mut limits = TuneLimits::new(&rules, &self.lock, &self.bound, scope.only)?;
        limits.keeps_tiers = !self.free_tiers;
        let usual_stats = || vec![Stat::Health, Stat::of_force(&rules)];
        let stats = self.stats.map(|named| if named.is_empty() { usual_stats() } else { named }).unwrap_or_default();
        let tuner = Tuner::new(limits, stats, scope.only, f64::from(self.tolerance) / 100.0)?;
        let rosters = roster_files::open(&original, self.out.out.as_deref(), &tune::FILES)?;
        let files: Vec<&str> = tune::FILES.into_iter().chain(rosters.iter().map(|file| file.name.as_str())).collect();
        self.out.run(prepared, &files, |lab, folder| {
            let text = tune::run(lab, &tuner, &original, &rosters, scope, self.games, folder)?;
            Ok(Conclusion::new(text, Some(tune::PAGE)))
        })
    }
}
