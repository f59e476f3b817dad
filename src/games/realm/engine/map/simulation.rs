//! What a map's file says about the simulation: villages, trading posts, strongholds and triggers.

use super::{CellId, Map};
use crate::core::game::{ParseError, Side};
use crate::core::input::fields::Fields;
use crate::games::realm::engine::command::parse_spot;
use crate::games::realm::engine::rules::simulation::{BountyKind, StrongholdKindId};
use crate::games::realm::engine::rules::{MOST_DAYS, PublicRules};
use crate::games::realm::engine::simulation::{BountyRequest, TargetRef};

const MOST_PLACES: usize = 250;
const MOST_REWARD: u32 = 1_000_000_000;
/// The only action that a trigger has.
pub(super) const POST_BOUNTY: &str = "post_bounty";

/// Places of a kind that the map does not list are drawn at random for each game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SimulationLayout {
    pub(crate) villages: Option<Vec<(Side, CellId)>>,
    pub(crate) posts: Option<Vec<(Side, CellId)>>,
    pub(crate) strongholds: Option<Vec<(StrongholdKindId, CellId)>>,
    pub(crate) triggers: Vec<Trigger>,
}

/// Grants a free bounty on the first morning when its conditions hold, once to each lord that it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    /// The earliest day.
    pub(crate) day: u32,
    /// `None` means both lords.
    pub(crate) player: Option<Side>,
    /// A cell that the lord must have explored.
    pub(crate) explored: Option<CellId>,
    pub(crate) request: BountyRequest,
}

impl SimulationLayout {
    pub(super) fn read(fields: &mut Fields<'_>, map: &Map, rules: &PublicRules) -> Self {
        let reader = PlaceReader { map, rules };
        Self {
            villages: read_list(fields, "villages", |fields| reader.lords_place(fields)),
            posts: read_list(fields, "posts", |fields| reader.lords_place(fields)),
            strongholds: read_list(fields, "strongholds", |fields| reader.stronghold(fields)),
            triggers: read_list(fields, "triggers", |fields| reader.trigger(fields)).unwrap_or_default(),
        }
    }

    /// The cells of all the places that it lists.
    pub(crate) fn cells(&self) -> impl Iterator<Item = CellId> {
        let lords_places = self.villages.iter().chain(&self.posts).flatten().map(|&(_, cell)| cell);
        lords_places.chain(self.strongholds.iter().flatten().map(|&(_, cell)| cell))
    }
}

/// `None` if the map has no such key.
fn read_list<T>(
    fields: &mut Fields<'_>,
    key: &'static str,
    read: impl FnMut(&mut Fields<'_>) -> Option<T>,
) -> Option<Vec<T>> {
    fields.optional(key)?;
    Some(fields.tables(key, key.trim_end_matches('s'), MOST_PLACES, read).into_iter().flatten().collect())
}

fn side_numbered(number: usize) -> Side {
    Side::BOTH[number - 1]
}

/// Each method reads every key of its entry before it gives up, so that all faults are reported at once.
#[derive(Clone, Copy)]
struct PlaceReader<'a> {
    map: &'a Map,
    rules: &'a PublicRules,
}

impl PlaceReader<'_> {
    fn lords_place(self, fields: &mut Fields<'_>) -> Option<(Side, CellId)> {
        let side = side_numbered(fields.number("player", 1..=2));
        Some((side, self.land_at(fields)?))
    }

    fn stronghold(self, fields: &mut Fields<'_>) -> Option<(StrongholdKindId, CellId)> {
        let kind = self.rules.simulation.strongholds.required(fields, "kind");
        kind.zip(self.land_at(fields))
    }

    fn trigger(self, fields: &mut Fields<'_>) -> Option<Trigger> {
        fields.choice("action", &[POST_BOUNTY]);
        let kind = fields.choice("kind", &BountyKind::NAMES).and_then(|name| BountyKind::named(name).ok());
        let cell = self.land_at(fields);
        let reward = fields.optional_number("reward", 1..=MOST_REWARD);
        let days = fields.optional_number("days", 1..=MOST_DAYS as u32);
        if days.is_some_and(|days| !self.is_deadline(kind, days)) {
            fields.fault("days", "days must be one of the ruleset's deadlines, and longer than the watch of a Defend");
        }
        if kind == Some(BountyKind::Warning) && reward.is_some() {
            fields.fault("reward", "a Warning has no reward");
        }
        let day = fields.optional_number("day", 1..=MOST_DAYS as u32).unwrap_or(1);
        let player = fields.optional_number("player", 1..=2).map(side_numbered);
        let explored = fields.optional_name("explored").and_then(|text| self.cell_named(fields, "explored", text));
        let request = BountyRequest { kind: kind?, target: TargetRef::At(self.map.grid.spot(cell?)), reward, days };
        Some(Trigger { day, player, explored, request })
    }

    fn is_deadline(self, kind: Option<BountyKind>, days: u32) -> bool {
        let rules = &self.rules.simulation;
        let outlasts_watch = i64::from(days) * rules.bounties.day_ticks > rules.bounties.watch_ticks;
        rules.deadlines.contains(&days) && (kind != Some(BountyKind::Defend) || outlasts_watch)
    }

    /// An entry's `at`, which must be land on the surface.
    fn land_at(self, fields: &mut Fields<'_>) -> Option<CellId> {
        let text = fields.name("at")?;
        let cell = self.cell_named(fields, "at", text)?;
        let spot = self.map.grid.spot(cell);
        if spot.level > 0 || !self.map.is_walked(self.rules, cell) {
            fields.fault("at", format!("{spot} is not land on the surface"));
            return None;
        }
        Some(cell)
    }

    fn cell_named(self, fields: &Fields<'_>, key: &str, text: &str) -> Option<CellId> {
        let spot = parse_spot(text).map_err(|ParseError(fault)| fault);
        let cell = spot.and_then(|spot| self.map.grid.cell(spot).ok_or_else(|| format!("{spot} is off the map")));
        cell.map_err(|fault| fields.fault(key, fault)).ok()
    }
}
