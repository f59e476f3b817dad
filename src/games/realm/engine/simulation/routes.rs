//! Finding routes for walkers. They know the true terrain, share cells, and pass the guards of objects.

use std::sync::Arc;

use crate::games::realm::engine::map::{CellId, CellMap, Grid, Map, PathSearch, Spot};
use crate::games::realm::engine::rules::PublicRules;

const STRAIGHT_COST: u32 = 10;
/// A diagonal step takes no longer. It costs a little more so that routes do not zigzag.
const DIAGONAL_COST: u32 = 11;
/// A step into an area to avoid costs as much as this many others.
const AVOIDED_FACTOR: u32 = 8;
/// The estimated cost of each step that is left, along the longer and the shorter axis. Estimating too much keeps
/// the search narrow.
const LONG_AXIS_ESTIMATE: u32 = 15;
const SHORT_AXIS_ESTIMATE: u32 = 3;
/// The change of x and y, and the cost, of a step to each cell of [`Grid::around`].
const STEPS: [(i16, i16, u32); 8] = [
    (0, -1, STRAIGHT_COST),
    (-1, 0, STRAIGHT_COST),
    (1, 0, STRAIGHT_COST),
    (0, 1, STRAIGHT_COST),
    (-1, -1, DIAGONAL_COST),
    (1, -1, DIAGONAL_COST),
    (-1, 1, DIAGONAL_COST),
    (1, 1, DIAGONAL_COST),
];
/// The region of a cell that walkers cannot enter.
const IMPASSABLE: u32 = 0;

/// The cells within some steps of a centre.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) centre: Spot,
    pub(super) radius: i64,
}

impl Area {
    #[inline]
    pub(super) fn contains(self, at: Spot) -> bool {
        i64::from(self.centre.distance(at)) <= self.radius
    }
}

#[derive(Default)]
pub(in crate::games::realm::engine) struct WalkerRoutes {
    /// For each cell, the number of the connected stretch of surface land that it is in.
    regions: Arc<CellMap<u32>>,
    /// Working memory, which is neither copied nor compared.
    search: PathSearch,
}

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
        f.debug_struct("WalkerRoutes").finish_non_exhaustive()
    }
}

impl WalkerRoutes {
    pub(super) fn new(rules: &PublicRules, map: &Map) -> Self {
        let mut regions = map.grid.filled(IMPASSABLE);
        let mut open = Vec::new();
        for (region, start) in (1..).zip(map.grid.rows(0).flatten()) {
            if regions[start] != IMPASSABLE || !map.is_walked(rules, start) {
                continue;
            }
            regions[start] = region;
            open.push(start);
            // No cell is opened twice.
            for _ in 0..map.grid.size() {
                let Some(cell) = open.pop() else { break };
                for next in map.grid.around(cell) {
                    if regions[next] == IMPASSABLE && map.is_walked(rules, next) {
                        regions[next] = region;
                        open.push(next);
                    }
                }
            }
        }
        Self { regions: regions.into(), search: PathSearch::default() }
    }

    /// Whether a walker can get from one cell to the other. With the simulation off there are no regions.
    #[inline]
    pub(in crate::games::realm::engine) fn connects(&self, from: CellId, to: CellId) -> bool {
        let region = self.regions.get(from.number() as usize);
        region.is_some_and(|&region| region != IMPASSABLE && region == self.regions[to])
    }

    pub(super) fn is_direct_line_open(&self, grid: Grid, from: Spot, to: Spot) -> bool {
        direct_line(from, to).all(|at| self.regions[grid.cell_at(at)] != IMPASSABLE)
    }

    /// Fills `route` with a good route, though not always the best, from the goal back to the first step. The
    /// cells must be connected.
    pub(super) fn find(&mut self, grid: Grid, from: CellId, to: CellId, avoided: &[Area], route: &mut Vec<CellId>) {
        let start = grid.spot(from);
        let goal = grid.spot(to);
        route.clear();
        if self.is_direct_line_open(grid, start, goal) && !direct_line(start, goal).any(|at| is_in_any(avoided, at)) {
            route.extend(direct_line(start, goal).map(|at| grid.cell_at(at)));
            route.reverse();
        } else {
            self.search_until_goal(grid, from, to, avoided);
            self.trace_back(grid, from, to, route);
        }
    }

    fn search_until_goal(&mut self, grid: Grid, from: CellId, to: CellId, avoided: &[Area]) {
        let goal = grid.spot(to);
        let search = &mut self.search;
        search.begin(grid, from);
        search.push(from, 0);
        // No cell is opened twice.
        for _ in 0..grid.size() {
            let Some((cell, _)) = search.pop() else { break };
            if cell == to {
                break;
            }
            let at = grid.spot(cell);
            let cost_so_far = search.cost_of(cell).unwrap_or(0);
            for (next, (right, down, step_cost)) in grid.around(cell).into_iter().zip(STEPS) {
                if self.regions[next] == IMPASSABLE || search.cost_of(next).is_some() {
                    continue;
                }
                let there = Spot { x: at.x.wrapping_add_signed(right), y: at.y.wrapping_add_signed(down), level: 0 };
                let factor = if is_in_any(avoided, there) { AVOIDED_FACTOR } else { 1 };
                let cost = cost_so_far + step_cost * factor;
                search.improves(next, cost);
                search.push(next, cost + estimated_cost(there, goal));
            }
        }
    }

    /// Follows the last search from the goal to the start, always to the neighbour that was cheapest to reach.
    fn trace_back(&self, grid: Grid, from: CellId, to: CellId, route: &mut Vec<CellId>) {
        let step_back = |&cell: &CellId| {
            let reached = grid.around(cell).into_iter().filter_map(|near| Some((self.search.cost_of(near)?, near)));
            reached.min().map(|(_, cheapest)| cheapest).filter(|&cheapest| cheapest != from)
        };
        route.extend(std::iter::successors(Some(to), step_back).take(grid.size()));
    }
}

fn is_in_any(areas: &[Area], at: Spot) -> bool {
    areas.iter().any(|area| area.contains(at))
}

fn estimated_cost(from: Spot, to: Spot) -> u32 {
    let across = u32::from(from.x.abs_diff(to.x));
    let down = u32::from(from.y.abs_diff(to.y));
    LONG_AXIS_ESTIMATE * across.max(down) + SHORT_AXIS_ESTIMATE * across.min(down)
}

/// The steps from one spot to another if nothing is in the way, the diagonal ones first.
fn direct_line(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let towards = |start: u16, goal: u16, steps: u16| goal.clamp(start.saturating_sub(steps), start + steps);
    let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    (1..length + 1).map(move |steps| Spot { x: towards(from.x, to.x, steps), y: towards(from.y, to.y, steps), ..to })
}
