//! `muster balance report --mode realm`

use std::sync::Arc;

use super::out::{OutOptions, point_to};
use crate::core::error::Result;
use crate::core::input::text::counted;
use crate::core::output::print;
use crate::core::prose::paragraph;
use crate::games::battle::balance::lab::Lab;
use crate::games::battle::engine::{RaceId, UnitId};
use crate::games::battle::ui::balance_pages::sheets_page;
use crate::games::realm::balance::{RealmReport, tables};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::ui::balance_tables::report::sheets;
use crate::harness::tournament::folder::REPORT;
use crate::ui::result_table::ResultTable;

pub(super) fn run(
    lab: &Lab,
    rules: &Arc<PublicRules>,
    kinds: Vec<UnitId>,
    only: Option<RaceId>,
    games: usize,
    out: &OutOptions,
) -> Result<()> {
    let folder = out.prepare(&[&tables::FILES[..], &[REPORT]].concat())?;
    let report = RealmReport::run(lab, rules, kinds, only, games);
    lab.finish();
    let report = report?;
    let title =
        format!("{}: {} by {}, seed {}", rules.battle.name(), counted(report.games, "battle"), lab.pilot, lab.seed);
    let sheets = sheets(&report);
    tables::FILES
        .into_iter()
        .zip(tables::contents(&report)?)
        .try_for_each(|(name, bytes)| folder.write(name, &bytes))?;
    folder.write(REPORT, sheets_page("report", &title, &sheets).as_bytes())?;
    print(&format!("{}\n{}", paragraph(&title), sheets.iter().map(ResultTable::text).collect::<String>()))?;
    point_to(&folder, REPORT);
    Ok(())
}
