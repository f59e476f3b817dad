//! Checking a ruleset's creatures: their figures, races and upgrades.

use super::read::{MOST_COUNT, NameReader, PieceContext, read_stats};
use super::read_abilities::read_abilities;
use super::{MOST_STAT, NameIndexes, RaceId, RaceRoster, Unit, UnitId};
use crate::core::input::fields::Fields;
use crate::core::input::names::{NameIndex, unknown};
use crate::core::input::node::Place;
use crate::games::battle::engine::language::tag::TagKey;

const MOST_UNITS: usize = 4096;
/// A kind answers to the names of so many kinds that it is an upgrade of.
const MOST_INHERITED_NAMES: usize = 8;

/// Stands in for a race whose fault is already recorded.
const NO_RACE: RaceId = RaceId(u16::MAX);

/// What a creature's entry says that can be checked only once all creatures are read.
struct UnitLinks<'a> {
    upgrade_of: Option<&'a str>,
    upgrade_place: &'a Place,
    race_place: &'a Place,
}

pub(super) fn read_units(
    fields: &mut Fields<'_>,
    names: &mut NameIndexes,
    context: PieceContext<'_>,
) -> (Vec<RaceRoster>, Vec<Unit>) {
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
        let (abilities, kit) = read_abilities(fields, context.usages);
        let spells = context.spells.read_known(fields);
        if !spells.is_empty() {
            fields.required("mana");
        }
        Unit {
            name,
            aliases,
            race,
            upgrade_of: None,
            upgrade: None,
            price: fields.number("price", 1..=MOST_STAT),
            stock: fields.optional_number("stock", 1..=MOST_COUNT).unwrap_or(MOST_COUNT),
            stats: read_stats(fields, context.formula),
            abilities,
            spells,
            mana: fields.optional_number("mana", 0..=u16::MAX).unwrap_or(0),
            kit,
            own_spell: None,
        }
    });
    if units.is_empty() {
        fields.fault("units", "the ruleset needs at least one [[units]] entry");
    }
    for id in (0..units.len() as u16).map(UnitId) {
        link_upgrade(fields, names, &mut units, &links, id);
    }
    for index in 0..units.len() {
        units[index].kit.names = names_of(&units[index], &units, &races);
    }
    (races, units)
}

fn names_of(unit: &Unit, units: &[Unit], races: &[RaceRoster]) -> Vec<TagKey> {
    let lineage = std::iter::successors(Some(unit), |unit| unit.upgrade_of.map(|base| &units[base.index()]));
    let race = races.get(unit.race.index()).map(|race| &race.name);
    lineage.take(1 + MOST_INHERITED_NAMES).map(|unit| &unit.name).chain(race).map(|name| TagKey::of(name)).collect()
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
