//! The greedy strategy at the castle: its budget, its policies, and the order in which it spends.

mod army;
mod projects;

use super::days_left_in_week;
use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::economy::{COIN, Dues, Economy, Seller};
use crate::games::realm::engine::rules::{ProjectId, PublicRules, Resource, Resources, Service};
use crate::games::realm::engine::{Command, View};

/// With less gold to spare than this, resources are sold.
const SHORT_OF_GOLD: i64 = 2000;
/// Of each resource, enough is kept for this many of the building that needs most.
const BUILDINGS_IN_STOCK: i64 = 2;
/// This much more of each is kept for gear and map objects.
const SPARE_RESOURCES: i64 = 3;
/// Above any upkeep, and safe to add to.
const UNLIMITED: i64 = i64::MAX / 2;

pub(super) enum CastleDecision {
    Command(Command),
    /// The castle has nothing to do, and leaves this to the heroes.
    Idle(HeroBudget),
}

/// What the castle leaves for the heroes to spend.
#[derive(Clone, Copy)]
pub(super) struct HeroBudget {
    pub(super) gold: i64,
    /// By how much the weekly upkeep may still rise.
    pub(super) spare_upkeep: i64,
    /// What is missing for the project that the castle is saving for.
    pub(super) lacking: Resources,
    pub(super) has_paydays_left: bool,
}

#[derive(Clone, Copy)]
pub(super) struct CastleBudget {
    /// What may be spent once the next bill is provided for.
    pub(super) gold: i64,
    /// By how much the weekly upkeep may still rise.
    spare_upkeep: i64,
    /// By how much the income until payday exceeds the next bill.
    payday_surplus: i64,
}

/// The weekly upkeep of a hundred creatures, rounded up.
fn upkeep_of_a_hundred(view: View<'_>, unit: UnitId) -> i64 {
    let dues = Dues::of(view.rules(), unit, view.lord().economy.gear_percent(view.rules(), unit));
    ((100 * dues.total() + COIN - 1) / COIN) as i64
}

/// How many more creatures of a kind `spare_upkeep` can keep.
pub(super) fn sustainable_count(view: View<'_>, unit: UnitId, spare_upkeep: i64) -> i64 {
    spare_upkeep.max(0).saturating_mul(100) / upkeep_of_a_hundred(view, unit).max(1)
}

pub(super) struct CastlePlanner<'a> {
    view: View<'a>,
    rules: &'a PublicRules,
    economy: &'a Economy,
    settings: &'a StrategySettings,
    /// A payday is the first morning of a week, when tax comes in and upkeep is paid.
    paydays_left: i64,
}

impl<'a> CastlePlanner<'a> {
    pub(super) fn new(view: View<'a>, settings: &'a StrategySettings) -> Self {
        let rules = view.rules();
        let paydays_left = i64::from(week_of(rules.general.max_days as u32)) - i64::from(week_of(view.day()));
        Self { view, rules, economy: view.lord().economy, settings, paydays_left }
    }

    pub(super) fn decide(&self) -> CastleDecision {
        let is_legal = |&command: &Command| self.view.accepts(command);
        if let Some(command) = self.routine_command().filter(is_legal) {
            return CastleDecision::Command(command);
        }
        let budget = self.budget();
        let investment = self.forced_project().or_else(|| self.best_investment());
        let improvement = self.best_army_improvement(budget.spare_upkeep);
        let savings = investment.map_or(0, |project| self.rules.projects[project].cost[Resource::Gold]);
        let spare = CastleBudget { gold: budget.gold - savings, ..budget };
        let purchase = investment
            .and_then(|project| self.step_towards(project, budget.gold))
            .or_else(|| self.hire(spare.gold))
            .or_else(|| self.step_towards(improvement?, spare.gold))
            .or_else(|| self.recruit(spare))
            .or_else(|| self.equip(spare))
            .or_else(|| self.sell_surplus(spare.gold));
        if let Some(command) = purchase.filter(is_legal).or_else(|| self.share_troops()) {
            return CastleDecision::Command(command);
        }
        CastleDecision::Idle(HeroBudget {
            gold: spare.gold,
            spare_upkeep: spare.spare_upkeep,
            lacking: investment.or(improvement).map(|project| self.lacking_for(project)).unwrap_or_default(),
            has_paydays_left: self.paydays_left > 0,
        })
    }

    pub(super) fn budget(&self) -> CastleBudget {
        let gold = self.economy.gold();
        if self.paydays_left <= 0 || self.settings.upkeep.is_barred() {
            return CastleBudget { gold, spare_upkeep: UNLIMITED, payday_surplus: UNLIMITED };
        }
        let daily = self.view.daily_income().gold();
        let weekly = self.view.weekly_income();
        let bill = self.view.bill().total();
        let income_until_payday = weekly.gold() + days_left_in_week(self.view) * daily;
        let income_in_a_week = i64::from(DAYS_IN_A_WEEK) * daily + weekly.gold() + weekly.goods;
        // What the carriers bring comes too late for the bill.
        let surplus = income_until_payday - weekly.carried - bill;
        let most_upkeep = (income_in_a_week * self.settings.style.upkeep_percent / 100).min(income_until_payday);
        CastleBudget { gold: gold + surplus.min(0), spare_upkeep: most_upkeep - bill, payday_surplus: surplus.max(0) }
    }

    /// The commands that need no budget: policies, the day's sale of goods, and debts.
    fn routine_command(&self) -> Option<Command> {
        let rules = self.rules;
        let economy = self.economy;
        let tax = self.wanted_tax();
        let source = self.settings.source.unwrap_or(rules.magic.source_most_percent);
        let goods = economy.stock[Resource::Goods].min(rules.trade.goods_per_day - economy.today.goods_sold);
        if economy.population.tax != tax {
            Some(Command::Tax(tax as u32))
        } else if goods > 0 && rules.selling[Resource::Goods] > 0 {
            Some(Command::Sell(goods as u32, Resource::Goods))
        } else if self.castle_sells_exports_better() != (economy.export_seller == Seller::Castle) {
            Some(Command::Export(economy.export_seller.other()))
        } else if economy.source.percent != source {
            Some(Command::Source(source as u32))
        } else if economy.arrears.owed() > 0 && economy.gold() > 0 && !self.settings.upkeep.is_barred() {
            Some(Command::Pay)
        } else {
            None
        }
    }

    fn wanted_tax(&self) -> i64 {
        let people = &self.rules.people;
        if let Some(tax) = self.settings.tax {
            return tax;
        }
        // What the last tax does to the people no longer matters.
        if self.paydays_left <= 1 {
            return people.most_tax;
        }
        let harmless = people.usual_tax + people.mood_recovery / people.mood_per_coin.max(1);
        harmless.min(people.most_tax)
    }

    /// Whether the market takes all of a week's exports as goods, and pays more for them than their gold.
    fn castle_sells_exports_better(&self) -> bool {
        let trade = &self.rules.trade;
        let goods = self.economy.sum_projects(self.rules, |project| project.export) * trade.own_export_percent / 100;
        let goods_for_100_gold = trade.own_export_percent as u32;
        goods <= i64::from(DAYS_IN_A_WEEK) * trade.goods_per_day
            && self.economy.selling_price(self.rules, Resource::Goods, goods_for_100_gold) > Some(100)
    }

    /// When gold is short, what no building will need goes to the market.
    fn sell_surplus(&self, gold: i64) -> Option<Command> {
        let rules = self.rules;
        if gold >= SHORT_OF_GOLD || self.paydays_left <= 0 || !self.economy.has_service(rules, Service::Market) {
            return None;
        }
        let is_unbuilt = |&id: &ProjectId| !self.economy.has_finished(id) && !rules.projects[id].is_knowledge;
        for (resource, held) in self.economy.stock.entries() {
            if rules.buying[resource] <= 0 || rules.selling[resource] <= 0 {
                continue;
            }
            let needs = rules.projects.ids().filter(is_unbuilt).map(|id| rules.projects[id].cost[resource]);
            let surplus = held - BUILDINGS_IN_STOCK * needs.max().unwrap_or(0) - SPARE_RESOURCES;
            if surplus > 0 {
                return Some(Command::Sell(u32::try_from(surplus).unwrap_or(u32::MAX), resource));
            }
        }
        None
    }
}
