//! Evening out the races. Prices that are each near enough can all err one way, and together make a race strong.

use libm::log;

use super::Tuner;
use crate::core::error::Result;
use crate::games::battle::balance::confirmation::{self, Answer};
use crate::games::battle::balance::price_experiment::PriceExperiment;
use crate::games::battle::balance::scores::{Contender, ContenderScore};
use crate::games::battle::engine::{RaceId, UnitId};
use crate::harness::lab::Lab;
use crate::stats::round_step;

/// A score this near 50% is left as it is.
const EVEN_ENOUGH: f64 = 0.015;
/// A price is nudged by a round step of at least this share of it.
const LEAST_STEP: f64 = 0.007;
const MOST_NUDGES: usize = 40;

fn score_of(experiment: &PriceExperiment, race: RaceId) -> ContenderScore {
    experiment.scores_of(vec![Contender::Race(race)])[0]
}

impl Tuner {
    /// Reprices the experiment. A price that has changed anyway is nudged freely, and any other only if the race is
    /// confirmed to be off. `fair` is in gold, by kind.
    pub(super) fn even_races(&self, lab: &Lab, experiment: &mut PriceExperiment, fair: &[f64]) -> Result<Vec<Answer>> {
        let mut answers = Vec::new();
        for contender in experiment.contenders() {
            let Contender::Race(race) = contender else { continue };
            let kinds = experiment.rules.units_of(race).to_vec();
            let has_changed = |&unit: &UnitId| experiment.rules[unit].price != self.limits.rules[unit].price;
            let changed: Vec<UnitId> = kinds.iter().copied().filter(has_changed).collect();
            self.nudge_prices(experiment, race, &changed, fair);
            let questions = self.question_on(score_of(experiment, race), experiment).into_iter().collect();
            for answer in confirmation::ask(&lab.branch("race", race.index()), experiment, questions)? {
                if answer.stands() {
                    self.nudge_prices(experiment, race, &kinds, fair);
                }
                answers.push(answer);
            }
        }
        Ok(answers)
    }

    /// Moves the prices of these kinds a step at a time, for as long as that brings their race nearer to even.
    fn nudge_prices(&self, experiment: &mut PriceExperiment, race: RaceId, kinds: &[UnitId], fair: &[f64]) {
        let mut lead = score_of(experiment, race).score.value - 0.5;
        for _ in 0..MOST_NUDGES {
            if lead.abs() <= EVEN_ENOUGH {
                return;
            }
            let prices: Vec<i64> = experiment.rules.units().map(|unit| experiment.rules[unit].price).collect();
            let Some(nudged) = self.best_nudge(kinds, lead > 0.0, &prices, fair) else { return };
            experiment.reprice(&nudged);
            let new_lead = score_of(experiment, race).score.value - 0.5;
            if new_lead.abs() >= lead.abs() {
                return experiment.reprice(&prices);
            }
            lead = new_lead;
        }
    }

    /// The prices with one of `kinds` moved a step: the one whose step overshoots its fair price least.
    fn best_nudge(&self, kinds: &[UnitId], raises: bool, prices: &[i64], fair: &[f64]) -> Option<Vec<i64>> {
        let direction = if raises { 1 } else { -1 };
        let stepped = |kind: usize| prices[kind] + direction * round_step(LEAST_STEP * prices[kind] as f64) as i64;
        let overshoot = |kind: usize| direction as f64 * log(stepped(kind) as f64 / fair[kind]);
        let kind = (kinds.iter().map(|unit| unit.index()))
            .filter(|&kind| self.price_setter.allows(kind, stepped(kind), prices) && overshoot(kind) <= self.tolerance)
            .min_by(|&a, &b| overshoot(a).total_cmp(&overshoot(b)))?;
        let mut nudged = prices.to_vec();
        nudged[kind] = stepped(kind);
        Some(nudged)
    }
}
