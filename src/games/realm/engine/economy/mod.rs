//! The economy: a lord's stores, buildings, recruits, people, income and upkeep, and the commands of its castle.

mod accounts;
mod buildings;
mod castle;
mod castle_checks;
mod income;
mod ledger;
mod mana_source;
mod market;
mod population;
mod recruits;
mod refusal;
mod upkeep;

use super::Refusal;
use super::rules::{ProjectId, PublicRules, Resource, Resources};
use crate::games::battle::engine::{RaceId, UnitId};

pub(crate) use accounts::Accounts;
pub(super) use castle::{CastleContext, CastleOrder};
pub(crate) use income::{DailyIncome, WeeklyIncome};
pub(crate) use ledger::{Expense, Income, LedgerWeek};
pub(crate) use mana_source::ManaSource;
pub(crate) use market::Seller;
pub(crate) use population::Population;
pub(crate) use refusal::EconomyRefusal;
pub(super) use upkeep::UpkeepContext;
pub(crate) use upkeep::{Arrears, Bill, COIN, Dues};

/// A store stops here, far above any price, so that no sum of stores can overflow.
const MOST_IN_STORE: i64 = 1_000_000_000_000;

/// One lord's economy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Economy {
    pub(crate) race: Option<RaceId>,
    pub(crate) stock: Resources,
    /// The finished buildings and studies, oldest first.
    pub(crate) projects: Vec<ProjectId>,
    /// For each kind of creature, a bit for each piece of gear that it wears.
    pub(super) gear: Vec<u32>,
    /// For each base kind of creature, how many wait to be recruited.
    pub(super) recruits: Vec<i64>,
    /// The base kind of each dwelling on the map that the lord holds.
    pub(super) dwellings: Vec<UnitId>,
    pub(crate) population: Population,
    pub(crate) export_seller: Seller,
    pub(crate) source: ManaSource,
    pub(crate) arrears: Arrears,
    pub(crate) today: DailyLimits,
    /// The closed weeks, and then this one.
    pub(crate) ledger: Vec<LedgerWeek>,
}

/// What the lord has used of the things that are limited each day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DailyLimits {
    pub(crate) has_built: bool,
    pub(crate) has_studied: bool,
    pub(crate) goods_sold: i64,
}

impl Economy {
    pub(crate) fn new(rules: &PublicRules, gold: i64) -> Self {
        let mut stock = rules.starting_stock;
        stock[Resource::Gold] = gold;
        Self {
            race: None,
            stock,
            projects: Vec::new(),
            gear: vec![0; rules.battle.units().len()],
            recruits: vec![0; rules.battle.units().len()],
            dwellings: Vec::new(),
            population: Population::new(rules),
            export_seller: Seller::Steward,
            source: ManaSource::new(rules),
            arrears: Arrears::default(),
            today: DailyLimits::default(),
            ledger: vec![LedgerWeek::starting_with(gold)],
        }
    }

    pub(crate) fn gold(&self) -> i64 {
        self.stock[Resource::Gold]
    }

    pub(crate) fn can_pay(&self, cost: &Resources) -> bool {
        Resource::ALL.into_iter().all(|resource| cost[resource] <= self.stock[resource])
    }

    /// The part of a cost that the stores do not cover.
    pub(crate) fn shortfall(&self, cost: &Resources) -> Resources {
        let mut lacking = Resources::default();
        for (resource, amount) in cost.entries() {
            lacking[resource] = (amount - self.stock[resource]).max(0);
        }
        lacking
    }

    pub(super) fn check_funds(&self, cost: &Resources) -> Result<(), Refusal> {
        match cost.entries().find(|&(resource, amount)| amount > self.stock[resource]) {
            Some((resource, _)) => {
                Err(EconomyRefusal::TooDear { cost: *cost, resource, held: self.stock[resource] }.into())
            }
            None => Ok(()),
        }
    }

    /// Stores change only here and in [`Economy::pay`], so the ledger misses nothing.
    pub(super) fn receive(&mut self, resources: &Resources, income: Income) {
        let before = self.gold();
        for (resource, amount) in resources.entries() {
            self.stock[resource] = self.stock[resource].saturating_add(amount).min(MOST_IN_STORE);
        }
        let gained = self.gold() - before;
        self.this_week().income[income as usize] += gained;
    }

    pub(super) fn pay(&mut self, cost: &Resources, expense: Expense) {
        for (resource, amount) in cost.entries() {
            self.stock[resource] -= amount;
        }
        self.this_week().expenses[expense as usize] += cost[Resource::Gold];
    }

    pub(super) fn begin_day(&mut self) {
        self.today = DailyLimits::default();
    }

    pub(super) fn open_ledger_week(&mut self) {
        self.ledger.push(LedgerWeek::starting_with(self.gold()));
    }

    pub(super) fn close_ledger_week(&mut self, army_worth: i64) {
        let gold = self.gold();
        let week = self.this_week();
        week.gold_end = gold;
        week.army_worth = army_worth;
    }

    fn this_week(&mut self) -> &mut LedgerWeek {
        self.ledger.last_mut().expect("the ledger starts with a week")
    }
}
