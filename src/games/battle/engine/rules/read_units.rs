//! Checking a ruleset's creatures: their figures, abilities, races and upgrades.

use super::read::{MOST_COUNT, NameReader, read_stats};
use super::{Abilities, MOST_PERCENT, MOST_STAT, NameIndexes, Poison, RaceId, RaceRoster, Unit, UnitId};
use crate::core::input::fields::Fields;
use crate::core::input::names::{NameIndex, unknown};
use crate::core::input::node::Place;

const MOST_UNITS: usize = 4096;
const ABILITIES: [&str; 9] =
    ["splash", "pierce", "poison", "volley", "double_strike", "resurrect", "death_blast", "swap", "flying"];

const MOST_ABILITY_ENTRIES: usize = 64;

/// Stands in for a race whose fault is already recorded.
const NO_RACE: RaceId = RaceId(u16::MAX);

/// What a creature's entry says that can be checked only once all creatures are read.
struct UnitLinks<'a> {
    upgrade_of: Option<&'a str>,
    upgrade_place: &'a Place,
    race_place: &'a Place,
}

pub(super) fn read_units(fields: &mut Fields<'_>, names: &mut NameIndexes) -> (Vec<RaceRoster>, Vec<Unit>) {
    let mut races = Vec::new();
    let mut links = Vec::new();
    let mut name_reader = NameReader::new(&mut names.units, UnitId);
    let mut units = fields.tables("units", "unit", MOST_UNITS, |fields| {
        let id = UnitId(links.len() as u16);
        let (name, aliases) = name_reader.read_next(fields);
        let race = fields.name("race").map_or(NO_RACE, |race| join_race(&mut races, &mut names.races, race, id));
        links.push(UnitLinks {
            upgrade_of: fields.optional_name("upgrade_of"),
            upgrade_place: fields.place("upgrade_of"),
            race_place: fields.place("race"),
        });
        Unit {
            name,
            aliases,
            race,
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
    for id in (0..units.len() as u16).map(UnitId) {
        link_upgrade(fields, names, &mut units, &links, id);
    }
    (races, units)
}

/// Adds a kind to the race of this name. A race exists by being named.
fn join_race(races: &mut Vec<RaceRoster>, index: &mut NameIndex<RaceId>, name: &str, unit: UnitId) -> RaceId {
    let race = index.find_exact(name).unwrap_or(RaceId(races.len() as u16));
    if race.index() == races.len() {
        index.insert(name, race);
        races.push(RaceRoster { name: name.into(), units: Vec::new() });
    }
    races[race.index()].units.push(unit);
    race
}

/// Links a kind to the one that it is an upgrade of, if it names one and may.
fn link_upgrade(fields: &Fields<'_>, names: &NameIndexes, units: &mut [Unit], links: &[UnitLinks<'_>], id: UnitId) {
    let UnitLinks { upgrade_of: Some(base_name), upgrade_place: place, .. } = links[id.index()] else { return };
    let unit = &units[id.index()];
    let Some(base_id) = names.units.find(base_name) else {
        let same_race = units.iter().filter(|other| other.race == unit.race && !other.name.is_empty());
        let fault = unknown("unit", base_name, same_race.map(|other| &*other.name));
        return fields.fault_at(place, format!("upgrade_of of {}: {fault}", unit.name));
    };
    let base = &units[base_id.index()];
    let mut ancestors = std::iter::successors(Some(base_id), |ancestor| units[ancestor.index()].upgrade_of);
    if unit.race != base.race && ![unit.race, base.race].contains(&NO_RACE) {
        report_different_races(fields, units, links, id, base_id);
    } else if ancestors.any(|ancestor| ancestor == id) {
        fields.fault_at(place, format!("the upgrades of {} go in a circle", unit.name));
    } else if let Some(rival) = base.upgrade {
        fields.fault_at(place, format!("{} already upgrades into {}", base.name, units[rival.index()].name));
    } else {
        units[id.index()].upgrade_of = Some(base_id);
        units[base_id.index()].upgrade = Some(id);
    }
}

/// A built-in upgrade was sound until the user's file moved one of the two kinds, so the fault is put there.
fn report_different_races(fields: &Fields<'_>, units: &[Unit], links: &[UnitLinks<'_>], upgrade: UnitId, base: UnitId) {
    let name = |unit: UnitId| &units[unit.index()].name;
    let race_place = |unit: UnitId| links[unit.index()].race_place;
    let fault = format!("{} is an upgrade of {}, but they are of different races", name(upgrade), name(base));
    let place = links[upgrade.index()].upgrade_place;
    let is_built_in = !place.is_from_user() && place.line.is_some();
    match [upgrade, base].into_iter().find(|&unit| is_built_in && race_place(unit).is_from_user()) {
        Some(moved) => {
            let advice = format!("{} is inherited, so a new creature needs another name", name(moved));
            fields.fault_at(race_place(moved), format!("{fault}; {advice}"));
        }
        None => fields.fault_at(place, fault),
    }
}

fn read_abilities(fields: &mut Fields<'_>) -> Abilities {
    let mut abilities = Abilities::default();
    let mut seen = Vec::new();
    fields.tables("abilities", "ability", MOST_ABILITY_ENTRIES, |fields| {
        let Some(kind) = fields.choice("kind", &ABILITIES) else {
            return fields.ignore_keys(&["percent", "turns"]);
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
            "flying" => abilities.flying = true,
            _ => unreachable!("{kind} is among the abilities, but has no reader"),
        }
    });
    if abilities.volley && abilities.double_strike.is_some() {
        fields.fault("abilities", "a creature cannot have both volley and double_strike");
    }
    abilities
}
