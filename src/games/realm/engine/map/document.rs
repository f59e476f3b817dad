//! Writing a map out in the shape of its file, with every object listed.

use serde::Serialize;
use serde_json::Value;

use super::simulation::{POST_BOUNTY, Trigger};
use super::{CellId, Map, Placement, terrain_id};
use crate::core::game::Side;
use crate::games::realm::engine::rules::simulation::StrongholdKindId;
use crate::games::realm::engine::rules::{COLOURS, PublicRules};
use crate::games::realm::engine::simulation::TargetRef;

/// Places are spelt as in commands. A `None` is a key that the file leaves out.
#[derive(Serialize)]
struct MapDocument<'a> {
    name: &'a str,
    surface: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    underground: Option<String>,
    castles: [String; 2],
    boats: Vec<String>,
    buried: Option<String>,
    villages: Option<Vec<LordsPlaceEntry>>,
    posts: Option<Vec<LordsPlaceEntry>>,
    strongholds: Option<Vec<StrongholdEntry<'a>>>,
    triggers: Vec<TriggerEntry>,
    objects: Vec<ObjectEntry<'a>>,
}

#[derive(Serialize)]
struct LordsPlaceEntry {
    player: u8,
    at: String,
}

#[derive(Serialize)]
struct StrongholdEntry<'a> {
    kind: &'a str,
    at: String,
}

#[derive(Serialize)]
struct TriggerEntry {
    action: &'static str,
    day: u32,
    player: Option<u8>,
    explored: Option<String>,
    kind: &'static str,
    at: Option<String>,
    reward: Option<u32>,
    days: Option<u32>,
}

#[derive(Serialize)]
struct ObjectEntry<'a> {
    kind: &'a str,
    at: String,
    guard: Option<Vec<String>>,
    colour: Option<&'static str>,
    owner: Option<u8>,
    locked: Option<bool>,
    does: Option<&'a Value>,
}

impl Map {
    pub(crate) fn document(&self, rules: &PublicRules) -> Value {
        let simulation = &self.simulation;
        let lords_place =
            |&(side, cell): &(Side, CellId)| LordsPlaceEntry { player: side.number(), at: self.place_text(cell) };
        let stronghold = |&(kind, cell): &(StrongholdKindId, CellId)| StrongholdEntry {
            kind: rules.simulation.strongholds.name(kind),
            at: self.place_text(cell),
        };
        let document = MapDocument {
            name: &self.name,
            surface: self.level_text(rules, 0),
            underground: (self.grid.levels > 1).then(|| self.level_text(rules, 1)),
            castles: self.castles.map(|cell| self.place_text(cell)),
            boats: self.boats.iter().map(|&cell| self.place_text(cell)).collect(),
            buried: self.buried.map(|cell| self.place_text(cell)),
            villages: simulation.villages.as_ref().map(|places| places.iter().map(lords_place).collect()),
            posts: simulation.posts.as_ref().map(|places| places.iter().map(lords_place).collect()),
            strongholds: simulation.strongholds.as_ref().map(|places| places.iter().map(stronghold).collect()),
            triggers: simulation.triggers.iter().map(|trigger| self.trigger_entry(trigger)).collect(),
            objects: self.objects.iter().map(|object| self.object_entry(rules, object)).collect(),
        };
        serde_json::to_value(document).expect("a map's document has only text for keys")
    }

    fn place_text(&self, cell: CellId) -> String {
        self.grid.spot(cell).to_string()
    }

    /// A line of terrain symbols for each row.
    fn level_text(&self, rules: &PublicRules, level: u8) -> String {
        let symbol =
            |cell: CellId| terrain_id(self.terrain[cell]).map_or('?', |terrain| rules.terrains[terrain].symbol);
        self.grid.rows(level).flat_map(|row| row.map(symbol).chain(['\n'])).collect()
    }

    fn trigger_entry(&self, trigger: &Trigger) -> TriggerEntry {
        let request = trigger.request;
        TriggerEntry {
            action: POST_BOUNTY,
            day: trigger.day,
            player: trigger.player.map(Side::number),
            explored: trigger.explored.map(|cell| self.place_text(cell)),
            kind: request.kind.name(),
            at: match request.target {
                TargetRef::At(spot) => Some(spot.to_string()),
                TargetRef::On(_) => None,
            },
            reward: request.reward,
            days: request.days,
        }
    }

    fn object_entry<'a>(&self, rules: &'a PublicRules, object: &'a Placement) -> ObjectEntry<'a> {
        ObjectEntry {
            kind: rules.objects.name(object.kind),
            at: self.place_text(object.cell),
            guard: (!object.guard.is_empty()).then(|| object.guard.texts(rules)),
            colour: (object.colour > 0).then(|| COLOURS[usize::from(object.colour)]),
            owner: object.owner.map(Side::number),
            locked: object.is_locked.then_some(true),
            does: object.own.as_ref().map(|own| &own.document),
        }
    }
}
