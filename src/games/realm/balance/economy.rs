//! What follows from the realm's figures without any battle, worked out by the engine's own rules.

use crate::games::battle::engine::{RaceId, Rules, UnitId};
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::economy::{COIN, Dues, Economy, Population};
use crate::games::realm::engine::rules::{Bonus, ProjectId, PublicRules, Resource, Resources};

/// The larger incomes for which an army is worked out, in percent of a lord's first.
const INCOME_PERCENTS: [i64; 5] = [100, 150, 200, 300, 500];
/// Besides a game's length, taxes are summed over these numbers of weeks.
const SHORT_HORIZON: u32 = 4;
const LONG_HORIZON: u32 = 52;

/// Of one creature, in gold.
pub(super) fn weekly_upkeep(rules: &PublicRules, unit: UnitId) -> f64 {
    Dues::of(rules, unit, 0).total() as f64 / COIN as f64
}

/// A race's base kinds, each with a week's recruits.
pub(super) fn weekly_recruits(rules: &PublicRules, race: RaceId) -> impl Iterator<Item = (UnitId, i64)> {
    let bases = rules.battle.units_of(race).iter().filter(|&&unit| rules.battle[unit].upgrade_of.is_none());
    bases.map(|&unit| (unit, rules.creature(unit).growth)).filter(|&(_, count)| count > 0)
}

/// The army, in the proportions of a week's recruits, whose upkeep takes all of an income.
pub(crate) struct SustainableArmy {
    pub(crate) race: RaceId,
    pub(crate) weekly_income: i64,
    pub(crate) stacks: Vec<(UnitId, i64)>,
    pub(crate) worth: i64,
    pub(crate) weeks_of_recruits: f64,
}

impl SustainableArmy {
    /// `None` for a race without upkeep, whose army has no limit.
    fn of(rules: &PublicRules, race: RaceId, weekly_income: i64) -> Option<Self> {
        let upkeep_of_recruits: f64 =
            weekly_recruits(rules, race).map(|(unit, count)| count as f64 * weekly_upkeep(rules, unit)).sum();
        if upkeep_of_recruits <= 0.0 || weekly_income <= 0 {
            return None;
        }
        let weeks_of_recruits = weekly_income as f64 / upkeep_of_recruits;
        let stacks: Vec<(UnitId, i64)> = weekly_recruits(rules, race)
            .map(|(unit, count)| (unit, (count as f64 * weeks_of_recruits) as i64))
            .collect();
        let stack_prices = stacks.iter().map(|&(unit, count)| count.saturating_mul(rules.battle[unit].price));
        let worth = stack_prices.fold(0, i64::saturating_add);
        Some(Self { race, weekly_income, stacks, worth, weeks_of_recruits })
    }

    pub(crate) fn text(&self, rules: &Rules) -> String {
        self.stacks.iter().map(|&(unit, count)| format!("{count} {}", rules[unit].name)).collect::<Vec<_>>().join(", ")
    }
}

/// For each playable race: on the castle's own gold, and on multiples of a lord's first income.
pub(super) fn sustainable_armies(rules: &PublicRules) -> Vec<SustainableArmy> {
    let castle_income = i64::from(DAYS_IN_A_WEEK) * rules.castle_income[Resource::Gold];
    let first_income = castle_income + Population::new(rules).tax_at(rules.people.usual_tax);
    let mut incomes = vec![castle_income];
    incomes.extend(INCOME_PERCENTS.map(|percent| first_income * percent / 100));
    incomes.dedup();
    let mut armies = Vec::new();
    for race in rules.playable_races() {
        armies.extend(incomes.iter().filter_map(|&income| SustainableArmy::of(rules, race, income)));
    }
    armies
}

/// How soon a project pays for itself.
pub(crate) struct Payback {
    pub(crate) project: ProjectId,
    /// In gold, with resources at what a market asks at its best.
    pub(crate) cost: i64,
    /// What it adds to a week's income, once all that it needs stands.
    pub(crate) weekly_gain: i64,
}

impl Payback {
    pub(crate) fn weeks(&self) -> f64 {
        self.cost as f64 / self.weekly_gain as f64
    }
}

/// The projects that add to the income. The one that pays for itself soonest comes first.
pub(super) fn paybacks(rules: &PublicRules) -> Vec<Payback> {
    let payback = |project: ProjectId| {
        let built = with_requirements(rules, project);
        let weekly_gain = weekly_income_with(rules, &built) - weekly_income_with(rules, &built[1..]);
        Payback { project, cost: buying_price(rules, &rules.projects[project].cost), weekly_gain }
    };
    let buildable = rules.projects.ids().filter(|&project| !rules.projects[project].is_found);
    let mut paybacks: Vec<Payback> = buildable.map(payback).filter(|payback| payback.weekly_gain > 0).collect();
    paybacks.sort_by(|a, b| a.weeks().total_cmp(&b.weeks()));
    paybacks
}

/// A project, and after it all that it needs, directly or not.
fn with_requirements(rules: &PublicRules, project: ProjectId) -> Vec<ProjectId> {
    let mut projects = vec![project];
    for index in 0..rules.projects.ids().len() {
        let Some(&next) = projects.get(index) else { break };
        let needs = rules.projects[next].needs.iter().copied();
        let new_needs: Vec<ProjectId> = needs.filter(|needed| !projects.contains(needed)).collect();
        projects.extend(new_needs);
    }
    projects
}

/// With the first week's people, but after the weeks in which tax comes in coin anyway.
fn weekly_income_with(rules: &PublicRules, projects: &[ProjectId]) -> i64 {
    let mut economy = Economy::new(rules, 0);
    economy.projects = projects.to_vec();
    let weekly = economy.weekly_income(rules, rules.trade.coin_weeks + 1, 0);
    let goods = weekly.goods.min(u32::MAX.into()) as u32;
    let from_goods = economy.selling_price(rules, Resource::Goods, goods).unwrap_or(0);
    let from_daily_gold = i64::from(DAYS_IN_A_WEEK) * economy.project_bonuses(rules)[Bonus::DailyGold];
    weekly.gold() + from_goods + from_daily_gold
}

/// Gold has no price at the market, and counts as itself.
fn buying_price(rules: &PublicRules, cost: &Resources) -> i64 {
    let prices = cost.entries().map(|(resource, amount)| amount.saturating_mul(rules.buying[resource].max(1)));
    prices.fold(0, i64::saturating_add)
}

/// The collection at which a rate that is kept from the start first ruins a settlement, if a game has so many.
pub(crate) fn weeks_to_ruin(rules: &PublicRules, rate: i64) -> Option<u32> {
    let mut population = Population { tax: rate, ..Population::new(rules) };
    (1..week_of(rules.general.max_days as u32)).find(|_| population.bear_tax(rules).settlements_ruined > 0)
}

/// What each tax rate brings if it is kept from the start.
pub(crate) struct TaxProjection {
    /// The numbers of weekly collections that are summed, in rising order.
    pub(crate) horizons: Vec<u32>,
    /// The index of the horizon that is a game's length.
    pub(crate) game_horizon: usize,
    pub(crate) rates: Vec<TaxRate>,
}

pub(crate) struct TaxRate {
    pub(crate) rate: i64,
    /// For each horizon.
    pub(crate) collected: Vec<i64>,
    /// When a game ends.
    pub(crate) population: Population,
}

impl TaxRate {
    fn project(rules: &PublicRules, rate: i64, horizons: &[u32], weeks_in_a_game: u32) -> Self {
        let mut population = Population { tax: rate, ..Population::new(rules) };
        let mut at_game_end = population.clone();
        let mut total = 0;
        let mut collected = Vec::new();
        for week in 1..=weeks_in_a_game.max(LONG_HORIZON) {
            total += population.tax_at(rate);
            population.bear_tax(rules);
            if horizons.contains(&week) {
                collected.push(total);
            }
            if week == weeks_in_a_game {
                at_game_end = population.clone();
            }
        }
        Self { rate, collected, population: at_game_end }
    }
}

impl TaxProjection {
    pub(super) fn new(rules: &PublicRules) -> Self {
        let weeks_in_a_game = (week_of(rules.general.max_days as u32) - 1).max(1);
        let mut horizons = vec![SHORT_HORIZON, weeks_in_a_game, LONG_HORIZON];
        horizons.sort_unstable();
        horizons.dedup();
        let game_horizon = horizons.partition_point(|&weeks| weeks < weeks_in_a_game);
        let rates = rules.people.least_tax..=rules.people.most_tax;
        let rates = rates.map(|rate| TaxRate::project(rules, rate, &horizons, weeks_in_a_game)).collect();
        Self { horizons, game_horizon, rates }
    }

    /// The lowest of the rates that bring the most over a horizon.
    pub(crate) fn best(&self, horizon: usize) -> &TaxRate {
        self.rates.iter().fold(&self.rates[0], |best, rate| {
            if rate.collected[horizon] > best.collected[horizon] { rate } else { best }
        })
    }
}
