//! Checking a ruleset's creatures: their figures, abilities, races and upgrades.

use super::read::{MOST_COUNT, Roll, read_stats};
use super::{Abilities, MOST_PERCENT, MOST_STAT, Names, Poison, Race, RaceId, Unit, UnitId};
use crate::core::input::fields::Fields;
use crate::core::input::names::unknown;
use crate::core::input::node::Place;

const MOST_UNITS: usize = 4096;
const ABILITIES: [&str; 9] =
    ["splash", "pierce", "poison", "volley", "double_strike", "resurrect", "death_blast", "swap", "flying"];

pub(super) fn read_units(fields: &mut Fields<'_>, names: &mut Names) -> (Vec<Race>, Vec<Unit>) {
    let mut races: Vec<Race> = Vec::new();
    let (mut bases, mut race_places) = (Vec::new(), Vec::new());
    let mut roll = Roll::new(&mut names.units, UnitId);
    let mut units = fields.tables("units", "unit", MOST_UNITS, |fields| {
        let id = UnitId(bases.len() as u16);
        let (name, aliases) = roll.enter(fields);
        let race = fields.name("race").map(|name| {
            let race = names.races.find_exact(name).unwrap_or(RaceId(races.len() as u16));
            if race.index() == races.len() {
                names.races.insert(name, race);
                races.push(Race { name: name.into(), units: Vec::new() });
            }
            races[race.index()].units.push(id);
            race
        });
        bases.push(fields.optional_name("upgrade_of").map(|base| (base, fields.place("upgrade_of"))));
        race_places.push(fields.place("race"));
        Unit {
            name,
            aliases,
            race: race.unwrap_or(NO_RACE),
            upgrade_of: None,
            upgrade: None,
            price: fields.number("price", 1..=MOST_STAT),
            stock: fields.optional_number("stock", 1..=MOST_COUNT).unwrap_or(MOST_COUNT),
            stats: read_stats(fields),
            abilities: read_abilities(fields),
            own_spell: None,
        }
    });
    if units.is_empty() {
        fields.fault("units", "the ruleset needs at least one [[units]] entry");
    }
    link_upgrades(fields, names, &mut units, &bases, &race_places);
    (races, units)
}

/// Stands in for a race whose fault is already recorded.
const NO_RACE: RaceId = RaceId(u16::MAX);

fn link_upgrades(
    fields: &Fields<'_>,
    names: &Names,
    units: &mut [Unit],
    bases: &[Option<(&str, &Place)>],
    race_places: &[&Place],
) {
    for (index, &(base_name, place)) in
        bases.iter().enumerate().filter_map(|(index, base)| Some((index, base.as_ref()?)))
    {
        let id = UnitId(index as u16);
        let Some(base) = names.units.find(base_name) else {
            let kin = units.iter().filter(|unit| unit.race == units[index].race);
            let fault = unknown("unit", base_name, kin.map(|unit| &*unit.name).filter(|name| !name.is_empty()));
            fields.fault_at(place, format!("upgrade_of of {}: {fault}", units[index].name));
            continue;
        };
        let (unit, base_unit) = (&units[index], &units[base.index()]);
        let mut ancestors = std::iter::successors(Some(base), |ancestor| units[ancestor.index()].upgrade_of);
        if unit.race != base_unit.race && ![unit.race, base_unit.race].contains(&NO_RACE) {
            let fault = format!("{} is an upgrade of {}, but they are of different races", unit.name, base_unit.name);
            // An upgrade that is built in was sound until the user's file moved one of the two.
            let is_users = |place: &Place| place.source.folder.is_some();
            let is_built_in = !is_users(place) && place.line.is_some();
            match [index, base.index()].into_iter().find(|&moved| is_built_in && is_users(race_places[moved])) {
                Some(moved) => fields.fault_at(
                    race_places[moved],
                    format!("{fault}; {} is inherited, so a new creature needs another name", units[moved].name),
                ),
                None => fields.fault_at(place, fault),
            }
        } else if ancestors.any(|ancestor| ancestor == id) {
            fields.fault_at(place, format!("the upgrades of {} go in a circle", unit.name));
        } else if let Some(rival) = base_unit.upgrade {
            let rival = &units[rival.index()].name;
            fields.fault_at(place, format!("{} already upgrades into {rival}", base_unit.name));
        } else {
            units[index].upgrade_of = Some(base);
            units[base.index()].upgrade = Some(id);
        }
    }
}

fn read_abilities(fields: &mut Fields<'_>) -> Abilities {
    let mut abilities = Abilities::default();
    let mut seen = Vec::new();
    fields.tables("abilities", "ability", 64, |fields| {
        let Some(kind) = fields.choice("kind", &ABILITIES) else {
            return fields.skip_rest(&["percent", "turns"]);
        };
        if seen.contains(&kind) {
            fields.fault("kind", format!("a creature has {kind} at most once"));
        }
        seen.push(kind);
        let mut percent = || fields.number("percent", 0..=MOST_PERCENT as u16);
        match kind {
            "splash" => abilities.splash = Some(percent()),
            "pierce" => abilities.pierce = Some(percent()),
            "poison" => {
                abilities.poison = Some(Poison { percent: percent(), turns: fields.number("turns", 1..=MOST_COUNT) });
            }
            "volley" => abilities.volley = true,
            "double_strike" => abilities.double_strike = Some(percent()),
            "resurrect" => abilities.resurrect = true,
            "death_blast" => abilities.death_blast = Some(percent()),
            "swap" => abilities.swap = true,
            _ => abilities.flying = true,
        }
    });
    if abilities.volley && abilities.double_strike.is_some() {
        fields.fault("abilities", "a creature cannot have both volley and double_strike");
    }
    abilities
}
