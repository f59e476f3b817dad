//! Up to seven stacks: a hero's army, a garrison or a neutral guard.

use super::Refusal;
use super::rules::PublicRules;
use super::state::require;
use crate::games::battle::engine::UnitId;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::setup::MOST_STACKS;

const MOST_COUNT: u32 = MOST_STAT as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Troop {
    pub(crate) unit: UnitId,
    pub(crate) count: u32,
    /// The mana that a stack which casts is short of.
    pub(crate) mana_spent: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Army(pub(crate) Vec<Troop>);

impl Army {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn count(&self, unit: UnitId) -> u32 {
        self.0.iter().find(|troop| troop.unit == unit).map_or(0, |troop| troop.count)
    }

    /// How many more of a kind it could take.
    pub(crate) fn room_for(&self, unit: UnitId) -> u32 {
        match self.count(unit) {
            0 if self.0.len() >= MOST_STACKS => 0,
            count => MOST_COUNT - count,
        }
    }

    /// Adds as many as there is room for.
    pub(crate) fn add(&mut self, unit: UnitId, count: u32) {
        self.join(Troop { unit, count, mana_spent: 0 });
    }

    /// The joined stack is as short of mana as the shorter part, or one recruit would refill it.
    pub(super) fn join(&mut self, troop: Troop) {
        let count = troop.count.min(self.room_for(troop.unit));
        match self.0.iter_mut().find(|own| own.unit == troop.unit) {
            Some(own) => (own.count, own.mana_spent) = (own.count + count, own.mana_spent.max(troop.mana_spent)),
            None if count > 0 => self.0.push(Troop { count, ..troop }),
            None => {}
        }
    }

    /// Takes out up to `count`.
    pub(super) fn remove(&mut self, unit: UnitId, count: u32) -> Troop {
        let mut taken = Troop { unit, count: 0, mana_spent: 0 };
        self.0.retain_mut(|troop| {
            if troop.unit == unit {
                taken = Troop { count: count.min(troop.count), ..*troop };
                troop.count -= taken.count;
            }
            troop.count > 0
        });
        taken
    }

    /// The same army with one kind upgraded, if that can be.
    pub(crate) fn upgraded(&self, rules: &PublicRules, unit: UnitId) -> Option<Army> {
        let (upgrade, mut army) = (self.check_upgrade(rules, unit).ok()?, self.clone());
        let troop = army.remove(unit, u32::MAX);
        army.join(Troop { unit: upgrade, ..troop });
        Some(army)
    }

    /// Returns what a kind upgrades into.
    pub(super) fn check_upgrade(&self, rules: &PublicRules, unit: UnitId) -> Result<UnitId, Refusal> {
        let name = &rules.battle[unit].name;
        let upgrade = rules.battle[unit].upgrade.ok_or_else(|| Refusal(format!("{name} has no upgrade")))?;
        require!(self.count(unit) > 0, "that army has no {name}");
        require!(self.count(unit) + self.count(upgrade) <= MOST_COUNT, "a stack holds at most {MOST_COUNT}");
        Ok(upgrade)
    }

    pub(super) fn require_room(&self, rules: &PublicRules, unit: UnitId, count: u32) -> Result<(), Refusal> {
        let room = self.room_for(unit);
        require!(room > 0 || self.count(unit) > 0, "an army holds at most {} stacks", self.0.len());
        require!(count <= room, "that stack has room for only {room} more {}", rules.battle[unit].name);
        Ok(())
    }

    pub(super) fn require_troops(&self, rules: &PublicRules, unit: UnitId, count: u32) -> Result<(), Refusal> {
        require!(count > 0, "the count must be 1 or more");
        require!(count <= self.count(unit), "there are {} {} to hand", self.count(unit), rules.battle[unit].name);
        Ok(())
    }

    /// At the listed prices.
    pub(crate) fn worth(&self, rules: &PublicRules) -> i64 {
        self.0.iter().map(|troop| i64::from(troop.count) * rules.battle[troop.unit].price).sum()
    }

    /// "20 Wolf" for each stack.
    pub(crate) fn texts(&self, rules: &PublicRules) -> Vec<String> {
        self.0.iter().map(|troop| format!("{} {}", troop.count, rules.battle[troop.unit].name)).collect()
    }
}
