//! The trials of each reward summed up, and the least reward that is enough.

use std::collections::BTreeMap;

use crate::games::realm::engine::bounty_trial::{BountyTrialResult, Obstacle};
use crate::stats::estimate::Estimate;

/// The trials of one reward in one case.
pub(crate) struct RewardPoint {
    pub(crate) reward: u32,
    pub(crate) trials: usize,
    pub(crate) taken: Milestone,
    pub(crate) done: Milestone,
    /// The mean number of takers who died.
    pub(crate) deaths: f64,
}

/// Being taken, or being completed.
pub(crate) struct Milestone {
    pub(crate) chance: Estimate,
    /// The mean time until it, in the trials that reached it.
    pub(crate) ticks: Option<Estimate>,
    /// The commonest reason, in the trials that did not.
    pub(crate) obstacle: Option<Obstacle>,
}

/// The least of the rewards tried that reaches a milestone often enough.
pub(crate) struct LeastReward {
    /// An index of the curve's points. `None` if no reward was enough.
    pub(crate) point_index: Option<usize>,
    /// Every reward tried up to this one is surely too little.
    pub(crate) above: u32,
    /// The least that is surely enough.
    pub(crate) at_most: Option<u32>,
    /// What stands in the way at the largest reward, if none was enough.
    pub(crate) obstacle: Option<Obstacle>,
}

impl RewardPoint {
    /// `None` without any trial.
    pub(super) fn of(reward: u32, trials: &[BountyTrialResult]) -> Option<Self> {
        (!trials.is_empty()).then(|| Self {
            reward,
            trials: trials.len(),
            taken: Milestone::of(trials, |trial| trial.taken),
            done: Milestone::of(trials, |trial| trial.done.ok()),
            deaths: trials.iter().map(|trial| f64::from(trial.deaths)).sum::<f64>() / trials.len() as f64,
        })
    }
}

impl Milestone {
    fn of(trials: &[BountyTrialResult], ticks_to_reach: fn(&BountyTrialResult) -> Option<u32>) -> Self {
        let mut ticks = Vec::new();
        let mut obstacles = BTreeMap::new();
        for trial in trials {
            if let Some(reached) = ticks_to_reach(trial) {
                ticks.push(f64::from(reached));
            } else if let Err(obstacle) = trial.done {
                *obstacles.entry(obstacle).or_insert(0) += 1;
            }
        }
        let mean_ticks = (!ticks.is_empty()).then(|| Estimate::mean(ticks.iter().copied()));
        Self {
            chance: Estimate::share(ticks.len() as f64, trials.len()),
            ticks: mean_ticks.map(|mean| Estimate { low: mean.low.max(0.0), ..mean }),
            obstacle: obstacles.into_iter().max_by_key(|&(_, count)| count).map(|(obstacle, _)| obstacle),
        }
    }
}

impl LeastReward {
    pub(super) fn of(points: &[RewardPoint], needed: f64, milestone: fn(&RewardPoint) -> &Milestone) -> Self {
        let chance = |point: &RewardPoint| milestone(point).chance;
        let point_index = points.iter().position(|point| chance(point).value >= needed);
        Self {
            point_index,
            above: points.iter().take_while(|point| chance(point).high < needed).last().map_or(0, |point| point.reward),
            at_most: points.iter().find(|point| chance(point).low >= needed).map(|point| point.reward),
            obstacle: points.last().filter(|_| point_index.is_none()).and_then(|point| milestone(point).obstacle),
        }
    }
}

/// The word in tables.
pub(crate) fn obstacle_name(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Busy => "busy",
        Obstacle::Reward => "reward",
        Obstacle::Potions => "potions",
        Obstacle::Tavern => "tavern",
        Obstacle::Companion => "company",
        Obstacle::Rest => "rest",
        Obstacle::Strength => "weak",
        Obstacle::Gone => "gone",
        Obstacle::Alone => "alone",
        Obstacle::Beaten => "beaten",
        Obstacle::Slow => "slow",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_runs_from_surely_too_little_to_surely_enough() {
        let trial = |is_taken: bool| BountyTrialResult {
            taken: is_taken.then_some(4),
            done: Err(Obstacle::Potions),
            deaths: 0,
        };
        let point =
            |(reward, taken)| RewardPoint::of(reward, &(0..40).map(|n| trial(n < taken)).collect::<Vec<_>>()).unwrap();
        let points = [(10, 0), (20, 20), (30, 30), (40, 32), (50, 40)].map(point);
        let least = LeastReward::of(&points, 0.8, |point| &point.taken);
        assert_eq!((least.above, least.point_index, least.at_most), (20, Some(3), Some(50)));
        let never = LeastReward::of(&points, 0.8, |point| &point.done);
        assert_eq!((never.above, never.point_index, never.obstacle.map(obstacle_name)), (50, None, Some("potions")));
    }
}
