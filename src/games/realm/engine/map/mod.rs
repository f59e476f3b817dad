//! A map as a game starts on it: terrain on one or two levels, two castles, and objects.

mod generate;
mod grid;
pub(crate) mod life;
mod read;

use std::ops::Range;
use std::sync::Arc;

pub(super) use generate::generate;
pub(crate) use generate::guard_for;
pub(crate) use grid::{Grid, Spot};
pub(super) use read::read_symbol;
use serde_json::{Value, json};

use super::army::Army;
use super::rules::script::{Effect, Script};
use super::rules::{COLOURS, ObjectId, PublicRules, TerrainId};
use crate::core::game::Side;

/// The terrain of the cells around the map.
pub(crate) const OUTSIDE: u8 = 254;
const MOST_OBJECTS: usize = 20_000;
/// Of all of a map's objects together, by [`Placement::script_size`].
const MOST_SCRIPT_SIZE: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// For each cell, a terrain's number or [`OUTSIDE`].
    pub(crate) terrain: Vec<u8>,
    pub(crate) castles: [usize; 2],
    /// In the order of their cells.
    pub(crate) objects: Vec<Placement>,
    pub(crate) boats: Vec<usize>,
    /// Where the buried artifact lies, if that is not left to the seed.
    pub(crate) buried: Option<usize>,
    pub(crate) life: life::LifeMap,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) kind: ObjectId,
    pub(crate) cell: usize,
    pub(crate) guard: Army,
    /// An index of [`COLOURS`].
    pub(crate) colour: u8,
    pub(crate) owner: Option<Side>,
    pub(crate) is_locked: bool,
    pub(crate) own: Option<Arc<Own>>,
}

/// What a map changes of one object's script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Own {
    pub(crate) script: Script,
    /// In the shape of its file.
    document: Value,
}

pub(crate) fn terrain_id(number: u8) -> Option<TerrainId> {
    (number < OUTSIDE).then_some(TerrainId::from(number))
}

impl Placement {
    /// Those that it covers.
    pub(super) fn cells(&self, rules: &PublicRules) -> Range<usize> {
        self.cell..self.cell + rules.objects[self.kind].cells
    }

    /// A game holds a drawn script for each cell, so this is what its memory grows with.
    fn script_size(&self, rules: &PublicRules) -> usize {
        let kind = &rules.objects[self.kind];
        kind.cells * (kind.script.size() + self.own.as_ref().map_or(0, |own| own.script.size()))
    }
}

impl Map {
    /// With no terrain yet, and its castles nowhere.
    pub(super) fn blank(name: String, grid: Grid) -> Self {
        Self {
            name,
            grid,
            terrain: vec![OUTSIDE; grid.size()],
            castles: [0; 2],
            objects: Vec::new(),
            boats: Vec::new(),
            buried: None,
            life: life::LifeMap::default(),
        }
    }

    pub(crate) fn is_walked(&self, rules: &PublicRules, cell: usize) -> bool {
        terrain_id(self.terrain[cell]).is_some_and(|terrain| rules.terrains[terrain].cost.is_some())
    }

    /// The cells that a hero who wins every fight and has every key can get to from the first castle.
    pub(super) fn reachable(&self, rules: &PublicRules) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.terrain.len()], vec![self.castles[0]]);
        let mut waiting: Vec<&Placement> = self.objects.iter().collect();
        let mut exits = std::collections::BTreeSet::new();
        while !open.is_empty() {
            open.iter().for_each(|&cell| reached[cell] = true);
            while let Some(cell) = open.pop() {
                for next in self.grid.around(cell) {
                    let is_sailed = || {
                        rules.is_water(self.terrain[next])
                            && (rules.is_water(self.terrain[cell]) || self.boats.contains(&next))
                    };
                    if !reached[next] && (self.is_walked(rules, next) || is_sailed()) {
                        reached[next] = true;
                        open.push(next);
                    }
                }
            }
            for object in waiting.extract_if(.., |object| reached[object.cell]) {
                let kind = &rules.objects[object.kind];
                open.extend(
                    self.grid.opposite(object.cell).filter(|&cell| kind.is_passage && self.is_walked(rules, cell)),
                );
                for effect in
                    object.own.iter().map(|own| &own.script).chain([&*kind.script]).flat_map(Script::all_effects)
                {
                    match *effect {
                        Effect::Teleports { to, .. } => _ = exits.insert((to, object.colour)),
                        Effect::Boat => {
                            open.extend(
                                self.grid
                                    .around(object.cell)
                                    .into_iter()
                                    .filter(|&cell| rules.is_water(self.terrain[cell])),
                            );
                        }
                        _ => {}
                    }
                }
            }
            open.extend(
                waiting.iter().filter(|object| exits.contains(&(object.kind, object.colour))).map(|object| object.cell),
            );
        }
        reached
    }

    /// In the shape of its file, with every object listed.
    pub(crate) fn document(&self, rules: &PublicRules) -> Value {
        let mut document = json!({ "name": self.name });
        for (level, key) in read::LEVELS.into_iter().enumerate().take(self.grid.levels.into()) {
            let symbol =
                |cell: usize| terrain_id(self.terrain[cell]).map_or('?', |terrain| rules.terrains[terrain].symbol);
            let rows = self.grid.rows(level as u8).map(|row| row.map(symbol).chain(['\n']).collect::<String>());
            document[key] = rows.collect::<String>().into();
        }
        document["castles"] = self.castles.iter().map(|&cell| self.grid.spot(cell).to_string()).collect();
        document["boats"] = self.boats.iter().map(|&cell| self.grid.spot(cell).to_string()).collect();
        document["buried"] = self.buried.map(|cell| self.grid.spot(cell).to_string()).into();
        let object = |object: &Placement| {
            let guard = Some(object.guard.texts(rules)).filter(|guard| !guard.is_empty());
            json!({
                "kind": rules.objects.name(object.kind),
                "at": self.grid.spot(object.cell).to_string(),
                "guard": guard,
                "colour": (object.colour > 0).then(|| COLOURS[usize::from(object.colour)]),
                "owner": object.owner.map(Side::number),
                "locked": object.is_locked.then_some(true),
                "does": object.own.as_ref().map(|own| &own.document),
            })
        };
        self.life.write(&mut document, self.grid, rules);
        document["objects"] = self.objects.iter().map(object).collect();
        document
    }
}
