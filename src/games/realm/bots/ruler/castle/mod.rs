//! A ruler at the castle: its budget, and its routine.

mod army;
mod projects;

pub(crate) use self::projects::AvailableProject;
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

pub(crate) enum CastleDecision {
    Command(Command),
    /// The castle has nothing to do, and leaves this to the heroes.
    Idle(HeroBudget),
}

/// What the castle leaves for the heroes to spend.
#[derive(Clone, Copy)]
pub(crate) struct HeroBudget {
    pub(crate) gold: i64,
    /// By how much the weekly upkeep may still rise.
    pub(crate) spare_upkeep: i64,
    /// What is missing for the project that the castle is saving for.
    pub(crate) lacking: Resources,
    pub(crate) has_paydays_left: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct CastleBudget {
    /// What may be spent once the next bill is provided for.
    pub(crate) gold: i64,
    /// By how much the weekly upkeep may still rise.
    pub(crate) spare_upkeep: i64,
    /// By how much the income until payday exceeds the next bill.
    pub(crate) payday_surplus: i64,
}

/// The weekly upkeep of a hundred creatures, rounded up.
fn upkeep_of_a_hundred(view: View<'_>, unit: UnitId) -> i64 {
    let dues = Dues::of(view.rules(), unit, view.lord().economy.gear_percent(view.rules(), unit));
    ((100 * dues.total() + COIN - 1) / COIN) as i64
}

/// How many more creatures of a kind `spare_upkeep` can keep.
pub(crate) fn sustainable_count(view: View<'_>, unit: UnitId, spare_upkeep: i64) -> i64 {
    spare_upkeep.max(0).saturating_mul(100) / upkeep_of_a_hundred(view, unit).max(1)
}

pub(crate) struct CastlePlanner<'a> {
    pub(crate) view: View<'a>,
    pub(crate) rules: &'a PublicRules,
    pub(crate) economy: &'a Economy,
    pub(crate) settings: &'a StrategySettings,
    /// A payday is the first morning of a week, when tax comes in and upkeep is paid.
    pub(crate) paydays_left: i64,
}

impl<'a> CastlePlanner<'a> {
    pub(crate) fn new(view: View<'a>, settings: &'a StrategySettings) -> Self {
        let rules = view.rules();
        let paydays_left = i64::from(week_of(rules.general.max_days as u32)) - i64::from(week_of(view.day()));
        Self { view, rules, economy: view.lord().economy, settings, paydays_left }
    }

    /// Leaves the gold that is spare to the heroes, who may also look for what a project lacks.
    pub(crate) fn idle(&self, spare: CastleBudget, awaited: Option<ProjectId>) -> CastleDecision {
        CastleDecision::Idle(HeroBudget {
            gold: spare.gold,
            spare_upkeep: spare.spare_upkeep,
            lacking: awaited.map(|id| self.economy.shortfall(&self.rules.projects[id].cost)).unwrap_or_default(),
            has_paydays_left: self.paydays_left > 0,
        })
    }

    pub(crate) fn budget(&self) -> CastleBudget {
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

    /// The commands that need no budget: policies, the day's sale of goods, and debts. The settings override `tax` and
    /// `source`.
    pub(crate) fn routine_command(&self, tax: i64, source: i64) -> Option<Command> {
        let rules = self.rules;
        let economy = self.economy;
        let tax = self.settings.tax.unwrap_or(tax);
        let source = self.settings.source.unwrap_or(source);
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

    /// Whether the market takes all of a week's exports as goods, and pays more for them than their gold.
    fn castle_sells_exports_better(&self) -> bool {
        let trade = &self.rules.trade;
        let goods = self.economy.sum_projects(self.rules, |project| project.export) * trade.own_export_percent / 100;
        let goods_for_100_gold = trade.own_export_percent as u32;
        goods <= i64::from(DAYS_IN_A_WEEK) * trade.goods_per_day
            && self.economy.selling_price(self.rules, Resource::Goods, goods_for_100_gold) > Some(100)
    }

    /// When gold is short, what no building will need goes to the market.
    pub(crate) fn sell_surplus(&self, gold: i64) -> Option<Command> {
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
