//! Generating a map from a seed. A half turn maps it onto itself, so both players start alike: whatever is painted or
//! placed also goes on its mirror cell.
//!
//! A run's archived logs hold only the seed, so a change to what a seed draws needs a switch in the ruleset, as
//! `docs/architecture.md` explains.

mod groups;
mod guards;
mod object_traits;
mod places;
mod terrain;

use self::object_traits::ObjectTraits;
use self::places::{CandidateCells, Zone};
use super::{CellMap, Grid, Map};
use crate::core::game::{Dice, derive_seed};
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
pub(crate) use guards::guard_for;

/// The area that the budget and the counts of `placed` are for.
const USUAL_AREA: u32 = 72 * 72;
/// The land within this radius of a castle is cleared.
const HOME_RADIUS: i64 = 6;
/// Whatever the budget, there is no room for more than one drawn object in this many cells.
const CELLS_PER_DRAW: u32 = 8;

struct MapGenerator<'r> {
    rules: &'r PublicRules,
    /// One for each of the rules' objects.
    traits: &'r [ObjectTraits],
    map: Map,
    grid: Grid,
    dice: Dice,
    candidates: CandidateCells,
    /// The cells on and around an object or a castle, where no other object may stand.
    is_reserved: CellMap<bool>,
    /// The cells around the castles and under an object's ground, which no other ground may cover.
    has_ground: CellMap<bool>,
    /// How many colours keys have taken, and how many teleporters have.
    key_colours_used: u8,
    teleporter_colours_used: u8,
    /// Whether the lords have some way to get a boat.
    has_harbour: bool,
    has_clues: bool,
    /// The size of the scripts of all objects so far. Once it passes the limit, nothing more is placed.
    script_size: usize,
}

pub(in crate::games::realm::engine) fn generate(rules: &PublicRules, seed: u64) -> Map {
    let traits: Vec<ObjectTraits> = rules.objects.ids().map(|id| ObjectTraits::of(rules, id)).collect();
    let mut generator = MapGenerator::new(rules, &traits, seed);
    generator.paint_regions();
    let open_land = generator.map.terrain.clone();
    generator.paint_obstacles();
    generator.paint_lakes();
    generator.place_castles(&open_land);
    generator.find_candidate_cells();
    generator.place_fixed_objects();
    generator.spend_budget();
    generator.map.objects.sort_by_key(|object| object.cell);
    generator.map
}

impl<'r> MapGenerator<'r> {
    fn new(rules: &'r PublicRules, traits: &'r [ObjectTraits], seed: u64) -> Self {
        let landscape = rules.generator.landscape;
        let has_gates = rules.objects.ids().any(|id| rules.objects[id].is_passage && traits[id.index()].is_allowed);
        let levels = if has_gates && landscape.cave_percent > 0 { 2 } else { 1 };
        let grid = Grid { width: landscape.width as u16, height: landscape.height as u16, levels };
        Self {
            rules,
            traits,
            map: Map::blank("generated".into(), grid),
            grid,
            dice: Dice::new(derive_seed(seed, "map", 0)),
            candidates: CandidateCells::default(),
            is_reserved: grid.filled(false),
            has_ground: grid.filled(false),
            key_colours_used: 0,
            teleporter_colours_used: 0,
            has_harbour: false,
            has_clues: false,
            script_size: 0,
        }
    }

    fn traits_of(&self, kind: ObjectId) -> &'r ObjectTraits {
        &self.traits[kind.index()]
    }

    /// The cells of one level.
    fn area(&self) -> u32 {
        u32::from(self.grid.width) * u32::from(self.grid.height)
    }

    /// The cells that one player gets of something that covers this share of a level.
    fn cells_per_player(&self, percent: i64) -> u32 {
        self.area() * percent as u32 / 100 / 2
    }

    fn scaled_to_area(&self, count: u32) -> u32 {
        if count == 0 { 0 } else { (count * self.area() / USUAL_AREA).max(1) }
    }

    /// The objects that every map has a number of. Gates come first, since they open the caves.
    fn place_fixed_objects(&mut self) {
        let objects = &self.rules.objects;
        let (gates, others): (Vec<_>, Vec<_>) = objects.ids().partition(|&kind| objects[kind].is_passage);
        for kind in gates.into_iter().chain(others) {
            let placing = objects[kind].placed;
            for index in 0..self.scaled_to_area(placing.count) {
                // The further ones of a large map would not fit near the castle.
                let zone = if placing.is_near && index < placing.count { Zone::Home } else { Zone::Surface };
                self.place_group(kind, zone);
            }
            for _ in 0..self.scaled_to_area(placing.below) {
                self.place_group(kind, Zone::Caves);
            }
        }
    }

    /// Draws further objects until one player's are worth the budget.
    fn spend_budget(&mut self) {
        let rules = self.rules;
        let placement = rules.generator.placement;
        let mut budget = placement.budget * i64::from(self.area()) / i64::from(USUAL_AREA);
        for _ in 0..self.area() / CELLS_PER_DRAW {
            if budget <= 0 {
                return;
            }
            let Some(kind) = self.draw_kind(|traits| traits.weight) else { return };
            let first_new = self.map.objects.len();
            let zone = self.draw_zone(kind);
            self.place_group(kind, zone);
            // Each object is followed by its mirror.
            for object in self.map.objects[first_new..].iter().step_by(2) {
                budget -= rules.placed_worth(object.kind).min(placement.rich_worth).max(placement.least_worth);
            }
        }
    }
}
