//! One file, two rulesets: parting the battle's keys from the realm's, and joining them again.

use serde_json::Map;
use serde_json::Value as Json;

use crate::core::input::merge::NEAR_MISS;
use crate::core::input::names::nearest;
use crate::core::input::node::{Node, NodeTable, Value};
use crate::games::realm::engine::RealmRules;

const BATTLE_KEYS: [&str; 8] = ["format", "extends", "name", "battle", "progress", "units", "heroes", "spells"];

/// The lists that both share, with the keys that are the realm's.
const SHARED: [(&str, &[&str]); 3] = [
    (
        "units",
        &[
            "tier",
            "growth",
            "wild_growth",
            "altar",
            "needs",
            "nature",
            "equipment_percent",
            "wages_percent",
            "food_percent",
            "carouses",
            "casts",
        ],
    ),
    ("spells", &["school", "level", "innate"]),
    ("heroes", &["spellbook"]),
];

/// The battle's part of a ruleset, and the realm's.
pub(super) fn part(node: &Node) -> (Node, Node) {
    let (mut battle, mut own) = (node.clone(), NodeTable::new());
    if let Value::Table(table) = &mut battle.value {
        own.extend(table.extract_if(.., |key, _| !BATTLE_KEYS.contains(&key.as_str())));
        for (list, keys) in SHARED {
            let Some(Node { value: Value::List(entries), place }) = table.get_mut(list) else { continue };
            let parts = entries.iter_mut().map(|entry| {
                let mut part = NodeTable::from_iter(entry.get("name").map(|name| ("name".to_owned(), name.clone())));
                if let Value::Table(entry) = &mut entry.value {
                    // A misspelt key goes to the reader that can say what it meant.
                    part.extend(entry.extract_if(.., |key, _| nearest(key, keys.iter().copied()).is_some()));
                }
                Node { value: Value::Table(part), place: entry.place.clone() }
            });
            own.insert(list.into(), Node { value: Value::List(parts.collect()), place: place.clone() });
        }
    }
    (battle, Node { value: Value::Table(own), place: node.place.clone() })
}

/// Names first, and no key that only says how files were merged.
fn tidy(node: &Node) -> Json {
    match &node.value {
        Value::List(items) => items.iter().map(tidy).collect(),
        Value::Table(table) => {
            let rest = table.iter().filter(|(key, _)| !["name", "remove", NEAR_MISS].contains(&key.as_str()));
            let set = table
                .get_key_value("name")
                .into_iter()
                .chain(rest)
                .filter(|(_, node)| !matches!(node.value, Value::Flag(false)));
            set.map(|(key, node)| (key.clone(), tidy(node))).collect()
        }
        _ => node.to_json(&[]),
    }
}

pub(super) fn join(mut battle: Json, own: &Node) -> Json {
    let Json::Object(own) = tidy(own) else { return battle };
    for (key, value) in own.into_iter().filter(|(key, _)| key != "map") {
        match (&mut battle[&key], value) {
            (Json::Array(entries), Json::Array(parts)) => {
                let tables = entries.iter_mut().filter_map(Json::as_object_mut).zip(parts);
                tables.for_each(|(entry, part)| entry.extend(part.as_object().cloned().unwrap_or_else(Map::new)));
            }
            (place, value) => *place = value,
        }
    }
    battle
}

impl RealmRules {
    /// Without the map: what a player may know.
    pub(crate) fn public_document(&self) -> Json {
        self.public.document.clone()
    }

    /// A map that a seed drew is no part of it, so a log has the same fingerprint with or without that.
    pub(crate) fn document(&self) -> Json {
        let mut document = self.public_document();
        document["map"] = match self.map.as_ref().filter(|_| !self.is_drawn) {
            Some(map) => map.document(&self.public),
            None => super::read::GENERATED.into(),
        };
        document
    }

    /// With the map of this seed written out, so that a log does not depend on the generator.
    pub(crate) fn document_for(&self, seed: u64) -> Json {
        let mut document = self.document();
        if self.map.is_none() || self.is_drawn {
            document["map"] = self.map_for(seed).document(&self.public);
            document["map"]["drawn"] = true.into();
        }
        document
    }
}
