//! Loading the map that a ruleset names, and telling which of its keys are then of no use.

use super::engine::rules::{GENERATED, UNUSED_HERO_FIGURES};
use crate::core::error::Result;
use crate::core::input::catalog::default_name;
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Value};
use crate::core::input::unused::UnusedKey;
use crate::games::shipped::MAPS;

/// The keys that a ruleset inherits from the battle's, and that the realm has rules of its own for.
const BATTLE_ONLY_KEYS: [&str; 4] = ["battle.gold", "battle.first_mana_percent", "progress", "units.*.stock"];

pub(super) fn unused_rules(ruleset: &Node) -> Vec<UnusedKey> {
    let reason = "only a battle outside the realm uses it";
    let mut keys = UnusedKey::all(&BATTLE_ONLY_KEYS, reason);
    keys.extend(UnusedKey::all(&UNUSED_HERO_FIGURES.map(|(figure, _)| format!("heroes.*.{figure}")), reason));
    if ruleset.get("map").is_some_and(|map| map.text().is_none_or(|name| fold(name) != GENERATED)) {
        keys.extend(UnusedKey::all(&["generator", "objects.*.placed"], "the map is not generated"));
    }
    keys
}

/// Replaces the name or path in a ruleset's `map` key with that map, so that the ruleset needs no other file.
pub(super) fn load_map(ruleset: &mut Node) -> Result<()> {
    let Value::Table(table) = &mut ruleset.value else { return Ok(()) };
    let Some(named) = table.get_mut("map") else { return Ok(()) };
    let Some(reference) = named.text().filter(|reference| fold(reference) != GENERATED) else { return Ok(()) };
    let mut map = MAPS.load_at(reference, &named.place)?;
    let name = Node { value: Value::Text(default_name(&map)), place: map.place.clone() };
    if let Value::Table(map) = &mut map.value {
        map.entry("name".into()).or_insert(name);
    }
    *named = map;
    Ok(())
}
