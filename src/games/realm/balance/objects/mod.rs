//! Which map objects are worth their fight: each one's reward, beside the army that it takes and what that loses.

pub(crate) mod assault;
pub(crate) mod command;
pub(crate) mod csv_files;
pub(crate) mod pilot;
mod reward;
pub(crate) mod target;

use std::sync::Arc;

use self::assault::{ArmySearch, Assault};
use self::pilot::AttackPilot;
use self::target::{AssaultTarget, Defence};
use super::economy::weekly_recruits;
use crate::core::error::Result;
use crate::games::battle::engine::RaceId;
use crate::games::realm::engine::fight_trial::without_simulation;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::harness::lab::Lab;

pub(crate) struct ObjectReport {
    pub(crate) rules: Arc<PublicRules>,
    pub(crate) races: Vec<RaceId>,
    pub(crate) appraisals: Vec<ObjectAppraisal>,
}

pub(crate) struct ObjectAppraisal {
    pub(crate) target: AssaultTarget,
    pub(crate) guard_worth: f64,
    /// For each race, if there is anyone to fight.
    pub(crate) attempts: Vec<RaceAttempt>,
}

pub(crate) struct RaceAttempt {
    pub(crate) race: RaceId,
    pub(crate) assault: Option<Assault>,
    pub(crate) verdict: ObjectVerdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ObjectVerdict {
    /// It pays even for the least army.
    Bargain,
    /// It may pay, at least for an ample army.
    Fair,
    /// It does not pay even for an ample army.
    Trap,
    /// It would be a trap, but for a use that has no price.
    Unpriced,
    /// No army that was tried is enough.
    Unbeaten,
}

impl ObjectVerdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bargain => "bargain",
            Self::Fair => "fair",
            Self::Trap => "trap",
            Self::Unpriced => "unpriced",
            Self::Unbeaten => "unbeaten",
        }
    }

    fn of(target: &AssaultTarget, assault: Option<&Assault>) -> Self {
        match assault {
            None => ObjectVerdict::Unbeaten,
            Some(assault) if assault.least.net.low > 0.0 => ObjectVerdict::Bargain,
            Some(assault) if assault.least.net.high.max(assault.ample.net.high) >= 0.0 => ObjectVerdict::Fair,
            Some(_) if target.has_unpriced_use => ObjectVerdict::Unpriced,
            Some(_) => ObjectVerdict::Trap,
        }
    }
}

/// The playable races whose castles have recruits.
pub(crate) fn attackers(rules: &PublicRules) -> Vec<RaceId> {
    rules.playable_races().filter(|&race| weekly_recruits(rules, race).next().is_some()).collect()
}

impl ObjectReport {
    pub(crate) fn run(
        lab: &Lab,
        rules: &Arc<PublicRules>,
        kinds: &[ObjectId],
        races: Vec<RaceId>,
        pilot: &AttackPilot,
        games: usize,
    ) -> Result<Self> {
        let rules = &without_simulation(rules);
        // Seeded by name, so that an object's figures do not depend on which others are measured.
        let seed = |target: &AssaultTarget| {
            lab.seed_of(rules.objects.name(target.kind), target.outcome.map_or(0, |outcome| outcome.number))
        };
        let targets: Vec<AssaultTarget> = kinds.iter().flat_map(|&kind| AssaultTarget::all_of(rules, kind)).collect();
        let races_for = |target: &AssaultTarget| if target.defence == Defence::None { &[][..] } else { &races[..] };
        let searches = targets.iter().flat_map(|target| {
            races_for(target).iter().map(|&race| ArmySearch { rules, target, race, pilot, seed: seed(target), games })
        });
        let searches: Vec<ArmySearch<'_>> = searches.collect();
        let assaults = lab.run_searches(searches.len(), |index| searches[index].run())?;
        let attempts: Vec<RaceAttempt> = (searches.iter().zip(assaults))
            .map(|(search, assault)| RaceAttempt {
                race: search.race,
                verdict: ObjectVerdict::of(search.target, assault.as_ref()),
                assault,
            })
            .collect();
        // They are in the order of their targets.
        let mut attempts = attempts.into_iter();
        let appraisal = |target: AssaultTarget| ObjectAppraisal {
            guard_worth: target.guard_worth(rules, seed(&target)),
            attempts: attempts.by_ref().take(races_for(&target).len()).collect(),
            target,
        };
        let appraisals = targets.into_iter().map(appraisal).collect();
        Ok(Self { rules: Arc::clone(rules), races, appraisals })
    }

    pub(crate) fn name(&self, appraisal: &ObjectAppraisal) -> &str {
        self.rules.objects.name(appraisal.target.kind)
    }

    /// The objects that must be fought for, without their single outcomes.
    pub(crate) fn guarded(&self) -> impl Iterator<Item = &ObjectAppraisal> {
        self.appraisals.iter().filter(|appraisal| appraisal.target.outcome.is_none() && !appraisal.attempts.is_empty())
    }
}
