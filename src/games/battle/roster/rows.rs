//! Turning the rows of a roster into `[[units]]` entries, in which every value knows its cell.
//!
//! A faulty cell becomes a [`Value::Unreadable`], so that the ruleset's reader reports it along with its own faults.

use super::ability_text::OwnWords;
use super::columns::{COLUMNS, Columns, Content, MAX_DAMAGE, MIN_DAMAGE, no_column};
use super::{damage_text, list_text};
use crate::core::error::Result;
use crate::core::input::fields::IF_MISSING;
use crate::core::input::names::{NameIndex, fold};
use crate::core::input::node::{Node, NodeTable, Place, Value};
use crate::core::input::sheet::{Sheet, SheetCell, SheetRow};

/// As many as a ruleset can have.
const MOST_CREATURES: usize = 4096;
/// Of the creatures in a roster without a column for the race.
const ONLY_RACE: &str = "Neutral";
const MELEE_RANGE: i128 = 1;
/// More than any board is wide.
const SHOOTER_RANGE: i128 = 99;
/// What people put in a cell to say that it is empty.
const DASHES: [&str; 3] = ["-", "–", "—"];
const SUMMARY_LABELS: [&str; 7] = ["total", "totals", "grandtotal", "subtotal", "sum", "average", "mean"];
const EMPTY_CELL: &str = "the cell is empty";
// Keys that no file can have, for the faults that belong to no key's value.
const NAME_FAULT: &str = "Name fault";
const ROW_FAULT: &str = "Row fault";

pub(super) struct RowReader<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) columns: Columns,
    pub(super) words: &'a OwnWords,
    /// The creatures that the ruleset has already, which a row of the same name changes.
    pub(super) inherited: NameIndex<()>,
}

impl RowReader<'_> {
    pub(super) fn units(&self) -> Result<Vec<Node>> {
        let rows: Vec<&SheetRow> = self.sheet.rows.iter().filter(|row| self.is_creature(row)).collect();
        if rows.is_empty() {
            return Err(self.heading_place().fault("there is no creature below this heading").into());
        }
        if let Some(row) = rows.get(MOST_CREATURES) {
            let fault = format!("the roster is over the limit of {MOST_CREATURES} creatures");
            return Err(self.sheet.row_place(row).fault(fault).into());
        }
        Ok(rows.into_iter().map(|row| self.unit(row)).collect())
    }

    fn heading_place(&self) -> Place {
        self.sheet.row_place(&self.sheet.heading)
    }

    /// Captions, notes, sums and repeats of the heading are none.
    fn is_creature(&self, row: &SheetRow) -> bool {
        let has_figures = self.columns.positions().any(|position| filled(row, position).is_some());
        let is_heading =
            self.columns.positions().all(|position| row.text(position) == self.sheet.heading.text(position));
        let (label_position, label) = row.texts().next().unwrap_or_default();
        let is_empty = |key| self.columns.position(key).is_some_and(|position| filled(row, position).is_none());
        let is_label_the_name = self.columns.position("name") == Some(label_position);
        let is_summary = SUMMARY_LABELS.contains(&fold(label.trim_end_matches(':')).as_str())
            && (is_empty("name") || (is_label_the_name && self.cell(row, "race").is_none()));
        has_figures && !is_heading && !is_summary && !row.is_caption()
    }

    fn cell<'r>(&self, row: &'r SheetRow, key: &str) -> Option<(&'r SheetCell, Place)> {
        let position = self.columns.position(key)?;
        Some((filled(row, position)?, self.sheet.cell_place(row, position)))
    }

    fn unit(&self, row: &SheetRow) -> Node {
        let place = self.sheet.row_place(row);
        let mut unit = NodeTable::new();
        for column in &COLUMNS {
            let Some((cell, place)) = self.cell(row, column.key) else { continue };
            let value = match column.content {
                Content::Name => cell.to_text().map(Value::Text),
                Content::Number => self.number(cell),
                Content::Names => cell.to_text().and_then(|text| names(&text, &place)),
                Content::Abilities | Content::Damage => continue,
            };
            unit.insert(column.key.into(), node(value, &place));
        }
        unit.extend(self.damage(row).map(|damage| ("damage".into(), damage)));
        self.add_abilities(row, &mut unit);
        self.ensure_name(row, &mut unit);
        self.add_defaults(&mut unit, &place);
        if let Some(position) = self.sheet.surplus_column(row) {
            let fault = "the row has more cells than the heading; put quotation marks around a cell that holds a \
                         separator, or give this column a heading";
            unit.insert(ROW_FAULT.into(), node(Err(fault.into()), &self.sheet.cell_place(row, position)));
        }
        unit.insert(IF_MISSING.into(), Node { value: self.faults_if_missing(row, &unit), place: place.clone() });
        Node { value: Value::Table(unit), place }
    }

    fn number(&self, cell: &SheetCell) -> Result<Value, String> {
        cell.to_whole_number(self.sheet.has_decimal_commas()).map(Value::Integer)
    }

    fn damage(&self, row: &SheetRow) -> Option<Node> {
        if let Some((cell, place)) = self.cell(row, "damage") {
            let ends = damage_text::read(cell, self.sheet.has_decimal_commas());
            // A faulty cell is still a pair, so that its fault is not put as one of a ruleset's `[1, 3]`.
            let ends = [0, 1].map(|end| node(ends.clone().map(|ends| Value::Integer(ends[end])), &place));
            return Some(Node { value: Value::List(ends.into()), place });
        }
        let (_, place) = self.cell(row, MIN_DAMAGE).or_else(|| self.cell(row, MAX_DAMAGE))?;
        let ends = [self.columns.position(MIN_DAMAGE)?, self.columns.position(MAX_DAMAGE)?].map(|position| {
            let end = filled(row, position).ok_or_else(|| EMPTY_CELL.into()).and_then(|cell| self.number(cell));
            node(end, &self.sheet.cell_place(row, position))
        });
        Some(Node { value: Value::List(ends.into()), place })
    }

    fn add_abilities(&self, row: &SheetRow, unit: &mut NodeTable) {
        let Some((cell, place)) = self.cell(row, "abilities") else { return };
        let abilities = cell.to_text().and_then(|text| self.words.read_cell(&text, &place)).map(|read| {
            for tag in read.tags {
                let tags = unit.entry("tags".into()).or_insert_with(|| node(Ok(Value::List(Vec::new())), &place));
                if let Value::List(tags) = &mut tags.value
                    && !tags.iter().any(|earlier| earlier.text().map(fold) == tag.text().map(fold))
                {
                    tags.push(tag);
                }
            }
            Value::List(read.abilities)
        });
        unit.insert("abilities".into(), node(abilities, &place));
    }

    /// Lists merge by name only if every entry has one, so a faulty name gets a stand-in.
    fn ensure_name(&self, row: &SheetRow, unit: &mut NodeTable) {
        let Some(position) = self.columns.position("name") else { return };
        if unit.get("name").and_then(Node::text).is_some() {
            return;
        }
        let place = self.sheet.cell_place(row, position);
        let faulty = unit.insert("name".into(), node(Ok(Value::Text(format!("row {}", row.number))), &place));
        unit.insert(NAME_FAULT.into(), faulty.unwrap_or_else(|| node(Err(EMPTY_CELL.into()), &place)));
    }

    /// A creature that the ruleset has already keeps what its row leaves out.
    fn add_defaults(&self, unit: &mut NodeTable, place: &Place) {
        let name = unit.get("name").and_then(Node::text);
        let is_inherited = name.and_then(|name| self.inherited.find(name)).is_some();
        if let Some(Node { value: shots @ Value::Integer(0), .. }) = unit.get_mut("shots") {
            *shots = Value::Flag(false);
            if !is_inherited {
                unit.remove("shots");
            }
        }
        if is_inherited {
            return;
        }
        let range = if unit.contains_key("shots") { SHOOTER_RANGE } else { MELEE_RANGE };
        unit.entry("range".into()).or_insert_with(|| node(Ok(Value::Integer(range)), place));
        if self.columns.position("race").is_none() {
            unit.insert("race".into(), node(Ok(Value::Text(ONLY_RACE.into())), place));
        }
    }

    /// Which keys are required depends on the rest of the ruleset. A missing column is one fault, the same for all rows.
    fn faults_if_missing(&self, row: &SheetRow, unit: &NodeTable) -> Value {
        let absent = COLUMNS.iter().filter(|column| !unit.contains_key(column.key));
        let faults = absent.map(|column| {
            let first_end = self.columns.position(MIN_DAMAGE).filter(|_| column.content == Content::Damage);
            let (fault, place) = match self.columns.position(column.key).or(first_end) {
                Some(position) => (EMPTY_CELL.into(), self.sheet.cell_place(row, position)),
                None => (no_column(column.key), self.heading_place()),
            };
            (column.key.into(), Node { value: Value::Text(fault), place })
        });
        Value::Table(faults.collect())
    }
}

fn filled(row: &SheetRow, position: usize) -> Option<&SheetCell> {
    row.cells.get(&position).filter(|cell| !matches!(cell, SheetCell::Text(text) if DASHES.contains(&text.as_str())))
}

fn node(value: Result<Value, String>, place: &Place) -> Node {
    Node { value: value.unwrap_or_else(Value::Unreadable), place: place.clone() }
}

fn names(text: &str, place: &Place) -> Result<Value, String> {
    let items = list_text::split(text, &list_text::SEPARATORS)?.into_iter();
    Ok(Value::List(items.map(|item| node(Ok(Value::Text(list_text::unquoted(item))), place)).collect()))
}
