//! What an army costs each week, and what follows when that is not paid.

use super::Economy;
use super::accounts::Accounts;
use super::ledger::Expense;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::heroes::Roster;
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::{Bonus, PublicRules, Resource, Resources};

/// Dues are counted in so many parts of a coin, which keeps them exact.
pub(crate) const COIN: i128 = 10_000;
/// No part of a bill is larger, so that debts can be summed without overflow.
const MOST_BILLED: i128 = 1 << 48;

/// A week's exact costs, in parts of a [`COIN`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dues {
    pub(crate) repair: i128,
    pub(crate) wages: i128,
    pub(crate) food: i128,
}

impl Dues {
    /// For one creature.
    pub(crate) fn of(rules: &PublicRules, unit: UnitId, gear_percent: i64) -> Self {
        let price = rules.battle[unit].price;
        let creature = rules.creature(unit);
        Self {
            repair: (price * (creature.equipment_percent + gear_percent) * rules.upkeep.repair_percent).into(),
            wages: (price * creature.wages_percent * 100).into(),
            food: (price * creature.food_percent * 100).into(),
        }
    }

    pub(super) fn add(&mut self, each: Dues, count: u32) {
        let count = i128::from(count);
        self.repair += count * each.repair;
        self.wages += count * each.wages;
        self.food += count * each.food;
    }

    pub(crate) fn total(self) -> i128 {
        self.repair + self.wages + self.food
    }
}

/// A week's costs in whole coins. They add up to the exact total, rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bill {
    pub(crate) repair: i64,
    pub(crate) wages: i64,
    /// The food that must be bought, after what is `eaten` from the store.
    pub(crate) food: i64,
    pub(crate) eaten: i64,
}

impl Bill {
    pub(crate) fn new(dues: Dues, food_in_store: i64) -> Self {
        let rounded = |exact: i128| ((exact + COIN / 2) / COIN).min(MOST_BILLED) as i64;
        let eaten = food_in_store.min((dues.food / COIN).min(MOST_BILLED) as i64);
        let exact_food = dues.food - i128::from(eaten) * COIN;
        // Running totals are rounded, so that the errors do not add up.
        let food = rounded(exact_food);
        let food_and_wages = rounded(exact_food + dues.wages);
        let total = rounded(exact_food + dues.wages + dues.repair);
        Self { repair: total - food_and_wages, wages: food_and_wages - food, food, eaten }
    }

    pub(crate) fn total(self) -> i64 {
        self.repair + self.wages + self.food
    }
}

/// Unpaid wages and repairs stay owed. Unpaid food does not, because starving troops plunder it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Arrears {
    pub(crate) wages: i64,
    pub(crate) repair: i64,
    /// How many bills in a row have left wages, repairs or food unpaid.
    pub(crate) wage_weeks: i64,
    pub(crate) repair_weeks: i64,
    pub(crate) hungry_weeks: i64,
}

impl Arrears {
    pub(crate) fn owed(self) -> i64 {
        self.wages + self.repair
    }

    fn count_week(&mut self, went_hungry: bool) {
        if self.wages > 0 {
            self.wage_weeks += 1;
        }
        if self.repair > 0 {
            self.repair_weeks += 1;
        }
        self.hungry_weeks = if went_hungry { self.hungry_weeks + 1 } else { 0 };
    }
}

impl Economy {
    /// How long troops wait for their wages without complaint, thanks to reputation and the most persuasive hero.
    pub(crate) fn weeks_of_grace(&self, rules: &PublicRules, heroes: &Roster) -> i64 {
        self.population.reputation.max(0) / rules.upkeep.reputation_per_week
            + heroes.best_bonus(rules, Bonus::Persuasion)
    }

    /// For how many weeks a kind of creature has gone without something that it needs.
    pub(crate) fn weeks_neglected(&self, rules: &PublicRules, heroes: &Roster, unit: UnitId) -> i64 {
        let Arrears { wage_weeks, repair_weeks, hungry_weeks, .. } = self.arrears;
        if wage_weeks + repair_weeks + hungry_weeks == 0 {
            return 0;
        }
        let dues = Dues::of(rules, unit, self.gear_percent(rules, unit));
        // Unpaid wages leave no gold for repairs either, so the grace for wages covers repairs too.
        let grace = if dues.wages > 0 && wage_weeks > 0 { self.weeks_of_grace(rules, heroes) } else { 0 };
        let needs = [(dues.wages, wage_weeks - grace), (dues.repair, repair_weeks - grace), (dues.food, hungry_weeks)];
        needs.into_iter().filter(|&(due, _)| due > 0).map(|(_, weeks)| weeks).fold(0, i64::max)
    }

    /// Pays what it can of what is owed, wages first. Returns the gold paid.
    pub(super) fn pay_arrears(&mut self) -> i64 {
        let wages = self.arrears.wages.min(self.gold());
        let repair = self.arrears.repair.min(self.gold() - wages);
        self.pay(&Resources::of(Resource::Gold, wages + repair), Expense::Upkeep);
        self.arrears.wages -= wages;
        self.arrears.repair -= repair;
        if self.arrears.wages <= 0 {
            self.arrears.wage_weeks = 0;
        }
        if self.arrears.repair <= 0 {
            self.arrears.repair_weeks = 0;
        }
        wages + repair
    }

    /// Feeds the troops from the store, and buys what it can of the rest. Returns the gold paid.
    fn pay_for_food(&mut self, bill: Bill) -> i64 {
        let gold = bill.food.min(self.gold());
        let mut cost = Resources::of(Resource::Gold, gold);
        cost[Resource::Food] = bill.eaten;
        self.pay(&cost, Expense::Upkeep);
        gold
    }
}

/// Pays one lord's weekly bill. Unpaid troops desert from its heroes and its garrisons.
pub(crate) struct UpkeepContext<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) economy: &'a mut Economy,
    pub(crate) heroes: &'a mut Roster,
    pub(crate) objects: &'a mut Objects,
    pub(crate) on_event: OnEvent<'a>,
}

impl UpkeepContext<'_> {
    /// Food comes first, then wages, then repairs.
    pub(crate) fn pay_upkeep(&mut self) {
        let rules = self.rules;
        let side = self.heroes.side;
        let bill = Accounts { rules, economy: self.economy, heroes: self.heroes, objects: self.objects }.bill();
        let economy = &mut *self.economy;
        let due = bill.total() + economy.arrears.owed();

        let paid_for_food = economy.pay_for_food(bill);
        economy.arrears.wages += bill.wages;
        economy.arrears.repair += bill.repair;
        let paid = paid_for_food + economy.pay_arrears();
        (self.on_event)(Event::Billed { side, due, paid });

        let went_hungry = paid_for_food < bill.food;
        economy.arrears.count_week(went_hungry);
        if economy.arrears.wage_weeks > 0 {
            economy.population.change_reputation(-rules.upkeep.arrears_reputation);
        }
        if went_hungry {
            (self.on_event)(Event::Plundered { side, people: economy.population.suffer_plunder(rules) });
        }
        if paid < due {
            self.desert();
        }
    }

    fn desert(&mut self) {
        let rules = self.rules;
        let side = self.heroes.side;
        for unit in rules.battle.units() {
            if self.economy.weeks_neglected(rules, self.heroes, unit) < rules.upkeep.desert_weeks {
                continue;
            }
            let garrisons = self.objects.held_by_mut(side).map(|site| &mut site.guard);
            let mut count = 0;
            for army in self.heroes.iter_mut().map(|hero| &mut hero.army).chain(garrisons) {
                count += u64::from(army.remove_percent(unit, rules.upkeep.desert_percent));
            }
            if count > 0 {
                (self.on_event)(Event::Deserted { side, unit, count });
            }
        }
    }
}
