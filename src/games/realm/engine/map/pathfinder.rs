//! Paths for a hero, found from what its lord knows of the map.

use std::ops::ControlFlow;

use super::{CellId, Fog, Grid, PathSearch, Spot, Surroundings, UNEXPLORED};
use crate::core::game::Side;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::heroes::{Hero, HeroContext, Troop};
use crate::games::realm::engine::objects::{Objects, Site, SiteAccess};
use crate::games::realm::engine::rules::{PublicRules, TerrainId};

/// The movement points of a step onto some terrain, or 0 if the hero cannot go there.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct StepCost {
    straight: u16,
    diagonal: u16,
}

impl StepCost {
    #[inline]
    fn of(self, is_diagonal: bool) -> u32 {
        if is_diagonal { self.diagonal.into() } else { self.straight.into() }
    }
}

/// Where one hero can go, and at what cost. It borrows nothing, so it can be used while the hero moves.
pub(super) struct Mobility {
    /// For each number that a cell of a [`Fog`] can have.
    costs: [StepCost; 256],
    /// Among the terrains that the map has.
    cheapest: StepCost,
    /// For a hero on land, the boats that it knows of.
    boats: Vec<CellId>,
    /// The barriers that it can walk through without stopping.
    open_barriers: Vec<CellId>,
}

impl Mobility {
    fn new(context: HeroContext<'_>) -> Self {
        let Surroundings { rules, map, objects, .. } = context.surroundings;
        let mut costs = [StepCost::default(); 256];
        for terrain in rules.terrains.ids() {
            costs[terrain.index()] = step_cost(rules, context.hero, terrain);
        }
        // The unknown is taken to be the worst ground that can be walked.
        costs[usize::from(UNEXPLORED)] = costs[..rules.terrains.ids().len()].iter().copied().max().unwrap_or_default();
        let present = map.terrains_present.iter().map(|&terrain| costs[usize::from(terrain)]);
        let cheapest = present.filter(|cost| cost.straight > 0).min().unwrap_or(StepCost { straight: 1, diagonal: 1 });
        let boats = if context.hero.is_afloat { Vec::new() } else { map.boats_known_to(context.side).collect() };
        let open_barriers = objects.barriers().filter(|site| SiteAccess::new(context, site).passes_freely());
        Self { costs, cheapest, boats, open_barriers: open_barriers.map(|site| site.cell).collect() }
    }

    /// 0 if the hero cannot go there.
    #[inline]
    fn cost(&self, cell: CellId, terrain: u8, is_diagonal: bool) -> u32 {
        match self.costs[usize::from(terrain)].of(is_diagonal) {
            0 if self.boats.contains(&cell) => self.cheapest.of(is_diagonal),
            cost => cost,
        }
    }

    /// The cost of a step to a neighbour that has this terrain, if the hero can go there.
    pub(super) fn step(&self, grid: Grid, from: CellId, to: CellId, terrain: u8) -> Option<u32> {
        let is_diagonal = from != to && !grid.around(from)[..Grid::STRAIGHT_NEIGHBOURS].contains(&to);
        Some(self.cost(to, terrain, is_diagonal)).filter(|&cost| cost > 0)
    }

    /// Whether a path cannot go on past a site.
    #[inline]
    pub(super) fn is_stopped_by(&self, rules: &PublicRules, side: Side, site: &Site) -> bool {
        site.bars_way(rules, side) && !self.open_barriers.contains(&site.cell)
    }
}

/// An army whose troops are all native to a terrain pays no more than the native cost there.
fn step_cost(rules: &PublicRules, hero: &Hero, id: TerrainId) -> StepCost {
    let terrain = &rules.terrains[id];
    let is_native = |troop: &Troop| rules.race(rules.battle[troop.unit].race).terrain == Some(id);
    let is_at_home = !hero.army.is_empty() && hero.army.troops.iter().all(is_native);
    let straight = match (terrain.cost, terrain.sail) {
        (Some(cost), _) if is_at_home => rules.travel.native_cost.min(cost.into()),
        (Some(cost), _) => cost.into(),
        (None, Some(cost)) if hero.is_afloat => cost.into(),
        (None, _) => 0,
    };
    StepCost { straight: straight as u16, diagonal: (straight * rules.travel.diagonal_percent / 100) as u16 }
}

/// Finds paths for one hero. It uses nothing that the hero's lord may not know.
pub(crate) struct HeroPathfinder<'a> {
    rules: &'a PublicRules,
    grid: Grid,
    fog: &'a Fog,
    objects: &'a Objects,
    side: Side,
    is_afloat: bool,
    /// The cells of all other heroes in sight.
    other_heroes: Vec<CellId>,
    pub(super) mobility: Mobility,
}

impl<'a> HeroPathfinder<'a> {
    /// The path-finder outlives `hero`, which may be an imagined one.
    pub(crate) fn new(surroundings: Surroundings<'a>, economy: &Economy, day: u32, side: Side, hero: &Hero) -> Self {
        let heroes = surroundings.heroes[side].iter().chain(surroundings.rivals_in_sight(side));
        Self {
            rules: surroundings.rules,
            grid: surroundings.map.grid,
            fog: &surroundings.map.fog[side],
            objects: surroundings.objects,
            side,
            is_afloat: hero.is_afloat,
            other_heroes: heroes.map(|other| other.cell).filter(|&cell| cell != hero.cell).collect(),
            mobility: Mobility::new(HeroContext { surroundings, economy, day, side, hero }),
        }
    }

    pub(super) fn of(context: HeroContext<'a>) -> Self {
        Self::new(context.surroundings, context.economy, context.day, context.side, context.hero)
    }

    /// The cost of a step to a neighbour, if the hero can go there.
    pub(crate) fn step(&self, from: CellId, to: CellId) -> Option<u32> {
        self.mobility.step(self.grid, from, to, self.fog[to])
    }

    /// The cost of the dearest step that there can be.
    pub(crate) fn longest_step(&self) -> i64 {
        self.mobility.costs[usize::from(UNEXPLORED)].diagonal.into()
    }

    /// Whether a step onto a cell takes the hero aboard or ashore.
    #[inline]
    pub(crate) fn is_shore(&self, cell: CellId) -> bool {
        match self.fog[cell] {
            UNEXPLORED => false,
            terrain if self.is_afloat => !self.rules.is_water(terrain),
            _ => self.mobility.boats.contains(&cell),
        }
    }

    pub(super) fn sees_hero_on(&self, cell: CellId) -> bool {
        self.other_heroes.contains(&cell)
    }

    /// Whether a path can end on this cell, but cannot go on past it.
    #[inline]
    pub(crate) fn ends_path(&self, cell: CellId) -> bool {
        let stops = |site| self.fog.is_explored(cell) && self.mobility.is_stopped_by(self.rules, self.side, site);
        self.sees_hero_on(cell) || self.is_shore(cell) || self.objects.site(cell).is_some_and(stops)
    }

    /// The neighbours that the hero can go to, each with the cost of the step.
    #[inline]
    fn steps_from(&self, cell: CellId) -> impl Iterator<Item = (CellId, u32)> {
        self.grid.around(cell).into_iter().enumerate().filter_map(|(direction, next)| {
            let cost = self.mobility.cost(next, self.fog[next], direction >= Grid::STRAIGHT_NEIGHBOURS);
            (cost > 0).then_some((next, cost))
        })
    }

    /// All neighbours, each with the cost of the step, or 0 if it is unexplored or the hero cannot go there.
    #[inline]
    pub(crate) fn explored_steps(&self, cell: CellId) -> [(CellId, u32); 8] {
        let mut steps = [(cell, 0); 8];
        for (direction, next) in self.grid.around(cell).into_iter().enumerate() {
            let cost = match self.fog[next] {
                UNEXPLORED => 0,
                terrain => self.mobility.cost(next, terrain, direction >= Grid::STRAIGHT_NEIGHBOURS),
            };
            steps[direction] = (next, cost);
        }
        steps
    }

    /// The cheapest path, from its end back to its first step. It may lead through the unexplored.
    pub(crate) fn route(&self, from: CellId, to: CellId) -> Option<Vec<CellId>> {
        let goal = self.grid.spot(to);
        let mut search = PathSearch::default();
        search.begin(self.grid, from);
        search.push(from, 0);
        // This is A*. A cell is pushed only when its cost falls, so the heap runs empty.
        while let Some((cell, estimate)) = search.pop() {
            if cell == to {
                return Some(self.trace_back(&search, from, to));
            }
            let cost = search.cost_of(cell)?;
            // An entry whose estimate is too high has been overtaken by a better path to the same cell.
            if !self.leads_on(from, cell) || estimate > cost + self.least_cost(cell, goal) {
                continue;
            }
            for (next, step) in self.steps_from(cell) {
                if search.improves(next, cost + step) {
                    search.push(next, cost + step + self.least_cost(next, goal));
                }
            }
        }
        None
    }

    /// Whether a path that starts at `from` can go on from a cell.
    #[inline]
    fn leads_on(&self, from: CellId, cell: CellId) -> bool {
        cell == from || !self.ends_path(cell)
    }

    /// The cost of a straight path over the map's cheapest terrain.
    #[inline]
    fn least_cost(&self, cell: CellId, goal: Spot) -> u32 {
        let at = self.grid.spot(cell);
        let across = u32::from(at.x.abs_diff(goal.x));
        let down = u32::from(at.y.abs_diff(goal.y));
        let StepCost { straight, diagonal } = self.mobility.cheapest;
        across.min(down) * u32::from(diagonal) + across.abs_diff(down) * u32::from(straight)
    }

    /// Follows the costs of a finished search down from the goal. They fall with every step, so this ends.
    fn trace_back(&self, search: &PathSearch, from: CellId, to: CellId) -> Vec<CellId> {
        let previous = |&cell: &CellId| {
            let cost = search.cost_of(cell)?;
            let leads_here = |&earlier: &CellId| {
                search.cost_of(earlier).is_some_and(|earlier_cost| {
                    self.leads_on(from, earlier)
                        && self.step(earlier, cell).is_some_and(|step| earlier_cost + step <= cost)
                })
            };
            self.grid.around(cell).into_iter().find(leads_here).filter(|&earlier| earlier != from)
        };
        std::iter::successors(Some(to), previous).collect()
    }

    /// Visits each explored cell that the hero can get to on its level, with its cost. Cheaper cells come first, to
    /// within one step.
    ///
    /// Cells wait in bands of cost that are as wide as the cheapest step. No step then stays within its band, so a
    /// band is complete when its turn comes, and needs no sorting.
    pub(crate) fn visit_reachable(
        &self,
        search: &mut PathSearch,
        from: CellId,
        mut visit: impl FnMut(CellId, u32) -> ControlFlow<()>,
    ) {
        let band_width = u32::from(self.mobility.cheapest.straight);
        let bands = (self.longest_step() as u32 / band_width + 2) as usize;
        search.begin(self.grid, from);
        search.bands.resize_with(bands, Vec::new);
        search.bands[0].push(from);
        let mut band = 0;
        let mut waiting = 1;
        // A cell waits again only when it moves to a lower band, so the count reaches 0.
        while waiting > 0 {
            let Some(cell) = search.bands[band as usize % bands].pop() else {
                band += 1;
                continue;
            };
            waiting -= 1;
            let Some(cost) = search.cost_of(cell).filter(|cost| cost / band_width == band) else { continue };
            if visit(cell, cost).is_break() {
                return;
            }
            if !self.leads_on(from, cell) {
                continue;
            }
            for (next, step) in self.steps_from(cell).filter(|&(next, _)| self.fog.is_explored(next)) {
                let old_cost = search.cost_of(next);
                if !search.improves(next, cost + step) {
                    continue;
                }
                let new_band = (cost + step) / band_width;
                if old_cost.is_none_or(|old_cost| old_cost / band_width != new_band) {
                    search.bands[new_band as usize % bands].push(next);
                    waiting += 1;
                }
            }
        }
    }
}
