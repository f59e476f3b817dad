//! The page's data about the world at one moment: both lords in full, and what has changed on the map.

use std::collections::BTreeMap;

use serde::Serialize;

use super::encoding::{PlaceNumber, cells_by_place, lord_number, place_of_cell, serialize_as_array};
use super::static_map::object_tooltip;
use crate::core::game::Side;
use crate::games::realm::engine::heroes::{Hero, HeroNumber};
use crate::games::realm::engine::rules::{COLOURS, Resource};
use crate::games::realm::engine::world::World;
use crate::games::realm::ui::screens::objects::object_card::colour_matters;

#[derive(Serialize)]
pub(super) struct WorldSnapshot {
    lords: [LordSnapshot; 2],
    sites: Vec<SiteChange>,
    /// The empty ones.
    boats: Vec<PlaceNumber>,
    /// For each lord, the start and the end of each run of places that it has explored or lost to the fog.
    fog: [Vec<PlaceNumber>; 2],
}

#[derive(Serialize)]
struct LordSnapshot {
    race: Option<String>,
    gold: i64,
    income: i64,
    army: i64,
    worth: i64,
    stores: String,
    heroes: Vec<HeroSnapshot>,
}

#[derive(Serialize)]
struct HeroSnapshot {
    number: HeroNumber,
    class: String,
    level: u32,
    place: PlaceNumber,
    army: String,
    afloat: bool,
    /// Whether the other lord sees it.
    seen: bool,
}

struct SiteChange {
    place: PlaceNumber,
    /// `None` if it has vanished.
    site: Option<SiteSnapshot>,
}
serialize_as_array!(SiteChange: place, site);

#[derive(Clone, PartialEq)]
struct SiteSnapshot {
    /// An index of the map's kinds of object. A castle has none.
    kind: Option<usize>,
    owner: u8,
    guard: String,
    /// Only where it matters.
    colour: Option<&'static str>,
    /// Only for a site whose contents anyone can see.
    tooltip: Option<String>,
}
serialize_as_array!(SiteSnapshot: kind, owner, guard, colour, tooltip);

/// Remembers the last snapshot's map, so that the next has only the changes.
#[derive(Default)]
pub(super) struct WorldRecorder {
    sites: BTreeMap<PlaceNumber, SiteSnapshot>,
    /// For each lord, by place.
    explored: [Vec<bool>; 2],
}

impl WorldRecorder {
    pub(super) fn snapshot(&mut self, world: &World) -> WorldSnapshot {
        WorldSnapshot {
            lords: Side::BOTH.map(|side| lord_snapshot(world, side)),
            sites: self.site_changes(world),
            boats: world.map.boats.iter().map(|&boat| place_of_cell(world.map.grid, boat)).collect(),
            fog: Side::BOTH.map(|side| self.fog_changes(world, side)),
        }
    }

    fn site_changes(&mut self, world: &World) -> Vec<SiteChange> {
        let sites = site_snapshots(world);
        let mut changes = Vec::new();
        for &place in self.sites.keys() {
            if !sites.contains_key(&place) {
                changes.push(SiteChange { place, site: None });
            }
        }
        for (&place, site) in &sites {
            if self.sites.get(&place) != Some(site) {
                changes.push(SiteChange { place, site: Some(site.clone()) });
            }
        }
        self.sites = sites;
        changes
    }

    fn fog_changes(&mut self, world: &World, side: Side) -> Vec<PlaceNumber> {
        let explored: Vec<bool> =
            cells_by_place(world.map.grid).map(|cell| world.map.fog[side].is_explored(cell)).collect();
        let explored_before = &mut self.explored[side];
        explored_before.resize(explored.len(), false);
        let mut run_ends = Vec::new();
        let mut is_in_run = false;
        // The place after the last never changes, so it closes a run that is still open.
        for place in 0..=explored.len() {
            let has_changed = explored.get(place) != explored_before.get(place);
            if has_changed != is_in_run {
                run_ends.push(place);
                is_in_run = has_changed;
            }
        }
        *explored_before = explored;
        run_ends
    }
}

fn site_snapshots(world: &World) -> BTreeMap<PlaceNumber, SiteSnapshot> {
    let rules = world.rules();
    let has_colour: Vec<bool> = rules.objects.ids().map(|kind| colour_matters(rules, kind)).collect();
    let mut sites = BTreeMap::new();
    for site in world.objects.sites() {
        let kind = site.kind.map(|kind| kind.index());
        let open_object = site.object(rules).filter(|object| object.is_shown);
        let snapshot = SiteSnapshot {
            kind,
            owner: lord_number(site.owner),
            guard: site.guard.text(rules),
            colour: kind.is_some_and(|kind| has_colour[kind]).then(|| COLOURS[usize::from(site.colour)]),
            // Both lords know the same of such a site.
            tooltip: open_object.map(|object| object_tooltip(rules, object, site.known_script(rules, Side::One))),
        };
        sites.insert(place_of_cell(world.map.grid, site.cell), snapshot);
    }
    sites
}

fn lord_snapshot(world: &World, side: Side) -> LordSnapshot {
    let lord = world.lord(side);
    let accounts = world.accounts(side);
    let stores = lord.economy.stock.entries().filter(|&(resource, _)| resource != Resource::Gold);
    let stores: Vec<String> = stores.map(|(resource, amount)| format!("{amount} {}", resource.key())).collect();
    LordSnapshot {
        race: lord.economy.race.map(|race| world.rules().battle.race_name(race).to_owned()),
        gold: lord.economy.gold(),
        income: accounts.daily_income().gold(),
        army: accounts.army_worth(),
        worth: world.worth(side),
        stores: stores.join(", "),
        heroes: lord.heroes.iter().map(|hero| hero_snapshot(world, side, hero)).collect(),
    }
}

fn hero_snapshot(world: &World, side: Side, hero: &Hero) -> HeroSnapshot {
    let rules = world.rules();
    HeroSnapshot {
        number: hero.number,
        class: rules.battle[hero.class].name.clone(),
        level: hero.level,
        place: place_of_cell(world.map.grid, hero.cell),
        army: hero.army.text(rules),
        afloat: hero.is_afloat,
        seen: world.surroundings().rivals_in_sight(side.other()).any(|seen| seen.number == hero.number),
    }
}
