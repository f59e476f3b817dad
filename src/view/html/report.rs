//! A tournament's results as one page.

mod bots;
pub(super) mod games;
mod notable;

use maud::{Markup, html};

use super::charts::CHART_STYLE;
use super::page;
use super::replay::{VIEWER_SCRIPT, VIEWER_STYLE};
use crate::arena::results::Results;
use crate::battle::Battle;
use crate::error::Result;
use crate::input::text::counted;

pub(super) const STYLE: &str = include_str!("report/report.css");
pub(super) const OPENER_SCRIPT: &str = include_str!("report/opener.js");

/// Some 250 kB of data. A longer game would outweigh the rest of the page.
pub(super) const MOST_LOG_LINES: usize = 5000;

/// Further notices are folded away, so that the ratings stay on the first screen.
const MOST_OPEN_NOTICES: usize = 4;

pub(crate) fn report_page(results: &Results<Battle>) -> Result<String> {
    let Results { standings, overview, .. } = results;
    let games: u64 = overview.lengths.values().sum();
    let size = format!("{}, {}", counted(standings.bots.len(), "bot"), counted(games, "game"));
    let rules = results.ruleset.rules.name();
    let body = html! {
        main.report {
            header {
                p.remark { "muster tournament" }
                h1 { (size) @if !rules.is_empty() { " " small { "Rules " bdi { (rules) } } } }
            }
            (notices(&standings.notices))
            (bots::ratings(standings))
            div.pair { (bots::first_seat(standings)) (bots::mix(standings)) }
            (bots::crosstable(standings))
            div.pair { (games::lengths(&overview.lengths, games)) (games::endings(&overview.endings, games)) }
            (notable::list(&results.notable)?)
        }
        div #viewer {}
    };
    let title = format!("{size} · muster");
    Ok(if results.notable.iter().any(|(_, log)| log.is_some()) {
        page(&title, body, &[CHART_STYLE, STYLE, VIEWER_STYLE], &[VIEWER_SCRIPT, OPENER_SCRIPT])
    } else {
        page(&title, body, &[CHART_STYLE, STYLE], &[])
    })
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

pub(super) fn section(id: &str, title: &str, remark: &str, content: Markup) -> Markup {
    html! { section.card id=(id) { h2 { (title) } p.remark { (remark) } (content) } }
}
