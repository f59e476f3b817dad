//! The text of a tuned ruleset: a file that extends the original, and says only what differs.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::{FigureValues, UntunedRules};
use crate::core::error::Result;
use crate::core::game::Recorded;
use crate::core::input::catalog::{parse_file, path_from};
use crate::core::input::node::Node;
use crate::core::input::toml_out::to_toml;
use crate::core::output::{folder_of, warn};
use crate::games::realm::LISTING;
use crate::games::realm::engine::Realm;
use crate::games::realm::engine::rules::GENERATED;
use crate::games::shipped::{MAPS, RULESETS};

/// For a file at `path`. `reference` is the name or the path that `original` was loaded by.
pub(super) fn tuned_text(
    reference: &str,
    original: &Node,
    untuned: &UntunedRules,
    changes: &FigureValues,
    path: &Path,
) -> Result<String> {
    let tuned = untuned.with(changes)?;
    let changed = difference(&original.to_json(&[]), &untuned.node_with(changes)?.to_json(&[]));
    let loads_as_tuned = |text: &String| {
        let node = parse_file(text, path).and_then(|file| RULESETS.resolve(file));
        node.and_then(|node| LISTING.check_rules(node)).is_ok_and(|loaded| loaded == tuned)
    };
    let text = extension(reference, tuned.public.battle.name(), &changed, folder_of(path));
    Ok(text.filter(loads_as_tuned).unwrap_or_else(|| {
        warn(&format!("the changes cannot be written as an extension of {reference}, so the tuned ruleset is whole"));
        to_toml(&Realm::rules_document(&tuned))
    }))
}

/// Paths are rewritten to lead to the same files from `folder`.
fn extension(reference: &str, name: &str, changed: &Value, folder: &Path) -> Option<String> {
    let parent = if RULESETS.has(reference) { reference.into() } else { path_from(folder, Path::new(reference))? };
    let mut document = json!({ "extends": parent, "name": name });
    document.as_object_mut()?.extend(changed.as_object()?.clone());
    if let Some(map) = changed["map"].as_str().filter(|&map| !map.eq_ignore_ascii_case(GENERATED) && !MAPS.has(map)) {
        document["map"] = path_from(folder, Path::new(map))?.into();
    }
    Some(to_toml(&document))
}

/// What must be merged onto `old` to give `new`.
fn difference(old: &Value, new: &Value) -> Value {
    let are_namesakes = |(old, new): (&Value, &Value)| old["name"].is_string() && old["name"] == new["name"];
    match (old, new) {
        (Value::Object(_), Value::Object(table)) => {
            let changed = table.iter().filter(|&(key, part)| old[key] != *part);
            Map::from_iter(changed.map(|(key, part)| (key.clone(), difference(&old[key], part)))).into()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() && old.iter().zip(new).all(are_namesakes) => {
            let changed = old.iter().zip(new).filter(|(old, new)| old != new);
            changed.map(|(old, new)| named_difference(old, new)).collect()
        }
        _ => new.clone(),
    }
}

fn named_difference(old: &Value, new: &Value) -> Value {
    let mut entry = Map::from_iter([("name".into(), new["name"].clone())]);
    if let Value::Object(changed) = difference(old, new) {
        entry.extend(changed);
    }
    entry.into()
}
