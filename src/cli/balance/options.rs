//! The options that several experiments share.

use std::sync::Arc;

use clap::builder::RangedU64ValueParser;

use super::invocation::Invocation;
use super::out::{PreparedExperiment, pilots_hash};
use crate::cli::options::ThreadsOption;
use crate::core::error::Result;
use crate::core::game::Recorded;
use crate::core::prose::counted;
use crate::games::battle;
use crate::games::battle::balance::allowed::AllowedFindings;
use crate::games::battle::balance::pilots::{DEFAULT_PILOT, stronger_than};
use crate::games::battle::engine::Rules;
use crate::games::realm::balance::REALM_PILOT;
use crate::games::realm::balance::whole_games::check::AllowedReadings;
use crate::games::realm::balance::whole_games::ruler::{DEFAULT_RULER, LabRuler};
use crate::games::realm::balance::whole_games::topic::Topic;
use crate::games::realm::balance::whole_games::{MOST_TRIAL_GAMES, WholeGamePlan};
use crate::games::realm::engine::rules::PublicRules;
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
    /// Findings that --check lets pass: a creature, a hero, a race, a bank, or a topic such as price, seat or tax
    #[arg(long, value_name = "WHAT", value_delimiter = ',', requires = "check")]
    allow: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct RulerOptions {
    /// In the realm, the bot that plays whole games: a shipped one or a TOML file [default: expert-fast]
    #[arg(long, value_name = "BOT")]
    ruler: Option<String>,
    /// In the realm, the whole games for each question, on average [default: 180]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MOST_TRIAL_GAMES as u64))]
    pub(super) whole_games: Option<usize>,
}

impl RulerOptions {
    pub(super) fn are_given(&self) -> bool {
        self.ruler.is_some() || self.whole_games.is_some()
    }

    /// Without `topics`, the plan has them all.
    pub(super) fn prepare(
        &self,
        rules: &Arc<RealmRules>,
        topics: &[Topic],
        usual_games: usize,
    ) -> Result<(LabRuler, WholeGamePlan)> {
        let ruler = LabRuler::load(self.ruler.as_deref().unwrap_or(DEFAULT_RULER), rules)?;
        let topics = Topic::all().filter(|topic| topics.is_empty() || topics.contains(topic)).collect();
        Ok((ruler, WholeGamePlan { topics, trial_games: self.whole_games.unwrap_or(usual_games) }))
    }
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

    pub(super) fn allowed_in_realm(&self, rules: &PublicRules) -> Result<Option<AllowedReadings>> {
        self.check.then(|| AllowedReadings::named(&self.allow, rules)).transpose()
    }

    /// With too few games nothing is sure, so a check that passes says how much it has left open.
    pub(super) fn note_doubts(&self, lab: &Lab, check: &Result<()>, unsure: usize) {
        if self.check && check.is_ok() && unsure > 0 {
            lab.note(&format!("The check passes, but it could not judge {}.", counted(unsure, "unsure figure")));
        }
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
