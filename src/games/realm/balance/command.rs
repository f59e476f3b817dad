//! `muster balance report --mode realm`, from its options to its files.

use std::sync::Arc;

use super::whole_games::ruler::{LabRuler, SIMPLE_RULER};
use super::whole_games::{self, Reading, WholeGamePlan, WholeGameReport};
use super::{GAMES_FACTOR, REALM_PILOT, RealmReport, csv_files};
use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::counted;
use crate::games::battle::balance::price_experiment::games_for;
use crate::games::battle::engine::{RaceId, UnitId};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::ui::balance_tables::report::report_tables;
use crate::games::realm::ui::balance_tables::whole_games::whole_game_tables;
use crate::harness::lab::series::deferred;
use crate::harness::lab::{Lab, MOST_GAMES};
use crate::ui::lab::page::tables_page;
use crate::ui::lab::tables_text;

pub(crate) const PAGE: &str = "report.html";

pub(crate) fn files() -> Vec<&'static str> {
    csv_files::FILES.into_iter().chain(whole_games::csv_files::FILES).chain([PAGE]).collect()
}

pub(crate) struct RealmReportPlan {
    /// The creatures to price.
    pub(crate) kinds: Vec<UnitId>,
    pub(crate) only: Option<RaceId>,
    pub(crate) battles: Option<usize>,
    pub(crate) whole_games: Option<(LabRuler, WholeGamePlan)>,
}

pub(crate) struct ReportOutput {
    /// For the terminal.
    pub(crate) text: String,
    /// The figures that have bounds.
    pub(crate) readings: Vec<Reading>,
}

fn play_whole_games(lab: &Lab, ruler: &LabRuler, plan: &WholeGamePlan) -> Result<WholeGameReport> {
    let simple_ruler = LabRuler::load(SIMPLE_RULER, &ruler.rules)?;
    let is_another = simple_ruler.entrant.settings != ruler.entrant.settings;
    WholeGameReport::run(lab, ruler, is_another.then_some(&simple_ruler), plan)
}

/// Plays the games, and writes [`files`].
pub(crate) fn run(
    lab: &Lab,
    rules: &Arc<PublicRules>,
    plan: RealmReportPlan,
    folder: &OutputFolder,
) -> Result<ReportOutput> {
    let factor = if lab.pilot == REALM_PILOT { GAMES_FACTOR } else { 1 };
    let battles = plan.battles.unwrap_or((factor * games_for(plan.kinds.len())).min(MOST_GAMES));
    let report = deferred(RealmReport::run(lab, rules, plan.kinds, plan.only, battles))?;
    let whole = plan.whole_games.map(|(ruler, plan)| play_whole_games(lab, &ruler, &plan)).transpose()?;
    let report = report?;

    let mut played = format!("{} {}", counted(report.games, "battle"), lab.attribution());
    let mut tables = Vec::new();
    if let Some(whole) = &whole {
        played = format!("{} under {}, and {played}", counted(whole.games(), "whole game"), whole.ruler);
        tables = whole_game_tables(whole);
        whole_games::csv_files::write(whole, folder)?;
    }
    let title = format!("{}: {played}", rules.battle.name());
    for (file, contents) in csv_files::FILES.into_iter().zip(csv_files::contents(&report)?) {
        folder.write(file, &contents)?;
    }
    tables.extend(report_tables(&report));
    folder.write(PAGE, tables_page("report", &title, &tables).as_bytes())?;
    let readings = whole.map(|whole| whole.readings()).unwrap_or_default();
    Ok(ReportOutput { text: tables_text(&title, &tables), readings })
}
