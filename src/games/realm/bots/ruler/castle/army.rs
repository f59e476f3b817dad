//! How a ruler hires heroes, and recruits as large an army as its income keeps.

use std::cmp::Ordering;

use super::{CastleBudget, CastlePlanner, sustainable_count, upkeep_of_a_hundred};
use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::ruler::main_hero;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::Service;

/// With fewer paydays left, a further hero would not earn its price.
const LEAST_PAYDAYS_TO_HIRE: i64 = 3;
/// A smaller purchase of recruits waits for tomorrow's gold, unless it takes all that there are.
const LEAST_PURCHASE: i64 = 500;

impl CastlePlanner<'_> {
    /// The creatures of the lord's race.
    pub(crate) fn own_units(&self) -> impl Iterator<Item = UnitId> {
        let units = self.economy.race.map_or(&[][..], |race| self.rules.battle.units_of(race));
        units.iter().copied()
    }

    /// Hires a hero if one is wanted, or works towards the tavern for that.
    pub(crate) fn hire(&self, gold: i64) -> Option<Command> {
        let rules = self.rules;
        let heroes = self.view.lord().heroes;
        let wants_another =
            heroes.len() < self.settings.style.wanted_heroes && self.paydays_left >= LEAST_PAYDAYS_TO_HIRE;
        if !(heroes.is_empty() || wants_another) || heroes.index_on(self.view.castle().cell).is_some() {
            return None;
        }
        if !self.economy.has_service(rules, Service::Tavern) {
            let tavern =
                self.available_projects().find(|available| available.project.opens == Some(Service::Tavern))?;
            return self.step_towards(tavern.id, gold);
        }
        if gold < rules.general.hire_price || heroes.len() as i64 >= rules.general.most_heroes {
            return None;
        }
        self.settings.class_to_hire(rules).map(Command::Hire)
    }

    /// Recruits would join it.
    pub(crate) fn has_scout_at_home(&self) -> bool {
        let lord = self.view.lord();
        let hero_at_home = lord.heroes.index_on(self.view.castle().cell);
        hero_at_home.is_some() && hero_at_home != main_hero(lord)
    }

    /// The dearest kinds first, since orders are few and one large stack does more than two halves.
    pub(crate) fn recruit(&self, units: impl Iterator<Item = UnitId>, budget: CastleBudget) -> Option<Command> {
        let purchases = units.filter_map(|unit| Some((unit, self.count_to_recruit(unit, budget)?)));
        let (unit, count) = purchases.max_by_key(|&(unit, _)| self.rules.battle[unit].price)?;
        Some(Command::Recruit(count, unit))
    }

    fn count_to_recruit(&self, unit: UnitId, budget: CastleBudget) -> Option<u32> {
        let rules = self.rules;
        if rules.battle[unit].upgrade.is_some_and(|upgrade| self.economy.can_recruit(rules, upgrade)) {
            return None;
        }
        let saved_for_a_hero = if self.view.lord().heroes.is_empty() { rules.general.hire_price } else { 0 };
        let affordable = i64::from(self.view.most_recruits(unit, budget.gold - saved_for_a_hero));
        let sustainable = sustainable_count(self.view, unit, budget.spare_upkeep);
        // New recruits must not raise the next bill past what will be there to pay it.
        let cost_of_a_hundred = self.economy.price_of(rules, unit, 100) + upkeep_of_a_hundred(self.view, unit).max(1);
        let payable = (budget.gold + budget.payday_surplus).max(0).saturating_mul(100) / cost_of_a_hundred;
        let count = affordable.min(sustainable).min(payable);
        let is_worthwhile =
            count * rules.battle[unit].price >= LEAST_PURCHASE || count == self.economy.recruits_waiting(rules, unit);
        (count > 0 && is_worthwhile).then_some(count as u32)
    }

    pub(crate) fn can_afford_upgrade(&self, unit: UnitId, count: u32, budget: CastleBudget) -> bool {
        let rules = self.rules;
        let Some(upgrade) = rules.battle[unit].upgrade else { return false };
        if !self.economy.can_recruit(rules, upgrade) {
            return false;
        }
        let price = self.economy.price_of(rules, upgrade, count) - self.economy.price_of(rules, unit, count);
        let rise_for_a_hundred = upkeep_of_a_hundred(self.view, upgrade) - upkeep_of_a_hundred(self.view, unit);
        price <= budget.gold && rise_for_a_hundred * i64::from(count) / 100 <= budget.spare_upkeep
    }

    /// The main hero, when it is at home, takes all but the garrison's share of each kind.
    pub(crate) fn share_troops(&self, garrison_percent: i64) -> Option<Command> {
        let lord = self.view.lord();
        let castle = self.view.castle();
        let hero = &lord.heroes[main_hero(lord)?];
        if hero.cell != castle.cell {
            return None;
        }
        let at = Some(self.view.grid().spot(castle.cell));
        let mut transfers = castle.guard.troops.iter().chain(&hero.army.troops).filter_map(|troop| {
            let in_garrison = castle.guard.count(troop.unit);
            let total = in_garrison + hero.army.count(troop.unit);
            let wanted = (i64::from(total) * garrison_percent / 100) as u32;
            match wanted.cmp(&in_garrison) {
                Ordering::Less => Some(Command::Take(in_garrison - wanted, troop.unit, at)),
                Ordering::Greater => Some(Command::Leave(wanted - in_garrison, troop.unit, at)),
                Ordering::Equal => None,
            }
        });
        transfers.find(|&command| self.view.accepts(command))
    }
}
