//! What never changes on a map: its ground, and the kinds of thing that can stand on it.

use serde::Serialize;

use crate::core::prose::sentence;
use crate::games::realm::engine::map::{CellId, Grid, Spot};
use crate::games::realm::engine::rules::script::Script;
use crate::games::realm::engine::rules::{self, PublicRules, Revisit};
use crate::games::realm::engine::world::World;
use crate::games::realm::ui::screens::objects::object_card::ground_text;
use crate::games::realm::ui::screens::objects::object_summary::gist;

#[derive(Serialize)]
pub(super) struct Atlas<'g> {
    name: &'g str,
    width: u16,
    height: u16,
    levels: u8,
    terrains: Vec<Terrain<'g>>,
    objects: Vec<Object<'g>>,
    /// The symbol of each place's terrain.
    ground: String,
}

#[derive(Serialize)]
struct Terrain<'g> {
    name: &'g str,
    symbol: char,
    colour: Option<[u8; 3]>,
    cost: Option<u32>,
    sailed: bool,
}

#[derive(Serialize)]
struct Object<'g> {
    name: &'g str,
    symbol: char,
    does: String,
    mine: bool,
    /// The radius of its ground, and what holds there.
    ground: Option<(i64, String)>,
    vanishes: bool,
}

impl<'g> Atlas<'g> {
    pub(super) fn of(world: &'g World) -> Self {
        let (rules, Grid { width, height, levels }) = (world.rules(), world.map.grid);
        let terrains = rules.terrains.ids().map(|id| {
            let terrain = &rules.terrains[id];
            Terrain {
                name: rules.terrains.name(id),
                symbol: terrain.symbol,
                colour: terrain.colour,
                cost: terrain.cost,
                sailed: terrain.sail.is_some(),
            }
        });
        let objects = rules.objects.ids().map(|id| {
            let object = &rules.objects[id];
            Object {
                name: rules.objects.name(id),
                symbol: object.symbol,
                does: does(rules, object, &object.script),
                mine: object.is_mine,
                ground: object.ground.as_ref().map(|ground| (ground.radius, ground_text(ground))),
                vanishes: object.revisit == Revisit::Vanishes,
            }
        });
        let ground =
            cells(world.map.grid).map(|cell| rules.terrains[world.map.layout.terrain[cell].into()].symbol).collect();
        let name = &world.map.layout.name;
        Self { name, width, height, levels, terrains: terrains.collect(), objects: objects.collect(), ground }
    }
}

/// A line for a tooltip. A mere ground has none, since each of its cells tells of it.
pub(super) fn does(rules: &PublicRules, object: &rules::Object, script: &Script) -> String {
    const MOST_COLUMNS: usize = 110;
    match object.yields() {
        Some(wares) => format!("Yields {} a day", wares.text()),
        None if object.ground.is_some() && !object.can_be_visited() => String::new(),
        None => sentence(&gist(rules, object, script, MOST_COLUMNS)).trim_end_matches('.').into(),
    }
}

/// The page numbers its places row by row, without the engine's rim.
pub(super) fn place(grid: Grid, Spot { level, y, x }: Spot) -> usize {
    (usize::from(level) * usize::from(grid.height) + usize::from(y)) * usize::from(grid.width) + usize::from(x)
}

/// The cell of each place.
pub(super) fn cells(grid: Grid) -> impl Iterator<Item = CellId> {
    (0..grid.levels).flat_map(move |level| grid.rows(level)).flatten()
}
