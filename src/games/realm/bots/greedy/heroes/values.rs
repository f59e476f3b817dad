//! What bonuses, artifacts, troops and gold are worth to one hero just now, in gold.

use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::greedy::castle::HeroBudget;
use crate::games::realm::bots::greedy::merit::{WHOLE_ARMY, merit};
use crate::games::realm::bots::greedy::{days_to_limit, main_hero};
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::heroes::{Hero, HeroIndex, HeroStats};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::{ArtifactId, Bonus, Bonuses, PublicRules, Resource, Resources};
use crate::games::realm::engine::{Command, View};

/// The cost of what cannot be paid for.
pub(super) const UNAFFORDABLE: i64 = 1 << 50;
/// The fallen count for this many times their price: recruits are scarcer than gold, and far from the field.
pub(super) const LOSS_WEIGHT: i64 = 3;
/// The experience from a fight, against the worth of the beaten army.
const FIGHT_EXPERIENCE_PERCENT: i64 = 20;
/// A lasting bonus of the main hero is expected to work on this many times its army, and on further troops.
const MAIN_ARMY_GROWTH: i64 = 2;
const MAIN_TROOPS_TO_COME: i64 = 25_000;
const SCOUT_TROOPS_TO_COME: i64 = 1000;
/// Nearer to the day limit than this, a lasting bonus is worth less and less.
const DAYS_TO_PAY_OFF: i64 = 12;
/// A level brings a point and a grade of a skill.
const LEVEL_MERIT: i64 = 350;
/// Experience counts for at most this many levels at once.
const MOST_LEVELS_AT_ONCE: i64 = 2;
const MERIT_PER_SPELL_LEVEL: i64 = 50;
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

pub(super) fn fight_experience_worth(defender_worth: i64) -> i64 {
    defender_worth * FIGHT_EXPERIENCE_PERCENT / 100
}

/// One hero's situation, and the prices that follow from it.
pub(super) struct HeroValues<'a> {
    pub(super) view: View<'a>,
    pub(super) rules: &'a PublicRules,
    pub(super) settings: &'a StrategySettings,
    pub(super) budget: &'a HeroBudget,
    pub(super) hero_index: HeroIndex,
    pub(super) hero: &'a Hero,
    pub(super) stats: HeroStats,
    pub(super) is_main_hero: bool,
    pub(super) army_worth: i64,
    /// The worth of the troops that a lasting bonus will work on.
    future_army_worth: i64,
}

impl<'a> HeroValues<'a> {
    pub(super) fn new(
        view: View<'a>,
        settings: &'a StrategySettings,
        budget: &'a HeroBudget,
        hero_index: HeroIndex,
    ) -> Self {
        let rules = view.rules();
        let lord = view.lord();
        let hero = &lord.heroes[hero_index];
        let is_main_hero = main_hero(lord) == Some(hero_index);
        let army_worth = hero.army.worth(rules);
        let grown_army = if is_main_hero {
            MAIN_ARMY_GROWTH * army_worth + MAIN_TROOPS_TO_COME
        } else {
            army_worth + SCOUT_TROOPS_TO_COME
        };
        Self {
            view,
            rules,
            settings,
            budget,
            hero_index,
            hero,
            stats: lord.heroes.stats(rules, hero),
            is_main_hero,
            army_worth,
            future_army_worth: grown_army * days_to_limit(view).min(DAYS_TO_PAY_OFF) / DAYS_TO_PAY_OFF,
        }
    }

    /// How a command names this hero.
    pub(super) fn hero_spot(&self) -> Option<Spot> {
        Some(self.view.grid().spot(self.hero.cell))
    }

    pub(super) fn if_legal(&self, command: Command) -> Option<Command> {
        self.view.accepts(command).then_some(command)
    }

    /// The worth of having this much merit for the rest of the game.
    pub(super) fn lasting_merit(&self, merit: i64) -> i64 {
        self.future_army_worth.saturating_mul(merit) / WHOLE_ARMY
    }

    pub(super) fn bonuses(&self, bonuses: &Bonuses) -> i64 {
        self.lasting_merit(merit(self.rules, bonuses))
    }

    /// For as long as the yield may last.
    pub(super) fn daily_yield(&self, resources: &Resources) -> i64 {
        let days = days_to_limit(self.view).min(self.rules.worth.days_held);
        self.rules.worth_of(resources).saturating_mul(days)
    }

    pub(super) fn level(&self) -> i64 {
        self.lasting_merit(LEVEL_MERIT) * self.settings.skills.policy.factor().max(1)
    }

    pub(super) fn experience(&self, amount: i64) -> i64 {
        let per_level = self.hero.next_level;
        self.level() * amount.min(MOST_LEVELS_AT_ONCE * per_level) / per_level.max(1)
    }

    pub(super) fn spell(&self, level: u8) -> i64 {
        self.lasting_merit(MERIT_PER_SPELL_LEVEL * i64::from(level)) * self.settings.magic.factor()
    }

    /// Gold that the castle cannot use is cheap, except in the last week, since it counts at the day limit.
    pub(super) fn gold_cost(&self, price: i64) -> i64 {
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

    pub(super) fn cost(&self, cost: &Resources) -> i64 {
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
    pub(super) fn artifact(&self, id: ArtifactId) -> i64 {
        let rules = self.rules;
        let artifact = &rules.artifacts[id];
        let building = artifact.builds.filter(|&project| !self.view.lord().economy.has_finished(project));
        self.bonuses(&artifact.gives)
            + self.bonuses(&artifact.teaches)
            + self.daily_yield(&artifact.yields)
            + artifact.spell.map_or(0, |spell| self.spell(rules.rank(spell).level))
            + artifact.masters.as_ref().map_or(0, |&(_, percent)| self.lasting_merit(percent))
            + building.map_or(0, |project| FOUND_BUILDING_FACTOR * rules.worth_of(&rules.projects[project].cost))
    }

    /// What the hero would gain by adding an artifact to its pack.
    pub(super) fn new_artifact(&self, id: ArtifactId) -> i64 {
        let weight = self.stats.weight;
        let added_burden = self.burden(weight + self.rules.artifacts[id].weight) - self.burden(weight);
        (self.artifact(id) - added_burden).max(0)
    }

    /// What the hero would lose by parting with an artifact of its pack.
    pub(super) fn carried_artifact(&self, id: ArtifactId) -> i64 {
        let weight = self.stats.weight;
        let added_burden = self.burden(weight) - self.burden(weight - self.rules.artifacts[id].weight);
        self.artifact(id) - added_burden
    }

    /// A stack's price, less the morale that it costs the army if it alone is of some foreign race.
    pub(super) fn stack(&self, unit: UnitId, count: u32) -> i64 {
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
    pub(super) fn reinforcement(&self, unit: UnitId, count: u32) -> i64 {
        if self.hero.army.count(unit) > 0 {
            self.rules.battle[unit].price * i64::from(count)
        } else if self.hero.army.troops.len() < MOST_STACKS_FOR_NEW_KIND {
            self.stack(unit, count)
        } else {
            0
        }
    }

    /// What a teleporter that drowns a share of the weakest stack would cost.
    pub(super) fn drowning_loss(&self, percent: i64) -> i64 {
        if self.stats.bonuses[Bonus::Seamanship] > 0 {
            return 0;
        }
        let rules = self.rules;
        let troops = self.hero.army.troops.iter();
        let weakest = troops.min_by_key(|troop| i64::from(troop.count) * rules.creature(troop.unit).altar);
        weakest.map_or(0, |troop| i64::from(troop.count) * rules.battle[troop.unit].price * percent / 100)
    }
}
