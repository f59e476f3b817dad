//! The figures that follow from a hero's attributes, skills, blessings and artifacts.

use super::hero::{Hero, LearntSkill};
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::rules::{Bonus, Bonuses, PublicRules};

const MOST_BATTLE_STEPS: i64 = 16;
const MOST_SIGHT: i64 = 60;
/// However tired and laden a hero is, it keeps this share of its movement.
const LEAST_MOVEMENT_PERCENT: i64 = 25;

#[derive(Clone, Copy)]
pub(crate) struct HeroStats {
    /// Its attributes, with everything that adds to them.
    pub(crate) bonuses: Bonuses,
    /// The weight of its pack.
    pub(crate) weight: i64,
    pub(crate) is_afloat: bool,
}

impl HeroStats {
    /// `common` is what its lord gives to every hero.
    pub(crate) fn of(rules: &PublicRules, hero: &Hero, common: &Bonuses) -> Self {
        let mut bonuses = hero.attributes;
        bonuses += common;
        for &LearntSkill { id, grade } in &hero.skills {
            let skill = &rules.skills[id];
            // A skill in a school of magic counts only for that school's spells.
            if skill.school.is_none() {
                bonuses[skill.bonus] += skill.at(grade);
            }
            for (bonus, each_grade) in skill.also.iter().flat_map(Bonuses::entries) {
                bonuses[bonus] += each_grade * i64::from(grade);
            }
        }
        for &(bonus, amount) in hero.blessings.iter().flat_map(|blessing| &blessing.gives) {
            bonuses[bonus] += amount;
        }
        let mut weight = 0;
        for &artifact in &hero.pack {
            bonuses += &rules.artifacts[artifact].gives;
            weight += rules.artifacts[artifact].weight;
        }
        // Only training takes an attribute past the limit.
        for &attribute in Bonus::TAUGHT {
            bonuses[attribute] = bonuses[attribute].min(rules.attributes.most);
        }
        bonuses += &hero.trained;
        Self { bonuses, weight, is_afloat: hero.is_afloat }
    }

    pub(crate) fn health(&self, rules: &PublicRules) -> i64 {
        let points = self.bonuses[Bonus::Strength] + self.bonuses[Bonus::Endurance] + self.bonuses[Bonus::Agility];
        rules.attributes.health_per_point * points
    }

    pub(crate) fn accuracy_percent(&self, rules: &PublicRules) -> i64 {
        let from_agility = rules.attributes.accuracy_per_agility * self.bonuses[Bonus::Agility];
        (rules.attributes.accuracy_percent + from_agility).min(100)
    }

    pub(crate) fn battle_attack(&self, rules: &PublicRules) -> i64 {
        rules.attributes.blow_per_strength * self.bonuses[Bonus::Strength] * self.accuracy_percent(rules) / 100
    }

    /// The cells of a move in battle.
    pub(crate) fn battle_steps(&self, rules: &PublicRules) -> i64 {
        (self.bonuses[Bonus::Agility] / rules.attributes.agility_per_step).clamp(1, MOST_BATTLE_STEPS)
    }

    /// How many cells nearer a rival must be to see it.
    pub(crate) fn stealth(&self, rules: &PublicRules) -> i64 {
        self.bonuses[Bonus::Agility] / rules.attributes.agility_per_stealth
    }

    pub(crate) fn sight(&self, rules: &PublicRules) -> i64 {
        (rules.travel.sight + self.bonuses[Bonus::Sight]).min(MOST_SIGHT)
    }

    /// The weight that it can carry without slowing down.
    pub(crate) fn carrying_capacity(&self, rules: &PublicRules) -> i64 {
        rules.attributes.load_per_strength * self.bonuses[Bonus::Strength]
    }

    /// The hours of a day that it can march without tiring.
    pub(crate) fn fresh_hours(&self, rules: &PublicRules) -> i64 {
        let from_endurance = rules.attributes.fresh_hours_per_endurance * self.bonuses[Bonus::Endurance];
        (rules.attributes.fresh_hours + from_endurance).min(HOURS_IN_A_DAY)
    }

    /// The share of tomorrow's movement that a day of so many busy hours takes away.
    pub(crate) fn fatigue_percent(&self, rules: &PublicRules, hours: i64) -> i64 {
        (hours - self.fresh_hours(rules)).max(0) * rules.attributes.fatigue_percent_per_hour
    }

    pub(crate) fn stun_resistance_percent(&self, rules: &PublicRules) -> i64 {
        (rules.attributes.stun_resistance_per_endurance * self.bonuses[Bonus::Endurance]).min(100)
    }

    /// A day's movement points.
    pub(crate) fn movement(&self, rules: &PublicRules, fatigue_percent: i64) -> i64 {
        let base = rules.travel.movement + rules.attributes.movement_per_agility * self.bonuses[Bonus::Agility];
        let overload_percent =
            rules.attributes.overload_percent_per_weight * (self.weight - self.carrying_capacity(rules)).max(0);
        let percent = 100 + self.bonuses[Bonus::MovementPercent] - fatigue_percent - overload_percent;
        let extra = self.bonuses[if self.is_afloat { Bonus::SeaMovement } else { Bonus::Movement }];
        base * percent.max(LEAST_MOVEMENT_PERCENT) / 100 + extra
    }

    pub(crate) fn full_mana(&self, rules: &PublicRules) -> i64 {
        rules.magic.mana_per_point * self.bonuses[Bonus::MentalEndurance]
    }

    /// What it gets of any experience that it earns.
    pub(crate) fn experience_percent(&self, rules: &PublicRules) -> i64 {
        let from_intellect = rules.attributes.experience_percent_per_intellect * self.bonuses[Bonus::Intellect];
        100 + from_intellect + self.bonuses[Bonus::ExperiencePercent]
    }
}
