//! `muster balance report --mode realm`, from its options to its files.

use std::sync::Arc;

use super::{GAMES_FACTOR, REALM_PILOT, RealmReport, csv_files};
use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::counted;
use crate::games::battle::balance::price_experiment::games_for;
use crate::games::battle::engine::{RaceId, UnitId};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::ui::balance_tables::report::report_tables;
use crate::harness::lab::{Lab, MOST_GAMES};
use crate::ui::lab::page::tables_page;
use crate::ui::lab::tables_text;

pub(crate) const PAGE: &str = "report.html";

pub(crate) fn files() -> Vec<&'static str> {
    csv_files::FILES.into_iter().chain([PAGE]).collect()
}

/// Plays the battles, writes [`files`], and returns the text for the terminal.
pub(crate) fn run(
    lab: &Lab,
    rules: &Arc<PublicRules>,
    kinds: Vec<UnitId>,
    only: Option<RaceId>,
    games: Option<usize>,
    folder: &OutputFolder,
) -> Result<String> {
    let factor = if lab.pilot == REALM_PILOT { GAMES_FACTOR } else { 1 };
    let games = games.unwrap_or((factor * games_for(kinds.len())).min(MOST_GAMES));
    let report = RealmReport::run(lab, rules, kinds, only, games)?;
    let title = format!("{}: {} {}", rules.battle.name(), counted(report.games, "battle"), lab.attribution());
    for (file, contents) in csv_files::FILES.into_iter().zip(csv_files::contents(&report)?) {
        folder.write(file, &contents)?;
    }
    let result_tables = report_tables(&report);
    folder.write(PAGE, tables_page("report", &title, &result_tables).as_bytes())?;
    Ok(tables_text(&title, &result_tables))
}
