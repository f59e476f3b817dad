//! The pages of the balance lab.

mod report;
mod sweep;

use maud::{Markup, html};
pub(crate) use report::report_page;
pub(crate) use sweep::sweep_page;

use super::replay_page::{VIEWER_SCRIPT, VIEWER_STYLE};
use super::report_page::OPENER_SCRIPT;
use crate::ui::html::charts::{CHART_STYLE, IntervalScale};
use crate::ui::html::page;
use crate::ui::html::trend::TREND_STYLE;
use crate::ui::report::{STYLE, section};
use crate::ui::result_table::ResultTable;

const BALANCE_STYLE: &str = include_str!("balance.css");

/// `replays` is the data of the games that the page's buttons open.
pub(crate) fn lab_page(command: &str, title: &str, content: Markup, replays: &[Markup]) -> String {
    let body = html! {
        main.report {
            header { p.remark { "muster balance " (command) } h1 { bdi { (title) } } }
            (content)
            @for data in replays { (data) }
        }
        div #viewer {}
    };
    let title = format!("{title} · muster");
    if replays.is_empty() {
        page(&title, body, &[CHART_STYLE, TREND_STYLE, STYLE, BALANCE_STYLE], &[])
    } else {
        page(&title, body, &[CHART_STYLE, STYLE, BALANCE_STYLE, VIEWER_STYLE], &[VIEWER_SCRIPT, OPENER_SCRIPT])
    }
}

pub(crate) fn sheets_page(command: &str, title: &str, sheets: &[ResultTable]) -> String {
    lab_page(command, title, html! { @for sheet in sheets { (card(sheet, &|_| html! {})) } }, &[])
}

/// `link` makes the way to a replay.
pub(crate) fn card(sheet: &ResultTable, link: &dyn Fn(usize) -> Markup) -> Markup {
    section(sheet.id, sheet.title, &sheet.remark, table(sheet, link))
}

pub(crate) fn table(sheet: &ResultTable, link: &dyn Fn(usize) -> Markup) -> Markup {
    let drawn = || sheet.lines.iter().filter_map(|line| line.drawn);
    // One wild interval must not flatten the rest.
    let reach = 3.0 * drawn().fold(10.0, |most: f64, estimate| most.max(estimate.value.abs()));
    let ends = drawn().flat_map(|estimate| [estimate.low.max(-reach), estimate.high.min(reach)]);
    let scale = drawn().next().map(|_| IntervalScale::covering(ends));
    let has_replays = sheet.lines.iter().any(|line| line.replay.is_some());
    let is_words = |column: usize| !sheet.headings[column].starts_with('>');
    html! {
        @if !sheet.lines.is_empty() {
            div.sheet tabindex="0" { table {
                thead { tr {
                    @for (column, heading) in sheet.headings.iter().enumerate() {
                        th.words[is_words(column)] { (heading.strip_prefix('>').unwrap_or(heading)) }
                    }
                    @if let Some(scale) = &scale { th.drawn { (scale.axis()) } }
                    @if has_replays { th {} }
                } }
                @for line in &sheet.lines { tr.flagged[line.is_flagged] {
                    @for (column, cell) in line.cells.iter().enumerate() { td.words[is_words(column)] { bdi { (cell) } } }
                    @if let Some(scale) = &scale {
                        td.drawn { @if let Some(drawn) = line.drawn { (scale.interval(drawn.low, drawn.value, drawn.high)) } }
                    }
                    @if has_replays { td { @if let Some(replay) = line.replay { (link(replay)) } } }
                } }
            } }
        }
        @for conclusion in &sheet.conclusions { p.conclusion { (conclusion) } }
    }
}
