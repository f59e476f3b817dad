//! The options that several experiments share.

use std::sync::Arc;

use super::invocation::Invocation;
use super::out::{PreparedExperiment, pilots_hash};
use crate::cli::options::ThreadsOption;
use crate::core::error::Result;
use crate::core::game::Recorded;
use crate::games::battle;
use crate::games::battle::balance::allowed::AllowedFindings;
use crate::games::battle::balance::pilots::{DEFAULT_PILOT, stronger_than};
use crate::games::battle::engine::Rules;
use crate::games::realm::balance::REALM_PILOT;
use crate::games::realm::engine::{Realm, RealmRules};
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::lab::Lab;
use crate::harness::seed::read_seed;

#[derive(clap::Args)]
pub(super) struct LabOptions {
    /// The bot that gives both sides' orders: a shipped one or a TOML file [default: expert-fast; in the realm, greedy]
    #[arg(long, value_name = "BOT")]
    pub(super) pilot: Option<String>,
    /// The seed that every game's seed comes from
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = read_seed)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsOption,
}

#[derive(clap::Args)]
pub(super) struct ConfirmOption {
    /// The stronger bot under which findings are tried again, or none [default: if the pilot is an expert, one that
    /// searches nine times as much; else none]
    #[arg(long, value_name = "BOT")]
    pub(super) confirm: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct CheckOptions {
    /// Exit with 1 if a finding is confirmed, or if there is one and no pilot to confirm it
    #[arg(long)]
    pub(super) check: bool,
    /// Findings that --check lets pass: a creature, a hero, a race, or a topic such as price, seat or big-stack
    #[arg(long, value_name = "WHAT", value_delimiter = ',', requires = "check")]
    allow: Vec<String>,
}

impl ConfirmOption {
    fn pilot_above(&self, first_pilot: &str) -> Result<Option<String>> {
        match &self.confirm {
            Some(name) if name.trim().eq_ignore_ascii_case("none") => Ok(None),
            Some(name) => Ok(Some(name.clone())),
            None => stronger_than(first_pilot),
        }
    }
}

impl CheckOptions {
    /// `None` without `--check`.
    pub(super) fn allowed(&self, rules: &Rules) -> Result<Option<AllowedFindings>> {
        self.check.then(|| AllowedFindings::named(&self.allow, rules)).transpose()
    }
}

impl LabOptions {
    /// `confirm` is for an experiment that has findings. A pilot that cannot be loaded is refused before anything is
    /// written.
    pub(super) fn prepare_battles<'a>(
        &self,
        invocation: &'a Invocation,
        rules: &Arc<Rules>,
        confirm: Option<&ConfirmOption>,
    ) -> Result<PreparedExperiment<'a>> {
        let mut lab = self.lab(invocation, DEFAULT_PILOT);
        let mut pilots = vec![load_pilot(&lab.pilot, rules)?];
        if let Some(confirm) = confirm {
            lab.confirming_pilot = confirm.pilot_above(&lab.pilot)?;
        }
        pilots.extend(lab.confirming_pilot.as_ref().map(|pilot| load_pilot(pilot, rules)).transpose()?);
        let pilots_hash = pilots_hash(&pilots);
        Ok(PreparedExperiment { invocation, lab, rules: rules.document(), old_rules: None, pilots_hash })
    }

    /// For the realm, whose bots the caller has loaded.
    pub(super) fn prepare_realm<'a>(
        &self,
        invocation: &'a Invocation,
        rules: &RealmRules,
        pilots_hash: u64,
    ) -> PreparedExperiment<'a> {
        let lab = self.lab(invocation, REALM_PILOT);
        PreparedExperiment { invocation, lab, rules: Realm::rules_document(rules), old_rules: None, pilots_hash }
    }

    fn lab(&self, invocation: &Invocation, default_pilot: &str) -> Lab {
        let pilot = self.pilot.clone().unwrap_or_else(|| default_pilot.into());
        let mut lab = Lab::new(pilot, self.seed, self.threads.count());
        lab.rules_options = invocation.rules_options();
        lab
    }
}

pub(super) fn load_pilot(reference: &str, rules: &Arc<Rules>) -> Result<Entrant> {
    let reader = battle::LISTING.bot_reader();
    let reason = "the experiment gives each side its army and its hero, and a pilot only fights battles";
    let unused = reader.setup_and_career_keys(reason);
    let pilot = reader.load(reference, rules, &ProcessOptions::default())?;
    pilot.check_overrides(&unused).map(|()| pilot)
}
