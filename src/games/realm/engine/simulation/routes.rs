//! How walkers get about. They go by the true ground, share cells, and slip past whatever guards an object.

use std::sync::Arc;

use super::walker::WalkerIndex;
use crate::games::realm::engine::map::{CellId, CellMap, Grid, Map, PathSearch, Spot};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::world::World;

/// A step into a place to avoid counts as so many.
const DETOUR: u32 = 8;

#[derive(Default)]
pub(in crate::games::realm::engine) struct WalkerRoutes {
    /// For each cell, the number of its stretch of surface land, or 0.
    regions: Arc<CellMap<u32>>,
    search: PathSearch,
}

// The search is only room to work in.
impl Clone for WalkerRoutes {
    fn clone(&self) -> Self {
        Self { regions: Arc::clone(&self.regions), search: PathSearch::default() }
    }
}

impl PartialEq for WalkerRoutes {
    fn eq(&self, other: &Self) -> bool {
        self.regions == other.regions
    }
}

impl Eq for WalkerRoutes {}

impl std::fmt::Debug for WalkerRoutes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Ways")
    }
}

/// The steps from one spot to another if nothing is in the way, the diagonal ones first.
fn beeline(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let towards = |at: u16, goal: u16| at + u16::from(at < goal) - u16::from(at > goal);
    let step = move |at: &Spot| (*at != to).then(|| Spot { x: towards(at.x, to.x), y: towards(at.y, to.y), ..to });
    std::iter::successors(step(&from), step)
}

impl WalkerRoutes {
    pub(super) fn new(rules: &PublicRules, map: &Map) -> Self {
        let (mut regions, mut open) = (map.grid.filled(0), Vec::new());
        for (number, start) in (1..).zip(map.grid.rows(0).flatten()) {
            open.push(start);
            while let Some(cell) = open.pop() {
                if regions[cell] == 0 && map.is_walked(rules, cell) {
                    regions[cell] = number;
                    open.extend(map.grid.around(cell).into_iter().filter(|&next| regions[next] == 0));
                }
            }
        }
        Self { regions: regions.into(), search: PathSearch::default() }
    }

    pub(in crate::games::realm::engine) fn joins(&self, from: CellId, to: CellId) -> bool {
        self.regions.get(from.number() as usize).is_some_and(|&region| region > 0 && region == self.regions[to])
    }

    pub(super) fn is_straight(&self, grid: Grid, from: Spot, to: Spot) -> bool {
        beeline(from, to).all(|at| self.regions[grid.cell_at(at)] > 0)
    }

    /// A good way, though not always the best, from its end back to its first step. The cells must be joined.
    pub(in crate::games::realm::engine) fn route(
        &mut self,
        grid: Grid,
        from: CellId,
        to: CellId,
        avoids: impl Fn(Spot) -> bool,
        route: &mut Vec<CellId>,
    ) {
        const STEPS: [(i32, i32, u32); 8] =
            [(0, -1, 10), (-1, 0, 10), (1, 0, 10), (0, 1, 10), (-1, -1, 11), (1, -1, 11), (-1, 1, 11), (1, 1, 11)];
        let (start, goal) = (grid.spot(from), grid.spot(to));
        route.clear();
        if self.is_straight(grid, start, goal) && !beeline(start, goal).any(&avoids) {
            route.extend(beeline(start, goal).map(|at| grid.cell_at(at)));
            return route.reverse();
        }
        let search = &mut self.search;
        search.begin(grid, from);
        search.push(from, 0);
        while let Some((cell, _)) = search.pop().filter(|&(cell, _)| cell != to) {
            let (at, cost) = (grid.spot(cell), search.cost_of(cell).unwrap_or(0));
            for (next, (right, down, step)) in grid.around(cell).into_iter().zip(STEPS) {
                if self.regions[next] > 0 && search.cost_of(next).is_none() {
                    let there =
                        Spot { x: (i32::from(at.x) + right) as u16, y: (i32::from(at.y) + down) as u16, level: 0 };
                    let (across, deep) = (u32::from(there.x.abs_diff(goal.x)), u32::from(there.y.abs_diff(goal.y)));
                    let cost = cost + step * if avoids(there) { DETOUR } else { 1 };
                    search.improves(next, cost);
                    // Making much of what is left keeps the search narrow.
                    search.push(next, cost + 15 * across.max(deep) + 3 * across.min(deep));
                }
            }
        }
        let before = |&cell: &CellId| {
            let known = grid.around(cell).into_iter().filter_map(|earlier| Some((search.cost_of(earlier)?, earlier)));
            known.min().map(|(_, earlier)| earlier).filter(|&earlier| earlier != from)
        };
        route.extend(std::iter::successors(Some(to), before));
    }
}

impl World {
    /// Takes a step if its pace allows one. Says whether it is at the goal, or as near as it can ever get.
    pub(super) fn head_for(&mut self, rules: &PublicRules, index: WalkerIndex, goal: CellId) -> bool {
        let (grid, now, walker) = (self.map.grid, self.simulation.tick, &self.simulation.walkers[index]);
        if walker.cell == goal || !self.simulation.routes.joins(walker.cell, goal) {
            return true;
        }
        if now < walker.next_step {
            return false;
        }
        // A goal that has moved a little is still far enough for the old way to serve.
        let serves =
            |&end: &CellId| end == goal || 4 * grid.spot(end).distance(grid.spot(goal)) < walker.route.len() as u32;
        if !walker.route.first().is_some_and(serves) {
            let warned =
                self.warnings_for(rules, walker).map(|warning| (warning.at, rules.simulation.warning_radius()));
            let guarded = self.simulation.strongholds().filter(|_| walker.lord.is_some());
            let holds = |&(centre, radius): &(Spot, i64), at: Spot| i64::from(centre.distance(at)) <= radius;
            // There is no way round an area that the goal is in.
            let areas: Vec<(Spot, i64)> = (warned.chain(guarded.map(|lair| (lair.at, lair.stats.range))))
                .filter(|area| !holds(area, grid.spot(goal)))
                .collect();
            let (simulation, avoids) = (&mut self.simulation, |at: Spot| areas.iter().any(|area| holds(area, at)));
            let walker = &mut simulation.walkers[index];
            simulation.routes.route(grid, walker.cell, goal, avoids, &mut walker.route);
        }
        let walker = &mut self.simulation.walkers[index];
        let next = walker.route.pop().unwrap_or(goal);
        (walker.cell, walker.at, walker.is_indoors) = (next, grid.spot(next), false);
        walker.next_step = now + walker.stats.pace as u32;
        if let Some(lord) = walker.lord {
            let sight = walker.stats.sight;
            self.map.reveal(lord, next, sight);
        }
        next == goal
    }
}
