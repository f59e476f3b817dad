//! A tournament's results as one page.

pub(crate) mod bots;
pub(crate) mod games;
mod notable;

use crate::games::realm::ui::report_page::{bounties, economy, objects};
use maud::{Markup, html};

use super::html::charts::CHART_STYLE;
use super::html::page;
use super::html::trend::TREND_STYLE;
use crate::core::error::Result;
use crate::core::input::text::counted;
use crate::games::battle::engine::Battle;
use crate::games::battle::ui::replay_page::{VIEWER_SCRIPT, VIEWER_STYLE};
use crate::games::realm::engine::Realm;
use crate::harness::Contest;
use crate::harness::tournament::results::Results;

pub(crate) const STYLE: &str = include_str!("report.css");
pub(crate) const OPENER_SCRIPT: &str = include_str!("opener.js");

/// Some 250 kB of data. A longer game would outweigh the rest of the page.
pub(crate) const MOST_LOG_LINES: usize = 5000;

/// Further notices are folded away, so that the ratings stay on the first screen.
const MOST_OPEN_NOTICES: usize = 4;

pub(crate) fn battle_page(results: &Results<Battle>) -> Result<String> {
    let rules = results.ruleset.rules.name();
    let setting = html! { @if !rules.is_empty() { " " small { "Rules " bdi { (rules) } } } };
    let (title, main) = frame(results, setting, "round", notable::with_replays(&results.notable)?);
    let body = html! { (main) div #viewer {} };
    Ok(if results.notable.iter().any(|(_, log)| log.is_some()) {
        page(&title, body, &[CHART_STYLE, STYLE, VIEWER_STYLE], &[VIEWER_SCRIPT, OPENER_SCRIPT])
    } else {
        page(&title, body, &[CHART_STYLE, STYLE], &[])
    })
}

pub(crate) fn realm_page(results: &Results<Realm>) -> String {
    let rules = &results.ruleset.rules;
    let setting = html! {
        " " small {
            "Rules " bdi { (rules.public.battle.name()) } ", "
            @if let Some(map) = &rules.map { "map " bdi { (map.name) } } @else { "generated maps" }
        }
    };
    let rest = html! {
        (economy::charts(&results.standings, &results.totals.economy))
        (bounties::table(&results.standings, &results.totals.bounties))
        (objects::visits(&results.totals.visits))
        (notable::with_commands(&results.notable))
    };
    let (title, main) = frame(results, setting, "day", rest);
    page(&title, main, &[CHART_STYLE, TREND_STYLE, STYLE], &[])
}

/// The page's title, and what the reports of both games show, followed by `rest`. Games last so many of `period`.
fn frame<G: Contest>(results: &Results<G>, setting: Markup, period: &str, rest: Markup) -> (String, Markup) {
    let Results { standings, overview, .. } = results;
    let games: u64 = overview.lengths.values().sum();
    let size = format!("{}, {}", counted(standings.bots.len(), "bot"), counted(games, "game"));
    let main = html! {
        main.report {
            header {
                p.remark { "muster tournament" }
                h1 { (size) (setting) }
            }
            (notices(&standings.notices))
            (bots::ratings(standings))
            div.pair { (bots::first_seat(standings)) (bots::mix(standings)) }
            (bots::crosstable(standings))
            div.pair {
                (games::lengths(&overview.lengths, games, period))
                (games::endings(&overview.endings, games, period))
            }
            (rest)
        }
    };
    (format!("{size} · muster"), main)
}

fn notices(notices: &[String]) -> Markup {
    let (open, folded) = notices.split_at(notices.len().min(MOST_OPEN_NOTICES));
    html! {
        @if !open.is_empty() {
            div.notice #notices role="note" {
                @for notice in open { p { (notice) } }
                @if !folded.is_empty() {
                    details {
                        summary { (counted(folded.len(), "more notice")) }
                        @for notice in folded { p { (notice) } }
                    }
                }
            }
        }
    }
}

pub(crate) fn section(id: &str, title: &str, remark: &str, content: Markup) -> Markup {
    html! { section.card id=(id) { h2 { (title) } p.remark { (remark) } (content) } }
}
