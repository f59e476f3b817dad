//! A line chart of a few series of amounts, over steps that count from 1.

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

pub(crate) fn trend(title: &str, across: &str, all: &[Series]) -> Markup {
    let steps = all.iter().map(Vec::len).max().unwrap_or(0);
    let highest = all.iter().flatten().map(|&(amount, _)| amount).fold(1.0, f64::max);
    let rise = round_step(highest / 5.0) as f64;
    let ticks = (highest / rise).ceil();
    let x = |index: usize| (index as f64 + 0.5) / steps as f64;
    let y = |amount: f64| 1.0 - amount / (ticks * rise);
    let corners = |series: &Series| -> String {
        let corner = |index, amount| format!("{},{} ", decimal(100.0 * x(index), 2), decimal(100.0 * y(amount), 2));
        series.iter().enumerate().map(|(index, &(amount, _))| corner(index, amount)).collect()
    };
    let label_every = round_step(steps as f64 / 12.0) as usize;
    let dot_every = round_step(steps as f64 / MOST_DOTS as f64) as usize;
    html! {
        figure.trend style={ "--digits:" (decimal(ticks * rise, 0).len()) } {
            figcaption { (title) }
            svg role="img" aria-label=(title) {
                @for amount in (0..=ticks as u32).map(|tick| f64::from(tick) * rise) {
                    line x2="100%" y1=(length(y(amount))) y2=(length(y(amount))) {}
                    text.tick x="-6" y=(length(y(amount))) dy="4" { (decimal(amount, 0)) }
                }
                @for step in (label_every..=steps).step_by(label_every) {
                    text x=(length(x(step - 1))) y="100%" dy="16" { (step) }
                }
                @for (number, series) in all.iter().enumerate().rev() {
                    g class={ "series-" (number) } {
                        svg viewBox="0 0 100 100" preserveAspectRatio="none" { polyline points=(corners(series)) {} }
                        @for (index, (amount, tooltip)) in series.iter().enumerate().step_by(dot_every) {
                            circle cx=(length(x(index))) cy=(length(y(*amount))) r="3.5" { title { (tooltip) } }
                        }
                    }
                }
            }
            p.remark { (across) }
        }
    }
}
