//! What an object gives, and how much of that rests on no estimate.

use crate::realm::rules::script::{Condition, Effect, Script};
use crate::realm::rules::worth::Valuer;
use crate::realm::rules::{Laws, Object, Wares};

#[derive(Clone, Copy)]
pub(crate) struct Reward {
    pub(crate) total: i64,
    /// The gold, resources and troops in it, less what is paid.
    pub(crate) hard: i64,
}

/// The laws' values in thousandths, with so many for what is hard.
struct Weighted<'l>(&'l Laws, i64);

impl Weighted<'_> {
    const EVEN: i64 = 1000;

    fn times(worth: i64, weight: i64) -> i64 {
        worth.min(i32::MAX.into()) * weight
    }
}

impl Valuer for Weighted<'_> {
    fn effect(&self, effect: &Effect) -> i64 {
        let is_hard = matches!(effect, Effect::Gives(..) | Effect::Joins(..));
        Self::times(self.0.effect(effect), if is_hard { self.1 } else { Self::EVEN })
    }

    fn cost(&self, cost: &Wares) -> i64 {
        Self::times(self.0.cost(cost), self.1)
    }

    fn allows(&self, when: &[Condition]) -> bool {
        self.0.allows(when)
    }
}

impl Reward {
    pub(super) fn of(laws: &Laws, script: &Script) -> Self {
        // To value the hard things alone would take other offers than the total does. A thousandth more hardly ever does.
        let [even, tilted] = [Weighted::EVEN, Weighted::EVEN + 1].map(|weight| script.worth(&Weighted(laws, weight)));
        Self { total: script.worth(laws), hard: tilted - even }
    }

    /// The part that rests on the rates of `[worth]` and on listed prices.
    pub(crate) fn rated(self) -> i64 {
        self.total - self.hard
    }
}

/// Whether an object also does something that has no price, such as to sell recruits or to lead somewhere.
pub(super) fn has_unpriced_use(object: &Object) -> bool {
    let is_service = |effect: &Effect| {
        use Effect::{Artifact, Lures, Recalls, Teleports, Trades, Upgrades};
        matches!(
            effect,
            Trades(_) | Upgrades(_) | Lures(_) | Teleports { .. } | Recalls | Artifact { is_sold: true, .. }
        )
    };
    object.script.has(&is_service)
        || object.grants != Default::default()
        || (object.has_garrison && !object.is_mine)
        || object.is_passage
        || object.is_barrier
        || object.shelters
        || object.ground.is_some()
}
