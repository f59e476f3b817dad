//! A sweep's scores as tables, and where they cross 50% in words.

use super::numbers::{amount_text, rounded_percent, share_cells};
use crate::core::prose::{counted, listed};
use crate::harness::lab::axis::{Axis, Crossing};
use crate::harness::lab::sweep::{Sweep, SweepPoint};
use crate::ui::percent::percent;
use crate::ui::result_table::ResultTable;

/// A wider grid is listed point by point.
const MOST_COLUMNS: usize = 13;

pub(super) fn heading(sweep: &Sweep, rules_name: &str) -> String {
    let games = counted(sweep.games, "game");
    format!("{rules_name}: the score of {}, from {games} at each point, seed {}.", sweep.subject, sweep.seed)
}

pub(super) fn crossing_sentences(sweep: &Sweep) -> Vec<String> {
    sweep.rows().map(|row| crossing_sentence(sweep, row)).collect()
}

fn crossing_sentence(sweep: &Sweep, row: &[SweepPoint]) -> String {
    let start = match sweep.axes.get(1) {
        Some(second) => format!("With {} at {} the score", second.path, row[0].values[1]),
        None => "The score".into(),
    };
    let crossings = sweep.crossings(row);
    let may_be_even = |point: &SweepPoint| !point.score.excludes(0.5);
    let path = &sweep.axes[0].path;
    if !crossings.is_empty() {
        let is_cut_off = crossings.iter().any(|crossing| crossing.may_start_earlier || crossing.may_end_later);
        let advice = if is_cut_off { "; widen the range" } else { "" };
        let places = listed(crossings.into_iter().map(crossing_text), "and");
        return format!("{start} crosses 50% where {path} is {places}{advice}.");
    }
    if row.iter().all(may_be_even) {
        return format!("{start} is within noise of 50% throughout.");
    }
    let side = if row[0].score.value > 0.5 { "above" } else { "at or below" };
    match [&row[0], &row[row.len() - 1]].into_iter().find(|end| may_be_even(end)) {
        Some(end) => {
            format!("{start} stays {side} 50%, but at {} is within noise of it; widen the range.", end.values[0])
        }
        None => format!("{start} stays {side} 50%."),
    }
}

/// "56.1 (53.4 to beyond 58)"
fn crossing_text(Crossing { at, may_start_earlier, may_end_later }: Crossing) -> String {
    let low = if may_start_earlier { format!("below {}", at.low) } else { amount_text(at.low) };
    let high = if may_end_later { format!("beyond {}", at.high) } else { amount_text(at.high) };
    format!("{} ({low} to {high})", amount_text(at.value))
}

pub(super) fn points_table(sweep: &Sweep) -> ResultTable {
    let remark = "The columns after the interval describe the same games.";
    let mut table = ResultTable::new("points", "Every point", remark, &[]);
    let paths = sweep.axes.iter().map(|axis| &*axis.path);
    let figures = sweep.columns.iter().filter_map(|column| column.heading).map(|heading| -> &str { heading });
    table.headings =
        paths.chain(["Score", "95% interval"]).chain(figures).map(|heading| format!(">{heading}")).collect();
    for point in &sweep.points {
        let mut cells: Vec<String> = point.values.iter().map(i64::to_string).collect();
        cells.extend(share_cells(point.score));
        for (column, &figure) in sweep.columns.iter().zip(&point.figures) {
            if column.heading.is_some() {
                cells.push(if column.is_share { percent(figure) } else { amount_text(figure) });
            }
        }
        table.line(cells);
    }
    table
}

/// The scores of a sweep of two axes, with the first across and the second down.
fn grid_table(sweep: &Sweep, first: &Axis, second: &Axis) -> ResultTable {
    let mut table = ResultTable::new("points", "Every point", "", &[&format!(">{}", second.path)]);
    table.headings.extend(first.values.iter().map(|value| format!(">{value}")));
    for row in sweep.rows() {
        let scores = row.iter().map(|point| rounded_percent(point.score.value));
        table.line([row[0].values[1].to_string()].into_iter().chain(scores));
    }
    table.conclusions.push(format!("The columns are {}.", first.path));
    table
}

/// The table for the terminal.
pub(super) fn overview(sweep: &Sweep) -> ResultTable {
    let mut table = match &sweep.axes[..] {
        [first, second] if first.values.len() <= MOST_COLUMNS => grid_table(sweep, first, second),
        _ => points_table(sweep),
    };
    table.conclusions.extend(crossing_sentences(sweep));
    table
}
