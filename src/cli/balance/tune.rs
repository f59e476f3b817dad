//! `muster balance tune`

use std::slice;
use std::sync::Arc;

use super::Invocation;
use super::options::{ConfirmOption, LabOptions, RulerOptions};
use super::out::{Conclusion, OutOptions, pilots_hash};
use crate::cli::options::{RulesOption, games_parser};
use crate::core::error::{Error, Result};
use crate::core::input::catalog::OriginalFile;
use crate::core::input::node::Node;
use crate::games::battle::balance::commands::tune;
use crate::games::battle::balance::factor::Stat;
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::tune::limits::{Tunable, TuneLimits};
use crate::games::battle::balance::tune::{Tuner, roster_files};
use crate::games::battle::engine::Rules;
use crate::games::realm::balance::tune::range::FigureRange;
use crate::games::realm::balance::tune::search::RealmTuner;
use crate::games::realm::balance::tune::{FigureValues, UntunedRules, command as realm_tune};
use crate::games::realm::balance::whole_games::topic::Topic;
use crate::games::realm::balance::whole_games::{DEFAULT_TRIAL_GAMES, MOST_TRIAL_GAMES};
use crate::games::shipped::RULESETS;
use crate::games::{Mode, realm};
use crate::harness::lab::tune_files;

/// In percent.
const DEFAULT_TOLERANCE: u8 = 3;

/// Make every price fair, or in the realm mend the findings, by as little as will do, and write tuned.toml
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster balance tune --rules mine.toml --only Undead\n  \
                        muster balance tune --lock Peasant.price --bound price=20% --stats health,attack\n  \
                        muster balance tune --mode realm --goals source --vary magic.source_store=100..800")]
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
    /// A price that is within so many percent of fair stays [default: 3]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=50))]
    tolerance: Option<u8>,
    /// Games for the search; before and after take an eighth as many each [default: 2,400 for each kind]. In the realm,
    /// the same as --whole-games
    #[arg(long, value_name = "N", value_parser = games_parser(), conflicts_with = "whole_games")]
    games: Option<usize>,
    /// In the realm, a figure that may move: a path as --set takes it, with FROM..TO, FROM..TO:STEP or a list A,B,C
    /// [repeatable] [default: a few figures that bear on each finding]
    #[arg(long, value_name = "PATH=RANGE")]
    vary: Vec<String>,
    /// In the realm, mend these topics alone, such as tax,seat
    #[arg(long, value_name = "TOPICS", value_delimiter = ',', value_parser = Topic::named)]
    goals: Vec<Topic>,
    #[command(flatten)]
    ruler: RulerOptions,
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
        let original = RULESETS.load_original(self.rules.reference())?;
        let ruleset = self.rules.applied_to(original.node.clone())?;
        if Mode::of(&ruleset) == Mode::Realm {
            self.in_realm(invocation, &original, ruleset)
        } else {
            self.in_battle(invocation, &original, ruleset)
        }
    }

    fn in_realm(&self, invocation: &Invocation, original: &OriginalFile, mut ruleset: Node) -> Result<()> {
        let battle_options = [
            ("--only", self.only.is_some()),
            ("--lock", !self.lock.is_empty()),
            ("--bound", !self.bound.is_empty()),
            ("--stats", self.stats.is_some()),
            ("--free-tiers", self.free_tiers),
            ("--tolerance", self.tolerance.is_some()),
            ("--pilot", self.lab.pilot.is_some()),
            ("--confirm", self.confirm.confirm.is_some()),
        ];
        if let Some((option, _)) = battle_options.into_iter().find(|&(_, is_given)| is_given) {
            return Err(Error::Input(format!(
                "{option} is for the battle's tune, and this is a ruleset of the realm, which takes --vary, --goals \
                 and --ruler"
            )));
        }
        if self.games > Some(MOST_TRIAL_GAMES) {
            return Err(Error::Input(format!("in the realm, a tune's --games is at most {MOST_TRIAL_GAMES}")));
        }
        realm::LISTING.override_rules(&mut ruleset, &invocation.overrides, &[])?;
        let untuned = UntunedRules(ruleset);
        let rules = untuned.with(&FigureValues::new())?;
        let given_ranges = FigureRange::given(&untuned, &self.vary)?;
        let (ruler, plan) = self.ruler.prepare(&rules, &self.goals, self.games.unwrap_or(DEFAULT_TRIAL_GAMES))?;
        let mut prepared = self.lab.prepare_realm(invocation, &rules, pilots_hash(slice::from_ref(&ruler.entrant)));
        prepared.lab = prepared.lab.led_by(&ruler.reference);
        let tuner = RealmTuner { untuned, ruler, plan, given_ranges };
        self.out.run(prepared, &realm_tune::FILES, |lab, folder| {
            let text = realm_tune::run(lab, &tuner, self.rules.reference(), original, folder)?;
            Ok(Conclusion::new(text, Some(tune_files::PAGE)))
        })
    }

    fn in_battle(self, invocation: &Invocation, original: &OriginalFile, ruleset: Node) -> Result<()> {
        if self.ruler.are_given() || !self.vary.is_empty() || !self.goals.is_empty() {
            return Err(Error::Input("--vary, --goals, --ruler and --whole-games are for the realm's tune".into()));
        }
        let rules = Arc::new(Rules::overridden(ruleset, &invocation.overrides)?);
        let scope = PricingScope::named(&rules, self.only.as_deref())?;
        let prepared = self.lab.prepare_battles(invocation, &rules, Some(&self.confirm))?;
        let mut limits = TuneLimits::new(&rules, &self.lock, &self.bound, scope.only)?;
        limits.keeps_tiers = !self.free_tiers;
        let usual_stats = || vec![Stat::Health, Stat::of_force(&rules)];
        let stats = self.stats.map(|named| if named.is_empty() { usual_stats() } else { named }).unwrap_or_default();
        let tuner =
            Tuner::new(limits, stats, scope.only, f64::from(self.tolerance.unwrap_or(DEFAULT_TOLERANCE)) / 100.0)?;
        let rosters = roster_files::open(original, self.out.out.as_deref(), &tune::FILES)?;
        let files: Vec<&str> = tune::FILES.into_iter().chain(rosters.iter().map(|file| file.name.as_str())).collect();
        self.out.run(prepared, &files, |lab, folder| {
            let text = tune::run(lab, &tuner, original, &rosters, scope, self.games, folder)?;
            Ok(Conclusion::new(text, Some(tune_files::PAGE)))
        })
    }
}
