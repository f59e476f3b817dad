//! Generating the terrain: regions, obstacles, a lake for each lord, the land around the castles, and tunnels.

use std::ops::Range;

use super::{HOME_RADIUS, MapGenerator};
use crate::games::realm::engine::map::{CellId, CellMap, Grid, OUTSIDE, Spot};
use crate::games::realm::engine::rules::{Terrain, TerrainId};

/// An obstacle is painted along a random walk of so many steps, and covers about this many cells.
const OBSTACLE_STEPS: Range<u32> = 6..36;
const CELLS_PER_OBSTACLE: u32 = 26;
/// A castle stands between one and two such parts of the map's width and height from its corner.
const CASTLE_INSET_PARTS: u16 = 10;
/// No object stands within this radius of a castle.
const CASTLE_CLEARANCE: i64 = 2;
const ROAD_RADIUS: i64 = 1;
/// Where a lake starts, in percent of the map: along an edge, and away from it.
const LAKE_ALONG_PERCENT: Range<u32> = 45..60;
const LAKE_INLAND_PERCENT: Range<u32> = 10..20;
const LAKE_BRUSH_RADIUS: i64 = 2;
/// A lake's random walk gives up after this many steps for each cell that it should flood.
const LAKE_STEPS_PER_CELL: u32 = 2;
/// A step of a tunnel opens about this many new cells.
pub(super) const CELLS_PER_TUNNEL_STEP: u32 = 2;
/// A tunnel draws a new heading once in this many steps.
const STEPS_PER_TURN: u32 = 4;

struct RegionCentre {
    x: u32,
    y: u32,
    terrain: TerrainId,
}

impl MapGenerator<'_> {
    /// Paints a cell and its mirror.
    pub(super) fn paint(&mut self, cell: CellId, terrain: TerrainId) {
        self.map.terrain[cell] = terrain.0 as u8;
        self.map.terrain[self.grid.turned(cell)] = terrain.0 as u8;
    }

    /// Paints a cell and its four straight neighbours.
    fn paint_cross(&mut self, centre: CellId, terrain: TerrainId) {
        for cell in self.grid.around(centre).into_iter().take(Grid::STRAIGHT_NEIGHBOURS).chain([centre]) {
            if self.map.terrain[cell] != OUTSIDE {
                self.paint(cell, terrain);
            }
        }
    }

    /// By the terrains' weights.
    pub(super) fn draw_terrain(&mut self, fits: impl Fn(&Terrain) -> bool) -> Option<TerrainId> {
        let terrains = &self.rules.terrains;
        let weights = terrains.ids().map(|id| if fits(&terrains[id]) { terrains[id].weight } else { 0 });
        terrains.ids().nth(self.dice.weighted(weights)?)
    }

    fn draw_in(&mut self, range: Range<u32>) -> u32 {
        range.start + self.dice.roll(range.end - range.start)
    }

    fn draw_surface_cell(&mut self) -> CellId {
        let x = self.dice.roll(self.grid.width.into()) as u16;
        let y = self.dice.roll(self.grid.height.into()) as u16;
        self.grid.cell_at(Spot { level: 0, y, x })
    }

    /// An index of [`Grid::around`].
    pub(super) fn draw_straight_direction(&mut self) -> usize {
        self.dice.roll(Grid::STRAIGHT_NEIGHBOURS as u32) as usize
    }

    /// The neighbour in a direction, or the same cell at the edge of the map.
    fn step(&self, cell: CellId, direction: usize) -> CellId {
        let next = self.grid.around(cell)[direction];
        if self.map.terrain[next] == OUTSIDE { cell } else { next }
    }

    fn random_step(&mut self, cell: CellId) -> CellId {
        let direction = self.draw_straight_direction();
        self.step(cell, direction)
    }

    /// Each square of a coarse lattice has a centre somewhere in it, and a cell takes the nearest one's terrain.
    /// The underground is solid rock.
    pub(super) fn paint_regions(&mut self) {
        let grid = self.grid;
        let size = self.rules.generator.landscape.region as u32;
        let columns = u32::from(grid.width).div_ceil(size);
        let rows = u32::from(grid.height).div_ceil(size);
        let mut centres = Vec::new();
        for square in 0..columns * rows {
            let terrain = self.draw_terrain(|terrain| terrain.cost.is_some()).unwrap_or(self.rules.generator.home);
            let x = square % columns * size + self.dice.roll(size);
            let y = square / columns * size + self.dice.roll(size);
            centres.push(RegionCentre { x, y, terrain });
        }
        let nearby = |at: u32, count: u32| (at / size).saturating_sub(1)..count.min(at / size + 2);
        let upper_half = 0..u32::from(grid.height).div_ceil(2);
        for (y, cells) in upper_half.zip(grid.rows(0)) {
            for (x, cell) in (0..).zip(cells) {
                let nearest = nearby(y, rows)
                    .flat_map(|row| nearby(x, columns).map(move |column| row * columns + column))
                    .map(|square| &centres[square as usize])
                    .min_by_key(|centre| centre.x.abs_diff(x).pow(2) + centre.y.abs_diff(y).pow(2));
                self.paint(cell, nearest.map(|centre| centre.terrain).unwrap_or_default());
            }
        }
        for cell in (1..grid.levels).flat_map(|level| grid.rows(level)).flatten() {
            self.map.terrain[cell] = self.rules.generator.rock.0 as u8;
        }
    }

    pub(super) fn paint_obstacles(&mut self) {
        for _ in 0..self.cells_per_player(self.rules.generator.landscape.obstacle_percent) / CELLS_PER_OBSTACLE {
            let Some(terrain) = self.draw_terrain(|terrain| terrain.cost.is_none()) else { return };
            let mut cell = self.draw_surface_cell();
            for _ in 0..self.draw_in(OBSTACLE_STEPS) {
                cell = self.random_step(cell);
                self.paint_cross(cell, terrain);
            }
        }
    }

    /// Also clears the land around them, and a way between them. `open_land` is the terrain without any obstacle.
    pub(super) fn place_castles(&mut self, open_land: &CellMap<u8>) {
        let grid = self.grid;
        let x = self.draw_castle_inset(grid.width);
        let y = self.draw_castle_inset(grid.height);
        let at = Spot { level: 0, x, y };
        let castle = grid.cell_at(at);
        self.map.castles = [castle, grid.turned(castle)];
        self.clear_way_to_middle(at, open_land);
        for cell in grid.disc(castle, HOME_RADIUS).flatten() {
            self.paint(cell, self.rules.generator.home);
        }
        self.reserve(castle, CASTLE_CLEARANCE);
    }

    fn draw_castle_inset(&mut self, edge: u16) -> u16 {
        let part = u32::from(edge / CASTLE_INSET_PARTS);
        self.draw_in(part..2 * part) as u16
    }

    /// From a spot north-west of the middle, by random steps east and south.
    fn clear_way_to_middle(&mut self, mut at: Spot, open_land: &CellMap<u8>) {
        let grid = self.grid;
        let middle = Spot { level: 0, x: grid.width / 2, y: grid.height / 2 };
        for _ in 0..(middle.x - at.x) + (middle.y - at.y) {
            let goes_east = at.y == middle.y || (at.x < middle.x && self.dice.roll(2) == 0);
            if goes_east {
                at.x += 1;
            } else {
                at.y += 1;
            }
            for cell in grid.disc(grid.cell_at(at), ROAD_RADIUS).flatten() {
                self.paint(cell, open_land[cell].into());
            }
        }
    }

    pub(super) fn paint_lakes(&mut self) {
        let terrains = &self.rules.terrains;
        let is_sea = |&id: &TerrainId| terrains[id].sail.is_some() && terrains[id].cost.is_none();
        let Some(water) = terrains.ids().find(is_sea) else { return };
        let mut centre = self.draw_lake_start();
        let wanted = self.cells_per_player(self.rules.generator.landscape.lake_percent);
        let mut flooded = 0;
        for _ in 0..LAKE_STEPS_PER_CELL * wanted {
            for cell in self.grid.disc(centre, LAKE_BRUSH_RADIUS).flatten() {
                if TerrainId::from(self.map.terrain[cell]) != water {
                    flooded += 1;
                }
                self.paint(cell, water);
            }
            if flooded >= wanted {
                break;
            }
            centre = self.random_step(centre);
        }
    }

    /// By an edge of the map, to one side of the way between the castles.
    fn draw_lake_start(&mut self) -> CellId {
        let along = self.draw_in(LAKE_ALONG_PERCENT);
        let inland = self.draw_in(LAKE_INLAND_PERCENT);
        let is_by_north_edge = self.dice.roll(2) == 0;
        let (x_percent, y_percent) = if is_by_north_edge { (along, inland) } else { (inland, along) };
        let x = (x_percent * u32::from(self.grid.width) / 100) as u16;
        let y = (y_percent * u32::from(self.grid.height) / 100) as u16;
        self.grid.cell_at(Spot { level: 0, x, y })
    }

    /// Opens about `size` cells of caves, starting at a gate.
    pub(super) fn dig_tunnel(&mut self, gate: CellId, size: u32) {
        let directions = self.grid.around(gate).len() as u32;
        let mut cell = gate;
        let mut heading = 0;
        for _ in 0..=size / CELLS_PER_TUNNEL_STEP {
            self.paint_cross(cell, self.rules.generator.cave);
            self.candidates.caves.push(cell);
            if self.dice.roll(STEPS_PER_TURN) == 0 {
                heading = self.dice.roll(directions) as usize;
            }
            cell = self.step(cell, heading);
        }
    }
}
