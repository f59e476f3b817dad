//! A sweep as one page: a curve, or of two numbers a heat map.

use maud::{Markup, html};

use super::{card, lab_page};
use crate::core::rows::decimal;
use crate::games::battle::balance::findings::{gold_text, share_text};
use crate::games::battle::balance::sweep::{Axis, Point, Sweep};
use crate::games::battle::ui::balance_tables::sweep::{crossing_sentences, heading, points};
use crate::ui::html::charts::{HeatCell, Label, heat_legend, heat_map};
use crate::ui::html::curve::{Curve, curve};
use crate::ui::report::section;

pub(crate) fn sweep_page(sweep: &Sweep, rules: &str) -> String {
    let chart = html! {
        @match &sweep.axes[..] {
            [first, second] => (grid(sweep, first, second)),
            _ => (line(sweep)),
        }
        @for sentence in crossing_sentences(sweep) { p.conclusion { (sentence) } }
    };
    let content = html! { (section("chart", "Score", &heading(sweep), chart)) (card(&points(sweep), &|_| html! {})) };
    let paths: Vec<&str> = sweep.axes.iter().map(|axis| &*axis.path).collect();
    lab_page("sweep", &format!("{rules}: {}", paths.join(" and ")), content, &[])
}

fn line(sweep: &Sweep) -> Markup {
    let point = |point: &Point| {
        (
            point.values[0] as f64,
            point.score.map(|score| 100.0 * score),
            format!("{}: {}", point.values[0], share_text(point.score)),
        )
    };
    let crossings = sweep.crossings(&sweep.points);
    curve(&Curve {
        across: &sweep.axes[0].path,
        points: sweep.points.iter().map(point).collect(),
        marks: crossings.iter().map(|at| (at.value, format!("50% at {}", gold_text(at.value)))).collect(),
    })
}

fn grid(sweep: &Sweep, first: &Axis, second: &Axis) -> Markup {
    let labels = |axis: &Axis| -> Vec<Label> {
        axis.values.iter().map(|value| Label { key: value.to_string(), name: "" }).collect()
    };
    let rows: Vec<&[Point]> = sweep.rows().collect();
    let cell = |row: usize, column: usize| {
        let Point { values, score, .. } = &rows[row][column];
        Some(HeatCell {
            heat: 2.0 * score.value - 1.0,
            figure: decimal(100.0 * score.value, 0) + "%",
            detail: String::new(),
            tooltip: format!("{} and {}: {}", values[0], values[1], share_text(*score)),
        })
    };
    // Columns are equally wide, however far apart their values are.
    let column_of = |x: f64| {
        let left = first.values.partition_point(|&value| value as f64 <= x).clamp(1, first.values.len() - 1) - 1;
        left as f64 + 0.5 + (x - first.values[left] as f64) / (first.values[left + 1] - first.values[left]) as f64
    };
    let marks = rows
        .iter()
        .enumerate()
        .flat_map(|(index, row)| sweep.crossings(row).into_iter().map(move |at| (index, at.value)));
    let marks: Vec<(usize, f64)> = marks.map(|(row, x)| (row, column_of(x))).collect();
    html! {
        p.remark { "Across: " bdi { (first.path) } ". Down: " bdi { (second.path) } ". A dark bar marks where a row crosses 50%." }
        (heat_map(&labels(second), &labels(first), cell, &marks))
        (heat_legend("0%", "100%"))
    }
}
