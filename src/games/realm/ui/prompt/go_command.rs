//! `Go`, which is a `Move` of the current hero.

use std::collections::BTreeSet;

use super::selection::as_shown;
use crate::core::game::words::Words;
use crate::core::game::{Game, Side};
use crate::core::input::names::{fold, unknown};
use crate::core::input::text::listed;
use crate::games::realm::engine::command::parse_spot;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::{Command, Event, Phase, Realm, View};
use crate::games::realm::ui::screens::map::site_list;
use crate::harness::logs::transcript::Entry;
use crate::harness::play::Session;

pub(super) const HOME: &str = "Home";

pub(super) fn command(session: &Session<Realm>, side: Side, words: &mut Words<'_>) -> Result<Command, String> {
    let realm = as_shown(session, side);
    let view = realm.view(side);
    if view.phase() != Phase::Map {
        return Err("Go works on the map; Help lists what works now".into());
    }
    let hero = view.lord().heroes.current().ok_or("you have no hero; a tavern can Hire one")?;
    let from = view.grid().spot(hero.cell);
    let to = match words.name("") {
        Err(_) => unreached_goal(session, side, from).ok_or_else(|| words.misuse("the goal is missing").to_string())?,
        Ok(goal) if goal.starts_with(|c: char| c.is_ascii_digit()) => {
            let spot = parse_spot(goal).map_err(|_| words.misuse("a place is a column and a row").to_string())?;
            Spot { level: spot.level | from.level, ..spot }
        }
        Ok(goal) if goal.eq_ignore_ascii_case(HOME) => view.grid().spot(view.castle().cell),
        Ok(goal) => view.grid().spot(named(view, hero, goal)?),
    };
    if to.level != from.level {
        return Err(format!("{to} is on the other level; go to a gate first"));
    }
    Ok(Command::Move(from, to))
}

/// The nearest of that name which is worth a visit, or else the nearest on the hero's level, as the crow flies.
fn named(view: View<'_>, hero: &Hero, goal: &str) -> Result<CellId, String> {
    let (rules, grid, here) = (view.rules(), view.grid(), view.grid().spot(hero.cell));
    let nearest = site_list::nearest(view, hero);
    let objects = view.sites().filter_map(|site| Some((site.cell, rules.objects.name(site.kind?))));
    let buildings = view.buildings(view.side()).filter(|&(cell, _)| view.site(cell).is_none());
    let buildings = buildings.map(|(cell, building)| (cell, building.name()));
    let boats = view.boats().map(|boat| (boat, site_list::BOAT));
    let mut others: Vec<(CellId, &str)> = objects.chain(boats).chain(buildings).collect();
    others.sort_by_key(|&(cell, _)| (grid.spot(cell).level != here.level, here.distance(grid.spot(cell))));
    let known: Vec<(CellId, &str)> =
        nearest.iter().map(|place| (place.cell, place.name.as_str())).chain(others).collect();
    let family = |cell: CellId| view.site(cell).and_then(|site| site.kind).map(|kind| fold(rules.counted_name(kind)));
    let found = known.iter().find(|place| fold(place.1) == fold(goal));
    let found = found.or_else(|| known.iter().find(|place| family(place.0) == Some(fold(goal))));
    match (found, rules.objects.find(goal)) {
        (Some(place), _) => Ok(place.0),
        (None, Some(kind)) => Err(format!("you have found no {}", rules.objects.name(kind))),
        (None, None) if fold(goal) == fold(site_list::BOAT) => Err("you know of no empty boat".into()),
        (None, None) => by_a_word(&known, goal),
    }
}

/// The first of the `known` places, if only one name has that word.
fn by_a_word(known: &[(CellId, &str)], word: &str) -> Result<CellId, String> {
    let has_word = |place: &(CellId, &str)| place.1.split_whitespace().any(|part| fold(part) == fold(word));
    let fitting: Vec<(CellId, &str)> = known.iter().copied().filter(has_word).collect();
    match (fitting.first(), names(&fitting)) {
        (Some(place), names) if names.len() == 1 => Ok(place.0),
        (Some(_), names) => Err(format!("which one: {}?", listed(names, "or"))),
        (None, _) => Err(unknown("site", word, [HOME].into_iter().chain(names(known)))),
    }
}

fn names<'a>(places: &[(CellId, &'a str)]) -> BTreeSet<&'a str> {
    places.iter().map(|place| place.1).collect()
}

/// How to go on, just after a journey has stopped short of its goal.
pub(super) fn tip(session: &Session<Realm>, side: Side) -> Option<String> {
    let step = session.steps.last().filter(|step| step.side == side)?;
    match (&step.entry, &step.events[..]) {
        (&Entry::Command(Command::Move(_, goal), _), &[Event::Travelled { to, .. }]) if to != goal => {
            Some(format!("Go alone travels on to {goal}."))
        }
        _ => None,
    }
}

/// Where the hero who came to `here` was sent, if it stopped short.
fn unreached_goal(session: &Session<Realm>, side: Side, here: Spot) -> Option<Spot> {
    let last = session.steps.iter().rev().find_map(|step| match (&step.entry, step.events.first()) {
        (&Entry::Command(Command::Move(_, goal), _), Some(&Event::Travelled { to, .. }))
            if step.side == side && to == here =>
        {
            Some(goal)
        }
        _ => None,
    });
    last.filter(|&goal| goal != here)
}
