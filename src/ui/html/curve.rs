//! A score from 0 to 100% against a number, with its interval as a band.

use maud::{Markup, html};

use super::charts::length;
use crate::core::rows::decimal;
use crate::stats::estimate::Estimate;
use crate::stats::round_step;

pub(crate) struct Curve<'a> {
    pub(crate) across: &'a str,
    /// Two or more, from left to right, each with a tooltip.
    pub(crate) points: Vec<(f64, Estimate, String)>,
    /// Labelled places on the line of 50%.
    pub(crate) marks: Vec<(f64, String)>,
}

pub(crate) fn curve(Curve { across, points, marks }: &Curve<'_>) -> Markup {
    let (from, to) = (points[0].0, points[points.len() - 1].0);
    let part = |x: f64| (x - from) / (to - from);
    let (x, y) = (|x: f64| length(part(x)), |percent: f64| length(1.0 - percent / 100.0));
    let corner = |x: f64, percent: f64| format!("{},{} ", decimal(100.0 * part(x), 2), decimal(100.0 - percent, 2));
    let line: String = points.iter().map(|point| corner(point.0, point.1.value)).collect();
    let top = points.iter().map(|point| corner(point.0, point.1.high));
    let band: String = top.chain(points.iter().rev().map(|point| corner(point.0, point.1.low))).collect();
    let step = round_step((to - from) / 8.0) as f64;
    let ticks = ((from / step).ceil() as i64..=(to / step).floor() as i64).map(|tick| tick as f64 * step);
    html! {
        div.curve {
            svg role="img" aria-label={ "Score against " (across) } {
                @for percent in [0.0, 25.0, 50.0, 75.0, 100.0] {
                    line.half[percent == 50.0] x2="100%" y1=(y(percent)) y2=(y(percent)) {}
                    text.tick x="-6" y=(y(percent)) dy="4" { (percent) "%" }
                }
                @for tick in ticks { text x=(x(tick)) y="100%" dy="16" { (decimal(tick, 0)) } }
                svg viewBox="0 0 100 100" preserveAspectRatio="none" { polygon points=(band) {} polyline points=(line) {} }
                @for (at, score, tooltip) in points { circle cx=(x(*at)) cy=(y(score.value)) r="3.5" { title { (tooltip) } } }
                @for (at, label) in marks {
                    line.mark x1=(x(*at)) x2=(x(*at)) y1="6%" y2="100%" {}
                    text.mark x=(x(*at)) y="4%" { (label) }
                }
            }
            p.remark { bdi { (across) } }
        }
    }
}
