//! A castle played forward week by week: its income buys recruits, and they cost upkeep. The expert values a building,
//! a study or gear by the army that this ends in.

use super::horizon::Horizon;
use super::strength::quality;
use super::weights::{ExpertWeights, share};
use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::View;
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::economy::{COIN, Dues, Economy, Income};
use crate::games::realm::engine::rules::{Bonus, Bonuses, ProjectId, PublicRules, Resource, Resources};

/// Of the wares that mines bring, this share is sold.
const SOLD_SHARE: f64 = 0.6;
/// Of what finds and adventurers have brought in a week so far, this share is counted on for each week to come.
const CHANCE_INCOME_SHARE: f64 = 0.5;

/// A base kind of creature, recruited as its best upgrade. All amounts are in gold.
#[derive(Clone)]
struct TroopLine {
    /// The listed price of those that the lord has.
    held: f64,
    /// What could be spent on them now, on recruits and upgrades, and what each week adds to that.
    on_sale: f64,
    weekly: f64,
    /// The listed price that a coin buys.
    per_coin: f64,
    /// For each coin of listed price.
    upkeep: f64,
    quality: f64,
}

/// What an economy would have to offer, week after week.
pub(super) struct Projection {
    /// The best buy first.
    lines: Vec<TroopLine>,
    pub(super) weekly_income: f64,
}

pub(super) struct Projector<'a> {
    view: View<'a>,
    horizon: &'a Horizon,
    weights: &'a ExpertWeights,
    /// The main hero's.
    bonuses: Bonuses,
    /// The kinds that a castle can ever recruit, without their upgrades.
    base_kinds: Vec<UnitId>,
    /// The part of a week's income that no project changes.
    steady_income: f64,
    /// What a place for one more adventurer brings in a week.
    income_per_lodger: f64,
    /// Each day.
    mined: Resources,
    minds_upkeep: bool,
}

/// The last upgrade of a kind that the castle can recruit.
fn best_recruitable(rules: &PublicRules, economy: &Economy, base: UnitId) -> Option<UnitId> {
    let upgrades = std::iter::successors(Some(base), |&unit| rules.battle[unit].upgrade);
    upgrades.filter(|&unit| economy.can_recruit(rules, unit)).last()
}

pub(super) fn base_kinds(rules: &PublicRules) -> impl Iterator<Item = UnitId> {
    rules.battle.units().filter(|&unit| rules.creature(unit).growth > 0 && rules.battle[unit].upgrade_of.is_none())
}

/// Each in its best upgrade.
pub(super) fn recruitable_kinds(rules: &PublicRules, economy: &Economy) -> impl Iterator<Item = UnitId> {
    base_kinds(rules).filter_map(|base| best_recruitable(rules, economy, base))
}

/// The economy with a project and all that it needs. `None` if one of those cannot be bought, or is barred.
pub(super) fn with_project(
    rules: &PublicRules,
    settings: &StrategySettings,
    economy: &Economy,
    goal: ProjectId,
) -> Option<Economy> {
    let mut economy = economy.clone();
    for _ in rules.projects.ids() {
        let step = economy.first_step_to(rules, goal);
        let project = &rules.projects[step];
        if project.is_found || settings.policy_for(project).is_barred() {
            return None;
        }
        economy.projects.push(step);
        if step == goal {
            return Some(economy);
        }
    }
    None
}

/// With the gear that a kind wears.
pub(super) fn with_gear(rules: &PublicRules, economy: &Economy, unit: UnitId, mut bonuses: Bonuses) -> Bonuses {
    for gear in economy.gear_of(rules, unit) {
        bonuses += &rules.gear[gear].gives;
    }
    bonuses
}

impl<'a> Projector<'a> {
    pub(super) fn new(
        view: View<'a>,
        horizon: &'a Horizon,
        weights: &'a ExpertWeights,
        bonuses: Bonuses,
        minds_upkeep: bool,
    ) -> Self {
        let rules = view.rules();
        let economy = view.lord().economy;
        let weeks_played = (f64::from(view.day()) / f64::from(DAYS_IN_A_WEEK)).max(1.0);
        let weekly = |income: Income| {
            economy.ledger.iter().map(|week| week.income[income as usize]).sum::<i64>() as f64 / weeks_played
        };
        let lodgers = rules.simulation.adventurers.room + economy.sum_projects(rules, |project| project.lodges);
        let daily = view.daily_income();
        Self {
            view,
            horizon,
            weights,
            bonuses,
            base_kinds: base_kinds(rules).collect(),
            steady_income: (i64::from(DAYS_IN_A_WEEK) * daily.gold()) as f64
                + CHANCE_INCOME_SHARE * (weekly(Income::Finds) + weekly(Income::Adventurers)),
            income_per_lodger: CHANCE_INCOME_SHARE * weekly(Income::Adventurers) / lodgers.max(1) as f64,
            mined: daily.mines,
            minds_upkeep,
        }
    }

    pub(super) fn project(&self, economy: &Economy) -> Projection {
        let mut lines = self.troop_lines(economy);
        lines.sort_by(|a, b| (b.quality * b.per_coin).total_cmp(&(a.quality * a.per_coin)));
        Projection { lines, weekly_income: self.weekly_income(economy) }
    }

    /// What the lord would end with, in gold, if it had paid `price` first.
    pub(super) fn outcome(&self, projection: &Projection, price: i64) -> f64 {
        let mut lines = projection.lines.clone();
        let mut gold = (self.view.lord().economy.gold() - price) as f64;
        let mut outcome = 0.0;
        for (week, chance) in self.horizon.last_week_chances.iter().enumerate() {
            if week > 0 {
                gold += projection.weekly_income;
                for line in &mut lines {
                    gold -= line.held * line.upkeep;
                    line.on_sale += line.weekly;
                }
            }
            let mut strength = 0.0;
            for line in &mut lines {
                let spent = line.on_sale.min(gold.max(0.0));
                gold -= spent;
                line.on_sale -= spent;
                line.held += spent * line.per_coin;
                strength += line.held * line.quality;
            }
            outcome += chance * (strength + if gold > 0.0 { self.weights.idle_gold * gold } else { gold });
        }
        outcome
    }

    /// For a week halfway to the game's expected end, by when tax may come as goods.
    fn weekly_income(&self, economy: &Economy) -> f64 {
        let rules = self.view.rules();
        let garrison = self.view.castle().guard.troops.iter();
        let carousers =
            garrison.filter(|troop| rules.creature(troop.unit).carouses).map(|troop| i64::from(troop.count));
        let weekly = economy.weekly_income(
            rules,
            economy.ledger.len() as i64 + (self.horizon.weeks() / 2.0) as i64,
            carousers.sum(),
        );
        let proceeds = |resource: Resource, amount: i64| {
            economy.selling_price(rules, resource, amount.try_into().unwrap_or(u32::MAX)).unwrap_or(0) as f64
        };
        let days = i64::from(DAYS_IN_A_WEEK);
        let from_goods = proceeds(Resource::Goods, weekly.goods.min(days * rules.trade.goods_per_day));
        let mined = self.mined.entries().filter(|&(resource, _)| resource != Resource::Gold);
        let from_wares: f64 = mined.map(|(resource, amount)| proceeds(resource, days * amount)).sum();
        let from_lodgers = self.income_per_lodger * economy.sum_projects(rules, |project| project.lodges) as f64;
        self.steady_income + weekly.gold() as f64 + from_goods + SOLD_SHARE * from_wares + from_lodgers
    }

    /// Their qualities are against those of troops without gear, under the main hero as it is.
    fn troop_lines(&self, economy: &Economy) -> Vec<TroopLine> {
        let rules = self.view.rules();
        let kinds = self.base_kinds.iter().filter_map(|&base| Some((base, best_recruitable(rules, economy, base)?)));
        let kinds: Vec<(UnitId, UnitId)> = kinds.collect();
        let mut races: Vec<_> = kinds.iter().map(|&(base, _)| rules.battle[base].race).collect();
        races.dedup();
        let mut bonuses = self.bonuses;
        bonuses[Bonus::Morale] -= rules.fights.mixed_race_morale * (races.len() as i64 - 1).max(0);
        kinds.into_iter().map(|(base, unit)| self.troop_line(economy, base, unit, bonuses)).collect()
    }

    fn troop_line(&self, economy: &Economy, base: UnitId, unit: UnitId, bonuses: Bonuses) -> TroopLine {
        let rules = self.view.rules();
        let lord = self.view.lord();
        let price = rules.battle[unit].price.max(1) as f64;
        let gear_percent = economy.gear_percent(rules, unit);
        let per_coin = 1.0 / (1.0 + share(gear_percent));
        let mut held = 0.0;
        let mut count = 0.0;
        let troops = self.view.armies().flat_map(|army| &army.troops);
        for troop in troops.filter(|troop| rules.base_of(troop.unit) == base) {
            held += f64::from(troop.count) * rules.battle[troop.unit].price as f64;
            count += f64::from(troop.count);
        }
        let weekly = economy.weekly_recruits(rules, lord.heroes, base) as f64;
        let is_new = !lord.economy.can_recruit(rules, base);
        let waiting = if is_new { weekly } else { economy.recruits_waiting(rules, base) as f64 };
        let upkeep = if self.minds_upkeep { Dues::of(rules, unit, gear_percent).total() } else { 0 };
        let is_shooter = rules.battle[unit].stats.is_shooter();
        TroopLine {
            held,
            on_sale: ((waiting + count) * price - held).max(0.0) / per_coin,
            weekly: weekly * price / per_coin,
            per_coin,
            upkeep: upkeep as f64 / COIN as f64 / price,
            quality: quality(rules, &with_gear(rules, economy, unit, bonuses), is_shooter)
                / quality(rules, &self.bonuses, is_shooter),
        }
    }
}
