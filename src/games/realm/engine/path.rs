//! Ways across the map, found from what one lord knows of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::hero::Hero;
use super::lord::UNEXPLORED;
use super::map::Grid;
use super::site::Site;
use super::world::World;
use crate::core::game::Side;

/// What a step costs one hero.
pub(super) struct Gait {
    /// For each number that a known cell can have, the cost of a straight and of a diagonal step, or 0.
    costs: [[u16; 2]; 256],
    /// Of the terrains that the map has.
    cheapest: [u16; 2],
    /// For a hero on land, the cells of the boats that it knows of.
    boats: Vec<usize>,
    /// The cells of the barriers that let it through.
    pub(super) gates: Vec<usize>,
}

/// The map as one hero travels it.
pub(crate) struct Chart<'w> {
    world: &'w World,
    side: Side,
    known: &'w [u8],
    pub(super) gait: Gait,
    /// The cells of all other heroes in sight.
    heroes: Vec<usize>,
    is_afloat: bool,
}

impl Gait {
    /// Of a straight or a diagonal step onto a cell of some terrain, or 0.
    #[inline]
    fn cost(&self, cell: usize, terrain: u8, slant: usize) -> u32 {
        match self.costs[usize::from(terrain)][slant] {
            0 if self.boats.contains(&cell) => self.cheapest[slant].into(),
            cost => cost.into(),
        }
    }

    pub(super) fn step(&self, grid: Grid, from: usize, to: usize, terrain: u8) -> Option<u32> {
        let is_diagonal = !grid.around(from)[..4].contains(&to) && from != to;
        Some(self.cost(to, terrain, is_diagonal.into())).filter(|&cost| cost > 0)
    }
}

/// Room for a search, which is worth keeping for the next.
#[derive(Default)]
pub(crate) struct Search {
    /// For each cell, 1 more than the cost of the best way so far, or 0.
    reached: Vec<u32>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<u64>>,
    /// For a search without a goal: the cells found, in bands of cost.
    bands: Vec<Vec<u32>>,
}

impl Search {
    pub(super) fn begin(&mut self, cells: usize, from: usize) {
        self.reached.resize(cells, 0);
        self.touched.drain(..).for_each(|cell| self.reached[cell as usize] = 0);
        self.open.clear();
        self.bands.iter_mut().for_each(Vec::clear);
        self.improves(from, 0);
    }

    /// Records a way to a cell if it is the best so far, and says so.
    #[inline]
    pub(super) fn improves(&mut self, cell: usize, cost: u32) -> bool {
        let best = &mut self.reached[cell];
        if *best == 0 {
            self.touched.push(cell as u32);
        } else if *best <= cost + 1 {
            return false;
        }
        *best = cost + 1;
        true
    }

    /// Ties go to the lower cell, on any machine.
    pub(super) fn push(&mut self, cell: usize, estimate: u32) {
        self.open.push(Reverse(u64::from(estimate) << 32 | cell as u64));
    }

    #[inline]
    pub(super) fn cost_of(&self, cell: usize) -> Option<u32> {
        self.reached[cell].checked_sub(1)
    }

    pub(super) fn pop(&mut self) -> Option<(usize, u32)> {
        self.open.pop().map(|Reverse(entry)| (entry as u32 as usize, (entry >> 32) as u32))
    }
}

impl<'w> Chart<'w> {
    pub(super) fn new(world: &'w World, side: Side, hero: &Hero) -> Self {
        let (rules, lord) = (world.rules(), &world.lords[side]);
        let mut costs = [[0; 2]; 256];
        for terrain in rules.terrains.ids() {
            let is_native =
                |troop: &super::army::Troop| rules.race(rules.battle[troop.unit].race).terrain == Some(terrain);
            let most = if !hero.army.is_empty() && hero.army.0.iter().all(is_native) {
                rules.travel.native_cost
            } else {
                i64::MAX
            };
            let sailed = rules.terrains[terrain].sail.filter(|_| hero.is_afloat).unwrap_or(0);
            let cost = rules.terrains[terrain].cost.map_or(sailed.into(), |cost| most.min(cost.into()));
            costs[terrain.index()] = [cost, cost * rules.travel.diagonal_percent / 100].map(|cost| cost as u16);
        }
        // The unknown is taken to be the worst ground that can be walked.
        costs[usize::from(UNEXPLORED)] = costs[..rules.terrains.ids().len()].iter().copied().max().unwrap_or_default();
        let present = world.terrains_present.iter().map(|&terrain| costs[usize::from(terrain)]);
        let cheapest = present.filter(|cost| cost[0] > 0).min().unwrap_or([1; 2]);
        let others = lord.heroes.iter().chain(world.rivals_in_sight(side)).map(|other| other.cell);
        let barriers = world.barriers.iter().map(|&site| &world.sites[site]);
        let gait = Gait {
            costs,
            cheapest,
            boats: world
                .boats
                .iter()
                .copied()
                .filter(|&boat| !hero.is_afloat && lord.known[boat] != UNEXPLORED)
                .collect(),
            gates: barriers.filter(|site| world.call(side, hero, site).passes_freely()).map(|site| site.cell).collect(),
        };
        let heroes = others.filter(|&cell| cell != hero.cell).collect();
        Self { world, side, known: &lord.known, gait, heroes, is_afloat: hero.is_afloat }
    }

    /// The cost of a step to a neighbour, if that can be walked.
    pub(crate) fn step(&self, from: usize, to: usize) -> Option<u32> {
        self.gait.step(self.world.grid, from, to, self.known[to])
    }

    /// Whether a step onto a cell takes a hero aboard or ashore.
    #[inline]
    pub(crate) fn is_shore(&self, cell: usize) -> bool {
        match self.known[cell] {
            UNEXPLORED => false,
            known if self.is_afloat => !self.world.rules().is_water(known),
            _ => self.gait.boats.contains(&cell),
        }
    }

    pub(super) fn holds_hero(&self, cell: usize) -> bool {
        self.heroes.contains(&cell)
    }

    /// Whether a way can only end on this cell.
    #[inline]
    pub(crate) fn is_end(&self, cell: usize) -> bool {
        let bars = |site: &Site| site.bars_way(self.world.rules(), self.side) && !self.gait.gates.contains(&cell);
        self.holds_hero(cell)
            || self.is_shore(cell)
            || self.world.site(cell).is_some_and(|site| self.known[cell] != UNEXPLORED && bars(site))
    }

    #[inline]
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, u32)> {
        let steps = self.world.grid.around(cell).into_iter().enumerate();
        steps.map(|(way, next)| (next, self.gait.cost(next, self.known[next], way / 4))).filter(|step| step.1 > 0)
    }

    /// The cells around one, each with the cost of the step, or 0 if it is unexplored or cannot be walked.
    #[inline]
    pub(crate) fn explored_steps(&self, cell: usize) -> [(usize, u32); 8] {
        let mut steps = [(0, 0); 8];
        for (way, next) in self.world.grid.around(cell).into_iter().enumerate() {
            let terrain = self.known[next];
            steps[way] = (next, if terrain == UNEXPLORED { 0 } else { self.gait.cost(next, terrain, way / 4) });
        }
        steps
    }

    /// The cheapest way, through the unexplored too, from its end back to its first step.
    pub(crate) fn route(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        let (grid, mut search) = (self.world.grid, Search::default());
        let [straight, diagonal] = self.gait.cheapest.map(u32::from);
        let goal = grid.spot(to);
        let to_go = |cell: usize| {
            let spot = grid.spot(cell);
            let (across, down) = (u32::from(spot.x.abs_diff(goal.x)), u32::from(spot.y.abs_diff(goal.y)));
            across.min(down) * diagonal + across.abs_diff(down) * straight
        };
        let is_open = |cell: usize| cell == from || !self.is_end(cell);
        search.begin(grid.size(), from);
        search.push(from, 0);
        loop {
            let (cell, estimate) = search.pop()?;
            let cost = search.reached[cell] - 1;
            if cell == to {
                break;
            }
            if is_open(cell) && estimate <= cost + to_go(cell) {
                for (next, step) in self.neighbours(cell) {
                    if search.improves(next, cost + step) {
                        search.push(next, cost + step + to_go(next));
                    }
                }
            }
        }
        let before = |&cell: &usize| {
            let leads_here = |&earlier: &usize| {
                search.reached[earlier] > 0
                    && is_open(earlier)
                    && self
                        .step(earlier, cell)
                        .is_some_and(|step| search.reached[earlier] + step <= search.reached[cell])
            };
            grid.around(cell).into_iter().find(leads_here).filter(|&earlier| earlier != from)
        };
        Some(std::iter::successors(Some(to), before).collect())
    }

    /// Visits the explored cells of one level that can be got to, each with its cost, the cheaper first to within
    /// one step. No step leads to the same band of cost, so a band is final when its turn comes, and needs no sorting.
    pub(crate) fn spread(
        &self,
        search: &mut Search,
        from: usize,
        mut visit: impl FnMut(usize, u32) -> ControlFlow<()>,
    ) {
        let width = u32::from(self.gait.cheapest[0]);
        let ring = (u32::from(self.gait.costs[usize::from(UNEXPLORED)][1]) / width + 2) as usize;
        search.begin(self.world.grid.size(), from);
        search.bands.resize_with(ring, Vec::new);
        search.bands[0].push(from as u32);
        let (mut band, mut waiting) = (0, 1);
        while waiting > 0 {
            let Some(cell) = search.bands[band as usize % ring].pop().map(|cell| cell as usize) else {
                band += 1;
                continue;
            };
            waiting -= 1;
            let cost = search.reached[cell] - 1;
            if cost / width != band {
                continue;
            }
            if visit(cell, cost).is_break() {
                return;
            }
            if cell != from && self.is_end(cell) {
                continue;
            }
            for (next, step) in self.neighbours(cell).filter(|step| self.known[step.0] != UNEXPLORED) {
                let before = search.reached[next];
                if search.improves(next, cost + step) && (before == 0 || (before - 1) / width != (cost + step) / width)
                {
                    search.bands[((cost + step) / width) as usize % ring].push(next as u32);
                    waiting += 1;
                }
            }
        }
    }

    /// The dearest step that there can be.
    pub(crate) fn longest_step(&self) -> i64 {
        self.gait.costs[usize::from(UNEXPLORED)][1].into()
    }
}
