//! `muster balance objects`

use super::Invocation;
use super::options::{LabOptions, load_pilot};
use super::out::{Conclusion, OutOptions, pilots_hash};
use crate::cli::options::{RulesOption, games_parser};
use crate::core::error::{Error, Result};
use crate::games::realm::auto_tactics::AUTO_BOT;
use crate::games::realm::balance::objects::command;
use crate::games::realm::balance::objects::pilot::AttackPilot;
use crate::games::realm::engine::rules::GENERATED;
use crate::games::{Mode, realm};

/// Weigh each map object's reward against the army that its guard takes, and find the bargains and traps
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance objects --only Inferno --objects \"Crypt,Gold Mine\"")]
#[command(mut_arg("rules", |arg| arg.help("A ruleset of the realm: the shipped one or a TOML file [default: realm]")))]
#[command(mut_arg("pilot", |arg| arg.help(format!("The built-in bot that leads the attacker [default: {AUTO_BOT}]"))))]
#[command(mut_arg("map", |arg| arg.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Attack with this race alone [default: each playable one]
    #[arg(long, value_name = "RACE")]
    only: Option<String>,
    /// Measure these kinds alone
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    objects: Vec<String>,
    /// Fights for each army that is tried [default: 100; 400 under a pilot that does not look ahead, such as greedy]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    pub(super) out: OutOptions,
}

impl Args {
    pub(super) fn run(mut self, invocation: &Invocation) -> Result<()> {
        let overrides = &invocation.overrides[..];
        if *self.rules.mode.get_or_insert(Mode::Realm) != Mode::Realm {
            return Err(Error::Input("only the realm has map objects; drop --mode battle".into()));
        }
        if self.rules.map.is_some() {
            return Err(Error::Input("this measures a ruleset's kinds of object, on no map; drop --map".into()));
        }
        // The generator's figures give the guards, whatever map the ruleset names.
        self.rules.map = Some(GENERATED.into());
        let whole = realm::LISTING.check_rules_with(self.rules.node()?, overrides)?;
        let rules = &whole.public;
        let kinds = command::chosen_kinds(rules, &self.objects)?;
        let races = command::chosen_races(rules, self.only.as_deref())?;
        let reference = self.lab.pilot.get_or_insert_with(|| AUTO_BOT.into());
        let pilot = AttackPilot::named(reference)?;
        let pilots_hash = pilots_hash(&[load_pilot(reference, &rules.battle)?]);
        let games = self.games.unwrap_or_else(|| pilot.default_games());
        self.out.run(self.lab.prepare_realm(invocation, &whole, pilots_hash), &command::FILES, |lab, folder| {
            Ok(Conclusion::new(command::run(lab, rules, &kinds, races, &pilot, games, folder)?, Some(command::PAGE)))
        })
    }
}
