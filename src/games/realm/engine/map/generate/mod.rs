//! Maps from a seed. Each is its own image under a half turn, so both players start alike.
//!
//! A run's archived logs hold only the seed, so any change to what a seed draws would break them.

mod groups;
mod guards;
mod kinds;
mod land;
mod room;

use self::kinds::Kind;
use self::room::{Room, Zone};
use super::{CellMap, Grid, Map};
use crate::core::game::{Dice, derive_seed};
use crate::games::realm::engine::rules::PublicRules;
pub(crate) use guards::guard_for;

/// The area that the budget and the counts of `placed` are for.
const USUAL_AREA: u32 = 72 * 72;
const HOME_RADIUS: i64 = 6;

struct Generator<'l> {
    rules: &'l PublicRules,
    /// One for each of the rules' objects.
    kinds: &'l [Kind],
    map: Map,
    grid: Grid,
    dice: Dice,
    room: Room,
    /// The cells on and around an object or a castle.
    crowded: CellMap<bool>,
    /// The cells of the homes and of grounds.
    grounded: CellMap<bool>,
    /// The colours that keys have taken, and those that teleporters have.
    key_colours: u8,
    exit_colours: u8,
    has_harbour: bool,
    has_clues: bool,
    /// Of the objects so far. Once it passes the limit, nothing more is placed.
    script_size: usize,
}

pub(in crate::games::realm::engine) fn generate(rules: &PublicRules, seed: u64) -> Map {
    let (landscape, kinds) = (rules.generator.landscape, kinds::survey(rules));
    let has_gates = rules.objects.ids().any(|id| rules.objects[id].is_passage && kinds[id.index()].is_allowed);
    let levels = 1 + u8::from(has_gates && landscape.cave_percent > 0);
    let grid = Grid { width: landscape.width as u16, height: landscape.height as u16, levels };
    let mut generator = Generator {
        rules,
        kinds: &kinds,
        map: Map::blank("generated".into(), grid),
        grid,
        dice: Dice::new(derive_seed(seed, "map", 0)),
        room: Room::default(),
        crowded: grid.filled(false),
        grounded: grid.filled(false),
        key_colours: 0,
        exit_colours: 0,
        has_harbour: false,
        has_clues: false,
        script_size: 0,
    };
    generator.lay_regions();
    let ground = generator.map.terrain.clone();
    generator.raise_obstacles();
    generator.flood_lakes();
    generator.found_castles(&ground);
    generator.survey_room();
    generator.place_essentials();
    generator.spend_budget();
    generator.map.objects.sort_by_key(|object| object.cell);
    generator.map
}

impl Generator<'_> {
    fn scaled(&self, count: u32) -> u32 {
        if count == 0 { 0 } else { (count * self.area() / USUAL_AREA).max(1) }
    }

    /// Gates come first, since they open the caves.
    fn place_essentials(&mut self) {
        let objects = &self.rules.objects;
        let (gates, others): (Vec<_>, Vec<_>) = objects.ids().partition(|&kind| objects[kind].is_passage);
        for kind in gates.into_iter().chain(others) {
            let placed = objects[kind].placed;
            for index in 0..self.scaled(placed.count) {
                self.place_group(kind, if placed.is_near && index < placed.count { Zone::Home } else { Zone::Surface });
            }
            (0..self.scaled(placed.below)).for_each(|_| _ = self.place_group(kind, Zone::Caves));
        }
    }

    fn spend_budget(&mut self) {
        let (rules, stocking) = (self.rules, self.rules.generator.placement);
        let mut budget = stocking.budget * i64::from(self.area()) / i64::from(USUAL_AREA);
        // More draws than this could find no room, whatever the budget.
        for _ in 0..self.area() / 8 {
            let Some(kind) = self.draw_kind(|kind| kind.weight).filter(|_| budget > 0) else { return };
            let (before, zone) = (self.map.objects.len(), self.draw_zone(kind));
            self.place_group(kind, zone);
            for object in self.map.objects[before..].iter().step_by(2) {
                budget -= rules.placed_worth(object.kind).min(stocking.rich_worth).max(stocking.least_worth);
            }
        }
    }
}
