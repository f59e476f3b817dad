//! `muster balance report`

use std::slice;
use std::sync::Arc;

use clap::ValueEnum;

use super::Invocation;
use super::options::{CheckOptions, ConfirmOption, LabOptions, RulerOptions, load_pilot};
use super::out::{Conclusion, OutOptions, pilots_hash};
use crate::cli::options::{RulesOption, games_parser};
use crate::core::error::{Error, Result};
use crate::core::output::note;
use crate::games::battle::balance::commands::report;
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::report::{ExtraExperiment, ReportPlan};
use crate::games::battle::balance::unused_rules::unused_in_battles;
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_tables::report::report_text;
use crate::games::realm::balance::command::{self as realm_report, RealmReportPlan};
use crate::games::realm::balance::whole_games::bounds::BoundsVerdict;
use crate::games::realm::balance::whole_games::ruler::LabRuler;
use crate::games::realm::balance::whole_games::topic::Topic;
use crate::games::realm::balance::whole_games::{DEFAULT_TRIAL_GAMES, WholeGamePlan};
use crate::games::realm::balance::{REALM_PILOT, usual_kinds};
use crate::games::realm::engine::RealmRules;
use crate::games::{Mode, battle, realm};

/// A small `--games` asks for a quick report, so the realm's whole games shrink with it.
const BATTLES_FOR_A_TRIAL_GAME: usize = 200;
/// Fewer would settle nothing.
const FEWEST_TRIAL_GAMES: usize = 10;

/// Find each creature's fair price, and check the races, the heroes and the game's health; in the realm, find dead and dominant choices too
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance report --rules mine.toml --only Undead --check")]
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
    /// Leave out the match-ups and the best army, which take nearly half the time and change no finding; in the realm,
    /// leave out the whole games and their findings
    #[arg(long)]
    brief: bool,
    /// Go deeper, in all of these ways or in those listed; all take several times as long
    #[arg(long, value_name = "PARTS", num_args = 0.., value_delimiter = ',', ignore_case = true)]
    thorough: Option<Vec<ExtraExperiment>>,
    /// In the realm, play whole games on these alone, such as tax,magic,seat
    #[arg(long, value_name = "TOPICS", value_delimiter = ',', value_parser = Topic::named)]
    topics: Vec<Topic>,
    #[command(flatten)]
    ruler: RulerOptions,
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
        let ruleset = self.rules.node()?;
        if Mode::of(&ruleset) == Mode::Realm {
            return self.in_realm(invocation, &realm::LISTING.check_rules_with(ruleset, overrides)?);
        }
        if self.all_kinds {
            return Err(Error::Input("--all-kinds is for the realm; a battle's report prices every kind".into()));
        }
        if self.ruler.are_given() || !self.topics.is_empty() {
            return Err(Error::Input("--ruler, --whole-games and --topics are for the realm's report".into()));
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
            self.check.note_doubts(lab, &check, illustrated.report.doubts.len());
            Ok(Conclusion { text: report_text(&illustrated, lab, &folder.path), page: Some(report::PAGE), check })
        })
    }

    fn in_realm(&self, invocation: &Invocation, whole: &Arc<RealmRules>) -> Result<()> {
        if self.thorough.is_some() || self.confirm.confirm.is_some() {
            return Err(Error::Input("--thorough and --confirm are for the battle's report".into()));
        }
        let rules = &whole.public;
        let only = PricingScope::named(&rules.battle, self.only.as_deref())?.only;
        let allowed = self.check.allowed_in_realm(rules)?;
        let whole_games = self.whole_games(whole)?;
        let mut bots_hash =
            pilots_hash(&[load_pilot(self.lab.pilot.as_deref().unwrap_or(REALM_PILOT), &rules.battle)?]);
        if let Some((ruler, _)) = &whole_games {
            bots_hash ^= pilots_hash(slice::from_ref(&ruler.entrant)).rotate_left(1);
        }
        let kinds = if self.all_kinds { rules.battle.units().collect() } else { usual_kinds(rules, only) };
        let plan = RealmReportPlan { kinds, only, battles: self.games, whole_games };
        self.out.run(self.lab.prepare_realm(invocation, whole, bots_hash), &realm_report::files(), |lab, folder| {
            let realm_report::ReportOutput { text, readings } = realm_report::run(lab, rules, plan, folder)?;
            let check = allowed.map_or(Ok(()), |allowed| allowed.check(&readings, rules));
            let unsure = readings.iter().filter(|reading| reading.verdict == BoundsVerdict::Unsure).count();
            self.check.note_doubts(lab, &check, unsure);
            Ok(Conclusion { text, page: Some(realm_report::PAGE), check })
        })
    }

    /// `None` for a report without any.
    fn whole_games(&self, rules: &Arc<RealmRules>) -> Result<Option<(LabRuler, WholeGamePlan)>> {
        let are_asked_for = self.ruler.are_given() || !self.topics.is_empty() || self.check.check;
        if self.brief && are_asked_for {
            return Err(Error::Input(
                "--brief plays no whole games, which --check, --ruler, --whole-games and --topics are about".into(),
            ));
        }
        if self.brief {
            return Ok(None);
        }
        let games = self.games.map_or(DEFAULT_TRIAL_GAMES, |battles| battles / BATTLES_FOR_A_TRIAL_GAME);
        if games < FEWEST_TRIAL_GAMES && !are_asked_for {
            note("With so few --games the whole games and their findings are left out; --whole-games N plays them.");
            return Ok(None);
        }
        self.ruler.prepare(rules, &self.topics, games.clamp(FEWEST_TRIAL_GAMES, DEFAULT_TRIAL_GAMES)).map(Some)
    }
}
