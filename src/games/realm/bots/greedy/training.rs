//! How the greedy strategy develops its heroes: their choices at a new level, and their spare hours.

use super::merit::next_grade_merit;
use crate::games::realm::bots::policy::{AttributePolicy, Policy};
use crate::games::realm::bots::settings::StrategySettings;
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

/// Those of `attributes` first, the lowest before the others.
fn evenly(hero: &Hero, attributes: &[Bonus]) -> impl Iterator<Item = Bonus> {
    let mut wanted = attributes.to_vec();
    wanted.sort_by_key(|&attribute| hero.attributes[attribute]);
    wanted.into_iter().chain(hero.own_attributes().iter().copied())
}

/// The next command of the set-up's last step.
pub(super) fn spread_points(view: View<'_>, settings: &StrategySettings) -> Option<Command> {
    let AttributePolicy::Only(attributes) = &settings.attributes else { return Some(Command::Done) };
    let hero = view.lord().heroes.first()?;
    let mut wanted = hero.clone();
    for &attribute in Bonus::BASIC {
        wanted.assign(attribute, 1);
    }
    for _ in 0..wanted.points {
        let attribute = evenly(&wanted, attributes).find(|&it| wanted.attributes[it] < view.rules().attributes.most)?;
        wanted.attributes[attribute] += 1;
    }
    // The points that are taken away pay for those that are added.
    let changed = Bonus::BASIC.iter().filter(|&&it| wanted.attributes[it] != hero.attributes[it]);
    let next = changed.min_by_key(|&&it| wanted.attributes[it] - hero.attributes[it]);
    Some(next.map_or(Command::Done, |&it| Command::Assign(wanted.attributes[it] as u32, it)))
}

pub(super) fn train_all_morning(view: View<'_>, settings: &StrategySettings) -> Option<Command> {
    if settings.training != Policy::Extreme {
        return None;
    }
    let hero = view.lord().heroes.iter().find(|hero| hero.hours_left() == HOURS_IN_A_DAY)?;
    let attribute = *hero.own_attributes().iter().min_by_key(|&&it| hero.hours_needed(view.rules(), it))?;
    Some(Command::Train(attribute, HOURS_IN_A_DAY as u32 / 2, Some(view.grid().spot(hero.cell))))
}

/// Picks a skill or spends a point, if a hero has one waiting.
pub(super) fn level_up(view: View<'_>, settings: &StrategySettings) -> Option<Command> {
    let rules = view.rules();
    let heroes = view.lord().heroes;
    let hero = &heroes[heroes.undecided()?];
    if hero.skill_choices == 0 {
        let wanted: Vec<Bonus> = match &settings.attributes {
            AttributePolicy::Free => wanted_attributes(view, hero).collect(),
            AttributePolicy::Only(attributes) => evenly(hero, attributes).collect(),
        };
        return wanted.into_iter().map(Command::Improve).find(|&command| view.accepts(command));
    }
    let offers = (1..).zip(hero.skills_on_offer(rules));
    let (number, _) = offers.max_by_key(|&(_, skill)| {
        let merit = next_grade_merit(rules, skill, hero.grade(skill));
        (settings.skills.forced.contains(&skill), if settings.skills.policy.is_barred() { -merit } else { merit })
    })?;
    Some(Command::Choose(number, None))
}

/// A hero with nowhere to go uses up an artifact that teaches, or trains, or hunts.
pub(super) fn use_rest_of_day(view: View<'_>, settings: &StrategySettings, hero: &Hero) -> Option<Command> {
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
    if let Some(attribute) = wanted_attributes(view, hero).take(TRAINED_ATTRIBUTES).find(is_quick)
        && !settings.training.is_barred()
    {
        return Some(Command::Train(attribute, hours as u32, at));
    }
    let is_short_of_food = view.bill().food > 0 && !settings.upkeep.is_barred();
    (is_short_of_food && view.hunting_yield(hero) > 0).then_some(Command::Hunt(at))
}
