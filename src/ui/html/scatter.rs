//! Labelled dots on two logarithmic scales, with the line on which both figures are equal.

use libm::{log10, pow};
use maud::{Markup, html};

use crate::core::rows::decimal;

const WIDTH: f64 = 1060.0;
const HEIGHT: f64 = 620.0;
const LINE_HEIGHT: f64 = 12.0;
const CHARACTER_WIDTH: f64 = 6.0;
/// A label keeps this far from the centre of any dot.
const DOT_CLEARANCE: f64 = 5.0;
/// A label may be moved up or down by this many half lines.
const MOST_LABEL_SHIFTS: u32 = 10;
/// Smaller figures are drawn at the edge.
const LEAST_VALUE: f64 = 10.0;

pub(crate) struct Dot {
    pub(crate) label: String,
    pub(crate) class: &'static str,
    pub(crate) x: f64,
    /// The x at which a level line from the dot ends.
    pub(crate) tail: f64,
    pub(crate) y: f64,
    pub(crate) tooltip: String,
}

/// Its ends are powers of ten.
struct LogScale {
    low: f64,
    high: f64,
}

impl LogScale {
    fn covering(values: impl Iterator<Item = f64> + Clone) -> Self {
        let powers = values.map(|value| log10(value.max(LEAST_VALUE)));
        Self { low: powers.clone().fold(f64::MAX, f64::min) - 0.2, high: powers.fold(0.0, f64::max) + 0.3 }
    }

    fn share(&self, value: f64) -> f64 {
        ((log10(value.max(LEAST_VALUE)) - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let round = (1..=self.high as i32).flat_map(|power| [1.0, 3.0].map(|digit| digit * pow(10.0, power.into())));
        round.filter(|&tick| (self.low..self.high).contains(&log10(tick)))
    }
}

/// The space, one line high, that a label or a dot takes up.
#[derive(Clone, Copy)]
struct LabelBox {
    left: f64,
    right: f64,
    middle: f64,
}

impl LabelBox {
    fn is_within_chart(self) -> bool {
        self.left > 0.0 && self.right < WIDTH && (LINE_HEIGHT..HEIGHT - LINE_HEIGHT).contains(&self.middle)
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && (self.middle - other.middle).abs() < LINE_HEIGHT - 1.0
    }

    /// The places for a label of this width beside a dot, the nearest first.
    fn beside(x: f64, y: f64, width: f64) -> impl Iterator<Item = Self> {
        let shifts =
            (0..=MOST_LABEL_SHIFTS).flat_map(|step| [-1.0, 1.0].map(|sign| sign * f64::from(step) * LINE_HEIGHT / 2.0));
        shifts.flat_map(move |down| {
            let gap = 8.0 + down.abs() / 3.0;
            [
                Self { left: x + gap, right: x + gap + width, middle: y + down },
                Self { left: x - gap - width, right: x - gap, middle: y + down },
            ]
        })
    }
}

/// For each dot, the nearest free place for its label, if there is one.
fn place_labels(dots: &[Dot], centres: &[(f64, f64)]) -> Vec<Option<LabelBox>> {
    let mut taken: Vec<LabelBox> = centres
        .iter()
        .map(|&(x, y)| LabelBox { left: x - DOT_CLEARANCE, right: x + DOT_CLEARANCE, middle: y })
        .collect();
    let mut places = Vec::new();
    for (dot, &(x, y)) in dots.iter().zip(centres) {
        let width = CHARACTER_WIDTH * dot.label.chars().count() as f64;
        let place = LabelBox::beside(x, y, width)
            .find(|place| place.is_within_chart() && !taken.iter().any(|&other| place.overlaps(other)));
        taken.extend(place);
        places.push(place);
    }
    places
}

/// There must be at least one dot.
pub(crate) fn scatter(x_title: &str, y_title: &str, dots: &[Dot]) -> Markup {
    let x_scale = LogScale::covering(dots.iter().flat_map(|dot| [dot.x, dot.y]));
    let y_scale = LogScale::covering(dots.iter().map(|dot| dot.y));
    let x = |value| (WIDTH * x_scale.share(value)).round();
    let y = |value| (HEIGHT * (1.0 - y_scale.share(value))).round();
    let centres: Vec<(f64, f64)> = dots.iter().map(|dot| (x(dot.x), y(dot.y))).collect();
    let least = pow(10.0, y_scale.low);
    let most = pow(10.0, y_scale.high);
    let view_box = format!("-64 -24 {} {}", WIDTH + 84.0, HEIGHT + 68.0);
    html! {
        div.scatter tabindex="0" {
            svg role="img" aria-label={ (y_title) " against " (x_title) } viewBox=(view_box) {
                @for tick in x_scale.ticks() {
                    line x1=(x(tick)) x2=(x(tick)) y2=(HEIGHT) {}
                    text.middle x=(x(tick)) y=(HEIGHT + 16.0) { (decimal(tick, 0)) }
                }
                @for tick in y_scale.ticks() {
                    line x2=(WIDTH) y1=(y(tick)) y2=(y(tick)) {}
                    text.end x="-6" y=(y(tick) + 4.0) { (decimal(tick, 0)) }
                }
                text.middle x=(WIDTH / 2.0) y=(HEIGHT + 38.0) { (x_title) }
                text x="-56" y="-10" { (y_title) }
                line.even x1=(x(least)) y1=(y(least)) x2=(x(most)) y2=(y(most)) {}
                text.end x=(x(most)) y="-6" { "Break-even" }
                @for ((dot, &(cx, cy)), label) in dots.iter().zip(&centres).zip(place_labels(dots, &centres)) {
                    g class=(dot.class) {
                        title { (dot.tooltip) }
                        line.tail x1=(x(dot.tail)) x2=(cx) y1=(cy) y2=(cy) {}
                        rect x=(cx - 4.0) y=(cy - 4.0) width="8" height="8" {}
                        @if let Some(LabelBox { left, right, middle }) = label {
                            @let near = if left > cx { left } else { right };
                            @if middle != cy { line.leader x1=(cx) y1=(cy) x2=(near) y2=(middle) {} }
                            text.end[left < cx] x=(near) y=(middle + 4.0) { (dot.label) }
                        }
                    }
                }
            }
        }
    }
}
