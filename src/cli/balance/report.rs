//! `muster balance report`

use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;

use super::LabOptions;
use super::out::{OutOptions, point_to, show};
use crate::cli::options::{RulesOption, games_parser};
use crate::core::error::{Error, Result};
use crate::core::output::print;
use crate::core::prose::counted;
use crate::games::battle::balance::commands::report;
use crate::games::battle::balance::examples::IllustratedReport;
use crate::games::battle::balance::findings::TOPICS;
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::report::ExtraExperiment;
use crate::games::battle::balance::unused_rules::unused_in_battles;
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_tables::report::report_text;
use crate::games::realm::balance::{REALM_PILOT, command as realm_report, usual_kinds};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::{Mode, battle, realm};

/// Find each creature's fair price, and check the races, the heroes and the game's health
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance report --rules mine.toml --only Undead --check")]
#[command(mut_arg("map", |arg| arg.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Price this race alone, with the others as the anchor
    #[arg(long, value_name = "RACE")]
    only: Option<String>,
    /// In the realm, price every creature, and not only those that a castle can recruit
    #[arg(long)]
    all_kinds: bool,
    /// Games for the prices; the other experiments grow with it [default: 200 to 600 for each kind, as needed]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    /// Go deeper, in all of these ways or in those listed; all take about 15 times as long
    #[arg(long, value_name = "PARTS", num_args = 0.., value_delimiter = ',', ignore_case = true)]
    thorough: Option<Vec<ExtraExperiment>>,
    /// Exit with 1 if anything is out of bounds or unsure
    #[arg(long)]
    check: bool,
    /// Findings that --check lets pass
    #[arg(long, value_name = "TOPICS", value_delimiter = ',', requires = "check", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(TOPICS))]
    allow: Vec<String>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        if self.rules.map.is_some() {
            return Err(Error::Input("a report is of a ruleset, on no map; drop --map".into()));
        }
        let ruleset = self.rules.node()?;
        if Mode::of(&ruleset) == Mode::Realm {
            return self.in_realm(&realm::LISTING.check_rules_with(ruleset, overrides)?.public);
        }
        if self.all_kinds {
            return Err(Error::Input("--all-kinds is for the realm; a battle's report prices every kind".into()));
        }
        self.in_battle(&battle::LISTING.check_rules_for_job(ruleset, overrides, &unused_in_battles())?)
    }

    fn in_battle(&self, rules: &Arc<Rules>) -> Result<()> {
        let scope = PricingScope::named(rules, self.only.as_deref())?;
        let lab = self.lab.battle_lab(rules)?;
        let extras = match self.thorough.as_deref() {
            None => &[],
            Some([]) => ExtraExperiment::value_variants(),
            Some(listed) => listed,
        };
        let mut folder = self.out.claim(&report::FILES)?;
        let report = report::play(&lab, scope, self.games, extras)?;
        // A report takes long to play, so each of its two outputs is tried even if the other fails.
        let written = report::write(&report, &lab, &mut folder);
        let printed = print(&report_text(&report, &lab, &folder.path));
        written?;
        point_to(&folder, report::PAGE);
        if self.check {
            self.check_findings(&report)?;
        }
        printed
    }

    fn check_findings(&self, report: &IllustratedReport) -> Result<()> {
        let is_allowed = |topic: &str| self.allow.iter().any(|allowed| allowed.eq_ignore_ascii_case(topic));
        match report.findings.iter().filter(|shown| !is_allowed(shown.finding.topic)).count() {
            0 => Ok(()),
            failed => Err(Error::Check(format!("the check failed on {}", counted(failed, "finding")))),
        }
    }

    fn in_realm(&self, rules: &Arc<PublicRules>) -> Result<()> {
        if self.thorough.is_some() || self.check {
            return Err(Error::Input("--thorough and --check are for the battle's report".into()));
        }
        let only = PricingScope::named(&rules.battle, self.only.as_deref())?.only;
        let lab = self.lab.battle_lab_led_by(REALM_PILOT, &rules.battle)?;
        let kinds = if self.all_kinds { rules.battle.units().collect() } else { usual_kinds(rules, only) };
        let folder = self.out.claim(&realm_report::files())?;
        let text = realm_report::run(&lab, rules, kinds, only, self.games, &folder)?;
        show(&text, &folder, realm_report::PAGE)
    }
}
