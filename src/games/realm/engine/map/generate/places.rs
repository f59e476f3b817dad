//! Finding a free place for an object: on a lord's land, in its caves, on its lake, or in a new walled nook.

use super::{HOME_RADIUS, MapGenerator};
use crate::games::realm::engine::map::{CellId, CellMap, Grid, Spot};
use crate::games::realm::engine::rules::{ObjectId, Terrain};

/// On a small map there may be no room, so a search gives up after this many draws.
const MOST_DRAWS: usize = 40;
/// A nook needs open land this far around its centre: a ring for its walls, and one for the way past them.
const NOOK_RADIUS: u16 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Home,
    Surface,
    Caves,
}

/// The cells where the first lord's objects may go. The second lord gets their mirrors.
#[derive(Default)]
pub(super) struct CandidateCells {
    /// The land that it can reach and that is nearer to its castle than to the other, the nearest first.
    surface: Vec<CellId>,
    home: Vec<CellId>,
    pub(super) caves: Vec<CellId>,
    /// The largest body of water by its land.
    lake: Vec<CellId>,
    /// The land that touches that lake and no other water.
    shore: Vec<CellId>,
}

/// A cell that is walled in but for one neighbour.
pub(super) struct Nook {
    pub(super) inside: CellId,
    pub(super) entrance: CellId,
}

/// The open cells that connect to `start`, the nearest first. They are marked as seen.
fn flood_fill(grid: Grid, start: CellId, seen: &mut CellMap<bool>, is_open: impl Fn(CellId) -> bool) -> Vec<CellId> {
    let mut cells = vec![start];
    seen[start] = true;
    for index in 0..grid.size() {
        let Some(&cell) = cells.get(index) else { break };
        for next in grid.around(cell) {
            if !seen[next] && is_open(next) {
                seen[next] = true;
                cells.push(next);
            }
        }
    }
    cells
}

fn mark_disc_and_mirror(marks: &mut CellMap<bool>, grid: Grid, centre: CellId, radius: i64) {
    for cell in grid.disc(centre, radius).flatten() {
        marks[cell] = true;
        marks[grid.turned(cell)] = true;
    }
}

impl MapGenerator<'_> {
    fn is_water(&self, cell: CellId) -> bool {
        self.rules.is_water(self.map.terrain[cell])
    }

    pub(super) fn find_candidate_cells(&mut self) {
        let grid = self.grid;
        let [castle, _] = self.map.castles;
        let [own, rival] = self.map.castles.map(|cell| grid.spot(cell));
        let mut seen = grid.filled(false);
        let mut surface = flood_fill(grid, castle, &mut seen, |cell| self.map.is_walked(self.rules, cell));
        surface.retain(|&cell| grid.spot(cell).distance(own) < grid.spot(cell).distance(rival));
        let lake = self.largest_water_beside(&surface, &mut seen);
        let shore = self.shore_of(&lake, &surface);
        let home = surface.iter().copied().filter(|&cell| own.sees(grid.spot(cell), HOME_RADIUS + 1)).collect();
        self.candidates = CandidateCells { surface, home, caves: Vec::new(), lake, shore };
        self.mark_ground(castle, HOME_RADIUS);
    }

    fn largest_water_beside(&self, land: &[CellId], seen: &mut CellMap<bool>) -> Vec<CellId> {
        let mut largest = Vec::new();
        for next in land.iter().flat_map(|&cell| self.grid.around(cell)) {
            if !seen[next] && self.is_water(next) {
                let water = flood_fill(self.grid, next, seen, |cell| self.is_water(cell));
                largest = std::cmp::max_by_key(largest, water, Vec::len);
            }
        }
        largest
    }

    fn shore_of(&self, lake: &[CellId], land: &[CellId]) -> Vec<CellId> {
        let mut is_lake = self.grid.filled(false);
        for &cell in lake {
            is_lake[cell] = true;
        }
        let is_shore = |&cell: &CellId| {
            let around = self.grid.around(cell);
            around.iter().any(|&next| is_lake[next]) && around.iter().all(|&next| is_lake[next] || !self.is_water(next))
        };
        land.iter().copied().filter(is_shore).collect()
    }

    /// Keeps other objects away.
    pub(super) fn reserve(&mut self, centre: CellId, radius: i64) {
        mark_disc_and_mirror(&mut self.is_reserved, self.grid, centre, radius);
    }

    /// Keeps other grounds away.
    pub(super) fn mark_ground(&mut self, centre: CellId, radius: i64) {
        mark_disc_and_mirror(&mut self.has_ground, self.grid, centre, radius);
    }

    pub(super) fn draw_zone(&mut self, kind: ObjectId) -> Zone {
        let placement = self.rules.generator.placement;
        let richness = self.traits_of(kind).richness_percent;
        let below_percent =
            (placement.below_percent * (100 - richness) + placement.rich_below_percent * richness) / 100;
        let goes_below = i64::from(self.dice.roll(100)) < below_percent;
        if self.rules.objects[kind].placed.is_near {
            Zone::Home
        } else if goes_below && !self.candidates.caves.is_empty() {
            Zone::Caves
        } else {
            Zone::Surface
        }
    }

    /// The first cell of a free place for an object.
    pub(super) fn find_free_cell(&mut self, kind: ObjectId, zone: Zone) -> Option<CellId> {
        (0..MOST_DRAWS).find_map(|_| self.draw_cell(kind, zone).filter(|&cell| self.fits(kind, cell)))
    }

    fn draw_cell(&mut self, kind: ObjectId, zone: Zone) -> Option<CellId> {
        let object = &self.rules.objects[kind];
        let traits = self.traits_of(kind);
        let candidates = &self.candidates;
        // The richer an object is, the more of the cells nearest to the castle are ruled out.
        let far_percent = self.rules.generator.placement.far_percent;
        let too_near = candidates.surface.len() * (far_percent * traits.richness_percent) as usize / (100 * 100);
        let cells = match zone {
            _ if object.is_afloat => &candidates.lake,
            _ if traits.is_harbour => &candidates.shore,
            Zone::Home => &candidates.home,
            Zone::Caves if !object.is_passage => &candidates.caves,
            _ => &candidates.surface[too_near..],
        };
        self.dice.pick(cells).copied()
    }

    fn fits(&self, kind: ObjectId, first_cell: CellId) -> bool {
        let grid = self.grid;
        let object = &self.rules.objects[kind];
        let is_free = |cell: CellId| {
            let has_right_terrain =
                if object.is_afloat { self.is_water(cell) } else { self.map.is_walked(self.rules, cell) };
            let is_free_below = || grid.opposite(cell).is_some_and(|below| !self.is_reserved[below]);
            has_right_terrain && !self.is_reserved[cell] && (!object.is_passage || is_free_below())
        };
        let ground_radius = object.ground.as_ref().map(|ground| ground.radius);
        let reach = object.cells as u32 + ground_radius.unwrap_or(0) as u32;
        let overlaps_ground = |radius| grid.disc(first_cell, radius).flatten().any(|cell| self.has_ground[cell]);
        first_cell.span(object.cells).all(is_free)
            && self.distance_to_mirror(first_cell) >= 2 * reach
            && !ground_radius.is_some_and(overlaps_ground)
    }

    fn distance_to_mirror(&self, cell: CellId) -> u32 {
        self.grid.spot(cell).distance(self.grid.spot(self.grid.turned(cell)))
    }

    /// Free water beside the shore.
    pub(super) fn find_cell_for_boat(&mut self) -> Option<CellId> {
        (0..MOST_DRAWS).find_map(|_| {
            let around = self.grid.around(*self.dice.pick(&self.candidates.shore)?);
            let is_free = |&cell: &CellId| self.is_water(cell) && !self.is_reserved[cell];
            around.into_iter().find(is_free).filter(|&cell| self.distance_to_mirror(cell) > 1)
        })
    }

    /// The land all around its walls is open, so they block no way.
    pub(super) fn build_nook(&mut self, treasure: ObjectId) -> Option<Nook> {
        let inside = (0..MOST_DRAWS)
            .find_map(|_| self.draw_cell(treasure, Zone::Surface).filter(|&cell| self.has_room_for_nook(cell)))?;
        let terrains = &self.rules.terrains;
        let is_wall = |terrain: &Terrain| terrain.cost.is_none() && terrain.sail.is_none();
        let wall = self.draw_terrain(is_wall).or(terrains.ids().find(|&id| is_wall(&terrains[id])))?;
        let neighbours = self.grid.around(inside);
        let entrance = neighbours[self.draw_straight_direction()];
        for cell in neighbours {
            if cell != entrance {
                self.paint(cell, wall);
            }
        }
        self.reserve(inside, NOOK_RADIUS.into());
        Some(Nook { inside, entrance })
    }

    fn has_room_for_nook(&self, centre: CellId) -> bool {
        let grid = self.grid;
        let Spot { level, x, y } = grid.spot(centre);
        let is_open = |x, y| grid.cell(Spot { level, x, y }).is_some_and(|cell| self.map.is_walked(self.rules, cell));
        let within_radius = |middle: u16| middle - NOOK_RADIUS..=middle + NOOK_RADIUS;
        x.min(y) >= NOOK_RADIUS
            && self.distance_to_mirror(centre) > 2 * u32::from(NOOK_RADIUS)
            && !grid.around(centre).iter().any(|&cell| self.is_reserved[cell])
            && within_radius(y).all(|y| within_radius(x).all(|x| is_open(x, y)))
    }
}
