//! Up to seven stacks: a hero's army, a garrison or a neutral guard.

use super::rules::Laws;
use crate::battle::UnitId;
use crate::battle::rules::MOST_STAT;
use crate::battle::setup::MOST_STACKS;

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

    /// At the listed prices.
    pub(crate) fn worth(&self, laws: &Laws) -> i64 {
        self.0.iter().map(|troop| i64::from(troop.count) * laws.battle[troop.unit].price).sum()
    }

    /// "20 Wolf" for each stack.
    pub(crate) fn texts(&self, laws: &Laws) -> Vec<String> {
        self.0.iter().map(|troop| format!("{} {}", troop.count, laws.battle[troop.unit].name)).collect()
    }
}
