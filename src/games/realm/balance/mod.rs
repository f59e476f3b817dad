//! The balance of the realm: what a creature costs to own beside what it is worth, and what pays.

pub(crate) mod bounties;
pub(crate) mod command;
pub(crate) mod economy;
pub(crate) mod objects;
pub(crate) mod sweep;
pub(crate) mod tables;

use std::sync::Arc;

use self::economy::{Payback, SustainableArmy, TaxProjection};
use super::engine::heroes::HeroStats;
use super::engine::rules::{Bonus, Bonuses, PublicRules};
use crate::core::error::Result;
use crate::games::battle::balance::duel::without_stock;
use crate::games::battle::balance::price_experiment::PriceExperiment;
use crate::games::battle::balance::prices::FairPrice;
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::{RaceId, Rules, UnitId};
use crate::harness::lab::Lab;

/// The realm's fights are mostly left to `Auto`, which is this bot.
pub(crate) const REALM_PILOT: &str = "greedy";
/// Its games are so quick that a report can afford this many times a battle report's.
pub(crate) const EFFORT: usize = 10;
pub(crate) const WEEKS_OWNED: [i64; 3] = [1, 4, 8];
/// Fighting worth is measured in armies of so many weeks' recruits.
const WEEKS_OF_RECRUITS: i64 = 3;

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

/// The kinds that a castle can recruit, and all of a race under study. Without another race as its anchor, every kind.
pub(crate) fn usual_kinds(rules: &PublicRules, only: Option<RaceId>) -> Vec<UnitId> {
    let (battle_rules, is_studied) = (&*rules.battle, |unit: UnitId| Some(rules.battle[unit].race) == only);
    let is_led = |race: RaceId| {
        rules.race(race).is_playable
            || rules.projects.ids().any(|project| rules.projects[project].commands == Some(race))
    };
    let is_recruited = |unit: UnitId| rules.creature(rules.base_of(unit)).growth > 0 && is_led(battle_rules[unit].race);
    let has_anchor = battle_rules.units().any(|unit| is_recruited(unit) && !is_studied(unit));
    battle_rules.units().filter(|&unit| !has_anchor || is_recruited(unit) || is_studied(unit)).collect()
}

/// The realm's battles as a ruleset of their own: no stock, casting creatures, and a new hero without spells.
fn battle_rules(rules: &PublicRules, kinds: &[UnitId]) -> Rules {
    let mut battle_rules = Arc::unwrap_or_clone(without_stock(&rules.battle));
    let playable = rules.battle.races().filter(|&race| rules.race(race).is_playable);
    let weekly = playable.map(|race| {
        economy::weekly_recruits(rules, race).map(|(unit, count)| count * battle_rules[unit].price).sum::<i64>()
    });
    let dearest = kinds.iter().map(|&unit| battle_rules[unit].price).max().unwrap_or(1);
    battle_rules.battle_mut().gold = (WEEKS_OF_RECRUITS * weekly.max().unwrap_or(0)).max(4 * dearest).min(MOST_GOLD);
    let mut all = Bonuses::default();
    Bonus::BASIC.iter().for_each(|&attribute| all[attribute] = rules.attributes.points / Bonus::BASIC.len() as i64);
    let figures = HeroStats { bonuses: all, weight: 0, is_afloat: false };
    for hero in rules.battle.heroes() {
        let class = battle_rules.hero_mut(hero);
        (class.stats.health, class.stats.attack) =
            (figures.health(rules).min(MOST_STAT), figures.blow(rules).min(MOST_STAT));
        (class.stats.armor, class.stats.stamina, class.crit_percent) = (0, figures.steps(rules) as u32, 0);
        class.spells.clear();
    }
    for unit in rules.battle.units() {
        let casts = rules.creature(unit).casts;
        battle_rules.unit_mut(unit).own_spell = casts.map(|(spell, casting)| {
            (
                rules.scaled_spell(spell, casting, Default::default()),
                rules.magic.mana_per_point * casting.mental_endurance,
            )
        });
    }
    battle_rules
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
        let prices =
            PriceExperiment::among(&lab.stage("fighting worth"), &battle_rules, kinds, only, games, &[])?.prices();
        let owned = |price: FairPrice| OwnershipCost {
            weekly_upkeep: economy::upkeep(rules, price.unit),
            value_for_money: 0.0,
            price,
        };
        let mut creatures: Vec<OwnershipCost> = prices.into_iter().map(owned).collect();
        let value = |creature: &OwnershipCost| creature.price.fair().value / creature.cost_over(WEEKS_OWNED[2]);
        let mean = creatures.iter().map(value).sum::<f64>() / creatures.len() as f64;
        creatures.iter_mut().for_each(|creature| creature.value_for_money = value(creature) / mean);
        Ok(Self {
            rules: Arc::clone(rules),
            games,
            army_gold: battle_rules.battle().gold,
            creatures,
            sustainable_armies: economy::sustainable_armies(rules),
            paybacks: economy::paybacks(rules),
            taxes: TaxProjection::new(rules),
        })
    }
}
