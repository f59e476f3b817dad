//! The range in which a tune may move one figure, or several figures together.

use super::{FigureValues, UntunedRules};
use crate::core::error::{Error, Result};
use crate::core::input::unused::unused_overrides;
use crate::games::realm::LISTING;
use crate::harness::lab::axis::Axis;

#[derive(Clone)]
pub(crate) struct FigureRange {
    pub(crate) title: String,
    /// In rising order.
    pub(super) steps: Vec<FigureValues>,
    /// The step that the untuned ruleset is at.
    start: usize,
}

impl FigureRange {
    /// The ranges that `--vary` gives. Every value is checked first, so that a late fault cannot waste the run.
    pub(crate) fn given(untuned: &UntunedRules, axes: &[String]) -> Result<Vec<Self>> {
        let mut ranges: Vec<Self> = Vec::new();
        for axis in axes {
            let range = Self::of_axis(untuned, Axis::parse(axis)?)?;
            for earlier in &ranges {
                if earlier.is_same_figure_as(&range, untuned)? {
                    let fault = format!("--vary: {} and {} are the same number", earlier.title, range.title);
                    return Err(Error::Input(fault));
                }
            }
            ranges.push(range);
        }
        Ok(ranges)
    }

    fn of_axis(untuned: &UntunedRules, Axis { path, mut values }: Axis) -> Result<Self> {
        let step = |value: i64| FigureValues::from([(path.clone(), value)]);
        for &value in &values {
            untuned.with(&step(value))?;
        }
        refuse_unused(untuned, &step(values[0]))?;
        let present = untuned.value_of(&path).ok_or_else(|| {
            Error::Input(format!("--vary: the ruleset gives {path} no number to start from; give it one with --set"))
        })?;
        let start = values.partition_point(|&value| value < present);
        if values.get(start) != Some(&present) {
            values.insert(start, present);
        }
        Ok(Self { steps: values.into_iter().map(step).collect(), title: path, start })
    }

    /// Whether one's value overrides the other's.
    fn is_same_figure_as(&self, other: &Self, untuned: &UntunedRules) -> Result<bool> {
        let moved = UntunedRules(untuned.node_with(&self.steps[if self.start == 0 { 1 } else { 0 }])?);
        Ok(moved.value_of(&other.title) != untuned.value_of(&other.title))
    }

    /// The figures at each of these percents of their values, as far as the ruleset allows. `None` if it allows none.
    pub(super) fn scaled(untuned: &UntunedRules, title: String, paths: &[String], percents: &[i64]) -> Option<Self> {
        let present: FigureValues =
            paths.iter().filter_map(|path| Some((path.clone(), untuned.value_of(path)?))).collect();
        refuse_unused(untuned, &present).ok()?;
        let at_percent = |percent: i64| -> FigureValues {
            present.iter().map(|(path, value)| (path.clone(), (value * percent + 50) / 100)).collect()
        };
        let mut steps: Vec<FigureValues> = percents.iter().copied().map(at_percent).collect();
        steps.dedup();
        steps.retain(|step| untuned.with(step).is_ok());
        let start = steps.iter().position(|step| *step == present)?;
        (steps.len() > 1).then_some(Self { title, steps, start })
    }

    /// The step that a ruleset with these changes is at.
    pub(super) fn step_in(&self, changes: &FigureValues) -> usize {
        let is_taken = |step: &FigureValues| step.iter().all(|(path, value)| changes.get(path) == Some(value));
        self.steps.iter().position(is_taken).unwrap_or(self.start)
    }

    pub(super) fn moved(&self, changes: &FigureValues, step: usize) -> FigureValues {
        let mut changes = changes.clone();
        changes.extend(self.steps[step].clone());
        changes
    }

    /// How far a step is from the start: the largest change of a figure, over the larger of its two values.
    pub(super) fn distance_to(&self, step: usize) -> f64 {
        let values = self.steps[self.start].values().zip(self.steps[step].values());
        values.map(|(old, new)| old.abs_diff(*new) as f64 / old.abs().max(new.abs()).max(1) as f64).fold(0.0, f64::max)
    }
}

/// Every value of a figure that no game reads would play the same games.
fn refuse_unused(untuned: &UntunedRules, values: &FigureValues) -> Result<()> {
    let node = untuned.node_with(values)?;
    let mut faults = unused_overrides(&node, &(LISTING.unused_rules)(&node));
    faults.retain(|fault| values.keys().any(|path| fault.source.starts_with(&format!("--vary {path}="))));
    if faults.is_empty() { Ok(()) } else { Err(Error::Faults(faults)) }
}
