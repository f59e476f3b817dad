//! `muster balance report --mode realm`

use std::sync::Arc;

use super::out::{OutOptions, point_to};
use crate::arena::folder::REPORT;
use crate::balance::lab::Lab;
use crate::balance::realm::{RealmReport, tables};
use crate::battle::{RaceId, UnitId};
use crate::error::Result;
use crate::input::text::counted;
use crate::output::print;
use crate::realm::rules::Laws;
use crate::view::balance::realm::sheets;
use crate::view::balance::sheet::Sheet;
use crate::view::html::balance::sheets_page;
use crate::view::prose::paragraph;

pub(super) fn run(
    lab: &Lab,
    laws: &Arc<Laws>,
    kinds: Vec<UnitId>,
    only: Option<RaceId>,
    games: usize,
    out: &OutOptions,
) -> Result<()> {
    let folder = out.prepare(&[&tables::FILES[..], &[REPORT]].concat())?;
    let report = RealmReport::run(lab, laws, kinds, only, games);
    lab.finish();
    let report = report?;
    let title =
        format!("{}: {} by {}, seed {}", laws.battle.name(), counted(report.games, "battle"), lab.pilot, lab.seed);
    let sheets = sheets(&report);
    tables::FILES
        .into_iter()
        .zip(tables::contents(&report)?)
        .try_for_each(|(name, bytes)| folder.write(name, &bytes))?;
    folder.write(REPORT, sheets_page("report", &title, &sheets).as_bytes())?;
    print(&format!("{}\n{}", paragraph(&title), sheets.iter().map(Sheet::text).collect::<String>()))?;
    point_to(&folder, REPORT);
    Ok(())
}
