//! The search of a tune: it takes the findings one by one, and looks for the smallest move that mends each.

use super::range::FigureRange;
use super::usual_ranges::usual_ranges;
use super::{FigureValues, UntunedRules};
use crate::core::error::Result;
use crate::games::realm::balance::whole_games::bounds::{Bounds, BoundsVerdict};
use crate::games::realm::balance::whole_games::ruler::LabRuler;
use crate::games::realm::balance::whole_games::{
    Reading, ReadingSubject, WholeGamePlan, WholeGameReport, measure_alone,
};
use crate::harness::lab::Lab;

/// Mending one finding may make another, so the goals are measured up to this many times.
const MOST_PASSES: usize = 2;

pub(crate) struct RealmTuner {
    pub(crate) untuned: UntunedRules,
    /// Under the untuned rules.
    pub(crate) ruler: LabRuler,
    pub(crate) plan: WholeGamePlan,
    /// Without any, each finding has its usual ones.
    pub(crate) given_ranges: Vec<FigureRange>,
}

/// A figure, and the bounds that it is to be brought within.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TuneGoal {
    pub(crate) subject: ReadingSubject,
    pub(crate) bounds: Bounds,
}

#[derive(Default)]
pub(crate) struct TuneOutcome {
    pub(crate) changes: FigureValues,
    pub(crate) mended: Vec<TuneGoal>,
    pub(crate) unmet: Vec<UnmetGoal>,
}

/// A finding that nothing within the ranges has mended. No figure is left moved for its sake.
pub(crate) struct UnmetGoal {
    pub(crate) goal: TuneGoal,
    /// The figure after all moves that surely helped.
    pub(crate) nearest: Reading,
    /// The titles of the ranges that were tried.
    pub(crate) ranges: Vec<String>,
}

/// One range at one of its steps, and the goal's figure there.
#[derive(Clone, Copy)]
struct RangeProbe {
    range: usize,
    step: usize,
    reading: Reading,
}

/// The search for one goal. All its probes play the same seeds, so that they differ by the rules and less by luck.
struct GoalSearch<'a> {
    tuner: &'a RealmTuner,
    lab: Lab,
    goal: TuneGoal,
    ranges: Vec<FigureRange>,
    /// The changes so far, and the goal's figure with them.
    changes: FigureValues,
    present: Reading,
    is_too_high: bool,
    /// The goals that a move must not put out of bounds again.
    mended: &'a [TuneGoal],
}

impl TuneGoal {
    fn to_mend(finding: Reading) -> Self {
        let bounds =
            if finding.verdict == BoundsVerdict::NoDrawback { Bounds::Costly } else { finding.subject.bounds() };
        Self { subject: finding.subject, bounds }
    }

    fn is_met_by(self, reading: Reading) -> bool {
        self.bounds.range().contains(&reading.figure.value)
    }

    fn is_surely_missed_by(self, reading: Reading) -> bool {
        let (least, most) = self.bounds.range().into_inner();
        reading.figure.high < least || reading.figure.low > most
    }
}

impl RealmTuner {
    pub(super) fn ruler_with(&self, changes: &FigureValues) -> Result<LabRuler> {
        LabRuler::load(&self.ruler.reference, &self.untuned.with(changes)?)
    }

    /// Every figure of the goals.
    pub(super) fn readings(&self, lab: &Lab, changes: &FigureValues) -> Result<Vec<Reading>> {
        Ok(WholeGameReport::run(lab, &self.ruler_with(changes)?, None, &self.plan)?.readings())
    }

    /// `None` also where figures that are each allowed do not go together.
    pub(super) fn measure(
        &self,
        lab: &Lab,
        changes: &FigureValues,
        subject: ReadingSubject,
    ) -> Result<Option<Reading>> {
        let Ok(ruler) = self.ruler_with(changes) else { return Ok(None) };
        measure_alone(lab, &ruler, subject, &self.plan)
    }

    pub(super) fn run(&self, lab: &Lab) -> Result<TuneOutcome> {
        let mut outcome = TuneOutcome::default();
        for pass in 0..MOST_PASSES {
            let lab = lab.branch("pass", pass);
            let changes_before = outcome.changes.clone();
            for found in self.readings(&lab, &outcome.changes)? {
                let is_given_up = outcome.unmet.iter().any(|unmet| unmet.goal == TuneGoal::to_mend(found));
                if found.verdict.is_finding() && !is_given_up {
                    self.mend(&lab.branch("search", 0), found, &mut outcome)?;
                }
            }
            if outcome.changes == changes_before {
                break;
            }
        }
        Ok(outcome)
    }

    fn mend(&self, lab: &Lab, found: Reading, outcome: &mut TuneOutcome) -> Result<()> {
        let goal = TuneGoal::to_mend(found);
        let subject = goal.subject;
        let Some(present) = self.measure(lab, &outcome.changes, subject)? else { return Ok(()) };
        // The move for an earlier goal may have mended this one too, or the finding was chance.
        if goal.is_met_by(present) {
            return Ok(());
        }
        let ranges = match &self.given_ranges[..] {
            [] => usual_ranges(&self.untuned, &self.ruler.rules.public, subject),
            given => given.to_vec(),
        };
        let titles = ranges.iter().map(|range| range.title.clone()).collect();
        outcome.mended.retain(|&other| other != goal);
        let mut search = GoalSearch {
            tuner: self,
            lab: lab.clone(),
            goal,
            ranges,
            changes: outcome.changes.clone(),
            present,
            is_too_high: found.figure.value > *goal.bounds.aim().end(),
            mended: &outcome.mended,
        };
        match search.run()? {
            Some(changes) => {
                outcome.changes = changes;
                outcome.mended.push(goal);
            }
            None => outcome.unmet.push(UnmetGoal { goal, nearest: search.present, ranges: titles }),
        }
        Ok(())
    }
}

impl GoalSearch<'_> {
    /// One figure moves, if one is enough. Else the one that helps most goes as far as it helps, and the others are
    /// tried again from there.
    fn run(&mut self) -> Result<Option<FigureValues>> {
        loop {
            let mut probes = Vec::new();
            let mut solutions = Vec::new();
            for range in 0..self.ranges.len() {
                for end in [0, self.ranges[range].steps.len() - 1] {
                    solutions.extend(self.search_towards(range, end, &mut probes)?);
                }
            }
            let distance = |probe: &RangeProbe| self.ranges[probe.range].distance_to(probe.step);
            solutions.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            for solution in solutions {
                if self.is_confirmed(solution)? {
                    return Ok(Some(self.changes_at(solution.range, solution.step)));
                }
            }
            let helpful = probes.into_iter().filter(|probe| self.surely_helps(probe.reading));
            let Some(best) = helpful.min_by(|a, b| self.shortfall(a.reading).total_cmp(&self.shortfall(b.reading)))
            else {
                return Ok(None);
            };
            self.changes = self.changes_at(best.range, best.step);
            self.present = best.reading;
            self.ranges.remove(best.range);
        }
    }

    /// The steps between the present one and `end` that meet the goal: the nearest that reaches the aim, and its
    /// neighbours, for a case where that one is lucky or overshoots. All that it tries go into `probes`.
    fn search_towards(&self, range: usize, end: usize, probes: &mut Vec<RangeProbe>) -> Result<Vec<RangeProbe>> {
        let start = self.ranges[range].step_in(&self.changes);
        let steps: Vec<usize> = if end < start { (end..start).rev().collect() } else { (start + 1..=end).collect() };
        let Some(last) = steps.len().checked_sub(1) else { return Ok(Vec::new()) };
        let mut tried: Vec<Option<Reading>> = vec![None; steps.len()];
        let mut reaches_aim = |index: usize| -> Result<bool> {
            if tried[index].is_none() {
                tried[index] =
                    self.tuner.measure(&self.lab, &self.changes_at(range, steps[index]), self.goal.subject)?;
            }
            Ok(tried[index].is_some_and(|reading| self.shortfall(reading) <= 0.0))
        };
        // The middle too, since more of a figure is not always better.
        let mut enough = if reaches_aim(last)? { last } else { last / 2 };
        let is_reached = reaches_aim(enough)?;
        if is_reached {
            let mut too_little = 0;
            while too_little < enough {
                let middle = (too_little + enough) / 2;
                if reaches_aim(middle)? {
                    enough = middle;
                } else {
                    too_little = middle + 1;
                }
            }
            reaches_aim((enough + 1).min(last))?;
        }
        let probe = |index: usize| Some(RangeProbe { range, step: steps[index], reading: tried[index]? });
        probes.extend((0..=last).filter_map(probe));
        let is_overshot = is_reached && tried[enough].is_some_and(|reading| !self.goal.is_met_by(reading));
        let nearest = if is_overshot { enough.saturating_sub(1) } else { enough };
        Ok((nearest..=last).filter_map(probe).filter(|probe| self.goal.is_met_by(probe.reading)).collect())
    }

    /// The best of many probes owes something to luck, so it must meet the goal on other seeds too.
    fn is_confirmed(&self, solution: RangeProbe) -> Result<bool> {
        let lab = self.lab.branch("confirmation", solution.step);
        let changes = self.changes_at(solution.range, solution.step);
        if !self.tuner.measure(&lab, &changes, self.goal.subject)?.is_some_and(|reading| self.goal.is_met_by(reading)) {
            return Ok(false);
        }
        for &earlier in self.mended {
            if self
                .tuner
                .measure(&lab, &changes, earlier.subject)?
                .is_some_and(|reading| earlier.is_surely_missed_by(reading))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn changes_at(&self, range: usize, step: usize) -> FigureValues {
        self.ranges[range].moved(&self.changes, step)
    }

    /// How far a figure still is from the aim, on the side that the finding was on.
    fn shortfall(&self, reading: Reading) -> f64 {
        let aim = self.goal.bounds.aim();
        if self.is_too_high { reading.figure.value - aim.end() } else { aim.start() - reading.figure.value }
    }

    /// A probe that reaches the aim, and still was no solution, has overshot or harms another goal.
    fn surely_helps(&self, reading: Reading) -> bool {
        let is_between = 0.0 < self.shortfall(reading) && self.shortfall(reading) < self.shortfall(self.present);
        is_between && reading.figure.minus(self.present.figure).excludes(0.0)
    }
}
