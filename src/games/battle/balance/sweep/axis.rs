//! The numbers that a sweep goes through, and where a score crosses a half along them.

use crate::core::error::{Error, Result};
use crate::core::input::text::quoted;
use crate::stats::estimate::Estimate;
use crate::stats::round_step;

pub(crate) const MOST_POINTS: usize = 1000;
const USUAL_STEPS: f64 = 10.0;

pub(crate) struct Axis {
    /// As `--set` takes it.
    pub(crate) path: String,
    /// Rising.
    pub(crate) values: Vec<i64>,
}

/// "40..60", in either order.
pub(in crate::games::battle::balance) fn read_range(text: &str) -> Result<(i64, i64), String> {
    let (from, to) = text.split_once("..").ok_or_else(|| format!("{} is not a range, such as 40..60", quoted(text)))?;
    let (from, to) = (read_number(from)?, read_number(to.trim_start_matches('='))?);
    Ok((from.min(to), from.max(to)))
}

fn read_number(text: &str) -> Result<i64, String> {
    let number = text.trim().replace('_', "").parse::<i32>();
    number.map(i64::from).map_err(|_| format!("{} is not a whole number that a ruleset takes", quoted(text.trim())))
}

impl Axis {
    /// `PATH=FROM..TO`, `PATH=FROM..TO:STEP` or `PATH=A,B,C`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let read = || {
            let spaced = text.replace("..=", "..");
            let (path, values) =
                spaced.rsplit_once('=').ok_or("write it as PATH=FROM..TO, such as units.Archer.price=30..70")?;
            let mut values = Self::read_values(values)?;
            values.sort_unstable();
            values.dedup();
            if values.len() < 2 {
                return Err("a sweep needs two values or more, as in 30..70 or 40,50,60".to_owned());
            }
            Ok(Self { path: path.trim().into(), values })
        };
        read().map_err(|fault| Error::Input(format!("{}: {fault}", quoted(text))))
    }

    fn read_values(text: &str) -> Result<Vec<i64>, String> {
        if !text.contains("..") {
            return text.split(',').filter(|value| !value.trim().is_empty()).map(read_number).collect();
        }
        let (range, step) = text.split_once(':').map_or((text, None), |(range, step)| (range, Some(step)));
        let (from, to) = read_range(range)?;
        let step = step.map(read_number).transpose()?.unwrap_or(round_step((to - from) as f64 / USUAL_STEPS) as i64);
        if step < 1 {
            return Err("the step must be 1 or more".into());
        }
        if (to - from) / step >= MOST_POINTS as i64 {
            return Err(format!("that is over {MOST_POINTS} values; take a longer step"));
        }
        Ok((from..to).step_by(step as usize).chain([to]).collect())
    }

    /// Each place where the line through the scores crosses a half. Its interval is the stretch over which a half
    /// is within the scores' own, which holds however common seeds tie the points together.
    pub(crate) fn crossings(&self, scores: &[Estimate]) -> Vec<Estimate> {
        let mut stretches: Vec<(f64, f64, Vec<f64>)> = Vec::new();
        for (xs, ends) in self.values.windows(2).zip(scores.windows(2)) {
            let x = |part: f64| xs[0] as f64 + part * (xs[1] - xs[0]) as f64;
            let half_at = |end: fn(&Estimate) -> f64| (0.5 - end(&ends[0])) / (end(&ends[1]) - end(&ends[0]));
            let edges = [half_at(|score| score.low), half_at(|score| score.high)];
            let ends_within =
                [0.0, 1.0].into_iter().zip(ends).filter(|(_, score)| !score.excludes(0.5)).map(|end| end.0);
            let within = edges.into_iter().filter(|part| (0.0..=1.0).contains(part)).chain(ends_within);
            let Some(from) = within.clone().reduce(f64::min) else { continue };
            let to = x(within.fold(from, f64::max));
            let crossed = ((ends[0].value > 0.5) != (ends[1].value > 0.5)).then(|| x(half_at(|score| score.value)));
            match stretches.last_mut().filter(|stretch| stretch.1 == x(from)) {
                Some(stretch) => {
                    stretch.1 = to;
                    stretch.2.extend(crossed);
                }
                None => stretches.push((x(from), to, Vec::from_iter(crossed))),
            }
        }
        let is_all_noise = scores.iter().all(|score| !score.excludes(0.5));
        let crossed = stretches.into_iter().filter(|(.., at)| !at.is_empty() && !is_all_noise);
        crossed.map(|(low, high, at)| Estimate { value: at.iter().sum::<f64>() / at.len() as f64, low, high }).collect()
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
            found.iter().map(|at| [at.low, at.value, at.high].map(|x| x.round() as i64)).collect::<Vec<_>>()
        };
        assert_eq!(crossings([0.85, 0.65, 0.45, 0.2]), [[23, 28, 32]]);
        assert_eq!(crossings([0.1, 0.9, 0.9, 0.1]), [[14, 15, 16], [34, 35, 36]]);
        assert!(crossings([0.9, 0.8, 0.7, 0.55]).is_empty());
        assert!(crossings([0.52, 0.48, 0.51, 0.49]).is_empty());
    }
}
