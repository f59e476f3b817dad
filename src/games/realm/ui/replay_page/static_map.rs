//! The page's data about what never changes on a map: its terrain, and the kinds of object.

use serde::Serialize;

use super::encoding::{cells_by_place, serialize_as_array};
use crate::core::prose::sentence;
use crate::games::realm::engine::rules::script::Script;
use crate::games::realm::engine::rules::{Object, ObjectId, PublicRules, Revisit, TerrainId};
use crate::games::realm::engine::world::World;
use crate::games::realm::ui::screens::objects::object_card::ground_text;
use crate::games::realm::ui::screens::objects::object_summary::object_summary;

#[derive(Serialize)]
pub(super) struct StaticMapData<'a> {
    name: &'a str,
    width: u16,
    height: u16,
    levels: u8,
    terrains: Vec<TerrainData<'a>>,
    objects: Vec<ObjectKindData<'a>>,
    /// The symbol of each place's terrain.
    ground: String,
}

#[derive(Serialize)]
struct TerrainData<'a> {
    name: &'a str,
    symbol: char,
    colour: Option<[u8; 3]>,
    cost: Option<u32>,
    sailed: bool,
}

#[derive(Serialize)]
struct ObjectKindData<'a> {
    name: &'a str,
    symbol: char,
    does: String,
    mine: bool,
    ground: Option<SpecialGroundData>,
    vanishes: bool,
}

struct SpecialGroundData {
    radius: i64,
    effects: String,
}
serialize_as_array!(SpecialGroundData: radius, effects);

impl<'a> StaticMapData<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        let rules = world.rules();
        let grid = world.map.grid;
        let layout = &world.map.layout;
        Self {
            name: &layout.name,
            width: grid.width,
            height: grid.height,
            levels: grid.levels,
            terrains: rules.terrains.ids().map(|id| terrain_data(rules, id)).collect(),
            objects: rules.objects.ids().map(|id| object_kind_data(rules, id)).collect(),
            ground: cells_by_place(grid).map(|cell| rules.terrains[layout.terrain[cell].into()].symbol).collect(),
        }
    }
}

fn terrain_data(rules: &PublicRules, id: TerrainId) -> TerrainData<'_> {
    let terrain = &rules.terrains[id];
    TerrainData {
        name: rules.terrains.name(id),
        symbol: terrain.symbol,
        colour: terrain.colour,
        cost: terrain.cost,
        sailed: terrain.sail.is_some(),
    }
}

fn object_kind_data(rules: &PublicRules, id: ObjectId) -> ObjectKindData<'_> {
    let object = &rules.objects[id];
    let ground = object.ground.as_ref();
    ObjectKindData {
        name: rules.objects.name(id),
        symbol: object.symbol,
        does: object_tooltip(rules, object, &object.script),
        mine: object.is_mine,
        ground: ground.map(|ground| SpecialGroundData { radius: ground.radius, effects: ground_text(ground) }),
        vanishes: object.revisit == Revisit::Vanishes,
    }
}

/// What an object does. Empty for one that is only special ground, which the tooltip of each of its cells describes.
pub(super) fn object_tooltip(rules: &PublicRules, object: &Object, script: &Script) -> String {
    const MOST_COLUMNS: usize = 110;
    match object.yields() {
        Some(yields) => format!("Yields {} a day", yields.text()),
        None if object.ground.is_some() && !object.can_be_visited() => String::new(),
        None => sentence(&object_summary(rules, object, script, MOST_COLUMNS)).trim_end_matches('.').into(),
    }
}
