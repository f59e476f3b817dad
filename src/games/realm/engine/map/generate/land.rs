//! The terrain: regions, obstacles, a lake for each lord, the homes, and tunnels.

use super::{Generator, HOME_RADIUS};
use crate::games::realm::engine::map::{CellId, CellMap, OUTSIDE, Spot};
use crate::games::realm::engine::rules::TerrainId;

impl Generator<'_> {
    pub(super) fn paint(&mut self, cell: CellId, terrain: u8) {
        self.map.terrain[cell] = terrain;
        self.map.terrain[self.grid.turned(cell)] = terrain;
    }

    fn draw_terrain(&mut self, is_walked: bool) -> Option<TerrainId> {
        let terrains = &self.rules.terrains;
        let weights =
            terrains.ids().map(|id| if terrains[id].cost.is_some() == is_walked { terrains[id].weight } else { 0 });
        terrains.ids().nth(self.dice.weighted(weights)?)
    }

    fn draw_cell(&mut self) -> CellId {
        let (x, y) = (self.dice.roll(self.grid.width.into()) as u16, self.dice.roll(self.grid.height.into()) as u16);
        self.grid.cell_at(Spot { level: 0, y, x })
    }

    /// A step that stays on the map.
    fn wander(&mut self, cell: CellId) -> CellId {
        Some(self.grid.around(cell)[self.dice.roll(4) as usize])
            .filter(|&next| self.map.terrain[next] != OUTSIDE)
            .unwrap_or(cell)
    }

    /// Each square of a coarse lattice has a centre somewhere in it, and a cell takes the nearest one's terrain.
    pub(super) fn lay_regions(&mut self) {
        let (grid, size) = (self.grid, self.rules.generator.landscape.region as u32);
        let (across, down) = (u32::from(grid.width).div_ceil(size), u32::from(grid.height).div_ceil(size));
        let centre = |square: u32| {
            let terrain = self.draw_terrain(true).unwrap_or(self.rules.generator.home);
            (
                square % across * size + self.dice.roll(size),
                square / across * size + self.dice.roll(size),
                terrain.0 as u8,
            )
        };
        let centres: Vec<(u32, u32, u8)> = (0..across * down).map(centre).collect();
        for (y, row) in (0..u32::from(grid.height).div_ceil(2)).zip(grid.rows(0)) {
            for (x, cell) in (0..).zip(row) {
                let near = |at: u32, count: u32| (at / size).saturating_sub(1)..count.min(at / size + 2);
                let squares = near(y, down).flat_map(|row| near(x, across).map(move |column| row * across + column));
                let nearest = squares
                    .map(|square| centres[square as usize])
                    .min_by_key(|at| at.0.abs_diff(x).pow(2) + at.1.abs_diff(y).pow(2));
                self.paint(cell, nearest.map_or(0, |centre| centre.2));
            }
        }
        for cell in (1..grid.levels).flat_map(|level| grid.rows(level)).flatten() {
            self.map.terrain[cell] = self.rules.generator.rock.0 as u8;
        }
    }

    pub(super) fn area(&self) -> u32 {
        u32::from(self.grid.width) * u32::from(self.grid.height)
    }

    pub(super) fn raise_obstacles(&mut self) {
        // About so many cells make a blob, and each has its image.
        const BLOB: u32 = 2 * 26;
        for _ in 0..self.area() * self.rules.generator.landscape.obstacle_percent as u32 / 100 / BLOB {
            let Some(terrain) = self.draw_terrain(false) else { return };
            let mut cell = self.draw_cell();
            for _ in 0..6 + self.dice.roll(30) {
                cell = self.wander(cell);
                self.brush(cell, terrain);
            }
        }
    }

    fn brush(&mut self, cell: CellId, terrain: TerrainId) {
        for cell in self.grid.around(cell).into_iter().take(4).chain([cell]) {
            if self.map.terrain[cell] != OUTSIDE {
                self.paint(cell, terrain.0 as u8);
            }
        }
    }

    /// Clears their homes, and a way from each to the middle.
    pub(super) fn found_castles(&mut self, ground: &CellMap<u8>) {
        let grid = self.grid;
        let mut inset = |edge: u16| edge / 10 + self.dice.roll((edge / 10).into()) as u16;
        let mut at = Spot { level: 0, x: inset(grid.width), y: inset(grid.height) };
        let castle = grid.cell_at(at);
        self.map.castles = [castle, grid.turned(castle)];
        let middle = Spot { level: 0, x: grid.width / 2, y: grid.height / 2 };
        while at != middle {
            let goes_across = at.y == middle.y || (at.x < middle.x && self.dice.roll(2) == 0);
            *(if goes_across { &mut at.x } else { &mut at.y }) += 1;
            grid.disc(grid.cell_at(at), 1).flatten().for_each(|cell| self.paint(cell, ground[cell]));
        }
        for cell in grid.disc(castle, HOME_RADIUS).flatten() {
            self.paint(cell, self.rules.generator.home.0 as u8);
        }
        self.crowd(castle, 2);
    }

    /// By the edge of the map, to one side of the way between the castles.
    pub(super) fn flood_lakes(&mut self) {
        let (grid, rules) = (self.grid, self.rules);
        let is_sea = |&id: &TerrainId| rules.terrains[id].sail.is_some() && rules.terrains[id].cost.is_none();
        let Some(water) = rules.terrains.ids().find(is_sea).map(|id| id.0 as u8) else { return };
        let (along, off) = (45 + self.dice.roll(15), 10 + self.dice.roll(10));
        let (x, y) = if self.dice.roll(2) == 0 { (along, off) } else { (off, along) };
        let [x, y] =
            [(x, grid.width), (y, grid.height)].map(|(percent, edge)| (percent * u32::from(edge) / 100) as u16);
        let mut cell = grid.cell_at(Spot { level: 0, x, y });
        let (size, mut flooded) = (self.area() * rules.generator.landscape.lake_percent as u32 / 200, 0);
        for _ in 0..2 * size {
            for cell in grid.disc(cell, 2).flatten() {
                flooded += u32::from(self.map.terrain[cell] != water);
                self.paint(cell, water);
            }
            if flooded >= size {
                break;
            }
            cell = self.wander(cell);
        }
    }

    /// Tunnels from a gate, which keep their heading for a while.
    pub(super) fn dig(&mut self, mut cell: CellId, cells: u32) {
        let mut heading = 0;
        for _ in 0..=cells / 2 {
            self.brush(cell, self.rules.generator.cave);
            self.room.caves.push(cell);
            if self.dice.roll(4) == 0 {
                heading = self.dice.roll(8) as usize;
            }
            cell =
                Some(self.grid.around(cell)[heading]).filter(|&next| self.map.terrain[next] != OUTSIDE).unwrap_or(cell);
        }
    }
}
