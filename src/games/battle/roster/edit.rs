//! Writing new figures into the designer's own table.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::{RosterSheet, UNITS, damage_text};
use crate::core::error::Result;
use crate::core::input::node::{Node, Value};
use crate::core::input::sheet::CellEdits;

pub(crate) struct EditedRoster {
    pub(crate) bytes: Vec<u8>,
    pub(crate) changed_cells: usize,
    /// Those of the changed cells that held a formula.
    pub(crate) replaced_formulas: usize,
}

impl RosterSheet {
    /// Whether any figure of a loaded ruleset's creatures comes from this roster.
    pub(crate) fn is_used_in(&self, ruleset: &Node) -> bool {
        ruleset.items(UNITS).iter().flat_map(entries).any(|(_, node)| self.sheet.cell_at(&node.place).is_some())
    }

    /// The file with the figures of the document `new`, in the cells that the loaded `ruleset` has its figures from.
    pub(crate) fn edited(&self, ruleset: &Node, new: &Json) -> Result<EditedRoster> {
        let new_units = new[UNITS].as_array().into_iter().flatten();
        let new_units: BTreeMap<&str, &Json> = new_units.filter_map(|it| Some((it["name"].as_str()?, it))).collect();
        let mut edits = CellEdits::new();
        for unit in ruleset.items(UNITS) {
            let Some(new_unit) = unit.get("name").and_then(|name| new_units.get(name.text()?)) else { continue };
            for (key, old) in entries(unit) {
                self.add_edits(old, &new_unit[key], &mut edits);
            }
        }
        Ok(EditedRoster {
            bytes: self.sheet.edited(&edits)?,
            changed_cells: edits.len(),
            replaced_formulas: edits.keys().filter(|&&(row, column)| self.sheet.has_formula(row, column)).count(),
        })
    }

    fn add_edits(&self, old: &Node, new: &Json, edits: &mut CellEdits) {
        let Some(cell) = self.sheet.cell_at(&old.place) else { return };
        match &old.value {
            Value::Integer(_) if let Some(number) = changed_number(old, new) => {
                edits.insert(cell, number.to_string());
            }
            Value::List(ends) if let [least, most] = &ends[..] => {
                if self.sheet.cell_at(&least.place) != self.sheet.cell_at(&most.place) {
                    self.add_edits(least, &new[0], edits);
                    self.add_edits(most, &new[1], edits);
                } else if let Some((new_least, new_most)) = new[0].as_i64().zip(new[1].as_i64())
                    && changed_number(least, &new[0]).or(changed_number(most, &new[1])).is_some()
                {
                    edits.insert(cell, damage_text::spelled(new_least, new_most));
                }
            }
            _ => {}
        }
    }
}

fn entries(unit: &Node) -> Vec<(&String, &Node)> {
    match &unit.value {
        Value::Table(table) => table.iter().collect(),
        _ => Vec::new(),
    }
}

fn changed_number(old: &Node, new: &Json) -> Option<i64> {
    new.as_i64().filter(|&new| matches!(old.value, Value::Integer(old) if old != i128::from(new)))
}
