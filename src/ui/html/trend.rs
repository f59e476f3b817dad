//! Line charts of a few series of amounts.

use maud::{Markup, html};

use super::charts::length;
use crate::core::rows::decimal;
use crate::stats::round_step;

pub(crate) const TREND_STYLE: &str = include_str!("trend.css");

/// The stylesheet has a colour and a dash pattern for this many.
pub(crate) const MOST_SERIES: usize = 8;

/// More dots than this would hide their line.
const MOST_DOTS: usize = 30;

/// For each step, an amount of 0 or more and its tooltip.
pub(crate) type Series = Vec<(f64, String)>;

pub(crate) fn legend<'a>(names: impl Iterator<Item = &'a str>) -> Markup {
    html! {
        ul.trend-legend {
            @for (index, name) in names.enumerate() {
                li class={ "series-" (index) } {
                    svg aria-hidden="true" { polyline points="0,5 28,5" {} }
                    bdi { (name) }
                }
            }
        }
    }
}

/// A chart over steps that count from 1.
pub(crate) fn trend(title: &str, across: &str, all: &[Series]) -> Markup {
    let steps = all.iter().map(Vec::len).max().unwrap_or(0);
    let middle_of = |index: usize| (index as f64 + 0.5) / steps as f64;
    let label_every = round_step(steps as f64 / 12.0) as usize;
    let labels = (label_every..=steps).step_by(label_every).map(|step| (middle_of(step - 1), step.to_string()));
    let dot_every = round_step(steps as f64 / MOST_DOTS as f64) as usize;
    let point = |(index, (amount, tooltip)): (usize, &(f64, String))| LinePoint {
        across: middle_of(index),
        amount: *amount,
        tooltip: index.is_multiple_of(dot_every).then(|| tooltip.clone()),
    };
    let lines: Vec<Line> = all.iter().map(|series| series.iter().enumerate().map(point).collect()).collect();
    let highest = all.iter().flatten().map(|&(amount, _)| amount).fold(1.0, f64::max);
    LineChart::between(0.0, highest, labels.collect()).draw(title, across, &lines)
}

pub(crate) struct LinePoint {
    /// From 0 at the left to 1 at the right.
    pub(crate) across: f64,
    pub(crate) amount: f64,
    /// A point that has one gets a dot.
    pub(crate) tooltip: Option<String>,
}

pub(crate) type Line = Vec<LinePoint>;

/// The axes of a chart.
pub(crate) struct LineChart {
    /// The round amounts from the bottom to the top.
    ticks: Vec<f64>,
    /// Each text under the chart, with how far across it is.
    labels: Vec<(f64, String)>,
}

impl LineChart {
    pub(crate) fn covering(lines: &[Line], labels: Vec<(f64, String)>) -> Self {
        let amounts = || lines.iter().flatten().map(|point| point.amount);
        let lowest = amounts().reduce(f64::min).unwrap_or(0.0);
        Self::between(lowest, amounts().fold(lowest + 1.0, f64::max), labels)
    }

    fn between(lowest: f64, highest: f64, labels: Vec<(f64, String)>) -> Self {
        let rise = round_step((highest - lowest) / 5.0) as f64;
        let ticks = ((lowest / rise).floor() as i64..=(highest / rise).ceil() as i64).map(|tick| tick as f64 * rise);
        Self { ticks: ticks.collect(), labels }
    }

    pub(crate) fn draw(&self, title: &str, caption: &str, lines: &[Line]) -> Markup {
        let bottom = self.ticks[0];
        let top = self.ticks[self.ticks.len() - 1];
        let y = |amount: f64| 1.0 - (amount - bottom) / (top - bottom);
        let corner = |point: &LinePoint| {
            format!("{},{} ", decimal(100.0 * point.across, 2), decimal(100.0 * y(point.amount), 2))
        };
        let digits = decimal(top, 0).len().max(decimal(bottom, 0).len());
        html! {
            figure.trend style={ "--digits:" (digits) } {
                figcaption { (title) }
                svg role="img" aria-label=(title) {
                    @for &amount in &self.ticks {
                        line x2="100%" y1=(length(y(amount))) y2=(length(y(amount))) {}
                        text.tick x="-6" y=(length(y(amount))) dy="4" { (decimal(amount, 0)) }
                    }
                    @for (across, label) in &self.labels {
                        text x=(length(*across)) y="100%" dy="16" { (label) }
                    }
                    @for (number, line) in lines.iter().enumerate().rev() {
                        g class={ "series-" (number) } {
                            svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                                polyline points=(line.iter().map(corner).collect::<String>()) {}
                            }
                            @for point in line {
                                @if let Some(tooltip) = &point.tooltip {
                                    circle cx=(length(point.across)) cy=(length(y(point.amount))) r="3.5" { title { (tooltip) } }
                                }
                            }
                        }
                    }
                }
                p.remark { (caption) }
            }
        }
    }
}
