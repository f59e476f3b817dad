//! The start of a game: where villages, trading posts and strongholds stand, and which walkers there are.

use super::routes::WalkerRoutes;
use super::{Outposts, Simulation, Village, WalkerKind};
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::map::{CellId, CellMap, Grid, Map, MapState};
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::script::{ScriptEffect, Trade};
use crate::games::realm::engine::rules::simulation::StrongholdKindId;
use crate::games::realm::engine::rules::{PublicRules, Resources};

/// Nothing is drawn nearer than this to a castle.
const LEAST_DISTANCE: u32 = 2;
/// A lord starts with the cells this near to its buildings explored.
const EXPLORED_RADIUS: i64 = 1;

impl Simulation {
    /// Whatever the map does not place is drawn at random, alike for both lords if the map is symmetric.
    pub(in crate::games::realm::engine) fn new(
        rules: &PublicRules,
        map: &mut MapState,
        objects: &Objects,
        seed: u64,
    ) -> Self {
        if !rules.simulation.is_on {
            return Self::default();
        }
        let grid = map.grid;
        let mut dice = Dice::new(derive_seed(seed, "life", 0));
        let hires_heroes = |effect: &ScriptEffect| *effect == ScriptEffect::Trades(Trade::Hires);
        let mut simulation = Self {
            routes: WalkerRoutes::new(rules, &map.layout),
            adventurer_seed: dice.seed(),
            public_taverns: objects
                .sites()
                .filter(|site| site.script.has_effect(&hires_heroes))
                .map(|site| site.cell)
                .collect(),
            triggers_fired: vec![[false; 2]; map.layout.simulation.triggers.len()],
            ..Self::default()
        };

        let listed = &map.layout.simulation;
        let mut drawer = PlaceDrawer::new(&map.layout, objects, &simulation.routes, dice);
        let villages = listed.villages.clone().unwrap_or_else(|| drawer.draw_villages(rules));
        let posts = listed.posts.clone().unwrap_or_else(|| drawer.draw_pair(rules.simulation.npcs.post_distance));
        let strongholds = listed.strongholds.clone().unwrap_or_else(|| drawer.draw_strongholds(rules));

        for side in Side::BOTH {
            let castle = objects.castle(side).cell;
            let villages = simulation
                .reachable_places(&villages, side, castle)
                .take(rules.people.villages as usize)
                .map(|cell| Village { cell, coffer: Resources::default() })
                .collect();
            let trading_post = simulation.reachable_places(&posts, side, castle).next();
            simulation.outposts[side] = Outposts { villages, trading_post, ..Outposts::default() };
            simulation.spawn_carriers_and_guards(rules, grid, side, castle);
            for (cell, _) in simulation.buildings(objects, grid, side) {
                map.reveal(side, cell, EXPLORED_RADIUS);
            }
        }
        for (kind, cell) in strongholds {
            simulation.spawn(rules, grid, None, WalkerKind::Stronghold(kind), cell);
        }
        simulation
    }

    /// Those of the places that are a lord's, and can be walked to from its castle.
    fn reachable_places(&self, places: &[(Side, CellId)], side: Side, castle: CellId) -> impl Iterator<Item = CellId> {
        let own = places.iter().filter(move |&&(owner, _)| owner == side).map(|&(_, cell)| cell);
        own.filter(move |&cell| self.routes.connects(castle, cell))
    }

    fn spawn_carriers_and_guards(&mut self, rules: &PublicRules, grid: Grid, side: Side, castle: CellId) {
        if !self.outposts[side].villages.is_empty() {
            self.spawn(rules, grid, Some(side), WalkerKind::Collector, castle);
        }
        if self.outposts[side].trading_post.is_some() {
            self.spawn(rules, grid, Some(side), WalkerKind::Caravan, castle);
        }
        for _ in 0..rules.simulation.npcs.guards {
            self.spawn(rules, grid, Some(side), WalkerKind::Guard, castle);
        }
    }
}

/// Draws free cells at random, one for each lord at a time.
struct PlaceDrawer<'a> {
    grid: Grid,
    objects: &'a Objects,
    routes: &'a WalkerRoutes,
    /// The cells on or beside a place that is listed or drawn already.
    reserved: CellMap<bool>,
    dice: Dice,
}

impl<'a> PlaceDrawer<'a> {
    fn new(map: &Map, objects: &'a Objects, routes: &'a WalkerRoutes, dice: Dice) -> Self {
        let mut drawer = Self { grid: map.grid, objects, routes, reserved: map.grid.filled(false), dice };
        for cell in map.simulation.cells() {
            drawer.reserve(cell);
        }
        drawer
    }

    fn reserve(&mut self, cell: CellId) {
        self.reserved[cell] = true;
        for near in self.grid.around(cell) {
            self.reserved[near] = true;
        }
    }

    fn draw_villages(&mut self, rules: &PublicRules) -> Vec<(Side, CellId)> {
        (0..rules.people.villages).flat_map(|_| self.draw_pair(rules.simulation.npcs.village_distance)).collect()
    }

    fn draw_strongholds(&mut self, rules: &PublicRules) -> Vec<(StrongholdKindId, CellId)> {
        let mut strongholds = Vec::new();
        for kind in rules.simulation.strongholds.ids() {
            let figures = &rules.simulation.strongholds[kind].figures;
            for _ in 0..figures.count {
                strongholds.extend(self.draw_pair(figures.distance).into_iter().map(|(_, cell)| (kind, cell)));
            }
        }
        strongholds
    }

    /// A cell for each lord that has room for one. If the castles mirror each other, the cells do too where they can.
    fn draw_pair(&mut self, distance: i64) -> Vec<(Side, CellId)> {
        let is_symmetric = self.grid.turned(self.castle(Side::One)) == self.castle(Side::Two);
        let mut pair = Vec::new();
        let mut mirror_image = None;
        for side in Side::BOTH {
            let mirrored = mirror_image.filter(|&cell| self.is_free_for(side, cell));
            let Some(cell) = mirrored.or_else(|| self.draw_cell(side, distance as u32)) else { continue };
            self.reserve(cell);
            pair.push((side, cell));
            if is_symmetric {
                mirror_image = Some(self.grid.turned(cell));
            }
        }
        pair
    }

    /// A free cell at this distance from a lord's castle, or else as far from it as there is one.
    fn draw_cell(&mut self, side: Side, distance: u32) -> Option<CellId> {
        let castle = self.grid.spot(self.castle(side));
        let farthest = distance.min(self.grid.width.max(self.grid.height).into());
        for radius in (LEAST_DISTANCE..=farthest).rev() {
            let ring: Vec<CellId> =
                self.grid.ring(castle, radius).filter(|&cell| self.is_free_for(side, cell)).collect();
            if !ring.is_empty() {
                return self.dice.pick(&ring).copied();
            }
        }
        None
    }

    /// Whether a cell is empty, in a lord's half of the map, and can be walked to from its castle.
    fn is_free_for(&self, side: Side, cell: CellId) -> bool {
        let distance_to_castle = |side| self.grid.spot(cell).distance(self.grid.spot(self.castle(side)));
        self.routes.connects(self.castle(side), cell)
            && self.objects.site(cell).is_none()
            && distance_to_castle(side) < distance_to_castle(side.other())
            && !self.reserved[cell]
    }

    fn castle(&self, side: Side) -> CellId {
        self.objects.castle(side).cell
    }
}
