//! `muster balance report`

use std::sync::Arc;

use clap::ValueEnum;

use super::Invocation;
use super::options::{CheckOptions, ConfirmOption, LabOptions, load_pilot};
use super::out::{Conclusion, OutOptions, pilots_hash};
use crate::cli::options::{RulesOption, games_parser};
use crate::core::error::{Error, Result};
use crate::core::prose::counted;
use crate::games::battle::balance::commands::report;
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::report::{ExtraExperiment, ReportPlan};
use crate::games::battle::balance::unused_rules::unused_in_battles;
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_tables::report::report_text;
use crate::games::realm::balance::{REALM_PILOT, command as realm_report, usual_kinds};
use crate::games::realm::engine::RealmRules;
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
    /// Games for the prices; the other experiments grow with it [default: 210 to 600 for each kind, as needed]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    /// Leave out the match-ups and the best army, which take nearly half the time and change no finding
    #[arg(long)]
    brief: bool,
    /// Go deeper, in all of these ways or in those listed; all take several times as long
    #[arg(long, value_name = "PARTS", num_args = 0.., value_delimiter = ',', ignore_case = true)]
    thorough: Option<Vec<ExtraExperiment>>,
    #[command(flatten)]
    check: CheckOptions,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    confirm: ConfirmOption,
    #[command(flatten)]
    pub(super) out: OutOptions,
}

impl Args {
    pub(super) fn run(self, invocation: &Invocation) -> Result<()> {
        let overrides = &invocation.overrides[..];
        if self.rules.map.is_some() {
            return Err(Error::Input("a report is of a ruleset, on no map; drop --map".into()));
        }
        let ruleset = self.rules.node()?;
        if Mode::of(&ruleset) == Mode::Realm {
            return self.in_realm(invocation, &*realm::LISTING.check_rules_with(ruleset, overrides)?);
        }
        if self.all_kinds {
            return Err(Error::Input("--all-kinds is for the realm; a battle's report prices every kind".into()));
        }
        self.in_battle(invocation, &battle::LISTING.check_rules_for_job(ruleset, overrides, &unused_in_battles())?)
    }

    fn in_battle(&self, invocation: &Invocation, rules: &Arc<Rules>) -> Result<()> {
        let scope = PricingScope::named(rules, self.only.as_deref())?;
        let allowed = self.check.allowed(rules)?;
        let prepared = self.lab.prepare_battles(invocation, rules, Some(&self.confirm))?;
        let extras = match self.thorough.as_deref() {
            None => &[],
            Some([]) => ExtraExperiment::value_variants(),
            Some(listed) => listed,
        };
        self.out.run(prepared, &report::FILES, |lab, folder| {
            let illustrated = report::play(lab, scope, ReportPlan { games: self.games, is_brief: self.brief, extras })?;
            report::write(&illustrated, lab, folder)?;
            let check = allowed.map_or(Ok(()), |allowed| allowed.check(&illustrated.report.findings, rules));
            let unsure = illustrated.report.doubts.len();
            if self.check.check && check.is_ok() && unsure > 0 {
                lab.note(&format!("The check passes, but it could not judge {}.", counted(unsure, "unsure figure")));
            }
            Ok(Conclusion { text: report_text(&illustrated, lab, &folder.path), page: Some(report::PAGE), check })
        })
    }

    fn in_realm(&self, invocation: &Invocation, whole: &RealmRules) -> Result<()> {
        if self.thorough.is_some() || self.brief || self.check.check || self.confirm.confirm.is_some() {
            return Err(Error::Input("--thorough, --brief, --check and --confirm are for the battle's report".into()));
        }
        let rules = &whole.public;
        let only = PricingScope::named(&rules.battle, self.only.as_deref())?.only;
        let pilot = load_pilot(self.lab.pilot.as_deref().unwrap_or(REALM_PILOT), &rules.battle)?;
        let prepared = self.lab.prepare_realm(invocation, whole, pilots_hash(&[pilot]));
        let kinds = if self.all_kinds { rules.battle.units().collect() } else { usual_kinds(rules, only) };
        self.out.run(prepared, &realm_report::files(), |lab, folder| {
            let text = realm_report::run(lab, rules, kinds, only, self.games, folder)?;
            Ok(Conclusion::new(text, Some(realm_report::PAGE)))
        })
    }
}
