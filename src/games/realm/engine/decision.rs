//! The choices that a hero's new level brings: a skill, and a point for an attribute.

use super::event::OnEvent;
use super::rules::{Bonus, PublicRules};
use super::state::require;
use super::world::World;
use super::{Command, Event, Refusal};
use crate::core::game::Side;

impl World {
    pub(super) fn check_decision(&self, side: Side, hero: usize, command: Command) -> Result<(), Refusal> {
        let (rules, hero) = (self.rules(), &self.lords[side].heroes[hero]);
        let has_room = |attribute: &Bonus| hero.attributes[*attribute] < rules.attributes.most;
        match command {
            Command::Choose(number, _) if hero.choices > 0 => {
                let choices = hero.offer(rules).len();
                require!((1..=choices).contains(&(number as usize)), "the choices run from 1 to {choices}");
            }
            Command::Improve(attribute) if hero.points > 0 => {
                require!(hero.own_attributes().contains(&attribute), "only a hired hero has Intellect");
                let may_rise = has_room(&attribute) || !hero.own_attributes().iter().any(has_room);
                require!(may_rise, "only training takes {} past {}", attribute.title(), rules.attributes.most);
            }
            _ => {
                let task =
                    if hero.choices > 0 { "a skill to choose, with Choose" } else { "a point to spend, with Improve" };
                return Err(Refusal(format!(
                    "first, the {} at {} has {task}",
                    rules.battle[hero.class].name,
                    self.grid.spot(hero.cell)
                )));
            }
        }
        Ok(())
    }

    pub(super) fn decide(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        command: Command,
        on_event: OnEvent<'_>,
    ) {
        let hero = &mut self.lords[side].heroes[hero];
        match command {
            Command::Choose(number, _) => {
                let skill = hero.offer(rules)[number as usize - 1];
                on_event(Event::Learnt { side, skill, grade: hero.choose(rules, skill) });
            }
            Command::Improve(attribute) => {
                hero.points -= 1;
                on_event(Event::Taught { side, attribute, points: hero.raise(rules, attribute, 1) });
            }
            _ => {}
        }
    }
}
