//! What follows from the realm's figures without any battle, worked out by the engine's own rules.

use crate::games::battle::engine::{RaceId, Rules, UnitId};
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::economy::{COIN, Dues, Economy, Population};
use crate::games::realm::engine::rules::{Bonus, ProjectId, PublicRules, Resource, Resources};

/// One creature's, in gold for a week.
pub(super) fn upkeep(rules: &PublicRules, unit: UnitId) -> f64 {
    Dues::of(rules, unit, 0).total() as f64 / COIN as f64
}

/// A race's base kinds, each with a week's recruits.
pub(super) fn weekly_recruits(rules: &PublicRules, race: RaceId) -> impl Iterator<Item = (UnitId, i64)> {
    let bases = rules.battle.units_of(race).iter().filter(|&&unit| rules.battle[unit].upgrade_of.is_none());
    bases.map(|&unit| (unit, rules.creature(unit).growth)).filter(|recruits| recruits.1 > 0)
}

/// The army, in the proportions of a week's recruits, whose upkeep takes all of an income.
pub(crate) struct SustainableArmy {
    pub(crate) race: RaceId,
    pub(crate) weekly_income: i64,
    pub(crate) stacks: Vec<(UnitId, i64)>,
    pub(crate) worth: i64,
    pub(crate) weeks_of_recruits: f64,
}

/// From the castle's own gold to five times what a lord starts with. A race without upkeep has no limit, and no row.
pub(super) fn sustainable_armies(rules: &PublicRules) -> Vec<SustainableArmy> {
    let castle = i64::from(DAYS_IN_A_WEEK) * rules.castle_income[Resource::Gold];
    let start = castle + Population::new(rules).tax_at(rules.people.usual_tax);
    let mut incomes = vec![castle, start, start * 3 / 2, 2 * start, 3 * start, 5 * start];
    incomes.dedup();
    let keep = |(race, weekly_income): (RaceId, i64)| {
        let cost: f64 = weekly_recruits(rules, race).map(|(unit, count)| count as f64 * upkeep(rules, unit)).sum();
        let weeks_of_recruits = (cost > 0.0 && weekly_income > 0).then(|| weekly_income as f64 / cost)?;
        let stacks: Vec<(UnitId, i64)> = weekly_recruits(rules, race)
            .map(|(unit, count)| (unit, (count as f64 * weeks_of_recruits) as i64))
            .collect();
        let worth = stacks
            .iter()
            .map(|&(unit, count)| count.saturating_mul(rules.battle[unit].price))
            .fold(0, i64::saturating_add);
        Some(SustainableArmy { race, weekly_income, stacks, worth, weeks_of_recruits })
    };
    let playable = rules.battle.races().filter(|&race| rules.race(race).is_playable);
    playable.flat_map(|race| incomes.iter().map(move |&income| (race, income))).filter_map(keep).collect()
}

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

/// With the first week's people, after the weeks in which tax comes in coin anyway. The soonest comes first.
pub(super) fn paybacks(rules: &PublicRules) -> Vec<Payback> {
    let income = |projects: &[ProjectId]| {
        let mut economy = Economy::new(rules, 0);
        economy.projects = projects.to_vec();
        let weekly_income = economy.weekly_income(rules, rules.trade.coin_weeks + 1, 0);
        let goods =
            economy.selling_price(rules, Resource::Goods, weekly_income.goods.min(u32::MAX.into()) as u32).unwrap_or(0);
        weekly_income.gold() + goods + i64::from(DAYS_IN_A_WEEK) * economy.project_bonuses(rules)[Bonus::DailyGold]
    };
    let in_gold = |cost: &Resources| {
        cost.entries()
            .map(|(ware, amount)| amount.saturating_mul(rules.buying[ware].max(1)))
            .fold(0, i64::saturating_add)
    };
    let payback = |project: ProjectId| {
        let mut standing = vec![project];
        for index in 0..rules.projects.ids().len() {
            let needs = standing.get(index).map_or(&[][..], |&built| &rules.projects[built].needs);
            standing.extend(needs.iter().filter(|needed| !standing.contains(needed)).collect::<Vec<_>>());
        }
        Payback {
            project,
            cost: in_gold(&rules.projects[project].cost),
            weekly_gain: income(&standing) - income(&standing[1..]),
        }
    };
    let buildable = rules.projects.ids().filter(|&project| !rules.projects[project].is_found);
    let mut paybacks: Vec<Payback> = buildable.map(payback).filter(|payback| payback.weekly_gain > 0).collect();
    paybacks.sort_by(|a, b| a.weeks().total_cmp(&b.weeks()));
    paybacks
}

/// What each tax rate brings if it is kept from the start.
pub(crate) struct TaxProjection {
    /// In collections: four, a game's, and a year's.
    pub(crate) horizons: Vec<u32>,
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

impl TaxProjection {
    pub(super) fn new(rules: &PublicRules) -> Self {
        let in_a_game = (week_of(rules.general.max_days as u32) - 1).max(1);
        let mut horizons = vec![4, in_a_game, 52];
        horizons.sort_unstable();
        horizons.dedup();
        let outlook = |rate: i64| {
            let (mut now, mut sum, mut collected) = (Population { tax: rate, ..Population::new(rules) }, 0, Vec::new());
            let mut population = now.clone();
            for week in 1..=in_a_game.max(52) {
                sum += now.tax_at(rate);
                now.bear_tax(rules);
                collected.extend(horizons.contains(&week).then_some(sum));
                if week == in_a_game {
                    population = now.clone();
                }
            }
            TaxRate { rate, collected, population }
        };
        let rates = (rules.people.least_tax..=rules.people.most_tax).map(outlook).collect();
        Self { game_horizon: horizons.partition_point(|&weeks| weeks < in_a_game), horizons, rates }
    }

    /// The lowest of the rates that bring the most over a horizon.
    pub(crate) fn best(&self, horizon: usize) -> &TaxRate {
        self.rates.iter().fold(&self.rates[0], |best, rate| {
            if rate.collected[horizon] > best.collected[horizon] { rate } else { best }
        })
    }
}

impl SustainableArmy {
    pub(crate) fn text(&self, rules: &Rules) -> String {
        self.stacks.iter().map(|&(unit, count)| format!("{count} {}", rules[unit].name)).collect::<Vec<_>>().join(", ")
    }
}
