//! The map during a game: the terrain, which never changes, and the fog and the boats, which do.

use std::sync::Arc;

use super::{CellId, Fog, Grid, Map, terrain_id};
use crate::core::game::Side;
use crate::games::realm::engine::heroes::{Hero, HeroIndex, Roster};
use crate::games::realm::engine::rules::{PublicRules, TerrainId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MapState {
    /// The map as the game started on it.
    pub(crate) layout: Arc<Map>,
    pub(crate) grid: Grid,
    /// Which terrains the map has is no secret. It gives the path-finder a far better estimate.
    pub(super) terrains_present: Vec<u8>,
    /// The cells of the empty boats.
    pub(crate) boats: Vec<CellId>,
    pub(crate) fog: [Fog; 2],
}

impl MapState {
    pub(crate) fn new(rules: &PublicRules, layout: Arc<Map>) -> Self {
        let terrains = 0..rules.terrains.ids().len() as u8;
        let fog = Fog::covering(&layout.terrain);
        Self {
            grid: layout.grid,
            terrains_present: terrains.filter(|terrain| layout.terrain.contains(terrain)).collect(),
            boats: layout.boats.clone(),
            fog: [fog.clone(), fog],
            layout,
        }
    }

    /// `None` on the rim.
    pub(crate) fn terrain(&self, cell: CellId) -> Option<TerrainId> {
        terrain_id(self.layout.terrain[cell])
    }

    pub(crate) fn is_water(&self, rules: &PublicRules, cell: CellId) -> bool {
        rules.is_water(self.layout.terrain[cell])
    }

    /// The empty boats on water that a lord has explored.
    pub(crate) fn boats_known_to(&self, side: Side) -> impl Iterator<Item = CellId> {
        self.boats.iter().copied().filter(move |&boat| self.fog[side].is_explored(boat))
    }

    pub(crate) fn reveal(&mut self, side: Side, centre: CellId, radius: i64) {
        for row in self.grid.disc(centre, radius) {
            self.fog[side].reveal(&self.layout.terrain, &row);
        }
    }

    /// Reveals every cell of some terrains.
    pub(crate) fn reveal_terrains(&mut self, side: Side, terrains: &[TerrainId]) {
        for cell in self.layout.terrain.ids() {
            if self.terrain(cell).is_some_and(|terrain| terrains.contains(&terrain)) {
                self.fog[side].reveal(&self.layout.terrain, &cell.span(1));
            }
        }
    }

    pub(crate) fn hide(&mut self, side: Side, centre: CellId, radius: i64) {
        for row in self.grid.disc(centre, radius) {
            self.fog[side].hide(&row);
        }
    }

    /// A hero who goes onto water takes the boat there, and one who lands leaves its boat behind.
    pub(super) fn move_hero(&mut self, rules: &PublicRules, hero: &mut Hero, cell: CellId) {
        let is_water = self.is_water(rules, cell);
        if hero.is_afloat && !is_water {
            self.boats.push(hero.cell);
        } else if !hero.is_afloat
            && is_water
            && let Some(boat) = self.boats.iter().position(|&boat| boat == cell)
        {
            self.boats.remove(boat);
        }
        if cell != hero.cell {
            hero.came_from = Some(hero.cell);
            hero.cell = cell;
            hero.is_afloat = is_water;
        }
    }

    /// Moves a hero to a cell, and reveals what it sees from there.
    pub(crate) fn place_hero(&mut self, rules: &PublicRules, heroes: &mut Roster, hero: HeroIndex, cell: CellId) {
        self.move_hero(rules, &mut heroes[hero], cell);
        self.reveal(heroes.side, cell, heroes.stats(rules, &heroes[hero]).sight(rules));
    }
}
