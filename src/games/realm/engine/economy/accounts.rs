//! Sums over all that one lord owns: its economy, its heroes and the sites that it holds.

use super::Economy;
use super::income::{DailyIncome, WeeklyIncome};
use super::upkeep::{Bill, Dues};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::heroes::{Army, Roster};
use crate::games::realm::engine::objects::{Objects, Site};
use crate::games::realm::engine::rules::{Bonus, GearId, PublicRules, Resource, Resources};

/// Reads one lord's possessions.
#[derive(Clone, Copy)]
pub(crate) struct Accounts<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) economy: &'a Economy,
    pub(crate) heroes: &'a Roster,
    pub(crate) objects: &'a Objects,
}

impl<'a> Accounts<'a> {
    pub(super) fn castle(self) -> &'a Site {
        self.objects.castle(self.heroes.side)
    }

    /// Where recruits go: to the hero in the castle, or else to the castle's garrison.
    pub(crate) fn home_army(self) -> &'a Army {
        let castle = self.castle();
        self.heroes.hero_on(castle.cell).map_or(&castle.guard, |hero| &hero.army)
    }

    /// The heroes' armies, and then the garrisons.
    pub(crate) fn armies(self) -> impl Iterator<Item = &'a Army> {
        let garrisons = self.objects.held_by(self.heroes.side).map(|site| &site.guard);
        self.heroes.iter().map(|hero| &hero.army).chain(garrisons)
    }

    pub(crate) fn army_worth(self) -> i64 {
        self.armies().map(|army| army.worth(self.rules)).sum()
    }

    /// Stores, armies, projects and the gold that is pledged to open bounties, less debts.
    pub(crate) fn worth(self, pledged_gold: i64) -> i64 {
        let Self { rules, economy, .. } = self;
        let projects =
            economy.finished(rules).map(|project| rules.worth_of(&project.cost)).fold(0, i64::saturating_add);
        (rules.worth_of(&economy.stock) + self.army_worth() + projects + pledged_gold - economy.arrears.owed()).max(0)
    }

    pub(crate) fn daily_income(self) -> DailyIncome {
        let Self { rules, heroes, .. } = self;
        let mut income = DailyIncome { castle: rules.castle_income, mines: Resources::default() };
        let common_gold = heroes.common[Bonus::DailyGold];
        income.castle[Resource::Gold] += common_gold;
        for hero in heroes {
            // Each hero's stats include the common bonus, which counts only once.
            income.castle[Resource::Gold] += heroes.stats(rules, hero).bonuses[Bonus::DailyGold] - common_gold;
            for &artifact in &hero.pack {
                income.castle += &rules.artifacts[artifact].yields;
            }
        }
        for site in self.objects.held_by(heroes.side) {
            income.mines += &site.yields;
        }
        income
    }

    /// What the start of next week would bring, without regard to carriers.
    pub(crate) fn weekly_income(self) -> WeeklyIncome {
        let castle = self.castle();
        let guest_army = self.heroes.hero_on(castle.cell).map(|hero| &hero.army);
        let troops = [&castle.guard].into_iter().chain(guest_army).flat_map(|army| &army.troops);
        let carousers = troops.filter(|troop| self.rules.creature(troop.unit).carouses);
        let carousers = carousers.map(|troop| i64::from(troop.count)).sum();
        self.economy.weekly_income(self.rules, self.economy.ledger.len() as i64, carousers)
    }

    /// What the start of next week would ask for the armies as they are. Artifacts need repairs too.
    pub(crate) fn bill(self) -> Bill {
        let Self { rules, economy, .. } = self;
        let mut total = Dues::default();
        for troop in self.armies().flat_map(|army| &army.troops) {
            total.add(Dues::of(rules, troop.unit, economy.gear_percent(rules, troop.unit)), troop.count);
        }
        let artifacts = self.heroes.iter().flat_map(|hero| &hero.pack);
        let artifact_prices: i64 = artifacts.map(|&artifact| rules.artifacts[artifact].price).sum();
        total.repair += i128::from(artifact_prices * rules.upkeep.repair_percent * rules.upkeep.artifact_percent);
        Bill::new(total, economy.stock[Resource::Food])
    }

    /// What it would cost to fit gear to every creature of a kind that the lord has.
    pub(crate) fn forging_cost(self, gear: GearId, unit: UnitId) -> Resources {
        let gear = &self.rules.gear[gear];
        let owned: i64 = self.armies().map(|army| i64::from(army.count(unit))).sum();
        let mut cost = gear.cost;
        cost[Resource::Gold] += (owned * self.rules.battle[unit].price).saturating_mul(gear.price_percent) / 100;
        cost
    }
}
