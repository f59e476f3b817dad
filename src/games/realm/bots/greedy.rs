//! The ruler that does whatever is worth most just now: at the castle first, then with each hero.

use std::ops::ControlFlow;

use super::Ruler;
use super::marshal::Marshal;
use super::needs::grade_merit;
use super::patron::Patron;
use super::steward::{Means, Steward};
use super::style::Style;
use crate::core::game::Dice;
use crate::games::battle::engine::{HeroId, RaceId};
use crate::games::realm::engine::heroes::{Hero, HeroIndex};
use crate::games::realm::engine::rules::{Bonus, Bonuses, Resources};
use crate::games::realm::engine::{Command, Lord, Phase, View};

pub(super) struct Greedy {
    style: Style,
    marshal: Marshal,
    patron: Patron,
    /// When the steward last had nothing to do, and what it left.
    settled: Option<(Affairs, Means)>,
}

/// All that can give a steward something new to do: the day, the stores, the heroes, and who is at home.
type Affairs = (u32, Resources, usize, Option<HeroIndex>);

/// The hero that leads the army. The others scout and gather.
pub(super) fn champion(lord: Lord<'_>) -> Option<HeroIndex> {
    lord.heroes.entries().min_by_key(|(_, hero)| hero.number).map(|(index, _)| index)
}

impl Greedy {
    pub(super) fn new(style: Style) -> Self {
        Self { style, marshal: Marshal::default(), patron: Patron::default(), settled: None }
    }

    fn govern(&mut self, view: View<'_>, dice: &mut Dice) -> Option<Command> {
        let (lord, style) = (view.lord(), &self.style);
        if let Some(command) = self.patron.command(view, style, || Steward::new(view, style).budget().gold) {
            return Some(command);
        }
        let affairs = (view.day(), lord.economy.stock, lord.heroes.len(), lord.heroes.index_on(view.castle().cell));
        let means = match self.settled.take().filter(|settled| settled.0 == affairs) {
            Some((_, means)) => means,
            None => match Steward::new(view, &self.style).command() {
                ControlFlow::Break(command) => return Some(command),
                ControlFlow::Continue(means) => means,
            },
        };
        self.settled = Some((affairs, means));
        self.marshal.command(view, &self.style, &means, dice)
    }

    fn set_up(&self, view: View<'_>, dice: &mut Dice) -> Option<Command> {
        let rules = view.rules();
        match view.phase() {
            Phase::Race => {
                let playable: Vec<RaceId> = rules.battle.races().filter(|&race| rules.race(race).is_playable).collect();
                self.style.race.or(dice.pick(&playable).copied()).map(Command::Race)
            }
            Phase::Hero => {
                // The race has had the first roll of these dice.
                dice.roll(1);
                self.style
                    .hero
                    .or(dice.pick(&rules.battle.heroes().collect::<Vec<HeroId>>()).copied())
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
            .or_else(|| decide(view, &lord.heroes[lord.heroes.undecided()?]))
            .or_else(|| self.govern(view, dice))
            .or_else(|| lord.heroes.iter().find_map(|hero| pass_time(view, hero)))
            .unwrap_or(Command::Pass)
    }
}

/// The attributes in the order that it wants them: first it stops tiring, and then it gets faster.
fn wanted_attributes(view: View<'_>, hero: &Hero) -> impl Iterator<Item = Bonus> {
    let tires = view.lord().heroes.stats(view.rules(), hero).fresh_hours(view.rules()) < 24;
    tires.then_some(Bonus::Endurance).into_iter().chain([Bonus::Agility]).chain(hero.own_attributes().iter().copied())
}

fn decide(view: View<'_>, hero: &Hero) -> Option<Command> {
    let rules = view.rules();
    if hero.choices == 0 {
        return wanted_attributes(view, hero).map(Command::Improve).find(|&command| view.accepts(command));
    }
    let best =
        (1..).zip(hero.skills_on_offer(rules)).max_by_key(|&(_, skill)| grade_merit(rules, skill, hero.grade(skill)));
    best.map(|(number, _)| Command::Choose(number, None))
}

/// What is left of a hero's day goes to training while a point comes quickly, and otherwise to the hunt.
fn pass_time(view: View<'_>, hero: &Hero) -> Option<Command> {
    let (rules, at, hours) = (view.rules(), Some(view.grid().spot(hero.cell)), hero.hours_left());
    let usable = hero.pack.iter().find(|&&artifact| rules.artifacts[artifact].teaches != Bonuses::default());
    let training = || {
        wanted_attributes(view, hero).take(2).find(|&attribute| hours > 0 && hero.hours_needed(rules, attribute) <= 24)
    };
    let is_larder_short = || view.bill().food > 0 && view.hunting_yield(hero) > 0;
    (usable.map(|&artifact| Command::Use(artifact, at)))
        .or_else(|| training().map(|attribute| Command::Train(attribute, hours as u32, at)))
        .or_else(|| (hours > 0 && is_larder_short()).then_some(Command::Hunt(at)))
}
