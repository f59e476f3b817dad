//! Small charts as inline SVG. Their x coordinates are percentages, so they fit any width without scaling their text.

use maud::{Markup, html};

use crate::core::rows::decimal;
use crate::stats::round_step;

pub(crate) const CHART_STYLE: &str = include_str!("charts.css");

/// The round numbers from `low` to `high`, with at most `most_gaps` gaps between them.
pub(super) fn round_ticks(low: f64, high: f64, most_gaps: f64) -> impl Iterator<Item = f64> {
    let step = round_step((high - low) / most_gaps) as f64;
    let first = (low / step).ceil() as i64;
    let last = (high / step).floor() as i64;
    (first..=last).map(move |tick| tick as f64 * step)
}

/// A share from 0 to 1 as a CSS length, such as "12.5%".
pub(crate) fn length(share: f64) -> String {
    format!("{}%", decimal(100.0 * share, 2).trim_end_matches('0').trim_end_matches('.'))
}

/// A scale that holds 0, for intervals in the rows of a table.
pub(crate) struct IntervalScale {
    low: f64,
    high: f64,
}

impl IntervalScale {
    pub(crate) fn covering(values: impl Iterator<Item = f64>) -> Self {
        let mut scale = Self { low: -1.0, high: 1.0 };
        for value in values.filter(|value| value.is_finite()) {
            scale.low = value.min(scale.low);
            scale.high = value.max(scale.high);
        }
        scale
    }

    fn x(&self, value: f64) -> String {
        length(((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0))
    }

    pub(crate) fn axis(&self) -> Markup {
        html! {
            svg.axis aria-hidden="true" {
                @for tick in round_ticks(self.low, self.high, 5.0) {
                    text x=(self.x(tick)) y="12" { (decimal(tick, 0)) }
                    line x1=(self.x(tick)) x2=(self.x(tick)) y1="16" y2="22" {}
                }
            }
        }
    }

    pub(crate) fn interval(&self, low: f64, estimate: f64, high: f64) -> Markup {
        html! {
            svg.interval aria-hidden="true" {
                line.zero x1=(self.x(0.0)) x2=(self.x(0.0)) y2="100%" {}
                line.span x1=(self.x(low)) x2=(self.x(high)) y1="50%" y2="50%" {}
                circle cx=(self.x(estimate)) cy="50%" r="4" {}
            }
        }
    }
}

/// A bar that is filled to `share`, from 0 to 1.
pub(crate) fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect width=(length(share)) height="100%" {} } }
}

pub(crate) struct HistogramBar {
    pub(crate) label: String,
    pub(crate) count: u64,
    pub(crate) tooltip: String,
}

pub(crate) fn histogram(description: &str, columns: &[HistogramBar]) -> Markup {
    const MOST_LABELS: f64 = 7.0;
    let tallest = columns.iter().map(|column| column.count).max().unwrap_or(0).max(1);
    let step = round_step(tallest as f64 / 4.0);
    let top = tallest.next_multiple_of(step);
    let y = |count: u64| length(1.0 - count as f64 / top as f64);
    let x = |column: f64| length(column / columns.len() as f64);
    let label_every = round_step(columns.len() as f64 / MOST_LABELS) as usize;
    html! {
        div.histogram style={ "--digits:" (top.to_string().len()) } {
            svg role="img" aria-label=(description) {
                @for count in (0..=top / step).map(|tick| tick * step) {
                    line x2="100%" y1=(y(count)) y2=(y(count)) {}
                    text.tick x="-6" y=(y(count)) dy="4" { (count) }
                }
                @for (index, column) in columns.iter().enumerate() {
                    @if column.count > 0 {
                        // A rare outcome must not vanish beside a common one.
                        @let share = (column.count as f64 / top as f64).max(0.01);
                        rect x=(x(index as f64 + 0.06)) y=(length(1.0 - share)) width=(x(0.88)) height=(length(share)) {
                            title { (column.tooltip) }
                        }
                    }
                    @if index.is_multiple_of(label_every) {
                        text x=(x(index as f64 + 0.5)) y="100%" dy="16" { (column.label) }
                    }
                }
            }
        }
    }
}

/// A row or column of a heat map. The key stays readable when the name has to be cut.
pub(crate) struct HeatLabel<'a> {
    pub(crate) key: String,
    pub(crate) name: &'a str,
}

pub(crate) struct HeatCell {
    /// From -1 to 1, with 0 as neutral.
    pub(crate) heat: f64,
    pub(crate) figure: String,
    /// Shown under the figure in a map of few columns.
    pub(crate) detail: String,
    pub(crate) tooltip: String,
}

/// A short bar within a row of a heat map.
pub(crate) struct HeatMark {
    pub(crate) row: usize,
    /// How far along the row it is, in columns.
    pub(crate) column: f64,
}

/// `cell` is asked for each row and column, and gives `None` for a blank.
pub(crate) fn heat_map(
    rows: &[HeatLabel],
    columns: &[HeatLabel],
    cell: impl Fn(usize, usize) -> Option<HeatCell>,
    marks: &[HeatMark],
) -> Markup {
    const MOST_COLUMNS_WITH_DETAIL: usize = 12;
    const CHARACTER_WIDTH: usize = 7;
    let detailed = columns.len() <= MOST_COLUMNS_WITH_DETAIL;
    let mut cells = Vec::new();
    let mut most_characters = 0;
    for row in 0..rows.len() {
        for column in 0..columns.len() {
            let Some(cell) = cell(row, column) else { continue };
            most_characters = most_characters.max(cell.figure.len());
            if detailed {
                most_characters = most_characters.max(cell.detail.len());
            }
            cells.push((row, column, cell));
        }
    }
    let least_width = 10 + CHARACTER_WIDTH * most_characters;
    let height = if detailed { 44 } else { 26 };
    let style = format!("--columns:{};--width:{least_width}px;--height:{height}px", columns.len());
    let x = |column: f64| length(column / columns.len() as f64);
    let heading = |label: &HeatLabel, named: bool| {
        html! {
            span title=(label.name) { b { (label.key) } @if named { " " bdi { (label.name) } } }
        }
    };
    html! {
        div.heat-map tabindex="0" style=(style) {
            div.heat-columns { @for label in columns { (heading(label, detailed)) } }
            div.heat-rows { @for label in rows { (heading(label, true)) } }
            svg height=(rows.len() * height) {
                @for (row, column, cell) in &cells {
                    @let middle = x(*column as f64 + 0.5);
                    @let top = row * height;
                    g {
                        title { (cell.tooltip) }
                        rect x=(x(*column as f64)) y=(top) width=(x(1.0)) height=(height) style=(tint(cell.heat)) {}
                        text x=(middle) y=(top + if detailed { 20 } else { 17 }) { (cell.figure) }
                        @if detailed { text.detail x=(middle) y=(top + 34) { (cell.detail) } }
                    }
                }
                @for mark in marks {
                    @let bottom = (mark.row + 1) * height;
                    line.mark x1=(x(mark.column)) x2=(x(mark.column)) y1=(bottom - 14) y2=(bottom - 4) {}
                }
            }
        }
    }
}

/// The colours of a heat map, between the words for its two ends.
pub(crate) fn heat_legend(low: &str, high: &str) -> Markup {
    html! { p.heat-legend { (low) span {} (high) } }
}

fn tint(heat: f64) -> String {
    format!("--end:var(--{});--heat:{}", if heat < 0.0 { "low" } else { "high" }, length(heat.abs().min(1.0)))
}
