//! The choices that a new level brings: a skill, and a point for an attribute. Other commands wait for them.

use super::hero::Hero;
use super::refusal::HeroRefusal;
use super::roster::{HeroIndex, Roster};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::Grid;
use crate::games::realm::engine::refusal::check_choice_number;
use crate::games::realm::engine::rules::{Bonus, PublicRules, SkillId};
use crate::games::realm::engine::{Command, Event, Refusal};

/// A checked `Choose` or `Improve`.
#[derive(Clone, Copy)]
pub(crate) enum LevelUpChoice {
    Skill(SkillId),
    Attribute(Bonus),
}

impl Hero {
    pub(crate) fn is_undecided(&self) -> bool {
        self.points > 0 || self.skill_choices > 0
    }

    /// For a hero who is undecided.
    pub(crate) fn check_level_up(
        &self,
        rules: &PublicRules,
        grid: Grid,
        command: Command,
    ) -> Result<LevelUpChoice, Refusal> {
        if let Command::Choose(number, _) = command
            && self.skill_choices > 0
        {
            let skills = self.skills_on_offer(rules);
            return Ok(LevelUpChoice::Skill(skills[check_choice_number(number, skills.len())?]));
        }
        if let Command::Improve(attribute) = command
            && self.points > 0
        {
            return self.check_improve(rules, attribute);
        }
        let class = rules.battle[self.class].name.clone();
        let at = grid.spot(self.cell);
        if self.skill_choices > 0 {
            Err(HeroRefusal::SkillToChoose { class, at }.into())
        } else {
            Err(HeroRefusal::PointToSpend { class, at }.into())
        }
    }

    /// Spends a level's choice on a skill, and returns the new grade.
    pub(crate) fn choose(&mut self, rules: &PublicRules, skill: SkillId) -> u32 {
        self.skill_choices -= 1;
        self.learn(rules, skill)
    }

    /// When every attribute is at the limit, any of them may be named, so that the point can be got rid of.
    fn check_improve(&self, rules: &PublicRules, attribute: Bonus) -> Result<LevelUpChoice, Refusal> {
        self.check_has_attribute(attribute)?;
        let most = rules.attributes.most;
        let can_rise = |attribute: &Bonus| self.attributes[*attribute] < most;
        if !can_rise(&attribute) && self.own_attributes().iter().any(can_rise) {
            return Err(HeroRefusal::AttributeAtLimit { attribute, most }.into());
        }
        Ok(LevelUpChoice::Attribute(attribute))
    }
}

impl Roster {
    pub(crate) fn level_up(
        &mut self,
        rules: &PublicRules,
        hero: HeroIndex,
        choice: LevelUpChoice,
        on_event: OnEvent<'_>,
    ) {
        let side = self.side;
        let hero = &mut self[hero];
        match choice {
            LevelUpChoice::Skill(skill) => {
                on_event(Event::Learnt { side, skill, grade: hero.choose(rules, skill) });
            }
            LevelUpChoice::Attribute(attribute) => {
                hero.points -= 1;
                on_event(Event::Taught { side, attribute, points: hero.raise(rules, attribute, 1) });
            }
        }
    }
}
