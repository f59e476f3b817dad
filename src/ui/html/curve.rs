//! A score from 0 to 100% against a number, with its interval as a band.

use maud::{Markup, html};

use super::charts::{length, round_ticks};
use crate::core::rows::decimal;
use crate::stats::estimate::Estimate;

const MOST_TICKS: f64 = 8.0;

pub(crate) struct CurvePoint {
    pub(crate) x: f64,
    pub(crate) percent: Estimate,
    pub(crate) tooltip: String,
}

/// A labelled upright line.
pub(crate) struct CurveMark {
    pub(crate) x: f64,
    pub(crate) label: String,
}

/// There must be two points or more, from left to right.
pub(crate) fn curve(x_title: &str, points: &[CurvePoint], marks: &[CurveMark]) -> Markup {
    let from = points[0].x;
    let to = points[points.len() - 1].x;
    let fraction = |x: f64| (x - from) / (to - from);
    let x = |x: f64| length(fraction(x));
    let y = |percent: f64| length(1.0 - percent / 100.0);
    let corner = |x: f64, percent: f64| format!("{},{} ", decimal(100.0 * fraction(x), 2), decimal(100.0 - percent, 2));
    let line: String = points.iter().map(|point| corner(point.x, point.percent.value)).collect();
    let top = points.iter().map(|point| corner(point.x, point.percent.high));
    let bottom = points.iter().rev().map(|point| corner(point.x, point.percent.low));
    let band: String = top.chain(bottom).collect();
    html! {
        div.curve {
            svg role="img" aria-label={ "Score against " (x_title) } {
                @for percent in [0.0, 25.0, 50.0, 75.0, 100.0] {
                    line.half[percent == 50.0] x2="100%" y1=(y(percent)) y2=(y(percent)) {}
                    text.tick x="-6" y=(y(percent)) dy="4" { (percent) "%" }
                }
                @for tick in round_ticks(from, to, MOST_TICKS) {
                    text x=(x(tick)) y="100%" dy="16" { (decimal(tick, 0)) }
                }
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    polygon points=(band) {}
                    polyline points=(line) {}
                }
                @for point in points {
                    circle cx=(x(point.x)) cy=(y(point.percent.value)) r="3.5" { title { (point.tooltip) } }
                }
                @for mark in marks {
                    line.mark x1=(x(mark.x)) x2=(x(mark.x)) y1="6%" y2="100%" {}
                    text.mark x=(x(mark.x)) y="4%" { (mark.label) }
                }
            }
            p.remark { bdi { (x_title) } }
        }
    }
}
