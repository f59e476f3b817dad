//! A map as a game starts on it: terrain on one or two levels, two castles, and objects.

mod generate;
mod grid;
mod read;

pub(super) use generate::generate;
pub(crate) use grid::{Grid, Spot};
pub(super) use read::read_symbol;
use serde_json::{Value, json};

use super::army::Army;
use super::rules::{Laws, ObjectId, TerrainId};

/// The terrain of the cells around the map.
pub(crate) const OUTSIDE: u8 = 254;
const MOST_OBJECTS: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// For each cell, a terrain's number or [`OUTSIDE`].
    pub(crate) terrain: Vec<u8>,
    pub(crate) castles: [usize; 2],
    /// In the order of their cells.
    pub(crate) objects: Vec<Placement>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) kind: ObjectId,
    pub(crate) cell: usize,
    pub(crate) guard: Army,
}

pub(crate) fn terrain_id(number: u8) -> Option<TerrainId> {
    (number < OUTSIDE).then_some(TerrainId::from(number))
}

impl Map {
    fn is_walked(&self, laws: &Laws, cell: usize) -> bool {
        terrain_id(self.terrain[cell]).is_some_and(|terrain| laws.terrains[terrain].cost.is_some())
    }

    /// The cells that a hero who wins every fight can get to from the first castle.
    fn reachable(&self, laws: &Laws) -> Vec<bool> {
        let mut is_passage = vec![false; self.terrain.len()];
        self.objects.iter().for_each(|object| is_passage[object.cell] = laws.objects[object.kind].is_passage);
        let (mut reached, mut open) = (vec![false; self.terrain.len()], vec![self.castles[0]]);
        reached[self.castles[0]] = true;
        while let Some(cell) = open.pop() {
            let through = self.grid.opposite(cell).filter(|_| is_passage[cell]);
            for next in self.grid.around(cell).into_iter().chain(through) {
                if !reached[next] && self.is_walked(laws, next) {
                    reached[next] = true;
                    open.push(next);
                }
            }
        }
        reached
    }

    /// In the shape of its file, with every object listed.
    pub(crate) fn document(&self, laws: &Laws) -> Value {
        let mut document = json!({ "name": self.name });
        for (level, key) in read::LEVELS.into_iter().enumerate().take(self.grid.levels.into()) {
            let symbol =
                |cell: usize| terrain_id(self.terrain[cell]).map_or('?', |terrain| laws.terrains[terrain].symbol);
            let rows = self.grid.rows(level as u8).map(|row| row.map(symbol).chain(['\n']).collect::<String>());
            document[key] = rows.collect::<String>().into();
        }
        document["castles"] = self.castles.iter().map(|&cell| self.grid.spot(cell).to_string()).collect();
        let object = |object: &Placement| {
            let guard = Some(object.guard.texts(laws)).filter(|guard| !guard.is_empty());
            json!({ "kind": laws.objects.name(object.kind), "at": self.grid.spot(object.cell).to_string(), "guard": guard })
        };
        document["objects"] = self.objects.iter().map(object).collect();
        document
    }
}
