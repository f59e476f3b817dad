//! How a hero grows: attributes, levels, skills and training.

use super::hero::{Hero, LearntSkill};
use super::refusal::HeroRefusal;
use crate::core::game::{Dice, derive_seed};
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::rules::{Bonus, PublicRules, SkillId};

/// Practice is counted in so many parts of an hour.
pub(crate) const PRACTICE_PER_HOUR: i64 = 1_000_000;
/// After so many trained points, the next takes no longer than the last.
const MOST_POINTS_THAT_SLOW_TRAINING: i64 = 200;
/// A hero never chooses among more skills than this.
pub(crate) const MOST_SKILLS_ON_OFFER: usize = 9;

impl Hero {
    /// The attributes that it has, and so can raise.
    pub(crate) fn own_attributes(&self) -> &'static [Bonus] {
        if self.attributes[Bonus::Intellect] > 0 { Bonus::TRAINED } else { Bonus::BASIC }
    }

    pub(super) fn check_has_attribute(&self, attribute: Bonus) -> Result<(), Refusal> {
        if self.own_attributes().contains(&attribute) { Ok(()) } else { Err(HeroRefusal::NoIntellect.into()) }
    }

    /// The highest that an attribute can be set to in the set-up.
    pub(crate) fn most_assignable(&self, rules: &PublicRules, attribute: Bonus) -> i64 {
        rules.attributes.most.min(self.attributes[attribute] + i64::from(self.points))
    }

    /// Sets an attribute. The difference comes from the unspent points, or goes back to them.
    pub(crate) fn assign(&mut self, attribute: Bonus, points: u32) {
        self.points = self.points + self.attributes[attribute] as u32 - points;
        self.attributes[attribute] = points.into();
    }

    /// Returns the points added, which are fewer at the limit.
    pub(crate) fn raise(&mut self, rules: &PublicRules, attribute: Bonus, points: i64) -> i64 {
        let added = points.min(rules.attributes.most - self.attributes[attribute]).max(0);
        self.attributes[attribute] += added;
        added
    }

    /// Returns the levels gained. Each brings a point to spend and a skill to choose.
    pub(crate) fn add_experience(&mut self, rules: &PublicRules, experience: i64) -> u32 {
        let level_before = self.level;
        self.experience = self.experience.saturating_add(experience);
        for _ in i64::from(level_before)..rules.growth.most_level {
            if self.experience < self.next_level {
                break;
            }
            self.experience -= self.next_level;
            self.next_level = self.next_level.saturating_mul(rules.growth.level_growth_percent) / 100;
            self.level += 1;
            self.points += 1;
            self.skill_choices += 1;
        }
        self.drop_empty_choices(rules);
        self.level - level_before
    }

    /// 0 for a skill that it does not have.
    pub(crate) fn grade(&self, skill: SkillId) -> u32 {
        self.skills.iter().find(|learnt| learnt.id == skill).map_or(0, |learnt| learnt.grade)
    }

    fn has_skill_slot(&self, rules: &PublicRules) -> bool {
        (self.skills.len() as i64) < rules.growth.skill_slots
    }

    /// The skills to choose from. They stay the same until the hero learns something.
    pub(crate) fn skills_on_offer(&self, rules: &PublicRules) -> Vec<SkillId> {
        if self.skills.is_empty() && self.has_skill_slot(rules) {
            let of_class = rules.skills.ids().filter(|&skill| rules.skills[skill].class == Some(self.class));
            let of_class: Vec<SkillId> = of_class.take(MOST_SKILLS_ON_OFFER).collect();
            if !of_class.is_empty() {
                return of_class;
            }
        }
        let mut learnable: Vec<SkillId> = rules.skills.ids().filter(|&skill| self.can_learn(rules, skill)).collect();
        let grades_learnt: u32 = self.skills.iter().map(|learnt| learnt.grade).sum();
        let mut dice = Dice::new(derive_seed(self.seed, "offer", grades_learnt.into()));
        let offers = learnable.len().min(rules.growth.offers as usize);
        (0..offers).map(|_| learnable.remove(dice.roll(learnable.len() as u32) as usize)).collect()
    }

    /// Whether it could have a skill's next grade. A class's own skill is taken at the start or never.
    pub(crate) fn can_learn(&self, rules: &PublicRules, id: SkillId) -> bool {
        let skill = &rules.skills[id];
        let grade = self.grade(id);
        if grade > 0 {
            return skill.then.is_some() || (grade as usize) < skill.grades.len();
        }
        self.has_skill_slot(rules)
            && skill.class.is_none()
            && !skill.not_for.contains(&self.class)
            && skill.needs.is_none_or(|basic| self.grade(basic) > 0)
    }

    /// Returns the new grade.
    pub(crate) fn learn(&mut self, rules: &PublicRules, skill: SkillId) -> u32 {
        match self.skills.iter_mut().find(|learnt| learnt.id == skill) {
            Some(learnt) => learnt.grade += 1,
            None => self.skills.push(LearntSkill { id: skill, grade: 1 }),
        }
        self.drop_empty_choices(rules);
        self.grade(skill)
    }

    /// A choice among no skills would block its lord's commands for ever.
    pub(super) fn drop_empty_choices(&mut self, rules: &PublicRules) {
        if self.skill_choices > 0 && self.skills_on_offer(rules).is_empty() {
            self.skill_choices = 0;
        }
    }

    /// The practice that the next trained point of an attribute still needs. Each point takes longer than the last.
    pub(crate) fn practice_needed(&self, rules: &PublicRules, attribute: Bonus) -> i64 {
        let mut needed = PRACTICE_PER_HOUR;
        for _ in 0..self.trained[attribute].min(MOST_POINTS_THAT_SLOW_TRAINING) {
            needed = needed.saturating_mul(rules.growth.training_growth_percent) / 100;
        }
        needed - self.practice[attribute]
    }

    /// The hours of training until the next point, rounded up.
    pub(crate) fn hours_needed(&self, rules: &PublicRules, attribute: Bonus) -> i64 {
        (self.practice_needed(rules, attribute) + PRACTICE_PER_HOUR - 1) / PRACTICE_PER_HOUR
    }

    /// Returns the points gained.
    pub(crate) fn train(&mut self, rules: &PublicRules, attribute: Bonus, hours: i64) -> i64 {
        let trained_before = self.trained[attribute];
        self.practice[attribute] += hours * PRACTICE_PER_HOUR;
        // No point takes less than an hour.
        for _ in 0..hours {
            let needed = self.practice_needed(rules, attribute);
            if needed > 0 {
                break;
            }
            self.practice[attribute] = -needed;
            self.trained[attribute] += 1;
        }
        self.trained[attribute] - trained_before
    }
}
