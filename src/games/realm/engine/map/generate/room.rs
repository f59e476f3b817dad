//! Where there is room for an object: on a lord's land, in its caves, on its lake, or in a new nook.

use super::{Generator, HOME_RADIUS};
use crate::games::realm::engine::map::{CellId, CellMap, Grid, Spot};
use crate::games::realm::engine::rules::{ObjectId, TerrainId};

/// On a small map there may be no room, so a search gives up.
const TRIES: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Home,
    Surface,
    Caves,
}

/// Cells that the first lord can reach. The second has their images.
#[derive(Default)]
pub(super) struct Room {
    /// Nearer to its castle than to the other, in the order of the steps to them.
    surface: Vec<CellId>,
    home: Vec<CellId>,
    pub(super) caves: Vec<CellId>,
    /// The largest body of water by its land.
    lake: Vec<CellId>,
    /// Land from which a boat is launched onto that and no other.
    shore: Vec<CellId>,
}

/// The cells that connect to `start`, the nearest first. It marks them as seen.
fn spread(grid: Grid, start: CellId, seen: &mut CellMap<bool>, is_open: impl Fn(CellId) -> bool) -> Vec<CellId> {
    let (mut cells, mut done) = (vec![start], 0);
    seen[start] = true;
    while let Some(&cell) = cells.get(done) {
        for next in grid.around(cell) {
            if !seen[next] && is_open(next) {
                seen[next] = true;
                cells.push(next);
            }
        }
        done += 1;
    }
    cells
}

impl Generator<'_> {
    pub(super) fn survey_room(&mut self) {
        let (rules, grid, map) = (self.rules, self.grid, &self.map);
        let ([home, rival], mut seen) = (map.castles.map(|cell| grid.spot(cell)), grid.filled(false));
        let mut surface = spread(grid, map.castles[0], &mut seen, |cell| map.is_walked(rules, cell));
        surface.retain(|&cell| grid.spot(cell).distance(home) < grid.spot(cell).distance(rival));
        let is_water = |cell: CellId| rules.is_water(map.terrain[cell]);
        let (mut lake, mut shore) = (Vec::new(), Vec::new());
        for &cell in &surface {
            for next in grid.around(cell) {
                if !seen[next] && is_water(next) {
                    let water = spread(grid, next, &mut seen, is_water);
                    lake = std::cmp::max_by_key(lake, water, Vec::len);
                }
            }
        }
        let mut is_lake = grid.filled(false);
        lake.iter().for_each(|&cell| is_lake[cell] = true);
        shore.extend(surface.iter().filter(|&&cell| {
            let around = grid.around(cell);
            around.iter().any(|&next| is_lake[next]) && around.iter().all(|&next| is_lake[next] || !is_water(next))
        }));
        let near = surface.iter().copied().filter(|&cell| home.sees(grid.spot(cell), HOME_RADIUS + 1)).collect();
        self.room = Room { surface, home: near, caves: Vec::new(), lake, shore };
        self.cover(self.map.castles[0], HOME_RADIUS);
    }

    pub(super) fn crowd(&mut self, cell: CellId, radius: i64) {
        for cell in self.grid.disc(cell, radius).flatten() {
            (self.crowded[cell], self.crowded[self.grid.turned(cell)]) = (true, true);
        }
    }

    /// Keeps other grounds away.
    pub(super) fn cover(&mut self, cell: CellId, radius: i64) {
        for cell in self.grid.disc(cell, radius).flatten() {
            (self.grounded[cell], self.grounded[self.grid.turned(cell)]) = (true, true);
        }
    }

    pub(super) fn draw_zone(&mut self, kind: ObjectId) -> Zone {
        let (stocking, richness) = (self.rules.generator.placement, self.kinds[kind.index()].richness);
        let below = (stocking.below_percent * (100 - richness) + stocking.rich_below_percent * richness) / 100;
        match i64::from(self.dice.roll(100)) < below && !self.room.caves.is_empty() {
            _ if self.rules.objects[kind].placed.is_near => Zone::Home,
            true => Zone::Caves,
            false => Zone::Surface,
        }
    }

    /// The first cell of a free place for an object.
    pub(super) fn find_cell(&mut self, kind: ObjectId, zone: Zone) -> Option<CellId> {
        (0..TRIES).find_map(|_| self.draw_place(kind, zone).filter(|&cell| self.fits(kind, cell)))
    }

    fn draw_place(&mut self, id: ObjectId, zone: Zone) -> Option<CellId> {
        let (object, kind, room) = (&self.rules.objects[id], &self.kinds[id.index()], &self.room);
        let too_near =
            room.surface.len() * (self.rules.generator.placement.far_percent * kind.richness) as usize / 10_000;
        let cells = match zone {
            _ if object.is_afloat => &room.lake,
            _ if kind.is_harbour => &room.shore,
            Zone::Home => &room.home,
            Zone::Caves if !object.is_passage => &room.caves,
            _ => &room.surface[too_near..],
        };
        self.dice.pick(cells).copied()
    }

    fn fits(&self, kind: ObjectId, first: CellId) -> bool {
        let (rules, grid, object) = (self.rules, self.grid, &self.rules.objects[kind]);
        let is_free = |cell: CellId| {
            let is_firm = match object.is_afloat {
                true => rules.is_water(self.map.terrain[cell]),
                false => self.map.is_walked(rules, cell),
            };
            let is_open_below = || grid.opposite(cell).is_some_and(|below| !self.crowded[below]);
            is_firm && !self.crowded[cell] && (!object.is_passage || is_open_below())
        };
        let radius = object.ground.as_ref().map(|ground| ground.radius);
        first.span(object.cells).all(is_free)
            && self.gap_to_image(first) >= 2 * (object.cells as u32 + radius.unwrap_or(0) as u32)
            && radius.is_none_or(|radius| !grid.disc(first, radius).flatten().any(|cell| self.grounded[cell]))
    }

    fn gap_to_image(&self, cell: CellId) -> u32 {
        self.grid.spot(cell).distance(self.grid.spot(self.grid.turned(cell)))
    }

    /// Free water beside the shore.
    pub(super) fn find_berth(&mut self) -> Option<CellId> {
        (0..TRIES).find_map(|_| {
            let around = self.grid.around(*self.dice.pick(&self.room.shore)?);
            let is_free = |&cell: &CellId| self.rules.is_water(self.map.terrain[cell]) && !self.crowded[cell];
            around.into_iter().find(is_free).filter(|&cell| self.gap_to_image(cell) > 1)
        })
    }

    /// Walls a cell in but for one side, and returns it and that mouth. The land all around the walls is open, so
    /// they cut no way.
    pub(super) fn wall_nook(&mut self, prize: ObjectId) -> Option<(CellId, CellId)> {
        let (rules, grid) = (self.rules, self.grid);
        let inside =
            (0..TRIES).find_map(|_| self.draw_place(prize, Zone::Surface).filter(|&cell| self.is_glade(cell)))?;
        let is_wall = |id: TerrainId| rules.terrains[id].cost.is_none() && rules.terrains[id].sail.is_none();
        let weights = rules.terrains.ids().map(|id| if is_wall(id) { rules.terrains[id].weight } else { 0 });
        let drawn = self.dice.weighted(weights).and_then(|place| rules.terrains.ids().nth(place));
        let wall = drawn.or(rules.terrains.ids().find(|&id| is_wall(id)))?;
        let mouth = grid.around(inside)[self.dice.roll(4) as usize];
        grid.around(inside).into_iter().filter(|&cell| cell != mouth).for_each(|cell| self.paint(cell, wall.0 as u8));
        self.crowd(inside, 2);
        Some((inside, mouth))
    }

    fn is_glade(&self, centre: CellId) -> bool {
        let (grid, Spot { level, x, y }) = (self.grid, self.grid.spot(centre));
        let is_open = |x, y| grid.cell(Spot { level, x, y }).is_some_and(|cell| self.map.is_walked(self.rules, cell));
        x.min(y) >= 2
            && self.gap_to_image(centre) > 4
            && !grid.around(centre).iter().any(|&cell| self.crowded[cell])
            && (y - 2..=y + 2).all(|y| (x - 2..=x + 2).all(|x| is_open(x, y)))
    }
}
