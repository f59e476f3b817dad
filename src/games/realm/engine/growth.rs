//! How a hero comes to be and grows: levels, skills and training.

use super::army::Army;
use super::hero::Hero;
use super::rules::{Bonus, Bonuses, PublicRules, SkillId};
use crate::core::game::{Dice, derive_seed};
use crate::games::battle::engine::HeroId;

/// Practice is counted in so many parts of an hour.
pub(super) const HOUR: i64 = 1_000_000;

impl Hero {
    /// With its points spread evenly, and a skill of its class still to choose.
    pub(super) fn new(rules: &PublicRules, number: u32, class: HeroId, cell: usize, is_hired: bool, seed: u64) -> Self {
        let (spread, points) = if is_hired {
            (Bonus::TRAINED, rules.attributes.hired_points)
        } else {
            (Bonus::BASIC, rules.attributes.points)
        };
        let mut attributes = Bonuses::default();
        spread.iter().cycle().take(points as usize).for_each(|&attribute| attributes[attribute] += 1);
        let mut hero = Self {
            number,
            class,
            cell,
            army: Army::default(),
            attributes,
            trained: Bonuses::default(),
            practice: Bonuses::default(),
            skills: Vec::new(),
            pack: Vec::new(),
            lessons: Vec::new(),
            level: 1,
            experience: 0,
            next_level: rules.growth.first_level_experience,
            points: 0,
            choices: 1,
            wounds: 0,
            mana_spent: 0,
            movement: 0,
            days_movement: 0,
            fatigue_percent: 0,
            has_resigned_today: false,
            seed,
            spells: Vec::new(),
            cast_today: Vec::new(),
            machines: Vec::new(),
            blessings: Vec::new(),
            is_afloat: false,
            came_from: None,
            is_owed: false,
            repelled_on: 0,
        };
        hero.drop_empty_choices(rules);
        hero
    }

    /// The attributes that it has, and so can raise.
    pub(crate) fn own_attributes(&self) -> &'static [Bonus] {
        if self.attributes[Bonus::Intellect] > 0 { Bonus::TRAINED } else { Bonus::BASIC }
    }

    /// Returns the levels gained.
    pub(super) fn gain(&mut self, rules: &PublicRules, experience: i64) -> u32 {
        let before = self.level;
        self.experience = self.experience.saturating_add(experience);
        while self.experience >= self.next_level && i64::from(self.level) < rules.growth.most_level {
            self.experience -= self.next_level;
            self.next_level = self.next_level.saturating_mul(rules.growth.level_growth_percent) / 100;
            (self.level, self.points, self.choices) = (self.level + 1, self.points + 1, self.choices + 1);
        }
        self.drop_empty_choices(rules);
        self.level - before
    }

    /// The skills to choose from. The same hero is always offered the same.
    pub(crate) fn offer(&self, rules: &PublicRules) -> Vec<SkillId> {
        let has_slot = (self.skills.len() as i64) < rules.growth.skill_slots;
        let of_class = rules.skills.ids().filter(|&skill| rules.skills[skill].class == Some(self.class));
        if self.skills.is_empty() && has_slot && of_class.clone().next().is_some() {
            return of_class.take(9).collect();
        }
        let mut open: Vec<SkillId> = rules.skills.ids().filter(|&skill| self.can_learn(rules, skill)).collect();
        let taken: u32 = self.skills.iter().map(|known| known.1).sum();
        let mut dice = Dice::new(derive_seed(self.seed, "offer", taken.into()));
        (0..open.len().min(rules.growth.offers as usize))
            .map(|_| open.remove(dice.roll(open.len() as u32) as usize))
            .collect()
    }

    /// Whether it could have a skill's next grade. A skill of a class is taken at the start or never.
    pub(crate) fn can_learn(&self, rules: &PublicRules, id: SkillId) -> bool {
        match (&rules.skills[id], self.grade(id)) {
            (skill, 0) => {
                (self.skills.len() as i64) < rules.growth.skill_slots
                    && skill.class.is_none()
                    && !skill.not_for.contains(&self.class)
                    && skill.needs.is_none_or(|basic| self.grade(basic) > 0)
            }
            (skill, grade) => skill.then.is_some() || (grade as usize) < skill.grades.len(),
        }
    }

    /// Spends the choice of a level on a skill, and returns the new grade.
    pub(super) fn choose(&mut self, rules: &PublicRules, skill: SkillId) -> u32 {
        self.choices -= 1;
        self.learn(rules, skill)
    }

    /// Returns the new grade.
    pub(super) fn learn(&mut self, rules: &PublicRules, skill: SkillId) -> u32 {
        match self.skills.iter_mut().find(|known| known.0 == skill) {
            Some(known) => known.1 += 1,
            None => self.skills.push((skill, 1)),
        }
        self.drop_empty_choices(rules);
        self.grade(skill)
    }

    fn drop_empty_choices(&mut self, rules: &PublicRules) {
        if self.choices > 0 && self.offer(rules).is_empty() {
            self.choices = 0;
        }
    }

    /// Returns what was added, which is less at the limit.
    pub(super) fn raise(&mut self, rules: &PublicRules, attribute: Bonus, points: i64) -> i64 {
        let added = points.min(rules.attributes.most - self.attributes[attribute]).max(0);
        self.attributes[attribute] += added;
        added
    }

    /// The practice that the next trained point of an attribute still needs.
    pub(crate) fn practice_needed(&self, rules: &PublicRules, attribute: Bonus) -> i64 {
        let grown = |need: i64, _| need.saturating_mul(rules.growth.training_growth_percent) / 100;
        (0..self.trained[attribute].min(200)).fold(HOUR, grown) - self.practice[attribute]
    }

    /// The hours that it still needs, rounded up.
    pub(crate) fn hours_needed(&self, rules: &PublicRules, attribute: Bonus) -> i64 {
        (self.practice_needed(rules, attribute) + HOUR - 1) / HOUR
    }

    /// Returns the points gained.
    pub(super) fn train(&mut self, rules: &PublicRules, attribute: Bonus, hours: i64) -> i64 {
        let before = self.trained[attribute];
        self.practice[attribute] += hours * HOUR;
        while let spare @ ..=0 = self.practice_needed(rules, attribute) {
            self.practice[attribute] = -spare;
            self.trained[attribute] += 1;
        }
        self.trained[attribute] - before
    }
}
