//! The report of a tournament in the realm.

mod bounties;
mod economy;
mod objects;

use maud::html;

use crate::core::error::Result;
use crate::games::realm::engine::Realm;
use crate::harness::tournament::results::RunResults;
use crate::ui::html::charts::CHART_STYLE;
use crate::ui::html::page;
use crate::ui::html::trend::TREND_STYLE;
use crate::ui::report::{self, STYLE, notable};

pub(crate) fn report_page(results: &RunResults<Realm>) -> Result<String> {
    let RunResults { ruleset, standings, statistics, .. } = results;
    let setting = html! {
        " " small {
            "Rules " bdi { (ruleset.rules.public.battle.name()) } ", "
            @if let Some(map) = &ruleset.rules.map { "map " bdi { (map.name) } } @else { "generated maps" }
        }
    };
    // One replay of the realm is larger than the whole report, so the report only says how to write one.
    let how_to_open = "In this run's folder, each command writes a page that plays the game.";
    let opener = |game| html! { p { (notable::page_command(game)) } };
    let own_sections = html! {
        (economy::charts(standings, &statistics.economy))
        (bounties::table(standings, &statistics.bounties))
        (objects::visits(&statistics.visits))
        (notable::section(&results.notable, how_to_open, opener, html! {}))
    };
    let body = report::body(results, setting, own_sections);
    Ok(page(&report::title(results), body, &[CHART_STYLE, TREND_STYLE, STYLE], &[]))
}
