//! A tournament's results as one page.

pub(crate) mod bots;
pub(crate) mod games;
pub(crate) mod notable;

use std::path::Path;

use maud::{Markup, html};

use super::html::charts::CHART_STYLE;
use super::html::page;
use crate::core::input::text::{MEGABYTE, read_text};
use crate::core::prose::counted;
use crate::harness::Contest;
use crate::harness::tournament::Standings;
use crate::harness::tournament::results::RunResults;

pub(crate) const STYLE: &str = include_str!("report.css");

/// Further notices are folded away, so that the ratings stay on the first screen.
const MOST_OPEN_NOTICES: usize = 4;

/// The report of a game that has none of its own.
pub(crate) fn plain_page<G: Contest>(results: &RunResults<G>) -> String {
    let setting = html! { " " small { bdi { (G::NAME) } } };
    let games = notable::section(&results.notable, "games.csv has a row for each.", |_| html! {}, html! {});
    page(&title(results), body(results, setting, games), &[CHART_STYLE, STYLE], &[])
}

/// The report of games that were read from files, of which only the results are known.
pub(crate) fn rated_page(standings: &Standings, sources: &str) -> String {
    let size = size_text(standings);
    let body = html! {
        main.report {
            header {
                (rated_page_mark())
                h1 { (size) " " small { bdi { (sources) } } }
            }
            (standings_sections(standings))
        }
    };
    page(&format!("{size} · muster"), body, &[CHART_STYLE, STYLE], &[])
}

fn rated_page_mark() -> Markup {
    html! { p.remark { "muster rate" } }
}

/// Whether a file is a [`rated_page`].
pub(crate) fn is_rated_page(path: &Path) -> bool {
    const MOST_BYTES: u64 = 64 * MEGABYTE;
    path.is_file() && read_text(path, MOST_BYTES).is_ok_and(|text| text.contains(&rated_page_mark().into_string()))
}

pub(crate) fn title<G: Contest>(results: &RunResults<G>) -> String {
    format!("{} · muster", size_text(&results.standings))
}

/// What the report of any game shows, with `setting` in its heading, followed by the game's `own_sections`.
pub(crate) fn body<G: Contest>(results: &RunResults<G>, setting: Markup, own_sections: Markup) -> Markup {
    let RunResults { standings, overview, .. } = results;
    html! {
        main.report {
            header {
                p.remark { "muster tournament" }
                h1 { (size_text(standings)) (setting) }
            }
            (standings_sections(standings))
            (games::overview(overview, G::ROUND_NAME))
            (own_sections)
        }
    }
}

fn standings_sections(standings: &Standings) -> Markup {
    html! {
        (notices(&standings.notices))
        (bots::ratings(standings))
        div.pair { (bots::first_seat(standings)) (bots::mix(standings)) }
        (bots::crosstable(standings))
    }
}

/// Such as "3 bots, 600 games".
fn size_text(standings: &Standings) -> String {
    format!("{}, {}", counted(standings.bots.len(), standings.noun), counted(standings.games(), "game"))
}

pub(crate) fn notices(notices: &[String]) -> Markup {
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

/// A card with a title, and a remark that explains its content.
pub(crate) fn section(id: &str, title: &str, remark: &str, content: Markup) -> Markup {
    html! { section.card id=(id) { h2 { (title) } p.remark { (remark) } (content) } }
}
