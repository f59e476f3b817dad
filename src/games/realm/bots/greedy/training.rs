//! How the greedy strategy develops its heroes: their choices at a new level, and their spare hours.

use super::merit::next_grade_merit;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::rules::{Bonus, Bonuses};
use crate::games::realm::engine::{Command, View};

const HOURS_IN_A_DAY: i64 = 24;
/// Only this many of the most wanted attributes are worth training.
const TRAINED_ATTRIBUTES: usize = 2;
/// An attribute is trained only while its next point takes no longer than this.
const MOST_HOURS_PER_POINT: i64 = 24;

/// The most wanted first: Endurance until the hero stops tiring, and then Agility for speed.
fn wanted_attributes(view: View<'_>, hero: &Hero) -> impl Iterator<Item = Bonus> {
    let rules = view.rules();
    let tires = view.lord().heroes.stats(rules, hero).fresh_hours(rules) < HOURS_IN_A_DAY;
    let first: &[Bonus] = if tires { &[Bonus::Endurance, Bonus::Agility] } else { &[Bonus::Agility] };
    first.iter().chain(hero.own_attributes()).copied()
}

/// Picks a skill or spends a point, if a hero has one waiting.
pub(super) fn level_up(view: View<'_>) -> Option<Command> {
    let rules = view.rules();
    let heroes = view.lord().heroes;
    let hero = &heroes[heroes.undecided()?];
    if hero.skill_choices == 0 {
        return wanted_attributes(view, hero).map(Command::Improve).find(|&command| view.accepts(command));
    }
    let offers = (1..).zip(hero.skills_on_offer(rules));
    let (number, _) = offers.max_by_key(|&(_, skill)| next_grade_merit(rules, skill, hero.grade(skill)))?;
    Some(Command::Choose(number, None))
}

/// A hero with nowhere to go uses up an artifact that teaches, or trains, or hunts.
pub(super) fn use_rest_of_day(view: View<'_>, hero: &Hero) -> Option<Command> {
    let rules = view.rules();
    let at = Some(view.grid().spot(hero.cell));
    if let Some(&artifact) = hero.pack.iter().find(|&&id| rules.artifacts[id].teaches != Bonuses::default()) {
        return Some(Command::Use(artifact, at));
    }
    let hours = hero.hours_left();
    if hours <= 0 {
        return None;
    }
    let is_quick = |&attribute: &Bonus| hero.hours_needed(rules, attribute) <= MOST_HOURS_PER_POINT;
    if let Some(attribute) = wanted_attributes(view, hero).take(TRAINED_ATTRIBUTES).find(is_quick) {
        return Some(Command::Train(attribute, hours as u32, at));
    }
    let is_short_of_food = view.bill().food > 0;
    (is_short_of_food && view.hunting_yield(hero) > 0).then_some(Command::Hunt(at))
}
