//! Splitting a ruleset's file into the battle's keys and the realm's, and joining them again for logs.

use serde_json::Value as Json;

use crate::core::input::merge::NEAR_MISS;
use crate::core::input::names::nearest;
use crate::core::input::node::{Node, NodeTable, Value};
use crate::games::realm::engine::RealmRules;

const BATTLE_KEYS: [&str; 11] = [
    "format",
    "extends",
    "name",
    "battle",
    "progress",
    "units",
    "heroes",
    "spells",
    "abilities",
    "statuses",
    "effects",
];

/// The lists that both share, with the keys that are the realm's.
const SHARED_LISTS: [(&str, &[&str]); 3] = [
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

/// The figures of a hero's class that the battle requires and the realm replaces, each with a value that will pass.
pub(crate) const UNUSED_HERO_FIGURES: [(&str, i128); 7] = [
    ("health", 1),
    ("attack", 0),
    ("armor", 0),
    ("stamina", 1),
    ("mana", 0),
    ("mana_regen_percent", 0),
    ("crit_percent", 0),
];

/// The battle's part of a ruleset, and the realm's.
pub(super) fn split(node: &Node) -> (Node, Node) {
    let mut battle = node.clone();
    let mut realm = NodeTable::new();
    if let Value::Table(table) = &mut battle.value {
        realm.extend(table.extract_if(.., |key, _| !BATTLE_KEYS.contains(&key.as_str())));
        for (list, realm_keys) in SHARED_LISTS {
            let Some(Node { value: Value::List(entries), place }) = table.get_mut(list) else { continue };
            let parts = entries.iter_mut().map(|entry| take_keys(entry, realm_keys));
            realm.insert(list.into(), Node { value: Value::List(parts.collect()), place: place.clone() });
        }
        if let Some(Node { value: Value::List(classes), .. }) = table.get_mut("heroes") {
            classes.iter_mut().for_each(fill_in_unused_figures);
        }
    }
    (battle, Node { value: Value::Table(realm), place: node.place.clone() })
}

fn fill_in_unused_figures(class: &mut Node) {
    let Value::Table(table) = &mut class.value else { return };
    for (key, figure) in UNUSED_HERO_FIGURES {
        table.entry(key.into()).or_insert(Node { value: Value::Integer(figure), place: class.place.clone() });
    }
}

/// Moves some keys of an entry to a new entry of the same name.
fn take_keys(entry: &mut Node, keys: &[&str]) -> Node {
    let mut taken = NodeTable::new();
    if let Some(name) = entry.get("name") {
        taken.insert("name".into(), name.clone());
    }
    if let Value::Table(table) = &mut entry.value {
        // A misspelt key goes to the reader that can say what it meant.
        taken.extend(table.extract_if(.., |key, _| nearest(key, keys.iter().copied()).is_some()));
    }
    Node { value: Value::Table(taken), place: entry.place.clone() }
}

/// With each name first, and without the keys that are unset or only say how files were merged.
fn tidy_json(node: &Node) -> Json {
    match &node.value {
        Value::List(items) => items.iter().map(tidy_json).collect(),
        Value::Table(table) => {
            let rest = table.iter().filter(|(key, _)| !["name", "remove", NEAR_MISS].contains(&key.as_str()));
            let ordered = table.get_key_value("name").into_iter().chain(rest);
            let set = ordered.filter(|(_, node)| !matches!(node.value, Value::Flag(false)));
            set.map(|(key, node)| (key.clone(), tidy_json(node))).collect()
        }
        _ => node.to_json(&[]),
    }
}

/// Adds the realm's keys, all but the map, to the battle's document.
pub(super) fn join(mut battle: Json, realm: &Node) -> Json {
    let Json::Object(realm) = tidy_json(realm) else { return battle };
    for (key, value) in realm.into_iter().filter(|(key, _)| key != "map") {
        match (&mut battle[&key], value) {
            (Json::Array(entries), Json::Array(parts)) => {
                for (entry, part) in entries.iter_mut().filter_map(Json::as_object_mut).zip(parts) {
                    if let Json::Object(part) = part {
                        entry.extend(part);
                    }
                }
            }
            (slot, value) => *slot = value,
        }
    }
    battle
}

impl RealmRules {
    /// Without the map: what a player may know.
    pub(crate) fn public_document(&self) -> Json {
        self.public.document.clone()
    }

    /// A generated map is left out, so that a log has the same fingerprint whether or not it holds that map.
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
