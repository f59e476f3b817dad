//! A hero, and the figures that follow from attributes.

use super::army::Army;
use super::rules::script::Until;
use super::rules::{ArtifactId, Bonus, Bonuses, CharmId, Lore, MachineId, ObjectId, ProjectId, PublicRules, SkillId};
use crate::games::battle::engine::HeroId;

pub(crate) const HOURS_IN_A_DAY: i64 = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hero {
    /// From 1, among all that its lord has had.
    pub(crate) number: u32,
    pub(crate) class: HeroId,
    pub(crate) cell: usize,
    pub(crate) army: Army,
    /// From its making, its levels and what it was taught.
    pub(crate) attributes: Bonuses,
    /// The points that training has added, and the millionths of an hour towards each next one.
    pub(crate) trained: Bonuses,
    pub(crate) practice: Bonuses,
    /// Each with its grade, from 1.
    pub(crate) skills: Vec<(SkillId, u32)>,
    pub(crate) pack: Vec<ArtifactId>,
    /// The buildings that have taught it.
    pub(super) lessons: Vec<ProjectId>,
    pub(crate) level: u32,
    /// Towards the next level, which needs `next_level`.
    pub(crate) experience: i64,
    pub(crate) next_level: i64,
    /// Attribute points to spend, and skills to choose.
    pub(crate) points: u32,
    pub(crate) choices: u32,
    pub(crate) wounds: i64,
    pub(crate) mana_spent: i64,
    /// The movement points left, of those that the day began with.
    pub(crate) movement: i64,
    pub(crate) days_movement: i64,
    /// The share of today's movement that yesterday's march took away.
    pub(crate) fatigue_percent: i64,
    pub(super) has_resigned_today: bool,
    pub(super) seed: u64,
    /// Those that it has learnt on the map.
    pub(crate) spells: Vec<Lore>,
    pub(super) cast_today: Vec<CharmId>,
    pub(crate) machines: Vec<MachineId>,
    pub(crate) blessings: Vec<Blessing>,
    pub(crate) is_afloat: bool,
    /// The cell before this one. A new hero has none.
    pub(crate) came_from: Option<usize>,
    /// Whether it has beaten a site's keepers, and has yet to get the reward.
    pub(super) is_owed: bool,
    /// The last day on which it left a fight with keepers unwon, or 0.
    pub(super) repelled_on: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Object(ObjectId),
    Charm(CharmId),
}

/// A hero has at most one of each origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blessing {
    pub(crate) origin: Origin,
    pub(crate) gives: Vec<(Bonus, i64)>,
    pub(crate) until: Until,
}

impl Hero {
    /// Its attributes, with what its skills, blessings, pack and its lord's `common` bonuses add.
    pub(crate) fn figures(&self, rules: &PublicRules, common: &Bonuses) -> Figures {
        let mut all = self.attributes;
        all += common;
        for (skill, grade) in self.skills.iter().map(|&(skill, grade)| (&rules.skills[skill], grade)) {
            all[skill.bonus] += if skill.school.is_none() { skill.at(grade) } else { 0 };
            skill
                .also
                .iter()
                .flat_map(Bonuses::entries)
                .for_each(|(bonus, each)| all[bonus] += each * i64::from(grade));
        }
        self.blessings.iter().flat_map(|blessing| &blessing.gives).for_each(|&(bonus, amount)| all[bonus] += amount);
        self.pack.iter().for_each(|&artifact| all += &rules.artifacts[artifact].gives);
        Bonus::TAUGHT.iter().for_each(|&attribute| all[attribute] = all[attribute].min(rules.attributes.most));
        all += &self.trained;
        Figures {
            all,
            is_afloat: self.is_afloat,
            weight: self.pack.iter().map(|&artifact| rules.artifacts[artifact].weight).sum(),
        }
    }

    pub(crate) fn grade(&self, skill: SkillId) -> u32 {
        self.skills.iter().find(|known| known.0 == skill).map_or(0, |known| known.1)
    }

    pub(crate) fn is_blessed_by(&self, origin: Origin) -> bool {
        self.blessings.iter().any(|blessing| blessing.origin == origin)
    }

    /// In its pack.
    pub(crate) fn has_room(&self, rules: &PublicRules) -> bool {
        (self.pack.len() as i64) < rules.travel.pack
    }

    pub(super) fn give_up(&mut self, artifact: ArtifactId) {
        self.pack.iter().position(|&held| held == artifact).map(|place| self.pack.remove(place));
    }

    /// The whole hours that are left of its day.
    pub(crate) fn hours_left(&self) -> i64 {
        (self.movement * HOURS_IN_A_DAY / self.days_movement.max(1)).min(HOURS_IN_A_DAY)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Figures {
    pub(crate) all: Bonuses,
    /// Of its pack.
    pub(crate) weight: i64,
    pub(crate) is_afloat: bool,
}

impl Figures {
    pub(crate) fn health(&self, rules: &PublicRules) -> i64 {
        rules.attributes.health_per_point
            * (self.all[Bonus::Strength] + self.all[Bonus::Endurance] + self.all[Bonus::Agility])
    }

    pub(crate) fn accuracy_percent(&self, rules: &PublicRules) -> i64 {
        (rules.attributes.accuracy_percent + rules.attributes.accuracy_per_agility * self.all[Bonus::Agility]).min(100)
    }

    pub(crate) fn blow(&self, rules: &PublicRules) -> i64 {
        rules.attributes.blow_per_strength * self.all[Bonus::Strength] * self.accuracy_percent(rules) / 100
    }

    /// The cells of a move in battle.
    pub(crate) fn steps(&self, rules: &PublicRules) -> i64 {
        (self.all[Bonus::Agility] / rules.attributes.agility_per_step).clamp(1, 16)
    }

    /// The cells by which a rival's sight of it is shorter.
    pub(crate) fn stealth(&self, rules: &PublicRules) -> i64 {
        self.all[Bonus::Agility] / rules.attributes.agility_per_stealth
    }

    pub(crate) fn sight(&self, rules: &PublicRules) -> i64 {
        (rules.travel.sight + self.all[Bonus::Sight]).min(60)
    }

    pub(crate) fn load(&self, rules: &PublicRules) -> i64 {
        rules.attributes.load_per_strength * self.all[Bonus::Strength]
    }

    /// The hours of a day that it can march without tiring.
    pub(crate) fn fresh_hours(&self, rules: &PublicRules) -> i64 {
        (rules.attributes.fresh_hours + rules.attributes.fresh_hours_per_endurance * self.all[Bonus::Endurance])
            .min(HOURS_IN_A_DAY)
    }

    pub(crate) fn stun_resistance_percent(&self, rules: &PublicRules) -> i64 {
        (rules.attributes.stun_resistance_per_endurance * self.all[Bonus::Endurance]).min(100)
    }

    /// A day's points. However tired and laden, it keeps a quarter.
    pub(crate) fn movement(&self, rules: &PublicRules, fatigue_percent: i64) -> i64 {
        let overload = rules.attributes.overload_percent_per_weight * (self.weight - self.load(rules)).max(0);
        let percent = (100 + self.all[Bonus::MovementPercent] - fatigue_percent - overload).max(25);
        (rules.travel.movement + rules.attributes.movement_per_agility * self.all[Bonus::Agility]) * percent / 100
            + self.all[if self.is_afloat { Bonus::SeaMovement } else { Bonus::Movement }]
    }

    pub(crate) fn full_mana(&self, rules: &PublicRules) -> i64 {
        rules.magic.mana_per_point * self.all[Bonus::MentalEndurance]
    }
}
