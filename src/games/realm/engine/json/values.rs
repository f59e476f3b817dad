//! The small JSON values that states and events share.

use serde::{Serialize, Serializer};

use crate::core::game::Side;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::simulation::{WalkerId, WalkerLabel};

#[derive(Serialize)]
pub(super) struct SpotJson {
    x: u16,
    y: u16,
    below: bool,
}

impl From<Spot> for SpotJson {
    fn from(spot: Spot) -> Self {
        Self { x: spot.x, y: spot.y, below: spot.level > 0 }
    }
}

/// A number of creatures of one kind.
#[derive(Serialize)]
pub(super) struct TroopJson<'a> {
    name: &'a str,
    count: i64,
}

impl<'a> TroopJson<'a> {
    pub(super) fn new(rules: &'a PublicRules, unit: UnitId, count: i64) -> Self {
        Self { name: &rules.battle[unit].name, count }
    }
}

pub(super) fn army_json<'a>(rules: &'a PublicRules, army: &Army) -> Vec<TroopJson<'a>> {
    army.troops.iter().map(|troop| TroopJson::new(rules, troop.unit, troop.count.into())).collect()
}

#[derive(Serialize)]
pub(super) struct WalkerLabelJson<'a> {
    id: WalkerId,
    name: &'a str,
    role: &'static str,
}

impl<'a> WalkerLabelJson<'a> {
    pub(super) fn new(rules: &'a PublicRules, label: WalkerLabel) -> Self {
        Self { id: label.id, name: label.kind.name(rules), role: label.kind.role() }
    }
}

/// A JSON object of numbers whose keys are known only at run time. They stay in the order given.
pub(super) struct NamedNumbers<'a>(Vec<(&'a str, i64)>);

impl<'a> FromIterator<(&'a str, i64)> for NamedNumbers<'a> {
    fn from_iter<Entries: IntoIterator<Item = (&'a str, i64)>>(entries: Entries) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl Serialize for NamedNumbers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// The player numbers of a fight's attacker and defender. A neutral army has none.
pub(super) fn lord_numbers(lords: [Option<Side>; 2]) -> [Option<u8>; 2] {
    lords.map(|lord| lord.map(Side::number))
}
