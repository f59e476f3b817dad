//! Maps from a seed. Each is its own image under a half turn, so both players start alike.
//!
//! A run's archived logs hold only the seed, so any change to what a seed draws would break them.

use super::{Grid, MOST_OBJECTS, Map, OUTSIDE, Placement, Spot};
use crate::battle::UnitId;
use crate::game::{Dice, derive_seed};
use crate::realm::army::Army;
use crate::realm::rules::{Laws, ObjectId, TerrainId};

/// The area that the counts of `placed` are for.
const USUAL_AREA: u32 = 72 * 72;
const HOME_RADIUS: i64 = 6;

struct Generator<'l> {
    laws: &'l Laws,
    map: Map,
    grid: Grid,
    dice: Dice,
    /// The cells on and around an object or a castle.
    crowded: Vec<bool>,
}

pub(in crate::realm) fn generate(laws: &Laws, seed: u64) -> Map {
    let landscape = laws.generator.landscape;
    let has_gates = laws.objects.ids().any(|id| laws.objects[id].is_passage && laws.objects[id].placed.count > 0);
    let levels = 1 + u8::from(has_gates && landscape.cave_percent > 0);
    let grid = Grid { width: landscape.width as u16, height: landscape.height as u16, levels };
    let map = Map {
        name: "generated".into(),
        grid,
        terrain: vec![OUTSIDE; grid.size()],
        castles: [0; 2],
        objects: Vec::new(),
        boats: Vec::new(),
        buried: None,
        life: Default::default(),
    };
    let dice = Dice::new(derive_seed(seed, "map", 0));
    let mut generator = Generator { laws, map, grid, dice, crowded: vec![false; grid.size()] };
    generator.lay_regions();
    let ground = generator.map.terrain.clone();
    generator.raise_obstacles();
    generator.found_castles(&ground);
    generator.place_objects();
    generator.map.objects.sort_by_key(|object| object.cell);
    generator.map
}

impl Generator<'_> {
    fn paint(&mut self, cell: usize, terrain: u8) {
        self.map.terrain[cell] = terrain;
        self.map.terrain[self.grid.turned(cell)] = terrain;
    }

    fn draw_terrain(&mut self, is_walked: bool) -> Option<TerrainId> {
        let terrains = &self.laws.terrains;
        let weights =
            terrains.ids().map(|id| if terrains[id].cost.is_some() == is_walked { terrains[id].weight } else { 0 });
        terrains.ids().nth(self.dice.weighted(weights)?)
    }

    fn draw_cell(&mut self) -> usize {
        let (x, y) = (self.dice.roll(self.grid.width.into()) as u16, self.dice.roll(self.grid.height.into()) as u16);
        self.grid.cell_at(Spot { level: 0, y, x })
    }

    /// A step that stays on the map.
    fn wander(&mut self, cell: usize) -> usize {
        Some(self.grid.around(cell)[self.dice.roll(4) as usize])
            .filter(|&next| self.map.terrain[next] != OUTSIDE)
            .unwrap_or(cell)
    }

    /// Each square of a coarse lattice has a centre somewhere in it, and a cell takes the nearest one's terrain.
    fn lay_regions(&mut self) {
        let (grid, size) = (self.grid, self.laws.generator.landscape.region as u32);
        let (across, down) = (u32::from(grid.width).div_ceil(size), u32::from(grid.height).div_ceil(size));
        let centre = |square: u32| {
            let terrain = self.draw_terrain(true).unwrap_or(self.laws.generator.home);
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
            self.map.terrain[cell] = self.laws.generator.rock.0 as u8;
        }
    }

    fn area(&self) -> u32 {
        u32::from(self.grid.width) * u32::from(self.grid.height)
    }

    fn raise_obstacles(&mut self) {
        // About so many cells make a blob, and each has its image.
        const BLOB: u32 = 2 * 26;
        for _ in 0..self.area() * self.laws.generator.landscape.obstacle_percent as u32 / 100 / BLOB {
            let Some(terrain) = self.draw_terrain(false) else { return };
            let mut cell = self.draw_cell();
            for _ in 0..6 + self.dice.roll(30) {
                cell = self.wander(cell);
                self.brush(cell, terrain);
            }
        }
    }

    fn brush(&mut self, cell: usize, terrain: TerrainId) {
        for cell in self.grid.around(cell).into_iter().take(4).chain([cell]) {
            if self.map.terrain[cell] != OUTSIDE {
                self.paint(cell, terrain.0 as u8);
            }
        }
    }

    /// Clears their homes, and a way from each to the middle.
    fn found_castles(&mut self, ground: &[u8]) {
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
        grid.disc(castle, HOME_RADIUS).flatten().for_each(|cell| self.paint(cell, self.laws.generator.home.0 as u8));
        self.crowd(castle, 2);
    }

    fn crowd(&mut self, cell: usize, radius: i64) {
        for cell in self.grid.disc(cell, radius).flatten() {
            self.crowded[cell] = true;
            self.crowded[self.grid.turned(cell)] = true;
        }
    }

    fn place_objects(&mut self) {
        let (laws, grid, area) = (self.laws, self.grid, self.area());
        let scaled = |count: u32| if count == 0 { 0 } else { (count * area / USUAL_AREA).max(1) };
        let [home, rival] = self.map.castles.map(|cell| grid.spot(cell));
        let is_own = move |&cell: &usize| grid.spot(cell).distance(home) < grid.spot(cell).distance(rival);
        let reachable = self.map.reachable(laws);
        let surface: Vec<usize> = grid.rows(0).flatten().filter(|&cell| reachable[cell]).filter(is_own).collect();
        let near: Vec<usize> =
            surface.iter().copied().filter(|&cell| home.sees(grid.spot(cell), HOME_RADIUS + 1)).collect();
        let mut caves = Vec::new();
        for kind in laws.objects.ids().filter(|&kind| laws.objects[kind].is_passage && grid.levels == 2) {
            let gates = scaled(laws.objects[kind].placed.count);
            for _ in 0..gates {
                let Some(below) = self.place(kind, &surface).and_then(|cell| grid.opposite(cell)) else { continue };
                self.put(kind, below, Army::default());
                self.dig(below, area * laws.generator.landscape.cave_percent as u32 / 200 / gates, &mut caves);
            }
        }
        for kind in laws.objects.ids().filter(|&kind| !laws.objects[kind].is_passage) {
            let placed = laws.objects[kind].placed;
            for index in 0..scaled(placed.count) {
                self.place(kind, if placed.is_near && index < placed.count { &near } else { &surface });
            }
            (0..scaled(placed.below)).for_each(|_| _ = self.place(kind, &caves));
        }
    }

    /// Tunnels from a gate, which keep their heading for a while.
    fn dig(&mut self, mut cell: usize, cells: u32, caves: &mut Vec<usize>) {
        let mut heading = 0;
        for _ in 0..=cells / 2 {
            self.brush(cell, self.laws.generator.cave);
            caves.push(cell);
            if self.dice.roll(4) == 0 {
                heading = self.dice.roll(8) as usize;
            }
            cell =
                Some(self.grid.around(cell)[heading]).filter(|&next| self.map.terrain[next] != OUTSIDE).unwrap_or(cell);
        }
    }

    /// On a small map there may be no room.
    fn place(&mut self, kind: ObjectId, cells: &[usize]) -> Option<usize> {
        // A log's map must read back, and a gate adds four ends.
        if self.map.objects.len() + 4 > MOST_OBJECTS {
            return None;
        }
        let (grid, crowded) = (self.grid, &self.crowded);
        let is_free = |&cell: &usize| !crowded[cell] && grid.spot(cell).distance(grid.spot(grid.turned(cell))) > 1;
        let cell = (0..40).filter_map(|_| self.dice.pick(cells).copied()).find(is_free)?;
        let guard = self.draw_guard(kind, cell);
        self.put(kind, cell, guard);
        Some(cell)
    }

    fn put(&mut self, kind: ObjectId, cell: usize, guard: Army) {
        self.crowd(cell, 1);
        let cells = [cell, self.grid.turned(cell)];
        self.map.objects.extend(cells.map(|cell| Placement {
            kind,
            cell,
            guard: guard.clone(),
            ..Placement::default()
        }));
    }

    /// Of one neutral race. It is worth half its figure at a castle, and all of it halfway between the two.
    fn draw_guard(&mut self, kind: ObjectId, cell: usize) -> Army {
        let (laws, [home, rival]) = (self.laws, self.map.castles.map(|cell| self.grid.spot(cell)));
        let distance = self.grid.spot(cell).distance(home).min(self.grid.spot(cell).distance(rival));
        let gold = laws.objects[kind].placed.guard * i64::from(50 + 100 * distance / home.distance(rival).max(1)) / 100;
        let is_fit = |&unit: &UnitId| {
            !laws.race(laws.battle[unit].race).is_playable
                && laws.creature(unit).wild_growth > 0
                && laws.battle[unit].price <= gold
        };
        let kinds: Vec<UnitId> = laws.battle.units().filter(is_fit).collect();
        let mut guard = Army::default();
        if let Some(&first) = self.dice.pick(&kinds) {
            let kin: Vec<UnitId> =
                kinds.into_iter().filter(|&unit| laws.battle[unit].race == laws.battle[first].race).collect();
            let second = self.dice.pick(&kin).copied().unwrap_or(first);
            let count = (gold / 2 / laws.battle[first].price).max(1);
            guard.add(first, count as u32);
            guard.add(second, ((gold - count * laws.battle[first].price) / laws.battle[second].price) as u32);
        }
        guard
    }
}
