//! A sweep as a page: a curve for one axis, or a heat map for two.

use maud::{Markup, html};

use super::numbers::{amount_text, rounded_percent, share_text};
use super::page::{card, lab_page};
use super::sweep_tables::{crossing_sentences, heading, points_table};
use crate::harness::lab::axis::{Axis, Crossing};
use crate::harness::lab::sweep::{Sweep, SweepPoint};
use crate::ui::html::charts::{HeatCell, HeatLabel, HeatMark, heat_legend, heat_map};
use crate::ui::html::curve::{CurveMark, CurvePoint, curve};
use crate::ui::report::section;

pub(super) fn sweep_page(sweep: &Sweep, rules_name: &str) -> String {
    let chart = html! {
        @match &sweep.axes[..] {
            [first, second] => (score_map(sweep, first, second)),
            _ => (score_curve(sweep)),
        }
        @for sentence in crossing_sentences(sweep) { p.conclusion { (sentence) } }
    };
    let content =
        html! { (section("chart", "Score", &heading(sweep, rules_name), chart)) (card(&points_table(sweep))) };
    let paths: Vec<&str> = sweep.axes.iter().map(|axis| &*axis.path).collect();
    lab_page("sweep", &format!("{rules_name}: {}", paths.join(" and ")), content)
}

fn score_curve(sweep: &Sweep) -> Markup {
    let points = sweep.points.iter().map(|point| CurvePoint {
        x: point.values[0] as f64,
        percent: point.score.map(|score| 100.0 * score),
        tooltip: format!("{}: {}", point.values[0], share_text(point.score)),
    });
    let crossings = sweep.crossings(&sweep.points);
    let marks = crossings
        .iter()
        .map(|Crossing { at, .. }| CurveMark { x: at.value, label: format!("50% at {}", amount_text(at.value)) });
    curve(&sweep.axes[0].path, &points.collect::<Vec<_>>(), &marks.collect::<Vec<_>>())
}

fn score_map(sweep: &Sweep, first: &Axis, second: &Axis) -> Markup {
    let labels = |axis: &Axis| -> Vec<HeatLabel> {
        axis.values.iter().map(|value| HeatLabel { key: value.to_string(), name: "" }).collect()
    };
    let rows: Vec<&[SweepPoint]> = sweep.rows().collect();
    let cell = |row: usize, column: usize| {
        let SweepPoint { values, score, .. } = &rows[row][column];
        Some(HeatCell {
            heat: 2.0 * score.value - 1.0,
            figure: rounded_percent(score.value),
            detail: String::new(),
            tooltip: format!("{} and {}: {}", values[0], values[1], share_text(*score)),
        })
    };
    let mut marks = Vec::new();
    for (row, points) in rows.iter().enumerate() {
        for crossing in sweep.crossings(points) {
            marks.push(HeatMark { row, column: column_of(first, crossing.at.value) });
        }
    }
    html! {
        p.remark {
            "Across: " bdi { (first.path) } ". Down: " bdi { (second.path) }
            ". A dark bar marks where a row crosses 50%."
        }
        (heat_map(&labels(second), &labels(first), cell, &marks))
        (heat_legend("0%", "100%"))
    }
}

/// Where a value lies along the map, in columns. Columns are equally wide, however far apart their values are.
fn column_of(axis: &Axis, value: f64) -> f64 {
    let values = &axis.values;
    let right = values.partition_point(|&other| other as f64 <= value).clamp(1, values.len() - 1);
    let left = right - 1;
    left as f64 + 0.5 + (value - values[left] as f64) / (values[right] - values[left]) as f64
}
