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

    /// The price of the guard that a generated map gives an object, or 0.
    pub(crate) fn guard_worth(&self, kind: ObjectId) -> i64 {
        let object = &self.objects[kind];
        if let Some(worth) = object.placed.guard {
            return worth;
        }
        let guards = self.generator.guards;
        let unguarded_worth = self.placed_worth(kind) - object.script.keepers_worth(self);
        if unguarded_worth < guards.guarded_worth {
            return 0;
        }
        (unguarded_worth * guards.guard_percent / 100).min(MOST_GOLD)
    }
}

/// One or two kinds of a neutral race, for no more than `gold`. It is empty if that buys nobody.
pub(crate) fn guard_for(rules: &PublicRules, gold: i64, dice: &mut Dice) -> Army {
    guard_on(rules, gold, None, dice)
}

/// As [`guard_for`], but creatures that are native to the terrain are more likely.
pub(super) fn guard_on(rules: &PublicRules, gold: i64, terrain: Option<TerrainId>, dice: &mut Dice) -> Army {
    let mut guard = Army::default();
    let mut kinds = suitable_kinds(rules, gold);
    let weight = |&unit: &UnitId| {
        let is_native = terrain.is_some() && rules.race(rules.battle[unit].race).terrain == terrain;
        if is_native { rules.generator.guards.native_guard_weight as u32 } else { 1 }
    };
    let Some(index) = dice.weighted(kinds.iter().map(weight)) else { return guard };
    let first = kinds[index];
    kinds.retain(|&unit| rules.battle[unit].race == rules.battle[first].race);
    let second = dice.pick(&kinds).copied().unwrap_or(first);
    let first_count = (gold / 2 / price(rules, first)).max(1);
    let second_count = (gold - first_count * price(rules, first)) / price(rules, second);
    guard.add(first, first_count.try_into().unwrap_or(u32::MAX));
    guard.add(second, second_count.try_into().unwrap_or(u32::MAX));
    guard
}

/// Never 0, so that it can divide.
fn price(rules: &PublicRules, unit: UnitId) -> i64 {
    rules.battle[unit].price.max(1)
}

/// The neutral creatures of which `gold` buys a number nearest to the range that the rules want.
fn suitable_kinds(rules: &PublicRules, gold: i64) -> Vec<UnitId> {
    let guards = rules.generator.guards;
    let is_neutral =
        |unit: UnitId| !rules.race(rules.battle[unit].race).is_playable && rules.creature(unit).wild_growth > 0;
    let distance_from_range = |unit: UnitId| {
        let count = gold / price(rules, unit);
        (guards.least_guards - count).max(count - guards.most_guards).max(0)
    };
    let mut kinds: Vec<UnitId> =
        rules.battle.units().filter(|&unit| price(rules, unit) <= gold && is_neutral(unit)).collect();
    let least_distance = kinds.iter().map(|&unit| distance_from_range(unit)).min();
    kinds.retain(|&unit| Some(distance_from_range(unit)) == least_distance);
    kinds
}
