//! Writing the creatures of a ruleset's document as a roster, with a column for each key that any of them has.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::UNITS;
use super::ability_text::spelled_ability;
use super::columns::{COLUMNS, MAX_DAMAGE, MIN_DAMAGE};
use super::list_text::spelled;
use crate::core::error::{Error, Result};
use crate::core::input::text::quoted;
use crate::core::rows::workbook::workbook_of_rows;
use crate::core::rows::{Row, heading, to_csv};

const SHEET_NAME: &str = "creatures";

/// The values of one creature, by their headings.
type Creature = Map<String, Value>;

pub(crate) fn csv(document: &Value) -> Result<Vec<u8>> {
    let creatures = creatures(document)?;
    to_csv(rows(&creatures, &headings(&creatures)))
}

pub(crate) fn workbook(document: &Value) -> Result<Vec<u8>> {
    let creatures = creatures(document)?;
    let mut headings = headings(&creatures);
    let rows = rows(&creatures, &headings);
    headings.retain(|&key| !creatures.iter().any(|creature| creature.get(key).is_some_and(Value::is_number)));
    workbook_of_rows(SHEET_NAME, &rows, &headings)
}

fn creatures(document: &Value) -> Result<Vec<Creature>> {
    let units = document[UNITS].as_array().into_iter().flatten();
    if let Some(unit) = units.clone().find(|unit| unit["shots"] == 0 && unit["range"] != 1) {
        return Err(Error::Input(format!(
            "{} has shots = 0, which in a roster means no limit; give it range = 1 if it is not to shoot",
            quoted(unit["name"].as_str().unwrap_or_default())
        )));
    }
    Ok(units.filter_map(Value::as_object).map(with_damage_split).collect())
}

/// The damage gets two columns, since a spreadsheet would take `1-3` for a date.
fn with_damage_split(unit: &Map<String, Value>) -> Creature {
    let mut creature = Creature::new();
    for (key, value) in unit {
        if key == "damage" {
            creature.insert(MIN_DAMAGE.into(), value[0].clone());
            creature.insert(MAX_DAMAGE.into(), value[1].clone());
        } else {
            creature.insert(key.clone(), value.clone());
        }
    }
    creature
}

/// In the order of [`COLUMNS`].
fn headings(creatures: &[Creature]) -> Vec<&str> {
    let keys: BTreeSet<&str> = creatures.iter().flat_map(Creature::keys).map(String::as_str).collect();
    let mut headings = Vec::from_iter(keys);
    headings.sort_by_key(|&key| COLUMNS.iter().position(|column| column.key == key));
    headings
}

fn rows(creatures: &[Creature], headings: &[&str]) -> Vec<Row> {
    let mut rows = vec![heading(headings)];
    for creature in creatures {
        let mut row = Row::new();
        for &key in headings {
            let value = creature.get(key).unwrap_or(&Value::Null);
            match value.as_i64() {
                Some(number) => row.number(number),
                None => row.text(&cell_text(value)),
            };
        }
        rows.push(row);
    }
    rows
}

fn cell_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(item_text).collect::<Vec<_>>().join("; "),
        other => other.to_string(),
    }
}

fn item_text(item: &Value) -> String {
    match item {
        Value::String(text) => spelled(text),
        Value::Object(ability) => spelled_ability(ability),
        other => other.to_string(),
    }
}
