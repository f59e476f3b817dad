//! Before the first day: a race, a hero's class and its attributes.

use super::army::Army;
use super::event::OnEvent;
use super::hero::Hero;
use super::rules::{Bonus, PublicRules};
use super::state::require;
use super::world::World;
use super::{Command, Event, Phase, Refusal};
use crate::core::game::{Dice, Side};
use crate::core::input::text::{counted, listed};
use crate::games::battle::engine::{HeroId, RaceId};

impl World {
    pub(super) fn check_setup(&self, side: Side, command: Command) -> Result<(), Refusal> {
        let rules = self.rules();
        match (self.phase, command, self.lords[side].heroes.first()) {
            (Phase::Race, Command::Race(race), _) => {
                let playable = rules
                    .battle
                    .races()
                    .filter(|&race| rules.race(race).is_playable)
                    .map(|race| rules.battle.race_name(race));
                require!(
                    rules.race(race).is_playable,
                    "no lord leads {}; choose {}",
                    rules.battle.race_name(race),
                    listed(playable, "or")
                );
            }
            (Phase::Hero, Command::Hero(_), _) => {}
            (Phase::Attributes, Command::Assign(points, attribute), Some(hero)) => {
                let most = rules.attributes.most.min(hero.attributes[attribute] + i64::from(hero.points));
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

    pub(super) fn set_up(
        &mut self,
        rules: &PublicRules,
        side: Side,
        command: Command,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        on_event(Event::Ordered { side, command, gold: 0 });
        let next = match command {
            Command::Race(race) => {
                self.lords[side].race = Some(race);
                self.sites[side as usize].guard = self.levy(rules, side, race, rules.frame.first_garrison_percent);
                Phase::Hero
            }
            Command::Hero(class) => {
                self.lords[side].first_class = Some(class);
                self.enlist(rules, side, class, self.castle(side).cell, dice);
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
                (1..self.first_levels[side]).for_each(|_| _ = hero.gain(rules, hero.next_level - hero.experience));
                self.reveal(side, self.castle(side).cell, rules.travel.castle_sight);
            }
            self.begin_day(rules, dice, on_event);
        }
    }

    /// A share of a week's recruits, of the kinds that need no building.
    fn levy(&self, rules: &PublicRules, side: Side, race: RaceId, percent: i64) -> Army {
        let mut army = Army::default();
        for &unit in rules.battle.units_of(race).iter().filter(|&&unit| self.lords[side].can_raise(rules, unit)) {
            army.add(unit, (rules.creature(unit).growth * percent / 100) as u32);
        }
        army
    }

    pub(super) fn enlist(&mut self, rules: &PublicRules, side: Side, class: HeroId, cell: usize, dice: &mut Dice) {
        let lord = &self.lords[side];
        let (number, is_hired) = (lord.heroes_had + 1, lord.heroes_had > 0);
        let mut hero = Hero::new(rules, number, class, cell, is_hired, dice.seed());
        let percent = if is_hired { rules.frame.hired_army_percent } else { rules.frame.first_army_percent };
        hero.army = lord.race.map(|race| self.levy(rules, side, race, percent)).unwrap_or_default();
        hero.days_movement = lord.figures(rules, &hero).movement(rules, 0);
        hero.movement = hero.days_movement;
        let lord = &mut self.lords[side];
        (lord.heroes_had, lord.current_hero) = (number, number);
        lord.heroes.push(hero);
        self.place_hero(rules, side, self.lords[side].heroes.len() - 1, cell);
    }
}
