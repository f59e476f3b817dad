//! The balance of the realm: what a creature costs to own beside what it is worth, and what pays.

pub(crate) mod bounties;
pub(crate) mod command;
pub(crate) mod csv_files;
pub(crate) mod economy;
pub(crate) mod objects;
pub(crate) mod sweep;
pub(crate) mod tune;
pub(crate) mod whole_games;

use std::sync::Arc;

use self::economy::{Payback, SustainableArmy, TaxProjection};
use super::engine::heroes::HeroStats;
use super::engine::rules::{Bonus, Bonuses, PublicRules};
use crate::core::error::Result;
use crate::games::battle::balance::duel::without_stock;
use crate::games::battle::balance::price_experiment::PriceExperiment;
use crate::games::battle::balance::prices::FairPrice;
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT, UnitSpell};
use crate::games::battle::engine::{RaceId, Rules, UnitId};
use crate::harness::lab::Lab;

/// The realm's fights are mostly left to a bot's `Auto`, which is this bot.
pub(crate) const REALM_PILOT: &str = "greedy";
/// That bot is so quick that a report can afford this many times the games of a battle's report.
const GAMES_FACTOR: usize = 10;
/// The spans for which the cost of owning a creature is reported.
pub(crate) const WEEKS_OWNED: [i64; 3] = [1, 4, 8];
const LONGEST_OWNED: i64 = WEEKS_OWNED[WEEKS_OWNED.len() - 1];
/// Fighting worth is measured in armies of this many weeks' recruits.
const WEEKS_OF_RECRUITS: i64 = 3;
/// An army's gold buys at least this many of the dearest creature.
const LEAST_OF_DEAREST: i64 = 4;

pub(crate) struct RealmReport {
    pub(crate) rules: Arc<PublicRules>,
    pub(crate) games: usize,
    pub(crate) army_gold: i64,
    pub(crate) creatures: Vec<OwnershipCost>,
    pub(crate) sustainable_armies: Vec<SustainableArmy>,
    pub(crate) paybacks: Vec<Payback>,
    pub(crate) taxes: TaxProjection,
}

pub(crate) struct OwnershipCost {
    /// Its fair price is its fighting worth.
    pub(crate) price: FairPrice,
    pub(crate) weekly_upkeep: f64,
    /// Fighting worth for the gold that it costs over the longest of [`WEEKS_OWNED`], with the mean at 1.
    pub(crate) value_for_money: f64,
}

impl OwnershipCost {
    pub(crate) fn cost_over(&self, weeks: i64) -> f64 {
        self.price.listed as f64 + weeks as f64 * self.weekly_upkeep
    }
}

/// The kinds that a castle can recruit, and all of a race under study. If that leaves no other race to compare it
/// with, every kind.
pub(crate) fn usual_kinds(rules: &PublicRules, studied_race: Option<RaceId>) -> Vec<UnitId> {
    let battle = &*rules.battle;
    let is_studied = |unit: UnitId| Some(battle[unit].race) == studied_race;
    let can_be_led = |race: RaceId| {
        rules.race(race).is_playable
            || rules.projects.ids().any(|project| rules.projects[project].commands == Some(race))
    };
    let is_recruited = |unit: UnitId| rules.creature(rules.base_of(unit)).growth > 0 && can_be_led(battle[unit].race);
    let has_other_race = battle.units().any(|unit| is_recruited(unit) && !is_studied(unit));
    battle.units().filter(|&unit| !has_other_race || is_recruited(unit) || is_studied(unit)).collect()
}

/// The realm's battles as a ruleset of their own: no stock, casting creatures, and a new hero without spells.
fn battle_rules(rules: &PublicRules, kinds: &[UnitId]) -> Rules {
    let mut battle = Arc::unwrap_or_clone(without_stock(&rules.battle));
    battle.battle_mut().gold = army_gold(rules, kinds);
    let stats = new_hero_stats(rules);
    for hero in rules.battle.heroes() {
        let class = battle.hero_mut(hero);
        class.stats.health = stats.health(rules).min(MOST_STAT);
        class.stats.attack = stats.battle_attack(rules).min(MOST_STAT);
        class.stats.armor = 0;
        class.stats.stamina = stats.battle_steps(rules) as u32;
        class.crit_percent = 0;
        class.spells.clear();
    }
    for unit in rules.battle.units() {
        battle.unit_mut(unit).own_spell = rules.creature(unit).casts.map(|(spell, caster)| {
            let full_mana = rules.magic.mana_per_point * caster.mental_endurance;
            UnitSpell { spell: rules.scaled_spell(spell, caster, Default::default()), full_mana }
        });
    }
    battle
}

fn army_gold(rules: &PublicRules, kinds: &[UnitId]) -> i64 {
    let weekly_worth = |race: RaceId| -> i64 {
        economy::weekly_recruits(rules, race).map(|(unit, count)| count * rules.battle[unit].price).sum()
    };
    let most_weekly_worth = rules.playable_races().map(weekly_worth).max().unwrap_or(0);
    let dearest = kinds.iter().map(|&unit| rules.battle[unit].price).max().unwrap_or(1);
    (WEEKS_OF_RECRUITS * most_weekly_worth).max(LEAST_OF_DEAREST * dearest).min(MOST_GOLD)
}

/// With its points spread evenly.
fn new_hero_stats(rules: &PublicRules) -> HeroStats {
    let mut bonuses = Bonuses::default();
    for &attribute in Bonus::BASIC {
        bonuses[attribute] = rules.attributes.points / Bonus::BASIC.len() as i64;
    }
    HeroStats { bonuses, weight: 0, is_afloat: false }
}

fn ownership_costs(rules: &PublicRules, prices: Vec<FairPrice>) -> Vec<OwnershipCost> {
    let mut creatures = Vec::new();
    for price in prices {
        let weekly_upkeep = economy::weekly_upkeep(rules, price.unit);
        creatures.push(OwnershipCost { price, weekly_upkeep, value_for_money: 0.0 });
    }
    let worth_per_coin = |creature: &OwnershipCost| creature.price.fair().value / creature.cost_over(LONGEST_OWNED);
    let mean = creatures.iter().map(worth_per_coin).sum::<f64>() / creatures.len() as f64;
    for creature in &mut creatures {
        creature.value_for_money = worth_per_coin(creature) / mean;
    }
    creatures
}

impl RealmReport {
    pub(crate) fn run(
        lab: &Lab,
        rules: &Arc<PublicRules>,
        kinds: Vec<UnitId>,
        only: Option<RaceId>,
        games: usize,
    ) -> Result<Self> {
        let battle_rules = Arc::new(battle_rules(rules, &kinds));
        lab.expect_games(games);
        let mut experiment = PriceExperiment::among(&battle_rules, kinds, only);
        experiment.play(&lab.stage("fighting worth"), games)?;
        let prices = experiment.prices();
        Ok(Self {
            rules: Arc::clone(rules),
            games,
            army_gold: battle_rules.battle().gold,
            creatures: ownership_costs(rules, prices),
            sustainable_armies: economy::sustainable_armies(rules),
            paybacks: economy::paybacks(rules),
            taxes: TaxProjection::new(rules),
        })
    }
}
