//! What a map says of its living part: villages, trading posts, strongholds and triggers.

use serde_json::{Value, json};

use super::{CellId, Grid, Map};
use crate::core::game::Side;
use crate::core::input::fields::Fields;
use crate::games::realm::engine::command::parse_spot;
use crate::games::realm::engine::rules::simulation::{BountyKind, StrongholdKindId};
use crate::games::realm::engine::rules::{MOST_DAYS, PublicRules};
use crate::games::realm::engine::simulation::{BountyRequest, TargetRef};

const MOST_PLACES: usize = 250;

/// What a map does not list is drawn for each game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SimulationLayout {
    pub(crate) villages: Option<Vec<(Side, CellId)>>,
    pub(crate) posts: Option<Vec<(Side, CellId)>>,
    pub(crate) strongholds: Option<Vec<(StrongholdKindId, CellId)>>,
    pub(crate) triggers: Vec<Trigger>,
}

/// It grants a bounty on the first morning when its conditions hold, once to each lord that it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub(crate) day: u32,
    pub(crate) player: Option<Side>,
    /// A cell that the lord must have explored.
    pub(crate) explored: Option<CellId>,
    pub(crate) request: BountyRequest,
}

/// `is_stood_on` asks for land on the surface.
fn cell_of(
    fields: &Fields<'_>,
    key: &str,
    text: &str,
    (map, rules): (&Map, &PublicRules),
    is_stood_on: bool,
) -> Option<CellId> {
    let checked = parse_spot(text).map_err(|error| error.0).and_then(|spot| match map.grid.cell(spot) {
        None => Err(format!("{spot} is off the map")),
        Some(cell) if is_stood_on && (spot.level > 0 || !map.is_walked(rules, cell)) => {
            Err(format!("{spot} is not land on the surface"))
        }
        Some(cell) => Ok(cell),
    });
    checked.map_err(|fault| fields.fault(key, fault)).ok()
}

/// `None` if the map has no such key.
fn listed<T>(
    fields: &mut Fields<'_>,
    key: &'static str,
    read: impl FnMut(&mut Fields<'_>) -> Option<T>,
) -> Option<Vec<T>> {
    fields.optional(key)?;
    Some(fields.tables(key, key.trim_end_matches('s'), MOST_PLACES, read).into_iter().flatten().collect())
}

impl SimulationLayout {
    pub(super) fn read(fields: &mut Fields<'_>, map: &Map, rules: &PublicRules) -> Self {
        let at = |fields: &mut Fields<'_>| {
            fields.name("at").and_then(|text| cell_of(fields, "at", text, (map, rules), true))
        };
        let side = |number: usize| Side::BOTH[number - 1];
        let owned = |fields: &mut Fields<'_>| Some(side(fields.number("player", 1..=2))).zip(at(fields));
        let trigger = |fields: &mut Fields<'_>| {
            fields.choice("action", &["post_bounty"]);
            let (kind, cell) =
                (fields.choice("kind", &BountyKind::NAMES).and_then(|name| BountyKind::named(name).ok()), at(fields));
            let (reward, days) = (
                fields.optional_number("reward", 1..=1_000_000_000),
                fields.optional_number("days", 1..=MOST_DAYS as u32),
            );
            let is_too_short = |days: u32| {
                kind == Some(BountyKind::Defend)
                    && i64::from(days) * rules.simulation.bounties.day_ticks <= rules.simulation.bounties.watch_ticks
            };
            if days.is_some_and(|days| !rules.simulation.deadlines.contains(&days) || is_too_short(days)) {
                fields.fault(
                    "days",
                    "days must be one of the ruleset's deadlines, and longer than the watch of a Defend",
                );
            }
            if kind == Some(BountyKind::Warning) && reward.is_some() {
                fields.fault("reward", "a Warning has no reward");
            }
            Some(Trigger {
                day: fields.optional_number("day", 1..=MOST_DAYS as u32).unwrap_or(1),
                player: fields.optional_number("player", 1..=2).map(side),
                explored: fields
                    .optional_name("explored")
                    .and_then(|text| cell_of(fields, "explored", text, (map, rules), false)),
                request: BountyRequest { kind: kind?, target: TargetRef::At(map.grid.spot(cell?)), reward, days },
            })
        };
        Self {
            villages: listed(fields, "villages", owned),
            posts: listed(fields, "posts", owned),
            strongholds: listed(fields, "strongholds", |fields| {
                rules.simulation.strongholds.required(fields, "kind").zip(at(fields))
            }),
            triggers: listed(fields, "triggers", trigger).unwrap_or_default(),
        }
    }

    /// Those of all that it lists.
    pub(crate) fn cells(&self) -> impl Iterator<Item = CellId> {
        let owned = self.villages.iter().chain(&self.posts).flatten().map(|place| place.1);
        owned.chain(self.strongholds.iter().flatten().map(|place| place.1))
    }

    /// Adds its keys to a map's document.
    pub(super) fn write(&self, document: &mut Value, grid: Grid, rules: &PublicRules) {
        let at = |cell: CellId| grid.spot(cell).to_string();
        let owned = |places: &Vec<(Side, CellId)>| {
            places.iter().map(|&(side, cell)| json!({ "player": side.number(), "at": at(cell) })).collect::<Value>()
        };
        let stronghold = |&(lair, cell): &(StrongholdKindId, CellId)| json!({ "kind": rules.simulation.strongholds.name(lair), "at": at(cell) });
        let trigger = |trigger: &Trigger| {
            let BountyRequest { kind, target: pointer, reward, days } = trigger.request;
            json!({
                "action": "post_bounty",
                "day": trigger.day,
                "player": trigger.player.map(Side::number),
                "explored": trigger.explored.map(at),
                "kind": kind.name(),
                "at": if let TargetRef::At(spot) = pointer { Some(spot.to_string()) } else { None },
                "reward": reward,
                "days": days,
            })
        };
        document["villages"] = self.villages.as_ref().map(owned).into();
        document["posts"] = self.posts.as_ref().map(owned).into();
        document["strongholds"] =
            self.strongholds.as_ref().map(|places| places.iter().map(stronghold).collect::<Value>()).into();
        document["triggers"] = self.triggers.iter().map(trigger).collect();
    }
}
