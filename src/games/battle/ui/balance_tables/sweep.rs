//! A sweep's scores, and where they cross a half.

use super::share_cells;
use crate::core::input::text::{counted, listed};
use crate::core::rows::decimal;
use crate::games::battle::balance::findings::gold_text;
use crate::games::battle::balance::sweep::{Point, Sweep};
use crate::ui::result_table::ResultTable;
use crate::ui::standings::percent;

/// A wider grid is listed point by point.
const MOST_COLUMNS: usize = 13;

pub(crate) fn heading(sweep: &Sweep) -> String {
    format!("The score of {}, from {} at each point.", sweep.subject, counted(sweep.games, "game"))
}

pub(crate) fn crossing_sentences(sweep: &Sweep) -> Vec<String> {
    let sentence = |row: &[Point]| {
        let start = match sweep.axes.get(1) {
            Some(second) => format!("With {} at {} the score", second.path, row[0].values[1]),
            None => "The score".into(),
        };
        let crossings = sweep.crossings(row);
        let places = crossings
            .iter()
            .map(|at| format!("{} ({} to {})", gold_text(at.value), gold_text(at.low), gold_text(at.high)));
        if !crossings.is_empty() {
            format!("{start} crosses 50% where {} is {}.", sweep.axes[0].path, listed(places, "and"))
        } else if row.iter().all(|point| !point.score.excludes(0.5)) {
            format!("{start} is within noise of 50% throughout.")
        } else {
            format!("{start} stays {} 50%.", if row[0].score.value > 0.5 { "above" } else { "at or below" })
        }
    };
    sweep.rows().map(sentence).collect()
}

pub(crate) fn points(sweep: &Sweep) -> ResultTable {
    let mut sheet =
        ResultTable::new("points", "Every point", "The columns after the interval describe the same games.", &[]);
    sheet.headings.extend(sweep.axes.iter().map(|axis| format!(">{}", axis.path)));
    let headings =
        ["Score", "95% interval"].into_iter().chain(sweep.columns.iter().filter_map(|column| column.heading));
    sheet.headings.extend(headings.map(|heading| format!(">{heading}")));
    for Point { values, score, figures } in &sweep.points {
        let shown = sweep.columns.iter().zip(figures).filter(|(column, _)| column.heading.is_some());
        let figures = shown.map(|(column, &figure)| if column.is_share { percent(figure) } else { gold_text(figure) });
        sheet.line(values.iter().map(i64::to_string).chain(share_cells(*score)).chain(figures));
    }
    sheet
}

/// For the terminal: the points, or of two numbers a grid of scores.
pub(crate) fn overview(sweep: &Sweep) -> ResultTable {
    let mut sheet = points(sweep);
    if let [first, second] = &sweep.axes[..]
        && first.values.len() <= MOST_COLUMNS
    {
        sheet.headings = [format!(">{}", second.path)]
            .into_iter()
            .chain(first.values.iter().map(|value| format!(">{value}")))
            .collect();
        sheet.lines.clear();
        for row in sweep.rows() {
            let scores = row.iter().map(|point| decimal(100.0 * point.score.value, 0) + "%");
            sheet.line([row[0].values[1].to_string()].into_iter().chain(scores));
        }
        sheet.conclusions.push(format!("The columns are {}.", first.path));
    }
    sheet.conclusions.extend(crossing_sentences(sweep));
    sheet
}
