//! The page around an experiment's results, and result tables as HTML.

use maud::{Markup, html};

use crate::ui::html::charts::{CHART_STYLE, IntervalScale};
use crate::ui::html::page;
use crate::ui::html::trend::TREND_STYLE;
use crate::ui::report::{STYLE, section};
use crate::ui::result_table::ResultTable;

const BALANCE_STYLE: &str = include_str!("balance.css");

/// Makes the button or link that opens the replay of this number.
pub(crate) type ReplayLink<'a> = &'a dyn Fn(usize) -> Markup;

/// Games that a page holds, with the game's own viewer for them.
pub(crate) struct EmbeddedReplays {
    /// The data of each game.
    pub(crate) games: Vec<Markup>,
    pub(crate) viewer_style: &'static str,
    /// These define the viewer, and make the page's buttons open it.
    pub(crate) scripts: &'static [&'static str],
}

/// The page of `muster balance <command>`.
pub(crate) fn lab_page(command: &str, title: &str, content: Markup) -> String {
    let styles = [CHART_STYLE, TREND_STYLE, STYLE, BALANCE_STYLE];
    page(&format!("{title} · muster"), body(command, title, content), &styles, &[])
}

pub(crate) fn lab_page_with_replays(command: &str, title: &str, content: Markup, replays: &EmbeddedReplays) -> String {
    if replays.games.is_empty() {
        return lab_page(command, title, content);
    }
    let content = html! { (content) @for game in &replays.games { (game) } };
    let styles = [CHART_STYLE, STYLE, BALANCE_STYLE, replays.viewer_style];
    page(&format!("{title} · muster"), body(command, title, content), &styles, replays.scripts)
}

/// A page that holds nothing but tables.
pub(crate) fn tables_page(command: &str, title: &str, tables: &[ResultTable]) -> String {
    lab_page(command, title, html! { @for table in tables.iter().filter(|table| !table.is_empty()) { (card(table)) } })
}

fn body(command: &str, title: &str, content: Markup) -> Markup {
    html! {
        main.report {
            header { p.remark { "muster balance " (command) } h1 { bdi { (title) } } }
            (content)
        }
        div #viewer {}
    }
}

/// A table under its title and remark.
pub(crate) fn card(results: &ResultTable) -> Markup {
    section(results.id, results.title, &results.remark, table(results))
}

pub(crate) fn card_with_links(results: &ResultTable, link: ReplayLink<'_>) -> Markup {
    section(results.id, results.title, &results.remark, table_with_links(results, link))
}

/// A table and its conclusions, without its title.
pub(crate) fn table(results: &ResultTable) -> Markup {
    table_with_links(results, &|_| html! {})
}

fn table_with_links(results: &ResultTable, link: ReplayLink<'_>) -> Markup {
    let scale = interval_scale(results);
    let has_replays = results.lines.iter().any(|line| line.replay.is_some());
    let is_words = |column: usize| !results.headings[column].starts_with('>');
    html! {
        @if !results.lines.is_empty() {
            div.sheet tabindex="0" { table {
                thead { tr {
                    @for (column, heading) in results.headings.iter().enumerate() {
                        th.words[is_words(column)] { (heading.strip_prefix('>').unwrap_or(heading)) }
                    }
                    @if let Some(scale) = &scale { th.drawn { (scale.axis()) } }
                    @if has_replays { th {} }
                } }
                @for line in &results.lines { tr.flagged[line.is_flagged] {
                    @for (column, cell) in line.cells.iter().enumerate() {
                        td.words[is_words(column)] { bdi { (cell) } }
                    }
                    @if let Some(scale) = &scale {
                        td.drawn {
                            @if let Some(drawn) = line.drawn { (scale.interval(drawn.low, drawn.value, drawn.high)) }
                        }
                    }
                    @if has_replays { td { @if let Some(replay) = line.replay { (link(replay)) } } }
                } }
            } }
        }
        @for conclusion in &results.conclusions { p.conclusion { (conclusion) } }
        @if let Some(command) = &results.command { p.command { code { (command) } } }
    }
}

/// The scale for the intervals that a table draws, if it draws any.
fn interval_scale(results: &ResultTable) -> Option<IntervalScale> {
    let drawn: Vec<_> = results.lines.iter().filter_map(|line| line.drawn).collect();
    if drawn.is_empty() {
        return None;
    }
    // One very wide interval is cut off, so that it does not flatten the rest.
    let reach = 3.0 * drawn.iter().map(|estimate| estimate.value.abs()).fold(10.0, f64::max);
    let ends = drawn.iter().flat_map(|estimate| [estimate.low.max(-reach), estimate.high.min(reach)]);
    Some(IntervalScale::covering(ends))
}
