//! The first page of a ladder's site.

use maud::{Markup, html};

use super::parts::{bot_link, history_chart, ladder_page, ratings_table, set_aside_entry};
use crate::core::prose::counted;
use crate::harness::ladder::registry::Status;
use crate::harness::ladder::results::LadderResults;
use crate::ui::html::trend::{MOST_SERIES, legend};
use crate::ui::report::{notices, section};

/// What differs between copies of the index page that lie in different folders.
pub(super) struct IndexPlace<'a> {
    /// Leads from the page to the site's folder.
    pub(super) site: &'a str,
    pub(super) remark: Option<&'a str>,
}

/// `subtitle` says how the games are played, and `tables` names the site's CSV files.
pub(super) fn index_page(results: &LadderResults, subtitle: &str, tables: &[&str], place: IndexPlace<'_>) -> String {
    let site = place.site;
    let playing = results.with_status(Status::Playing);
    let retired = results.with_status(Status::Retired);
    let size = format!("{}, {}", counted(playing.len(), "bot"), counted(results.store.games.len(), "game"));
    let best: Vec<&str> = playing
        .iter()
        .filter(|rated| rated.rank.is_some())
        .take(MOST_SERIES)
        .map(|rated| &*rated.version.name)
        .collect();
    let table_remark = "Elo, with the mean of these bots at 0. The band is the 95% interval. Bots mostly meet their \
                        equals, so go by Elo and not by the score. A name leads to the bot's page.";
    let history_remark = "The best bots, each by its latest version at the time. Every bot's page has its own line.";
    let content = html! {
        header {
            p.remark { "muster ladder" @if let Some(last) = results.history.moments.last() { " · last played " (last.date) } }
            h1 { bdi { (results.title) } " " small { (size) } }
            p.remark { (subtitle) }
        }
        @if let Some(remark) = place.remark { p.notice { (remark) } }
        (notices(&results.standings.notices))
        (section("ratings", "The table", table_remark, ratings_table(&playing, |rated| bot_link(site, rated))))
        @if !best.is_empty() {
            (section("history", "Ratings over time", history_remark, html! {
                (legend(best.iter().copied())) (history_chart(results, &best))
            }))
        }
        (set_aside(results))
        @if !retired.is_empty() {
            (section("retired", "Retired", "These no longer play. Their games still count.", ratings_table(&retired, |rated| bot_link(site, rated))))
        }
        p.links { "As CSV:" @for table in tables { " " a href={ (site) (table) } download { (table) } } }
    };
    ladder_page(&results.title, content)
}

fn set_aside(results: &LadderResults) -> Markup {
    let entries = &results.registry.set_aside;
    let list = html! {
        ul.items {
            @for entry in entries { li { h3 { bdi { (entry.name) } " " small { (entry.date) } } (set_aside_entry(entry)) } }
        }
    };
    let remark = "These entries could not play. Where a bot has an earlier version, that plays on.";
    html! { @if !entries.is_empty() { (section("set-aside", "Set aside", remark, list)) } }
}
