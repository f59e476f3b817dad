//! Choosing a ruleset from `--mode`, `--rules` and `--map`.

use super::Mode;
use crate::core::error::{Error, Result};
use crate::core::input::node::{Node, Place, Value};

/// The name or path of a map, and where it was asked for.
#[derive(Clone)]
pub(crate) struct MapChoice {
    pub(crate) reference: String,
    pub(crate) place: Place,
}

impl MapChoice {
    /// Has a ruleset name this map, as its own `map` key would.
    pub(crate) fn apply_to(self, ruleset: &mut Node) {
        if let Value::Table(table) = &mut ruleset.value {
            table.insert("map".into(), Node { value: Value::Text(self.reference), place: self.place });
        }
    }
}

/// The game that asking for a map implies.
fn mode_of_map(map: Option<&MapChoice>) -> Option<Mode> {
    map.and_then(|_| Mode::ALL.into_iter().find(|mode| mode.has_maps()))
}

/// The shipped ruleset to play when none is named.
pub(crate) fn implied_rules(mode: Option<Mode>, map: Option<&MapChoice>) -> &'static str {
    mode.or(mode_of_map(map)).unwrap_or(Mode::DEFAULT).default_rules()
}

/// Gives a ruleset the map that was asked for, and refuses one that is for another game than was asked for.
pub(crate) fn with_mode_and_map(mut ruleset: Node, mode: Option<Mode>, map: Option<MapChoice>) -> Result<Node> {
    let actual = Mode::of(&ruleset);
    let wanted = if actual.has_maps() { mode } else { mode_of_map(map.as_ref()).or(mode) };
    if let Some(wanted) = wanted.filter(|&wanted| wanted != actual) {
        let remedy = if actual == Mode::DEFAULT {
            format!(" alone; one for the {} says extends = \"{}\"", wanted.name(), wanted.default_rules())
        } else {
            format!("; drop --mode {}", wanted.name())
        };
        return Err(Error::Input(format!("that ruleset is for the {}{remedy}", actual.name())));
    }
    if let Some(map) = map {
        map.apply_to(&mut ruleset);
    }
    Ok(ruleset)
}
