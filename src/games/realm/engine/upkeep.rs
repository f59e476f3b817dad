//! What an army costs each week, and what follows when that is not paid.

use super::event::{Event, OnEvent};
use super::ledger::Expense;
use super::lord::Lord;
use super::rules::{Bonus, PublicRules, Ware, Wares};
use super::world::World;
use crate::core::game::Side;
use crate::games::battle::engine::UnitId;

/// Dues are exact in so many parts of a coin.
pub(crate) const COIN: i128 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dues {
    pub(crate) repair: i128,
    pub(crate) wages: i128,
    pub(crate) food: i128,
}

impl Dues {
    /// One creature's, for a week.
    pub(crate) fn of(rules: &PublicRules, unit: UnitId, gear_percent: i64) -> Self {
        let (price, creature) = (rules.battle[unit].price, rules.creature(unit));
        Self {
            repair: (price * (creature.equipment_percent + gear_percent) * rules.upkeep.repair_percent).into(),
            wages: (price * creature.wages_percent * 100).into(),
            food: (price * creature.food_percent * 100).into(),
        }
    }

    pub(crate) fn total(self) -> i128 {
        self.repair + self.wages + self.food
    }
}

/// In whole coins, which add up to the exact total, rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bill {
    pub(crate) repair: i64,
    pub(crate) wages: i64,
    /// What must be bought, after what is `eaten` from the store.
    pub(crate) food: i64,
    pub(crate) eaten: i64,
}

impl Bill {
    pub(super) fn new(dues: Dues, food_in_store: i64) -> Self {
        let coins = |exact: i128| ((exact + COIN / 2) / COIN).min(1 << 48) as i64;
        let eaten = food_in_store.min((dues.food / COIN).min(1 << 48) as i64);
        let food = dues.food - i128::from(eaten) * COIN;
        let [food, with_wages, total] = [food, food + dues.wages, food + dues.wages + dues.repair].map(coins);
        Self { repair: total - with_wages, wages: with_wages - food, food, eaten }
    }

    pub(crate) fn total(self) -> i64 {
        self.repair + self.wages + self.food
    }
}

/// Wages and repairs stay owed. Food does not: the starving take it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Arrears {
    pub(crate) wages: i64,
    pub(crate) repair: i64,
    /// The bills in a row that left some of each unpaid.
    pub(crate) wage_weeks: i64,
    pub(crate) repair_weeks: i64,
    pub(crate) hungry_weeks: i64,
}

impl Arrears {
    pub(crate) fn owed(self) -> i64 {
        self.wages + self.repair
    }
}

impl Lord {
    /// The weeks for which reputation, and the most persuasive hero, put off wages.
    pub(crate) fn weeks_of_grace(&self, rules: &PublicRules) -> i64 {
        let persuasion = self.heroes.iter().map(|hero| self.figures(rules, hero).all[Bonus::Persuasion]).max();
        self.populace.reputation.max(0) / rules.upkeep.reputation_per_week
            + persuasion.unwrap_or(self.common[Bonus::Persuasion])
    }

    /// For how many weeks a kind has gone without something that it needs.
    pub(crate) fn grievance(&self, rules: &PublicRules, unit: UnitId) -> i64 {
        let Arrears { wage_weeks, repair_weeks, hungry_weeks, .. } = self.arrears;
        if wage_weeks + repair_weeks + hungry_weeks == 0 {
            return 0;
        }
        let dues = Dues::of(rules, unit, self.gear_percent(rules, unit));
        // Unpaid wages leave no gold for repairs either, so those who wait for the one wait for the other.
        let grace = if dues.wages > 0 && wage_weeks > 0 { self.weeks_of_grace(rules) } else { 0 };
        let lacks = [(dues.wages, wage_weeks - grace), (dues.repair, repair_weeks - grace), (dues.food, hungry_weeks)];
        lacks.into_iter().filter(|lack| lack.0 > 0).map(|lack| lack.1).fold(0, i64::max)
    }

    /// Pays what it can of what is owed, wages first. Returns the gold paid.
    pub(super) fn settle_arrears(&mut self) -> i64 {
        let wages = self.arrears.wages.min(self.gold());
        let repair = self.arrears.repair.min(self.gold() - wages);
        self.pay(&Wares::of(Ware::Gold, wages + repair), Expense::Upkeep);
        let arrears = &mut self.arrears;
        (arrears.wages, arrears.repair) = (arrears.wages - wages, arrears.repair - repair);
        arrears.wage_weeks *= i64::from(arrears.wages > 0);
        arrears.repair_weeks *= i64::from(arrears.repair > 0);
        wages + repair
    }
}

impl World {
    /// What the next week's start would ask for the armies as they are. A share of an artifact is equipment.
    pub(crate) fn bill(&self, side: Side) -> Bill {
        let (rules, lord, mut all) = (self.rules(), &self.lords[side], Dues::default());
        for troop in self.armies(side).flat_map(|army| &army.0) {
            let (dues, count) =
                (Dues::of(rules, troop.unit, lord.gear_percent(rules, troop.unit)), i128::from(troop.count));
            all = Dues {
                repair: all.repair + count * dues.repair,
                wages: all.wages + count * dues.wages,
                food: all.food + count * dues.food,
            };
        }
        let artifacts: i64 =
            lord.heroes.iter().flat_map(|hero| &hero.pack).map(|&artifact| rules.artifacts[artifact].price).sum();
        all.repair += i128::from(artifacts * rules.upkeep.repair_percent * rules.upkeep.artifact_percent);
        Bill::new(all, lord.stock[Ware::Food])
    }

    /// Food comes first, then wages, then repairs.
    pub(super) fn pay_upkeep(&mut self, rules: &PublicRules, side: Side, on_event: OnEvent<'_>) {
        let bill = self.bill(side);
        let lord = &mut self.lords[side];
        let (due, food) = (bill.total() + lord.arrears.owed(), bill.food.min(lord.gold()));
        let mut meal = Wares::of(Ware::Gold, food);
        meal[Ware::Food] = bill.eaten;
        lord.pay(&meal, Expense::Upkeep);
        (lord.arrears.wages, lord.arrears.repair) =
            (lord.arrears.wages + bill.wages, lord.arrears.repair + bill.repair);
        let paid = food + lord.settle_arrears();
        on_event(Event::Billed { side, due, paid });
        let arrears = &mut lord.arrears;
        arrears.wage_weeks += i64::from(arrears.wages > 0);
        arrears.repair_weeks += i64::from(arrears.repair > 0);
        arrears.hungry_weeks = if food < bill.food { arrears.hungry_weeks + 1 } else { 0 };
        if arrears.wage_weeks > 0 {
            lord.populace.change_reputation(-rules.upkeep.arrears_reputation);
        }
        if food < bill.food {
            on_event(Event::Plundered { side, people: lord.populace.suffer_plunder(rules) });
        }
        if paid < due {
            self.desert(rules, side, on_event);
        }
    }

    fn desert(&mut self, rules: &PublicRules, side: Side, on_event: OnEvent<'_>) {
        let leaving =
            rules.battle.units().filter(|&unit| self.lords[side].grievance(rules, unit) >= rules.upkeep.desert_weeks);
        for unit in leaving.collect::<Vec<_>>() {
            let share = |count: u32| (count * rules.upkeep.desert_percent as u32).div_ceil(100);
            let count =
                self.armies_mut(side).map(|army| u64::from(army.remove(unit, share(army.count(unit))).count)).sum();
            if count > 0 {
                on_event(Event::Deserted { side, unit, count });
            }
        }
    }
}
