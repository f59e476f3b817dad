//! What a bounty must offer: how often and how soon each kind of company takes and completes it, against its reward.

pub(crate) mod command;
pub(crate) mod curve;
pub(crate) mod table;

use std::sync::Arc;

use self::curve::{LeastReward, RewardPoint};
use crate::core::error::Result;
use crate::core::game::derive_seed;
use crate::core::interrupt;
use crate::games::realm::engine::RealmRules;
use crate::games::realm::engine::bounty_trial::{BountyScenario, BountyTrialMap, BountyTrialResult, Patience};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::PersonalityId;
use crate::harness::lab::Lab;

/// They stay in memory, at 20 bytes each.
pub(crate) const MOST_TRIALS: usize = 10_000_000;

pub(crate) struct BountyExperiment {
    pub(crate) scenarios: Vec<BountyScenario>,
    pub(crate) personalities: Vec<PersonalityId>,
    pub(crate) levels: Vec<u32>,
    /// From the least.
    pub(crate) rewards: Vec<u32>,
    pub(crate) maps: usize,
    /// The days within which a bounty must be taken, and completed.
    pub(crate) wait: u32,
    pub(crate) days: u32,
    /// The share of the trials, in percent, in which a reward must do to be enough.
    pub(crate) chance: u32,
}

/// A job, and a company all of one level and personality.
#[derive(Clone, Copy)]
pub(crate) struct BountyCase {
    pub(crate) scenario: BountyScenario,
    pub(crate) level: u32,
    pub(crate) personality: PersonalityId,
}

pub(crate) struct RewardCurve {
    pub(crate) case: BountyCase,
    /// For each reward.
    pub(crate) points: Vec<RewardPoint>,
    pub(crate) to_take: LeastReward,
    pub(crate) to_finish: LeastReward,
}

pub(crate) struct BountyReport {
    pub(crate) rules: Arc<PublicRules>,
    pub(crate) experiment: BountyExperiment,
    /// By job, level and personality, without the cases that no map had a target for.
    pub(crate) curves: Vec<RewardCurve>,
}

impl BountyExperiment {
    pub(crate) fn trials(&self) -> usize {
        let sizes = [self.scenarios.len(), self.levels.len(), self.personalities.len(), self.rewards.len(), self.maps];
        sizes.into_iter().fold(1, usize::saturating_mul)
    }

    fn cases(&self) -> Vec<BountyCase> {
        let pairs = self.scenarios.iter().flat_map(|&job| self.levels.iter().map(move |&level| (job, level)));
        let companies = |(job, level)| {
            self.personalities.iter().map(move |&personality| BountyCase { scenario: job, level, personality })
        };
        pairs.flat_map(companies).collect()
    }

    /// One map's trials, by case and reward.
    fn try_on(
        &self,
        rules: &Arc<RealmRules>,
        cases: &[BountyCase],
        seed: u64,
    ) -> Result<Vec<Option<BountyTrialResult>>> {
        let ticks = |days: u32| days.saturating_mul(rules.public.simulation.bounties.day_ticks as u32);
        let patience = Patience { to_take: ticks(self.wait), to_finish: ticks(self.days) };
        let (mut land, mut trials) =
            (BountyTrialMap::new(rules, seed), Vec::with_capacity(cases.len() * self.rewards.len()));
        for case in cases {
            interrupt::check()?;
            // By name, so that a job's figures do not depend on which others are measured.
            let seed = derive_seed(seed, &case.scenario.name(&rules.public), 0);
            let setting = land.prepare(case.scenario, case.personality, case.level.into(), seed);
            trials.extend(self.rewards.iter().map(|&reward| land.offer(setting.as_ref()?, reward, patience)));
        }
        Ok(trials)
    }
}

impl BountyReport {
    pub(crate) fn run(lab: &Lab, realm_rules: &Arc<RealmRules>, plan: BountyExperiment) -> Result<Self> {
        let (cases, needed) = (plan.cases(), f64::from(plan.chance) / 100.0);
        let maps = lab.run_searches(plan.maps, |map| plan.try_on(realm_rules, &cases, lab.seed_of("map", map)))?;
        let response = |(index, case): (usize, BountyCase)| {
            let point = |(place, &reward): (usize, &u32)| {
                RewardPoint::of(reward, &maps.iter().filter_map(|trials| trials[place]).collect::<Vec<_>>())
            };
            let points: Vec<RewardPoint> =
                (index * plan.rewards.len()..).zip(&plan.rewards).map(point).collect::<Option<_>>()?;
            let to_take = LeastReward::of(&points, needed, |point| &point.taken);
            Some(RewardCurve {
                case,
                to_take,
                to_finish: LeastReward::of(&points, needed, |point| &point.done),
                points,
            })
        };
        let curves = cases.into_iter().enumerate().filter_map(response).collect();
        Ok(Self { rules: Arc::clone(&realm_rules.public), experiment: plan, curves })
    }

    pub(crate) fn curves_of(&self, job: BountyScenario) -> impl Iterator<Item = &RewardCurve> + Clone {
        self.curves.iter().filter(move |response| response.case.scenario == job)
    }

    pub(crate) fn personality(&self, response: &RewardCurve) -> &str {
        self.rules.simulation.personalities.name(response.case.personality)
    }
}
