//! A map as a game starts on it: terrain on one or two levels, two castles, and objects.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::simulation::SimulationLayout;
use super::{CellId, CellMap, CellRange, Grid};
use crate::core::game::Side;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::rules::script::{Script, ScriptEffect};
use crate::games::realm::engine::rules::{ObjectId, PublicRules, TerrainId};

/// The terrain of the cells around the map.
pub(crate) const OUTSIDE: u8 = 254;
pub(super) const MOST_OBJECTS: usize = 20_000;
/// The limit for all of a map's objects together, as measured by [`Placement::script_size`].
pub(super) const MOST_SCRIPT_SIZE: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// For each cell, a terrain's number or [`OUTSIDE`].
    pub(crate) terrain: CellMap<u8>,
    pub(crate) castles: [CellId; 2],
    /// In the order of their cells.
    pub(crate) objects: Vec<Placement>,
    pub(crate) boats: Vec<CellId>,
    /// Where the buried artifact lies, if that is not left to the seed.
    pub(crate) buried: Option<CellId>,
    pub(crate) simulation: SimulationLayout,
}

/// One object on a map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) kind: ObjectId,
    pub(crate) cell: CellId,
    pub(crate) guard: Army,
    /// An index of [`COLOURS`].
    pub(crate) colour: u8,
    pub(crate) owner: Option<Side>,
    pub(crate) is_locked: bool,
    pub(crate) own: Option<Arc<ScriptOverride>>,
}

/// What a map changes of one object's script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScriptOverride {
    pub(crate) script: Script,
    /// In the shape of its file.
    pub(super) document: Value,
}

/// `None` for a number that marks the rim or the fog.
pub(crate) fn terrain_id(number: u8) -> Option<TerrainId> {
    (number < OUTSIDE).then_some(TerrainId::from(number))
}

impl Placement {
    /// The cells that it covers.
    pub(crate) fn cells(&self, rules: &PublicRules) -> CellRange {
        self.cell.span(rules.objects[self.kind].cells)
    }

    /// A game holds a rolled script for each cell, so this is what its memory grows with.
    pub(super) fn script_size(&self, rules: &PublicRules) -> usize {
        let kind = &rules.objects[self.kind];
        kind.cells * (kind.script.size() + self.own.as_ref().map_or(0, |own| own.script.size()))
    }
}

impl Map {
    /// With no terrain yet, and its castles nowhere.
    pub(crate) fn blank(name: String, grid: Grid) -> Self {
        Self {
            name,
            grid,
            terrain: grid.filled(OUTSIDE),
            castles: [CellId::default(); 2],
            objects: Vec::new(),
            boats: Vec::new(),
            buried: None,
            simulation: SimulationLayout::default(),
        }
    }

    pub(crate) fn is_walked(&self, rules: &PublicRules, cell: CellId) -> bool {
        terrain_id(self.terrain[cell]).is_some_and(|terrain| rules.terrains[terrain].cost.is_some())
    }

    /// The cells that a hero who wins every fight and has every key can get to from the first castle.
    pub(crate) fn reachable(&self, rules: &PublicRules) -> CellMap<bool> {
        let mut reached = self.grid.filled(false);
        let mut entrances = vec![self.castles[Side::One]];
        let mut unreached_objects: Vec<&Placement> = self.objects.iter().collect();
        // The kinds and colours of the objects that some reached teleporter leads to.
        let mut destinations = BTreeSet::new();
        // Only an object that has just been reached opens new entrances, so each round but the last uses one up.
        while !entrances.is_empty() {
            self.flood(rules, &mut entrances, &mut reached);
            for object in unreached_objects.extract_if(.., |object| reached[object.cell]) {
                self.add_ways_on(rules, object, &mut entrances, &mut destinations);
            }
            let exits = unreached_objects.iter().filter(|object| destinations.contains(&(object.kind, object.colour)));
            entrances.extend(exits.map(|object| object.cell));
        }
        reached
    }

    /// Marks all that can be walked or sailed to from the `open` cells, and leaves that list empty.
    fn flood(&self, rules: &PublicRules, open: &mut Vec<CellId>, reached: &mut CellMap<bool>) {
        let is_water = |cell: CellId| rules.is_water(self.terrain[cell]);
        for &cell in open.iter() {
            reached[cell] = true;
        }
        // A cell joins the list only when it is first reached.
        while let Some(cell) = open.pop() {
            for next in self.grid.around(cell) {
                let is_sailed = || is_water(next) && (is_water(cell) || self.boats.contains(&next));
                if !reached[next] && (self.is_walked(rules, next) || is_sailed()) {
                    reached[next] = true;
                    open.push(next);
                }
            }
        }
    }

    /// Notes where an object leads: through a gate, onto the water beside it, or to other teleporters.
    fn add_ways_on(
        &self,
        rules: &PublicRules,
        object: &Placement,
        entrances: &mut Vec<CellId>,
        destinations: &mut BTreeSet<(ObjectId, u8)>,
    ) {
        let kind = &rules.objects[object.kind];
        if kind.is_passage {
            entrances.extend(self.grid.opposite(object.cell).filter(|&cell| self.is_walked(rules, cell)));
        }
        let scripts = object.own.iter().map(|own| &own.script).chain([&*kind.script]);
        for effect in scripts.flat_map(Script::all_effects) {
            if let ScriptEffect::Teleports { to, .. } = *effect {
                destinations.insert((to, object.colour));
            } else if *effect == ScriptEffect::Boat {
                let around = self.grid.around(object.cell);
                entrances.extend(around.into_iter().filter(|&cell| rules.is_water(self.terrain[cell])));
            }
        }
    }
}
