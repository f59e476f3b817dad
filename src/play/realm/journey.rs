//! `Go`, which is a `Move` of the current hero.

use super::selection::as_shown;
use crate::game::words::Words;
use crate::game::{Game, Side};
use crate::input::names::{fold, unknown};
use crate::play::Sitting;
use crate::realm::command::parse_spot;
use crate::realm::map::Spot;
use crate::realm::{Command, Event, Phase, Realm};
use crate::record::transcript::Entry;
use crate::view::realm::sites;

pub(super) const HOME: &str = "Home";

pub(super) fn command(sitting: &Sitting<Realm>, side: Side, words: &mut Words<'_>) -> Result<Command, String> {
    let realm = as_shown(sitting, side);
    let view = realm.view(side);
    if view.phase() != Phase::Map {
        return Err("Go works on the map; Help lists what works now".into());
    }
    let hero = view.lord().current().ok_or("you have no hero; a tavern can Hire one")?;
    let from = view.grid().spot(hero.cell);
    let to = match words.name("") {
        Err(_) => unreached_goal(sitting, side, from).ok_or_else(|| words.misuse("the goal is missing").to_string())?,
        Ok(goal) if goal.starts_with(|c: char| c.is_ascii_digit()) => {
            let spot = parse_spot(goal).map_err(|_| words.misuse("a place is a column and a row").to_string())?;
            Spot { level: spot.level | from.level, ..spot }
        }
        Ok(goal) if goal.eq_ignore_ascii_case(HOME) => view.grid().spot(view.castle().cell),
        Ok(goal) => {
            let known = sites::nearest(view, hero);
            let found = known.iter().find(|place| fold(&place.name) == fold(goal));
            let names = known.iter().map(|place| place.name.as_str()).collect::<std::collections::BTreeSet<_>>();
            view.grid().spot(found.ok_or_else(|| unknown("site", goal, [HOME].into_iter().chain(names)))?.cell)
        }
    };
    if to.level != from.level {
        return Err(format!("{to} is on the other level; go to a gate first"));
    }
    Ok(Command::Move(from, to))
}

/// Where the hero who came to `here` was sent, if it stopped short.
fn unreached_goal(sitting: &Sitting<Realm>, side: Side, here: Spot) -> Option<Spot> {
    let last = sitting.steps.iter().rev().find_map(|step| match (&step.entry, step.events.first()) {
        (&Entry::Command(Command::Move(_, goal)), Some(&Event::Travelled { to, .. }))
            if step.side == side && to == here =>
        {
            Some(goal)
        }
        _ => None,
    });
    last.filter(|&goal| goal != here)
}
