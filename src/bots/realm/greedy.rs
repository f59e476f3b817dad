//! The ruler that does whatever is worth most just now: at the castle first, then with each hero.

use super::Ruler;
use super::marshal::Marshal;
use super::steward::Steward;
use super::style::Style;
use crate::battle::{HeroId, RaceId};
use crate::game::Dice;
use crate::realm::hero::Hero;
use crate::realm::lord::Lord;
use crate::realm::rules::{Bonus, Bonuses, Laws, SkillId};
use crate::realm::{Command, Phase, View};

pub(super) struct Greedy {
    style: Style,
    marshal: Marshal,
}

/// The hero that leads the army. The others scout and gather.
pub(super) fn champion(lord: &Lord) -> Option<usize> {
    (0..lord.heroes.len()).min_by_key(|&index| lord.heroes[index].number)
}

/// Roughly the percent that bonuses add to what a hero's army can do.
pub(super) fn merit(laws: &Laws, bonuses: &Bonuses) -> i64 {
    let in_tenths = |(bonus, amount): (Bonus, i64)| {
        amount
            * match bonus {
                Bonus::Attack => 5 * laws.attributes.attack_percent,
                Bonus::Defence => 5 * laws.attributes.defence_percent,
                Bonus::Morale | Bonus::Luck => 20,
                Bonus::HealthPercent | Bonus::MovementPercent => 5,
                Bonus::MeleePercent | Bonus::SpellPower | Bonus::Sight => 3,
                Bonus::ShootingPercent | Bonus::Agility | Bonus::Endurance => 2,
                Bonus::HuntingPercent | Bonus::DailyGold | Bonus::SpellPercent | Bonus::ManaRecovery => 0,
                _ => 1,
            }
    };
    (bonuses.entries().map(in_tenths).sum::<i64>() + bonuses[Bonus::DailyGold] / 6 + 9) / 10
}

impl Greedy {
    pub(super) fn new(style: Style) -> Self {
        Self { style, marshal: Marshal::default() }
    }

    fn set_up(&self, view: View<'_>, dice: &mut Dice) -> Option<Command> {
        let laws = view.laws();
        match view.phase() {
            Phase::Race => {
                let playable: Vec<RaceId> = laws.battle.races().filter(|&race| laws.race(race).is_playable).collect();
                self.style.race.or(dice.pick(&playable).copied()).map(Command::Race)
            }
            Phase::Hero => {
                // The race has had the first roll of these dice.
                dice.roll(1);
                self.style
                    .hero
                    .or(dice.pick(&laws.battle.heroes().collect::<Vec<HeroId>>()).copied())
                    .map(Command::Hero)
            }
            Phase::Attributes => view.legal_commands().first().copied(),
            _ => None,
        }
    }
}

impl Ruler for Greedy {
    fn command(&mut self, view: View<'_>, dice: &mut Dice) -> Command {
        let lord = view.lord();
        (self.set_up(view, dice))
            .or_else(|| decide(view, &lord.heroes[lord.undecided()?]))
            .or_else(|| Steward::new(view, &self.style).command())
            .or_else(|| self.marshal.command(view, &self.style, dice))
            .or_else(|| lord.heroes.iter().find_map(|hero| pass_time(view, hero)))
            .unwrap_or(Command::Pass)
    }
}

/// The attributes in the order that it wants them: first it stops tiring, and then it gets faster.
fn wanted_attributes(view: View<'_>, hero: &Hero) -> impl Iterator<Item = Bonus> {
    let tires = view.lord().figures(view.laws(), hero).fresh_hours(view.laws()) < 24;
    tires.then_some(Bonus::Endurance).into_iter().chain([Bonus::Agility]).chain(hero.own_attributes().iter().copied())
}

fn decide(view: View<'_>, hero: &Hero) -> Option<Command> {
    let laws = view.laws();
    if hero.choices == 0 {
        return wanted_attributes(view, hero).map(Command::Improve).find(|&command| view.accepts(command));
    }
    let gain = |id: SkillId| {
        let (skill, grade) = (&laws.skills[id], hero.grade(id));
        merit(laws, &Bonuses::of(skill.bonus, skill.at(grade + 1) - if grade > 0 { skill.at(grade) } else { 0 }))
    };
    (1..).zip(hero.offer(laws)).max_by_key(|&(_, skill)| gain(skill)).map(|(number, _)| Command::Choose(number, None))
}

/// What is left of a hero's day goes to training while a point comes quickly, and otherwise to the hunt.
fn pass_time(view: View<'_>, hero: &Hero) -> Option<Command> {
    let (laws, at, hours) = (view.laws(), Some(view.grid().spot(hero.cell)), hero.hours_left());
    let usable = hero.pack.iter().find(|&&artifact| laws.artifacts[artifact].teaches != Bonuses::default());
    let training = || {
        wanted_attributes(view, hero).take(2).find(|&attribute| hours > 0 && hero.hours_needed(laws, attribute) <= 24)
    };
    let is_larder_short = || view.bill().food > 0 && view.hunting_yield(hero) > 0;
    let figures = view.lord().figures(laws, hero);
    let burden = hero
        .pack
        .iter()
        .max_by_key(|&&artifact| laws.artifacts[artifact].weight)
        .filter(|_| figures.weight > figures.load(laws) + 2);
    (usable.map(|&artifact| Command::Use(artifact, at)))
        .or(burden.map(|&artifact| Command::Drop(artifact, at)))
        .or_else(|| training().map(|attribute| Command::Train(attribute, hours as u32, at)))
        .or_else(|| (hours > 0 && is_larder_short()).then_some(Command::Hunt(at)))
}
