//! `Go`, a short way to type a `Move` of the current hero.

use std::collections::BTreeSet;

use super::hero_selection::with_selected_hero;
use super::questions::{BAD_PLACE, NO_HERO};
use crate::core::game::words::Words;
use crate::core::game::{Game, Side};
use crate::core::input::names::{fold, unknown};
use crate::core::prose::listed;
use crate::games::realm::engine::command::parse_spot;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::{Command, Event, Phase, Realm, View};
use crate::games::realm::ui::screens::map::destinations::{BOAT, destinations};
use crate::harness::logs::transcript::Entry;
use crate::harness::play::Session;

/// The name of the lord's own castle.
pub(super) const HOME: &str = "Home";

struct NamedPlace<'a> {
    cell: CellId,
    name: &'a str,
}

/// Reads what follows `Go`: a place, a name, or nothing, which continues the hero's last journey.
pub(super) fn read_go(session: &Session<Realm>, side: Side, words: &mut Words<'_>) -> Result<Command, String> {
    let game = with_selected_hero(session, side);
    let view = game.view(side);
    if view.phase() != Phase::Map {
        return Err("Go works on the map; Help lists what works now".into());
    }
    let hero = view.lord().heroes.current().ok_or(NO_HERO)?;
    let from = view.grid().spot(hero.cell);
    let to = match words.name("").ok() {
        None => unreached_goal(session, side, from).ok_or_else(|| words.misuse("the goal is missing").to_string())?,
        Some(goal) if goal.starts_with(|c: char| c.is_ascii_digit()) => {
            let spot = parse_spot(goal).map_err(|_| words.misuse(BAD_PLACE).to_string())?;
            // A hero who is underground need not add `Below`.
            Spot { level: spot.level.max(from.level), ..spot }
        }
        Some(goal) if goal.eq_ignore_ascii_case(HOME) => view.grid().spot(view.castle().cell),
        Some(goal) => view.grid().spot(find_place(view, hero, goal)?),
    };
    if to.level != from.level {
        return Err(format!("{to} is on the other level; go to a gate first"));
    }
    Ok(Command::Move(from, to))
}

/// The first known place that has this name, or this family name, or this word in its name.
fn find_place(view: View<'_>, hero: &Hero, name: &str) -> Result<CellId, String> {
    let rules = view.rules();
    let places = known_places(view, hero);
    let has_name = |place: &&NamedPlace<'_>| fold(place.name) == fold(name);
    let has_family_name = |place: &&NamedPlace<'_>| {
        let kind = view.site(place.cell).and_then(|site| site.kind);
        kind.is_some_and(|kind| fold(rules.counted_name(kind)) == fold(name))
    };
    if let Some(place) = places.iter().find(has_name).or_else(|| places.iter().find(has_family_name)) {
        return Ok(place.cell);
    }
    if let Some(kind) = rules.objects.find(name) {
        return Err(format!("you have found no {}", rules.objects.name(kind)));
    }
    if fold(name) == fold(BOAT) {
        return Err("you know of no empty boat".into());
    }
    find_by_word(&places, name)
}

/// First the places that are worth a visit, by the length of the way. Then all others, those on the hero's level
/// first, by their distance in a straight line.
fn known_places<'a>(view: View<'a>, hero: &Hero) -> Vec<NamedPlace<'a>> {
    let mut others = Vec::new();
    for site in view.sites() {
        if let Some(kind) = site.kind {
            others.push(NamedPlace { cell: site.cell, name: view.rules().objects.name(kind) });
        }
    }
    for cell in view.boats() {
        others.push(NamedPlace { cell, name: BOAT });
    }
    for (cell, building) in view.buildings(view.side()) {
        if view.site(cell).is_none() {
            others.push(NamedPlace { cell, name: building.name() });
        }
    }
    let here = view.grid().spot(hero.cell);
    others.sort_by_key(|place| {
        let there = view.grid().spot(place.cell);
        (there.level != here.level, here.distance(there))
    });
    let worth_a_visit = destinations(view, hero).into_iter();
    worth_a_visit.map(|place| NamedPlace { cell: place.cell, name: place.name }).chain(others).collect()
}

/// The first place whose name has this word, unless another name has it too.
fn find_by_word(places: &[NamedPlace<'_>], word: &str) -> Result<CellId, String> {
    let has_word = |place: &&NamedPlace<'_>| place.name.split_whitespace().any(|part| fold(part) == fold(word));
    let Some(first) = places.iter().find(has_word) else {
        let all_names: BTreeSet<&str> = places.iter().map(|place| place.name).collect();
        return Err(unknown("site", word, std::iter::once(HOME).chain(all_names)));
    };
    let matching_names: BTreeSet<&str> = places.iter().filter(has_word).map(|place| place.name).collect();
    if matching_names.len() > 1 {
        return Err(format!("which one: {}?", listed(matching_names, "or")));
    }
    Ok(first.cell)
}

/// How to go on, just after a journey has stopped short of its goal.
pub(super) fn unfinished_journey_tip(session: &Session<Realm>, side: Side) -> Option<String> {
    let step = session.steps.last().filter(|step| step.side == side)?;
    let Entry::Command(Command::Move(_, goal), _) = step.entry else { return None };
    let [Event::Travelled { to, .. }] = step.events[..] else { return None };
    (to != goal).then(|| format!("Go alone travels on to {goal}."))
}

/// Where the hero who came to `here` was sent, if it stopped short.
fn unreached_goal(session: &Session<Realm>, side: Side, here: Spot) -> Option<Spot> {
    for step in session.steps.iter().rev().filter(|step| step.side == side) {
        if let Entry::Command(Command::Move(_, goal), _) = step.entry
            && let Some(&Event::Travelled { to, .. }) = step.events.first()
            && to == here
        {
            return (goal != here).then_some(goal);
        }
    }
    None
}
