//! The values that a sweep gives one number of a ruleset, and where a score crosses 50% along them.

use std::ops::RangeInclusive;

use crate::core::error::{Error, Result};
use crate::core::input::text::quoted;
use crate::stats::estimate::Estimate;
use crate::stats::round_step;

pub(super) const MOST_POINTS: usize = 1000;
/// A range without a step is cut into about this many.
const DEFAULT_STEPS: f64 = 10.0;

pub(crate) struct Axis {
    /// As `--set` takes it.
    pub(crate) path: String,
    /// In rising order.
    pub(crate) values: Vec<i64>,
}

/// Where a score crosses 50%.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub(crate) at: Estimate,
    /// Whether the interval is cut off by the start of the axis, and by its end.
    pub(crate) may_start_earlier: bool,
    pub(crate) may_end_later: bool,
}

/// A stretch of an axis over which the score's interval holds 50%.
struct EvenStretch {
    from: f64,
    to: f64,
    /// Where the score itself crosses 50%.
    crossings: Vec<f64>,
}

/// Reads "40..60", with its ends in either order.
pub(crate) fn read_range(text: &str) -> Result<RangeInclusive<i64>, String> {
    let (from, to) = text.split_once("..").ok_or_else(|| format!("{} is not a range, such as 40..60", quoted(text)))?;
    let from = read_number(from)?;
    let to = read_number(to.trim_start_matches('='))?;
    Ok(from.min(to)..=from.max(to))
}

fn read_number(text: &str) -> Result<i64, String> {
    let number = text.trim().replace('_', "").parse::<i32>();
    number.map(i64::from).map_err(|_| format!("{} is not a whole number that a ruleset takes", quoted(text.trim())))
}

fn read_values(text: &str) -> Result<Vec<i64>, String> {
    if !text.contains("..") {
        return text.split(',').filter(|value| !value.trim().is_empty()).map(read_number).collect();
    }
    let (range, step) = match text.split_once(':') {
        Some((range, step)) => (range, Some(step)),
        None => (text, None),
    };
    let (from, to) = read_range(range)?.into_inner();
    let step = match step {
        Some(step) => read_number(step)?,
        None => round_step((to - from) as f64 / DEFAULT_STEPS) as i64,
    };
    if step < 1 {
        return Err("the step must be 1 or more".into());
    }
    if (to - from) / step >= MOST_POINTS as i64 {
        return Err(format!("that is over {MOST_POINTS} values; take a longer step"));
    }
    Ok((from..to).step_by(step as usize).chain([to]).collect())
}

impl Axis {
    /// `PATH=FROM..TO`, `PATH=FROM..TO:STEP` or `PATH=A,B,C`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Self::read(&text.replace("..=", "..")).map_err(|fault| Error::Input(format!("{}: {fault}", quoted(text))))
    }

    fn read(text: &str) -> Result<Self, String> {
        let (path, values) =
            text.rsplit_once('=').ok_or("write it as PATH=FROM..TO, such as units.Archer.price=30..70")?;
        let mut values = read_values(values)?;
        values.sort_unstable();
        values.dedup();
        if values.len() < 2 {
            return Err("a sweep needs two values or more, as in 30..70 or 40,50,60".to_owned());
        }
        Ok(Self { path: path.trim().into(), values })
    }

    /// Each place where the line through the scores crosses 50%.
    ///
    /// A crossing's interval is the stretch over which the scores' own intervals hold 50%. That is valid even though
    /// the points share their seeds, and so are not independent.
    pub(super) fn crossings(&self, scores: &[Estimate]) -> Vec<Crossing> {
        let is_all_noise = scores.iter().all(|score| !score.excludes(0.5));
        if is_all_noise {
            return Vec::new();
        }
        let mut stretches: Vec<EvenStretch> = Vec::new();
        for (values, scores) in self.values.windows(2).zip(scores.windows(2)) {
            let Some(stretch) = EvenStretch::between([values[0], values[1]], [scores[0], scores[1]]) else { continue };
            match stretches.last_mut() {
                Some(last) if last.to == stretch.from => {
                    last.to = stretch.to;
                    last.crossings.extend(stretch.crossings);
                }
                _ => stretches.push(stretch),
            }
        }
        let crossing = |at: Estimate| Crossing {
            at,
            may_start_earlier: at.low <= self.values[0] as f64,
            may_end_later: at.high >= self.values[self.values.len() - 1] as f64,
        };
        stretches.iter().filter_map(EvenStretch::mean_crossing).map(crossing).collect()
    }
}

impl EvenStretch {
    /// The stretch between two neighbouring points, if there is one. Scores are taken to run straight between them.
    fn between([from, to]: [i64; 2], [left, right]: [Estimate; 2]) -> Option<Self> {
        // Places are first worked out as fractions of the way from the left point to the right.
        let on_axis = |fraction: f64| from as f64 + fraction * (to - from) as f64;
        let half_at = |left: f64, right: f64| (0.5 - left) / (right - left);
        let mut edges = vec![half_at(left.low, right.low), half_at(left.high, right.high)];
        edges.retain(|fraction| (0.0..=1.0).contains(fraction));
        if !left.excludes(0.5) {
            edges.push(0.0);
        }
        if !right.excludes(0.5) {
            edges.push(1.0);
        }
        let first = edges.iter().copied().reduce(f64::min)?;
        let last = edges.into_iter().fold(first, f64::max);
        let mut crossings = Vec::new();
        if (left.value > 0.5) != (right.value > 0.5) {
            crossings.push(on_axis(half_at(left.value, right.value)));
        }
        Some(Self { from: on_axis(first), to: on_axis(last), crossings })
    }

    fn mean_crossing(&self) -> Option<Estimate> {
        if self.crossings.is_empty() {
            return None;
        }
        let value = self.crossings.iter().sum::<f64>() / self.crossings.len() as f64;
        Some(Estimate { value, low: self.from, high: self.to })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_keeps_both_its_ends() {
        let values = |text| Axis::parse(text).unwrap().values;
        assert_eq!(values("a.b=30..47:5"), [30, 35, 40, 45, 47]);
        assert_eq!(values("a.b = 3..=1"), [1, 2, 3]);
        assert_eq!(values("a.b=9, 2,2,"), [2, 9]);
        assert_eq!(values("a.b=1_000..3000").len(), 11);
    }

    #[test]
    fn a_crossing_spans_the_stretch_that_may_be_even() {
        let axis = Axis { path: String::new(), values: vec![10, 20, 30, 40] };
        let crossings = |scores: [f64; 4]| {
            let found = axis.crossings(&scores.map(|value| Estimate { value, low: value - 0.1, high: value + 0.1 }));
            found
                .iter()
                .map(|Crossing { at, .. }| [at.low, at.value, at.high].map(|x| x.round() as i64))
                .collect::<Vec<_>>()
        };
        assert_eq!(crossings([0.85, 0.65, 0.45, 0.2]), [[23, 28, 32]]);
        assert_eq!(crossings([0.1, 0.9, 0.9, 0.1]), [[14, 15, 16], [34, 35, 36]]);
        assert!(crossings([0.9, 0.8, 0.7, 0.55]).is_empty());
        assert!(crossings([0.52, 0.48, 0.51, 0.49]).is_empty());
    }

    #[test]
    fn a_crossing_knows_which_end_of_the_axis_cuts_it_off() {
        let axis = Axis { path: String::new(), values: vec![10, 20, 30] };
        let is_cut_off = |scores: [f64; 3]| {
            let found = axis.crossings(&scores.map(|value| Estimate { value, low: value - 0.1, high: value + 0.1 }));
            [found[0].may_start_earlier, found[0].may_end_later]
        };
        assert_eq!(is_cut_off([0.55, 0.3, 0.1]), [true, false]);
        assert_eq!(is_cut_off([0.9, 0.7, 0.45]), [false, true]);
        assert_eq!(is_cut_off([0.9, 0.55, 0.1]), [false, false]);
    }
}
