//! Labelled dots on two logarithmic scales, with the line on which both figures are equal.

use libm::{log10, pow};
use maud::{Markup, html};

use crate::core::rows::decimal;

const WIDTH: f64 = 1060.0;
const HEIGHT: f64 = 620.0;
const LINE: f64 = 12.0;
const CHARACTER: f64 = 6.0;
/// Smaller figures are drawn at the edge.
const LEAST: f64 = 10.0;

pub(crate) struct Dot {
    pub(crate) label: String,
    pub(crate) class: &'static str,
    pub(crate) x: f64,
    /// Where a level line from it ends.
    pub(crate) tail: f64,
    pub(crate) y: f64,
    pub(crate) tooltip: String,
}

/// In powers of ten.
struct Scale(f64, f64);

impl Scale {
    fn covering(values: impl Iterator<Item = f64> + Clone) -> Self {
        let powers = values.map(|value| log10(value.max(LEAST)));
        Self(powers.clone().fold(f64::MAX, f64::min) - 0.2, powers.fold(0.0, f64::max) + 0.3)
    }

    fn share(&self, value: f64) -> f64 {
        ((log10(value.max(LEAST)) - self.0) / (self.1 - self.0)).clamp(0.0, 1.0)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let round = (1..=self.1 as i32).flat_map(|power| [1.0, 3.0].map(|digit| digit * pow(10.0, power.into())));
        round.filter(|&tick| (self.0..self.1).contains(&log10(tick)))
    }
}

/// Left, right and the middle line of a label or a dot.
type Room = (f64, f64, f64);

/// For each dot, the nearest free place beside it, if there is one.
fn place_labels(dots: &[Dot], centres: &[(f64, f64)]) -> Vec<Option<Room>> {
    let mut taken: Vec<Room> = centres.iter().map(|&(x, y)| (x - 5.0, x + 5.0, y)).collect();
    let place = |(dot, &(x, y)): (&Dot, &(f64, f64))| {
        let width = CHARACTER * dot.label.chars().count() as f64;
        let shifts = (0..=10).flat_map(|step| [-1.0, 1.0].map(|sign| sign * f64::from(step) * LINE / 2.0));
        let mut rooms = shifts.flat_map(|down| {
            let gap = 8.0 + down.abs() / 3.0;
            [(x + gap, x + gap + width, y + down), (x - gap - width, x - gap, y + down)]
        });
        let room = rooms.find(|&(left, right, middle)| {
            let overlaps = |other: &Room| left < other.1 && other.0 < right && (middle - other.2).abs() < LINE - 1.0;
            left > 0.0 && right < WIDTH && (LINE..HEIGHT - LINE).contains(&middle) && !taken.iter().any(overlaps)
        });
        taken.extend(room);
        room
    };
    dots.iter().zip(centres).map(place).collect()
}

/// There must be a dot.
pub(crate) fn scatter(across: &str, up: &str, dots: &[Dot]) -> Markup {
    let wide = Scale::covering(dots.iter().flat_map(|dot| [dot.x, dot.y]));
    let high = Scale::covering(dots.iter().map(|dot| dot.y));
    let (x, y) = (|value| (WIDTH * wide.share(value)).round(), |value| (HEIGHT * (1.0 - high.share(value))).round());
    let centres: Vec<(f64, f64)> = dots.iter().map(|dot| (x(dot.x), y(dot.y))).collect();
    let (from, to) = (pow(10.0, high.0), pow(10.0, high.1));
    html! {
        div.scatter tabindex="0" {
            svg role="img" aria-label={ (up) " against " (across) } viewBox={ "-64 -24 " (WIDTH + 84.0) " " (HEIGHT + 68.0) } {
                @for tick in wide.ticks() {
                    line x1=(x(tick)) x2=(x(tick)) y2=(HEIGHT) {}
                    text.middle x=(x(tick)) y=(HEIGHT + 16.0) { (decimal(tick, 0)) }
                }
                @for tick in high.ticks() {
                    line x2=(WIDTH) y1=(y(tick)) y2=(y(tick)) {}
                    text.end x="-6" y=(y(tick) + 4.0) { (decimal(tick, 0)) }
                }
                text.middle x=(WIDTH / 2.0) y=(HEIGHT + 38.0) { (across) }
                text x="-56" y="-10" { (up) }
                line.even x1=(x(from)) y1=(y(from)) x2=(x(to)) y2=(y(to)) {}
                text.end x=(x(to)) y="-6" { "Break-even" }
                @for ((dot, &(cx, cy)), room) in dots.iter().zip(&centres).zip(place_labels(dots, &centres)) {
                    g class=(dot.class) {
                        title { (dot.tooltip) }
                        line.tail x1=(x(dot.tail)) x2=(cx) y1=(cy) y2=(cy) {}
                        rect x=(cx - 4.0) y=(cy - 4.0) width="8" height="8" {}
                        @if let Some((left, right, middle)) = room {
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
