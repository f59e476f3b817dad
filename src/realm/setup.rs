//! Before the first day: a race, a hero's class and its attributes. And the choices that a new level brings.

use super::army::Army;
use super::event::OnEvent;
use super::hero::Hero;
use super::rules::{Bonus, Laws};
use super::state::require;
use super::world::World;
use super::{Command, Event, Phase, Refusal};
use crate::battle::{HeroId, RaceId};
use crate::game::{Dice, Side};
use crate::input::text::{counted, listed};

impl World {
    pub(super) fn check_setup(&self, side: Side, command: Command) -> Result<(), Refusal> {
        let laws = self.laws();
        match (self.phase, command, self.lords[side].heroes.first()) {
            (Phase::Race, Command::Race(race), _) => {
                let playable = laws
                    .battle
                    .races()
                    .filter(|&race| laws.race(race).is_playable)
                    .map(|race| laws.battle.race_name(race));
                require!(
                    laws.race(race).is_playable,
                    "no lord leads {}; choose {}",
                    laws.battle.race_name(race),
                    listed(playable, "or")
                );
            }
            (Phase::Hero, Command::Hero(_), _) => {}
            (Phase::Attributes, Command::Assign(points, attribute), Some(hero)) => {
                let most = laws.attributes.most.min(hero.attributes[attribute] + i64::from(hero.points));
                require!(attribute != Bonus::Intellect, "only a hired hero has Intellect");
                require!(points > 0, "an attribute is at least 1");
                require!(
                    i64::from(points) <= most,
                    "{} can be {most} at most; lower another attribute first",
                    attribute.title()
                );
            }
            (Phase::Attributes, Command::Done, Some(hero)) => {
                require!(hero.points == 0, "{} still to assign", counted(hero.points, "point"));
            }
            (Phase::Race, ..) => return Err(Refusal("it is time to choose a race, with Race".into())),
            (Phase::Hero, ..) => return Err(Refusal("it is time to choose a hero, with Hero".into())),
            _ => return Err(Refusal("it is time to spread the hero's points, with Assign and Done".into())),
        }
        Ok(())
    }

    pub(super) fn set_up(&mut self, laws: &Laws, side: Side, command: Command, dice: &mut Dice, on_event: OnEvent<'_>) {
        on_event(Event::Ordered { side, command, gold: 0 });
        let next = match command {
            Command::Race(race) => {
                self.lords[side].race = Some(race);
                self.sites[side as usize].guard = self.levy(laws, side, race, laws.frame.first_garrison_percent);
                Phase::Hero
            }
            Command::Hero(class) => {
                self.lords[side].first_class = Some(class);
                self.enlist(laws, side, class, self.castle(side).cell, dice);
                Phase::Attributes
            }
            Command::Assign(points, attribute) => {
                let hero = &mut self.lords[side].heroes[0];
                hero.points = hero.points + hero.attributes[attribute] as u32 - points;
                return hero.attributes[attribute] = points.into();
            }
            _ => Phase::Map,
        };
        self.turn = side.other();
        if side == Side::Two {
            self.phase = next;
        }
        if self.phase == Phase::Map {
            for side in Side::BOTH {
                let hero = &mut self.lords[side].heroes[0];
                (1..self.first_levels[side]).for_each(|_| _ = hero.gain(laws, hero.next_level - hero.experience));
                self.reveal(side, self.castle(side).cell, laws.travel.castle_sight);
            }
            self.begin_day(laws, dice, on_event);
        }
    }

    /// A share of a week's recruits, of the kinds that need no building.
    fn levy(&self, laws: &Laws, side: Side, race: RaceId, percent: i64) -> Army {
        let mut army = Army::default();
        for &unit in laws.battle.units_of(race).iter().filter(|&&unit| self.lords[side].can_raise(laws, unit)) {
            army.add(unit, (laws.creature(unit).growth * percent / 100) as u32);
        }
        army
    }

    pub(super) fn enlist(&mut self, laws: &Laws, side: Side, class: HeroId, cell: usize, dice: &mut Dice) {
        let lord = &self.lords[side];
        let (number, is_hired) = (lord.heroes_had + 1, lord.heroes_had > 0);
        let mut hero = Hero::new(laws, number, class, cell, is_hired, dice.seed());
        let percent = if is_hired { laws.frame.hired_army_percent } else { laws.frame.first_army_percent };
        hero.army = lord.race.map(|race| self.levy(laws, side, race, percent)).unwrap_or_default();
        hero.days_movement = lord.figures(laws, &hero).movement(laws, 0);
        hero.movement = hero.days_movement;
        let lord = &mut self.lords[side];
        (lord.heroes_had, lord.current_hero) = (number, number);
        lord.heroes.push(hero);
        self.place_hero(laws, side, self.lords[side].heroes.len() - 1, cell);
    }

    pub(super) fn check_decision(&self, side: Side, hero: usize, command: Command) -> Result<(), Refusal> {
        let (laws, hero) = (self.laws(), &self.lords[side].heroes[hero]);
        let has_room = |attribute: &Bonus| hero.attributes[*attribute] < laws.attributes.most;
        match command {
            Command::Choose(number, _) if hero.choices > 0 => {
                let choices = hero.offer(laws).len();
                require!((1..=choices).contains(&(number as usize)), "the choices run from 1 to {choices}");
            }
            Command::Improve(attribute) if hero.points > 0 => {
                require!(hero.own_attributes().contains(&attribute), "only a hired hero has Intellect");
                let may_rise = has_room(&attribute) || !hero.own_attributes().iter().any(has_room);
                require!(may_rise, "only training takes {} past {}", attribute.title(), laws.attributes.most);
            }
            _ => {
                let task =
                    if hero.choices > 0 { "a skill to choose, with Choose" } else { "a point to spend, with Improve" };
                return Err(Refusal(format!(
                    "first, the {} at {} has {task}",
                    laws.battle[hero.class].name,
                    self.grid.spot(hero.cell)
                )));
            }
        }
        Ok(())
    }

    pub(super) fn decide(&mut self, laws: &Laws, side: Side, hero: usize, command: Command, on_event: OnEvent<'_>) {
        let hero = &mut self.lords[side].heroes[hero];
        match command {
            Command::Choose(number, _) => {
                let skill = hero.offer(laws)[number as usize - 1];
                on_event(Event::Learnt { side, skill, grade: hero.choose(laws, skill) });
            }
            Command::Improve(attribute) => {
                hero.points -= 1;
                on_event(Event::Taught { side, attribute, points: hero.raise(laws, attribute, 1) });
            }
            _ => {}
        }
    }
}
