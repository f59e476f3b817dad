//! The simulation's part of a state as JSON: its walkers, its buildings and its bounties.

use serde::Serialize;

use super::bounties::{BountyJson, bounty_json};
use super::values::{SpotJson, WalkerLabelJson};
use crate::core::game::Side;
use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::simulation::Walker;
use crate::games::realm::engine::world::World;

#[derive(Serialize)]
pub(super) struct SimulationJson<'a> {
    /// The rival's is `null`.
    estates: [Option<EstateJson>; 2],
    tick: u32,
    walkers: Vec<WalkerJson<'a>>,
    buildings: Vec<BuildingJson>,
    bounties: Vec<BountyJson<'a>>,
}

#[derive(Serialize)]
struct EstateJson {
    /// How many adventurers the lord has room for.
    room: i64,
    gold_in_transit: i64,
    goods_in_transit: i64,
}

#[derive(Serialize)]
struct BuildingJson {
    #[serde(flatten)]
    at: SpotJson,
    name: &'static str,
    owner: u8,
}

#[derive(Serialize)]
struct WalkerJson<'a> {
    #[serde(flatten)]
    label: WalkerLabelJson<'a>,
    #[serde(flatten)]
    at: SpotJson,
    owner: Option<u8>,
    health: i64,
    full_health: i64,
    attack: i64,
    armor: i64,
    range: i64,
    indoors: bool,
    #[serde(flatten)]
    secrets: Option<WalkerSecretsJson<'a>>,
}

/// What only a walker's lord knows of it.
#[derive(Serialize)]
#[serde(untagged)]
enum WalkerSecretsJson<'a> {
    Adventurer { level: i64, personality: &'a str, gold: i64, potions: i64, fame: i64, bounty: Option<u32> },
    Other { gold: i64, goods: i64 },
}

/// As `view` knows it, or all of it if there is no view.
pub(super) fn simulation_json<'a>(world: &'a World, view: Option<View<'a>>) -> SimulationJson<'a> {
    let shows_secrets_of = |lord: Option<Side>| view.is_none_or(|view| Some(view.side()) == lord);
    let walkers: Vec<&Walker> = match view {
        Some(view) => view.walkers().collect(),
        None => world.simulation.walkers.iter().collect(),
    };
    let walker_with_known_secrets = |walker: &Walker| {
        let secrets = shows_secrets_of(walker.lord).then(|| walker_secrets(world, walker));
        walker_json(world, walker, secrets)
    };
    let bounties = world.simulation.open_bounties().filter(|bounty| shows_secrets_of(Some(bounty.side)));
    SimulationJson {
        estates: Side::BOTH.map(|side| shows_secrets_of(Some(side)).then(|| estate_json(View::new(world, side)))),
        tick: world.simulation.tick,
        walkers: walkers.into_iter().map(walker_with_known_secrets).collect(),
        buildings: buildings(world, view),
        bounties: bounties.map(|bounty| bounty_json(View::new(world, bounty.side), bounty)).collect(),
    }
}

fn estate_json(view: View<'_>) -> EstateJson {
    let in_transit = view.in_transit().total();
    EstateJson {
        room: view.adventurer_capacity(),
        gold_in_transit: in_transit[Resource::Gold],
        goods_in_transit: in_transit[Resource::Goods],
    }
}

/// Castles and holdings are left out, since they are listed among the sites.
fn buildings(world: &World, view: Option<View<'_>>) -> Vec<BuildingJson> {
    let mut buildings = Vec::new();
    for side in Side::BOTH {
        for (cell, building) in world.buildings(side) {
            if !building.is_site() && view.is_none_or(|view| view.is_explored(cell)) {
                let at = world.map.grid.spot(cell).into();
                buildings.push(BuildingJson { at, name: building.name(), owner: side.number() });
            }
        }
    }
    buildings
}

fn walker_json<'a>(world: &'a World, walker: &Walker, secrets: Option<WalkerSecretsJson<'a>>) -> WalkerJson<'a> {
    WalkerJson {
        label: WalkerLabelJson::new(world.rules(), walker.label()),
        at: walker.at.into(),
        owner: walker.lord.map(Side::number),
        health: walker.health,
        full_health: walker.stats.health,
        attack: walker.stats.attack,
        armor: walker.stats.armor,
        range: walker.stats.range,
        indoors: walker.is_indoors,
        secrets,
    }
}

fn walker_secrets<'a>(world: &'a World, walker: &Walker) -> WalkerSecretsJson<'a> {
    if !walker.is_adventurer() {
        return WalkerSecretsJson::Other {
            gold: walker.gold + walker.load[Resource::Gold],
            goods: walker.load[Resource::Goods],
        };
    }
    let profile = &walker.profile;
    WalkerSecretsJson::Adventurer {
        level: profile.level,
        personality: world.rules().simulation.personalities.name(profile.personality),
        gold: walker.gold,
        potions: profile.potions,
        fame: profile.fame,
        bounty: profile.bounty.map(|id| world.simulation.bounties[id].number),
    }
}
