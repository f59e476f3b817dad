//! Loading the map that a ruleset names.

use super::engine::rules::GENERATED;
use crate::core::error::Result;
use crate::core::input::catalog::default_name;
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Value};
use crate::games::shipped::MAPS;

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
