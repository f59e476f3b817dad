//! Whether each bank pays for an ample army, by the fights of `balance objects`.

use super::bounds::BoundsVerdict;
use super::ruler::LabRuler;
use super::{Reading, ReadingSubject};
use crate::core::error::Result;
use crate::games::realm::balance::objects::pilot::AttackPilot;
use crate::games::realm::balance::objects::{ObjectAppraisal, ObjectReport, attackers};
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::harness::lab::Lab;

pub(crate) struct Bank {
    pub(crate) kind: ObjectId,
    pub(crate) reward: i64,
    pub(crate) guard_worth: f64,
    /// The reward less the losses, for the race that gains least. `None` if no race can take the bank.
    pub(crate) gain: Option<Reading>,
}

pub(super) fn bank_kinds(rules: &PublicRules) -> Vec<ObjectId> {
    rules.objects.ids().filter(|&kind| rules.objects[kind].keeper_rules.is_bank).collect()
}

/// The attacker has the ruler's tactics. `fights` is for each army that is tried.
pub(super) fn appraise(lab: &Lab, ruler: &LabRuler, kinds: &[ObjectId], fights: usize) -> Result<Vec<Bank>> {
    let rules = &ruler.rules.public;
    // A journal tells searches apart only by their seeds, so each list of kinds gets seeds of its own.
    let lab = kinds.iter().fold(ruler.lab(&lab.stage("banks")), |lab, kind| lab.branch("bank", kind.index()));
    let report =
        ObjectReport::run(&lab, rules, kinds, attackers(rules), &AttackPilot::named(&ruler.reference)?, fights)?;
    Ok(report.guarded().map(Bank::of).collect())
}

impl Bank {
    pub(crate) fn verdict_name(&self) -> &'static str {
        self.gain.map_or("unbeaten", |gain| gain.verdict.name())
    }

    fn of(appraisal: &ObjectAppraisal) -> Self {
        let target = &appraisal.target;
        let gains = appraisal.attempts.iter().filter_map(|attempt| Some(attempt.assault.as_ref()?.ample.net));
        let least_gain = gains.min_by(|a, b| a.high.total_cmp(&b.high));
        let mut gain = least_gain.map(|gain| Reading::new(ReadingSubject::Bank(target.kind), gain));
        // A use without a price may be worth the losses.
        if let Some(gain) = gain.as_mut().filter(|gain| target.has_unpriced_use && gain.verdict.is_finding()) {
            gain.verdict = BoundsVerdict::Unsure;
        }
        Self { kind: target.kind, reward: target.reward.total, guard_worth: appraisal.guard_worth, gain }
    }
}
