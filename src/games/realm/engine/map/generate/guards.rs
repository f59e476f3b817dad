//! What an object is worth to the generator, and the guard that this calls for.

use crate::core::game::Dice;
use crate::games::battle::engine::UnitId;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::rules::{ObjectId, PublicRules, TerrainId};

impl PublicRules {
    /// In gold.
    pub(crate) fn placed_worth(&self, kind: ObjectId) -> i64 {
        let object = &self.objects[kind];
        object.placed.worth.unwrap_or_else(|| object.script.worth(self))
    }

    /// The price of the guard that a generated map gives it, or 0.
    pub(crate) fn guard_worth(&self, kind: ObjectId) -> i64 {
        let (object, guarding) = (&self.objects[kind], self.generator.guards);
        object.placed.guard.unwrap_or_else(|| match self.placed_worth(kind) - object.script.keepers_worth(self) {
            unkept if unkept < guarding.guarded_worth => 0,
            unkept => (unkept * guarding.guard_percent / 100).min(MOST_GOLD),
        })
    }
}

/// One or two kinds of a neutral race, for no more than `gold`. It is empty if that buys nobody.
pub(crate) fn guard_for(rules: &PublicRules, gold: i64, dice: &mut Dice) -> Army {
    guard_on(rules, gold, None, dice)
}

/// By choice of those who are native to the terrain.
pub(super) fn guard_on(rules: &PublicRules, gold: i64, terrain: Option<TerrainId>, dice: &mut Dice) -> Army {
    let (guarding, mut guard) = (rules.generator.guards, Army::default());
    let (price, race) = (|unit: UnitId| rules.battle[unit].price.max(1), |unit: UnitId| rules.battle[unit].race);
    let is_wild = |&unit: &UnitId| !rules.race(race(unit)).is_playable && rules.creature(unit).wild_growth > 0;
    let misfit = |unit: UnitId| {
        let count = gold / price(unit);
        (guarding.least_guards - count).max(count - guarding.most_guards).max(0)
    };
    let mut kinds: Vec<UnitId> = rules.battle.units().filter(|&unit| price(unit) <= gold).filter(is_wild).collect();
    let least_misfit = kinds.iter().map(|&unit| misfit(unit)).min();
    kinds.retain(|&unit| Some(misfit(unit)) == least_misfit);
    let weight = |&unit: &UnitId| {
        let is_native = terrain.is_some() && rules.race(race(unit)).terrain == terrain;
        if is_native { guarding.native_guard_weight as u32 } else { 1 }
    };
    let Some(first) = dice.weighted(kinds.iter().map(weight)).map(|place| kinds[place]) else { return guard };
    kinds.retain(|&unit| race(unit) == race(first));
    let second = dice.pick(&kinds).copied().unwrap_or(first);
    let count = (gold / 2 / price(first)).max(1);
    for (unit, count) in [(first, count), (second, (gold - count * price(first)) / price(second))] {
        guard.add(unit, count.try_into().unwrap_or(u32::MAX));
    }
    guard
}
