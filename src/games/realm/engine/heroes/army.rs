//! Up to seven stacks: a hero's army, a garrison or a neutral guard.

use super::refusal::HeroRefusal;
use crate::games::battle::engine::UnitId;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::refusal::check_count;
use crate::games::realm::engine::rules::PublicRules;

pub(super) const MOST_IN_A_STACK: u32 = MOST_STAT as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Troop {
    pub(crate) unit: UnitId,
    pub(crate) count: u32,
    /// Only a kind that casts spells has any.
    pub(crate) mana_spent: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Army {
    pub(crate) troops: Vec<Troop>,
}

impl Army {
    pub(crate) fn is_empty(&self) -> bool {
        self.troops.is_empty()
    }

    pub(crate) fn count(&self, unit: UnitId) -> u32 {
        self.troops.iter().find(|troop| troop.unit == unit).map_or(0, |troop| troop.count)
    }

    /// How many more of a kind it could take.
    pub(crate) fn room_for(&self, unit: UnitId) -> u32 {
        match self.count(unit) {
            0 if self.troops.len() >= MOST_STACKS => 0,
            count => MOST_IN_A_STACK - count,
        }
    }

    /// Adds as many as there is room for.
    pub(crate) fn add(&mut self, unit: UnitId, count: u32) {
        self.join(Troop { unit, count, mana_spent: 0 });
    }

    /// The joined stack has the lower mana of its two parts. Otherwise one fresh recruit would refill it.
    pub(crate) fn join(&mut self, troop: Troop) {
        let count = troop.count.min(self.room_for(troop.unit));
        match self.troops.iter_mut().find(|own| own.unit == troop.unit) {
            Some(own) => {
                own.count += count;
                own.mana_spent = own.mana_spent.max(troop.mana_spent);
            }
            None if count > 0 => self.troops.push(Troop { count, ..troop }),
            None => {}
        }
    }

    /// Takes out up to `count`, and returns them.
    pub(crate) fn remove(&mut self, unit: UnitId, count: u32) -> Troop {
        let mut taken = Troop { unit, count: 0, mana_spent: 0 };
        for troop in self.troops.iter_mut().filter(|troop| troop.unit == unit) {
            taken = Troop { count: count.min(troop.count), ..*troop };
            troop.count -= taken.count;
        }
        self.drop_empty_stacks();
        taken
    }

    /// Takes out a share of a kind, rounded up, and returns how many.
    pub(crate) fn remove_percent(&mut self, unit: UnitId, percent: i64) -> u32 {
        self.remove(unit, (self.count(unit) * percent as u32).div_ceil(100)).count
    }

    pub(crate) fn drop_empty_stacks(&mut self) {
        self.troops.retain(|troop| troop.count > 0);
    }

    /// Returns the kind that `unit` upgrades into.
    pub(crate) fn check_upgrade(&self, rules: &PublicRules, unit: UnitId) -> Result<UnitId, Refusal> {
        let name = || rules.battle[unit].name.clone();
        let upgrade = rules.battle[unit].upgrade.ok_or_else(|| HeroRefusal::NoUpgrade { unit: name() })?;
        if self.count(unit) == 0 {
            return Err(HeroRefusal::NotInArmy { unit: name() }.into());
        }
        if self.count(unit) + self.count(upgrade) > MOST_IN_A_STACK {
            return Err(HeroRefusal::StackTooLarge.into());
        }
        Ok(upgrade)
    }

    /// For a kind that has passed [`Army::check_upgrade`].
    pub(crate) fn upgrade(&mut self, rules: &PublicRules, unit: UnitId) {
        let upgrade = rules.battle[unit].upgrade.expect("the upgrade was checked");
        let troop = self.remove(unit, u32::MAX);
        self.join(Troop { unit: upgrade, ..troop });
    }

    /// The same army with one kind upgraded, if it can be.
    pub(crate) fn upgraded(&self, rules: &PublicRules, unit: UnitId) -> Option<Army> {
        self.check_upgrade(rules, unit).ok()?;
        let mut army = self.clone();
        army.upgrade(rules, unit);
        Some(army)
    }

    pub(crate) fn check_room(&self, rules: &PublicRules, unit: UnitId, count: u32) -> Result<(), Refusal> {
        let room = self.room_for(unit);
        if room == 0 && self.count(unit) == 0 {
            return Err(HeroRefusal::ArmyFull { stacks: self.troops.len() }.into());
        }
        if count > room {
            return Err(HeroRefusal::StackFull { unit: rules.battle[unit].name.clone(), room }.into());
        }
        Ok(())
    }

    pub(crate) fn check_has(&self, rules: &PublicRules, unit: UnitId, count: u32) -> Result<(), Refusal> {
        check_count(count)?;
        let held = self.count(unit);
        if count > held {
            return Err(HeroRefusal::TooFewTroops { unit: rules.battle[unit].name.clone(), held }.into());
        }
        Ok(())
    }

    /// At the listed prices.
    pub(crate) fn worth(&self, rules: &PublicRules) -> i64 {
        self.troops.iter().map(|troop| i64::from(troop.count) * rules.battle[troop.unit].price).sum()
    }

    /// "20 Wolf" for each stack.
    pub(crate) fn texts(&self, rules: &PublicRules) -> Vec<String> {
        self.troops.iter().map(|troop| format!("{} {}", troop.count, rules.battle[troop.unit].name)).collect()
    }

    /// "20 Wolf, 5 Bear"
    pub(crate) fn text(&self, rules: &PublicRules) -> String {
        self.texts(rules).join(", ")
    }
}
