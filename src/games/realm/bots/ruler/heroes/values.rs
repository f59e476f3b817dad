//! What bonuses, artifacts, troops and gold are worth to one hero just now, in gold.

use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::ruler::advisor::{Advisor, Prize, Temperament};
use crate::games::realm::bots::ruler::castle::HeroBudget;
use crate::games::realm::bots::ruler::main_hero;
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::heroes::{Hero, HeroIndex, HeroStats};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::{ArtifactId, Bonus, Bonuses, PublicRules, Resource, Resources};
use crate::games::realm::engine::{Command, View};

/// The cost of what cannot be paid for.
pub(super) const UNAFFORDABLE: i64 = 1 << 50;
/// Experience counts for at most this many levels at once.
const MOST_LEVELS_AT_ONCE: i64 = 2;
/// With this much gold to spare, the castle has nothing left to spend it on, and it counts for a share only.
const PLENTY_OF_GOLD: i64 = 4000;
const IDLE_GOLD_PERCENT: i64 = 50;
/// An artifact that becomes a building is worth this many times that building's cost.
const FOUND_BUILDING_FACTOR: i64 = 2;
/// An army with this many stacks takes no new kind, to keep slots for the castle's recruits.
const MOST_STACKS_FOR_NEW_KIND: usize = 5;
/// What losing a point of morale takes from an army that has none to spare, and from one that has.
const LOW_MORALE_LOSS_PERCENT: i64 = 7;
const HIGH_MORALE_LOSS_PERCENT: i64 = 3;

/// One hero's situation, and the prices that follow from it.
pub(crate) struct HeroValues<'a> {
    pub(crate) view: View<'a>,
    pub(crate) rules: &'a PublicRules,
    pub(crate) settings: &'a StrategySettings,
    pub(crate) advisor: &'a dyn Advisor,
    pub(crate) temperament: Temperament,
    pub(crate) budget: &'a HeroBudget,
    pub(crate) hero_index: HeroIndex,
    pub(crate) hero: &'a Hero,
    pub(crate) stats: HeroStats,
    pub(crate) is_main_hero: bool,
    pub(crate) army_worth: i64,
    /// As [`Advisor::strength`] gives it.
    pub(crate) strength: i64,
}

impl<'a> HeroValues<'a> {
    pub(crate) fn new(
        view: View<'a>,
        settings: &'a StrategySettings,
        advisor: &'a dyn Advisor,
        budget: &'a HeroBudget,
        hero_index: HeroIndex,
    ) -> Self {
        let rules = view.rules();
        let lord = view.lord();
        let hero = &lord.heroes[hero_index];
        let stats = lord.heroes.stats(rules, hero);
        Self {
            view,
            rules,
            settings,
            advisor,
            temperament: advisor.temperament(),
            budget,
            hero_index,
            hero,
            stats,
            is_main_hero: main_hero(lord) == Some(hero_index),
            army_worth: hero.army.worth(rules),
            strength: advisor.strength(view, hero, &stats),
        }
    }

    /// How a command names this hero.
    pub(crate) fn hero_spot(&self) -> Option<Spot> {
        Some(self.view.grid().spot(self.hero.cell))
    }

    pub(crate) fn if_legal(&self, command: Command) -> Option<Command> {
        self.view.accepts(command).then_some(command)
    }

    pub(crate) fn of(&self, prize: Prize<'_>) -> i64 {
        self.advisor.worth(self, prize)
    }

    pub(crate) fn bonuses(&self, bonuses: &Bonuses) -> i64 {
        self.of(Prize::Bonuses(bonuses))
    }

    pub(crate) fn level(&self) -> i64 {
        self.of(Prize::Level) * self.settings.skills.policy.factor().max(1)
    }

    pub(crate) fn experience(&self, amount: i64) -> i64 {
        let per_level = self.hero.next_level;
        self.level().saturating_mul(amount.min(MOST_LEVELS_AT_ONCE * per_level)) / per_level.max(1)
    }

    pub(crate) fn fight_experience(&self, defender_worth: i64) -> i64 {
        if defender_worth > 0 { self.of(Prize::FightExperience { defender_worth }) } else { 0 }
    }

    /// What losing troops of this price costs.
    pub(crate) fn losses(&self, price: i64) -> i64 {
        price * self.temperament.loss_percent / 100
    }

    /// Gold that the castle cannot use is cheap, except in the last week, since it counts at the day limit.
    pub(crate) fn gold_cost(&self, price: i64) -> i64 {
        let left_over = self.budget.gold - price;
        if price == 0 {
            0
        } else if left_over < 0 {
            UNAFFORDABLE
        } else if left_over >= PLENTY_OF_GOLD && self.budget.has_paydays_left {
            price * IDLE_GOLD_PERCENT / 100
        } else {
            price
        }
    }

    pub(crate) fn cost(&self, cost: &Resources) -> i64 {
        if !self.view.lord().economy.can_pay(cost) {
            return UNAFFORDABLE;
        }
        let gold = cost[Resource::Gold];
        let other_resources = self.rules.worth_of(cost) - gold;
        other_resources + self.gold_cost(gold)
    }

    /// What a pack of this weight costs in speed.
    fn burden(&self, weight: i64) -> i64 {
        let overload = (weight - self.stats.carrying_capacity(self.rules)).max(0);
        let percent = self.rules.attributes.overload_percent_per_weight * overload;
        self.bonuses(&Bonuses::of(Bonus::MovementPercent, percent))
    }

    /// Whatever it weighs.
    pub(crate) fn artifact(&self, id: ArtifactId) -> i64 {
        let rules = self.rules;
        let artifact = &rules.artifacts[id];
        let building = artifact.builds.filter(|&project| !self.view.lord().economy.has_finished(project));
        self.bonuses(&artifact.gives)
            + self.bonuses(&artifact.teaches)
            + self.of(Prize::Yield(&artifact.yields, None))
            + artifact.spell.map_or(0, |spell| self.of(Prize::Spell(spell)))
            + artifact.masters.as_ref().map_or(0, |&(_, percent)| self.of(Prize::Mastery { percent }))
            + building.map_or(0, |project| FOUND_BUILDING_FACTOR * rules.worth_of(&rules.projects[project].cost))
    }

    /// What the hero would gain by adding an artifact to its pack.
    pub(crate) fn new_artifact(&self, id: ArtifactId) -> i64 {
        let weight = self.stats.weight;
        let added_burden = self.burden(weight + self.rules.artifacts[id].weight) - self.burden(weight);
        (self.artifact(id) - added_burden).max(0)
    }

    /// What the hero would lose by parting with an artifact of its pack.
    pub(crate) fn carried_artifact(&self, id: ArtifactId) -> i64 {
        let weight = self.stats.weight;
        let added_burden = self.burden(weight) - self.burden(weight - self.rules.artifacts[id].weight);
        self.artifact(id) - added_burden
    }

    /// A stack's price, less the morale that it costs the army if it alone is of some foreign race.
    pub(crate) fn stack(&self, unit: UnitId, count: u32) -> i64 {
        let battle = &self.rules.battle;
        let price = battle[unit].price * i64::from(count);
        let race = battle[unit].race;
        let has_kin = self.hero.army.troops.iter().any(|troop| troop.unit != unit && battle[troop.unit].race == race);
        if has_kin || Some(race) == self.view.lord().economy.race {
            return price;
        }
        let has_spare_morale = self.stats.bonuses[Bonus::Morale] > 0;
        let percent_per_point = if has_spare_morale { HIGH_MORALE_LOSS_PERCENT } else { LOW_MORALE_LOSS_PERCENT };
        price - self.army_worth * percent_per_point * self.rules.fights.mixed_race_morale / 100
    }

    /// What more creatures of a kind add to the army.
    pub(crate) fn reinforcement(&self, unit: UnitId, count: u32) -> i64 {
        if self.hero.army.count(unit) > 0 {
            self.rules.battle[unit].price * i64::from(count)
        } else if self.hero.army.troops.len() < MOST_STACKS_FOR_NEW_KIND {
            self.stack(unit, count)
        } else {
            0
        }
    }

    /// What a teleporter that drowns a share of the weakest stack would cost.
    pub(crate) fn drowning_loss(&self, percent: i64) -> i64 {
        if self.stats.bonuses[Bonus::Seamanship] > 0 {
            return 0;
        }
        let rules = self.rules;
        let troops = self.hero.army.troops.iter();
        let weakest = troops.min_by_key(|troop| i64::from(troop.count) * rules.creature(troop.unit).altar);
        weakest.map_or(0, |troop| i64::from(troop.count) * rules.battle[troop.unit].price * percent / 100)
    }
}
