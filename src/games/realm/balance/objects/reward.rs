//! An object's reward in gold: the hard part, which has a real price, and the rated part, which is an estimate.

use crate::games::realm::engine::rules::script::{Script, ScriptCondition, ScriptEffect};
use crate::games::realm::engine::rules::worth::EffectPricer;
use crate::games::realm::engine::rules::{Object, PublicRules, Resources};

#[derive(Clone, Copy)]
pub(crate) struct Reward {
    pub(crate) total: i64,
    /// The gold, resources and troops in it, less what is paid.
    pub(crate) hard: i64,
}

/// The weight of each part when neither is favoured.
const EVEN_WEIGHT: i64 = 1000;

/// The rules' prices, with one weight for what is hard and another for what is rated.
struct WeightedPricer<'r> {
    rules: &'r PublicRules,
    hard_weight: i64,
    rated_weight: i64,
}

/// The worth is capped, so that sums of such products cannot overflow.
fn weighted(worth: i64, weight: i64) -> i64 {
    worth.min(i32::MAX.into()) * weight
}

impl EffectPricer for WeightedPricer<'_> {
    fn effect_worth(&self, effect: &ScriptEffect) -> i64 {
        let is_hard = matches!(effect, ScriptEffect::Gives(..) | ScriptEffect::Joins(..));
        weighted(self.rules.effect_worth(effect), if is_hard { self.hard_weight } else { self.rated_weight })
    }

    fn cost_worth(&self, cost: &Resources) -> i64 {
        weighted(self.rules.cost_worth(cost), self.hard_weight)
    }

    fn allows(&self, when: &[ScriptCondition]) -> bool {
        self.rules.allows(when)
    }
}

impl Reward {
    pub(super) fn of(rules: &PublicRules, script: &Script) -> Self {
        // Pricing only the hard part could make another offer the best one. So each part is measured by how much
        // the whole gains when that part's weight rises by a thousandth.
        let even = WeightedPricer { rules, hard_weight: EVEN_WEIGHT, rated_weight: EVEN_WEIGHT };
        let even_worth = script.worth(&even);
        let hard_part = script.worth(&WeightedPricer { hard_weight: EVEN_WEIGHT + 1, ..even }) - even_worth;
        let rated_part = script.worth(&WeightedPricer { rated_weight: EVEN_WEIGHT + 1, ..even }) - even_worth;
        let total = script.worth(rules);
        // Rounding must not make up a part that is not there.
        Self { total, hard: if rated_part == 0 { total } else { hard_part } }
    }

    /// The part that rests on the rates of `[worth]` and on listed prices.
    pub(crate) fn rated(self) -> i64 {
        self.total - self.hard
    }
}

/// Such a sale may net nothing at the rates of `[worth]`, and still be the only way to turn gold into this.
fn sells_training_or_machines(script: &Script) -> bool {
    let is_rare = |effect: &ScriptEffect| {
        matches!(effect, ScriptEffect::Teaches(_) | ScriptEffect::Skill { .. } | ScriptEffect::Machine(_))
    };
    (script.has_cost() && script.has_effect(&is_rare)) || script.parts().any(sells_training_or_machines)
}

/// Whether an object also does something that has no price, such as to sell recruits or to lead somewhere.
pub(super) fn has_unpriced_use(object: &Object) -> bool {
    let is_service = |effect: &ScriptEffect| {
        use ScriptEffect::{Artifact, Lures, Recalls, Teleports, Trades, Upgrades};
        matches!(
            effect,
            Trades(_) | Upgrades(_) | Lures(_) | Teleports { .. } | Recalls | Artifact { is_sold: true, .. }
        )
    };
    object.script.has_effect(&is_service)
        || sells_training_or_machines(&object.script)
        || object.grants != Default::default()
        || (object.has_garrison && !object.is_mine)
        || object.is_passage
        || object.is_barrier
        || object.shelters
        || object.ground.is_some()
}
