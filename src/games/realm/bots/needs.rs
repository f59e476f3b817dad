//! What bonuses, artifacts, troops and gold are worth to one hero just now.

use super::greedy::champion;
use super::steward::{Means, upkeep_of_a_hundred};
use super::style::Style;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::{Hero, HeroIndex, HeroStats};
use crate::games::realm::engine::rules::{ArtifactId, Bonus, Bonuses, PublicRules, Resource, Resources, SkillId};

/// The cost of what cannot be paid for.
pub(super) const PROHIBITIVE: i64 = 1 << 50;
/// What the champion's army is expected to gain while a lasting bonus serves it.
const TROOPS_TO_COME: i64 = 25_000;
/// Nearer to the day limit than this, a lasting bonus is worth less and less.
const DAYS_TO_PAY_OFF: i64 = 12;
/// With so much gold to spare, the castle has nothing left to spend it on.
const PLENTY: i64 = 4000;
/// Further slots are kept for the castle's recruits.
const MOST_STACKS_WITH_STRANGERS: usize = 5;
/// What a point of morale less takes from an army: without any to spare, and with some.
const DISCORD_PERCENT: [i64; 2] = [7, 3];
/// The fallen count for so many times their price: recruits are scarcer than gold, and far from the field.
pub(super) const LOSS_WEIGHT: i64 = 3;

/// Roughly what bonuses add to what a hero's army can do, in hundredths of a percent.
pub(super) fn merit(rules: &PublicRules, bonuses: &Bonuses) -> i64 {
    let each = |(bonus, amount): (Bonus, i64)| match bonus {
        Bonus::Attack => amount * 50 * rules.attributes.attack_percent,
        Bonus::Defence => amount * 50 * rules.attributes.defence_percent,
        Bonus::Stamina => amount * 400,
        Bonus::Morale | Bonus::Luck | Bonus::Dread | Bonus::Range => amount * 200,
        Bonus::Tactics => amount * 100,
        Bonus::HealthPercent | Bonus::MovementPercent | Bonus::GrowthPercent | Bonus::Misfortune => amount * 50,
        Bonus::MeleePercent | Bonus::SpellPower | Bonus::Sight | Bonus::SpellTurns | Bonus::SpellLevel => amount * 30,
        Bonus::ShootingPercent | Bonus::Agility | Bonus::Endurance => amount * 20,
        Bonus::FirstAidPercent | Bonus::RaisingPercent => amount * 20,
        Bonus::Movement => amount * 5000 / rules.travel.movement,
        Bonus::SeaMovement => amount * 250 / rules.travel.movement,
        Bonus::DailyGold => amount * 10 / 6,
        Bonus::SpellWard | Bonus::ExperiencePercent | Bonus::BargainPercent => amount * 5,
        Bonus::SpellPercent | Bonus::StunResistance => amount * 2,
        Bonus::HuntingPercent | Bonus::ManaRecovery => 0,
        _ => amount * 10,
    };
    bonuses.entries().map(each).sum()
}

/// Of the grade after this one.
pub(super) fn grade_merit(rules: &PublicRules, id: SkillId, grade: u32) -> i64 {
    let skill = &rules.skills[id];
    let gain = skill.at(grade + 1) - if grade > 0 { skill.at(grade) } else { 0 };
    merit(rules, &Bonuses::of(skill.bonus, gain)) + skill.also.as_ref().map_or(0, |also| merit(rules, also))
}

pub(super) struct Needs<'a> {
    pub(super) view: View<'a>,
    pub(super) rules: &'a PublicRules,
    pub(super) style: &'a Style,
    pub(super) means: &'a Means,
    pub(super) index: HeroIndex,
    pub(super) hero: &'a Hero,
    pub(super) figures: HeroStats,
    pub(super) is_champion: bool,
    pub(super) army: i64,
    /// The gold that a lasting bonus works on.
    stake: i64,
}

impl<'a> Needs<'a> {
    pub(super) fn new(view: View<'a>, style: &'a Style, means: &'a Means, index: HeroIndex) -> Self {
        let (rules, lord, hero) = (view.rules(), view.lord(), &view.lord().heroes[index]);
        let (is_champion, army) = (champion(lord) == Some(index), hero.army.worth(rules));
        let days = (rules.general.max_days - i64::from(view.day())).min(DAYS_TO_PAY_OFF);
        let stake = if is_champion { 2 * army + TROOPS_TO_COME } else { army + 1000 } * days / DAYS_TO_PAY_OFF;
        Self {
            view,
            rules,
            style,
            means,
            index,
            hero,
            figures: lord.heroes.stats(rules, hero),
            is_champion,
            army,
            stake,
        }
    }

    /// Of so much merit for the rest of the game.
    pub(super) fn lasting(&self, merit: i64) -> i64 {
        self.stake.saturating_mul(merit) / 10_000
    }

    pub(super) fn bonuses(&self, bonuses: &Bonuses) -> i64 {
        self.lasting(merit(self.rules, bonuses))
    }

    /// Of a daily yield, for as long as it may last.
    pub(super) fn income(&self, wares: &Resources) -> i64 {
        let days = (self.rules.general.max_days - i64::from(self.view.day())).min(self.rules.worth.days_held);
        self.rules.worth_of(wares).saturating_mul(days)
    }

    /// A level brings a point and a grade of a skill.
    pub(super) fn level(&self) -> i64 {
        self.lasting(350)
    }

    pub(super) fn experience(&self, amount: i64) -> i64 {
        self.level() * amount.min(2 * self.hero.next_level) / self.hero.next_level.max(1)
    }

    pub(super) fn spell(&self, level: u8) -> i64 {
        self.lasting(50 * i64::from(level))
    }

    /// Gold that the castle cannot use counts for half, until it is about to count at the day limit.
    pub(super) fn gold(&self, price: i64) -> i64 {
        match self.means.gold - price {
            _ if price == 0 => 0,
            ..0 => PROHIBITIVE,
            PLENTY.. if self.means.has_paydays => price / 2,
            _ => price,
        }
    }

    pub(super) fn cost(&self, cost: &Resources) -> i64 {
        let wares = self.rules.worth_of(cost) - cost[Resource::Gold];
        if self.view.lord().economy.can_pay(cost) { wares + self.gold(cost[Resource::Gold]) } else { PROHIBITIVE }
    }

    /// What a pack of this weight costs in speed.
    pub(super) fn burden(&self, weight: i64) -> i64 {
        let percent =
            self.rules.attributes.overload_percent_per_weight * (weight - self.figures.load(self.rules)).max(0);
        self.bonuses(&Bonuses::of(Bonus::MovementPercent, percent))
    }

    /// Whatever it weighs.
    pub(super) fn artifact(&self, id: ArtifactId) -> i64 {
        let (rules, artifact) = (self.rules, &self.rules.artifacts[id]);
        let building = artifact.builds.filter(|&project| !self.view.lord().economy.has_finished(project));
        self.bonuses(&artifact.gives)
            + self.bonuses(&artifact.teaches)
            + self.income(&artifact.yields)
            + artifact.spell.map_or(0, |any_spell| self.spell(rules.rank(any_spell).level))
            + artifact.masters.as_ref().map_or(0, |masters| self.lasting(masters.1))
            + building.map_or(0, |project| 2 * rules.worth_of(&rules.projects[project].cost))
    }

    /// What the hero would lose by parting with one of its pack.
    pub(super) fn carried(&self, id: ArtifactId) -> i64 {
        let weight = self.figures.weight;
        self.artifact(id) - self.burden(weight) + self.burden(weight - self.rules.artifacts[id].weight)
    }

    /// A stack's price, less the morale that a race of its own costs the rest of the army.
    pub(super) fn troops(&self, unit: UnitId, count: u32) -> i64 {
        let (race, others) =
            (self.rules.battle[unit].race, self.hero.army.troops.iter().filter(|troop| troop.unit != unit));
        let is_stranger = Some(race) != self.view.lord().economy.race
            && others.clone().all(|troop| self.rules.battle[troop.unit].race != race);
        let percent =
            DISCORD_PERCENT[usize::from(self.figures.bonuses[Bonus::Morale] > 0)] * self.rules.fights.mixed_race_morale;
        self.rules.battle[unit].price * i64::from(count) - i64::from(is_stranger) * self.army * percent / 100
    }

    /// What more of a kind add to the army.
    pub(super) fn reinforcement(&self, unit: UnitId, count: u32) -> i64 {
        match self.hero.army.count(unit) {
            0 if self.hero.army.troops.len() >= MOST_STACKS_WITH_STRANGERS => 0,
            0 => self.troops(unit, count),
            _ => self.rules.battle[unit].price * i64::from(count),
        }
    }

    /// How many more of a kind the lord's income can keep.
    pub(super) fn keepable(&self, unit: UnitId) -> i64 {
        self.means.room.max(0).saturating_mul(100) / upkeep_of_a_hundred(self.view, unit).max(1)
    }
}
