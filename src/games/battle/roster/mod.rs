//! A ruleset's creatures in a spreadsheet. They become `[[units]]` entries on loading, and are checked as those are.

mod ability_text;
mod columns;
mod damage_text;
pub(crate) mod edit;
mod list_text;
mod rows;
mod settings;
#[cfg(test)]
mod tests;
pub(crate) mod write;

use std::path::Path;

use self::columns::Columns;
use self::rows::RowReader;
pub(crate) use self::settings::{RosterSettings, set_file};
use crate::core::error::{Error, Result};
use crate::core::input::catalog::SheetKey;
use crate::core::input::merge::merge;
use crate::core::input::names::NameIndex;
use crate::core::input::node::{Node, NodeTable, Value};
use crate::core::input::sheet::{Sheet, SheetRow};

pub(crate) const KEY: &str = "roster";
pub(crate) const SHEET_KEY: SheetKey =
    SheetKey { key: KEY, merge: |ruleset, value| RosterSheet::open(value)?.merge(ruleset) };
const UNITS: &str = "units";

pub(crate) struct RosterSheet {
    settings: RosterSettings,
    sheet: Sheet,
}

impl RosterSheet {
    /// Opens the file that the value of a ruleset's `roster` names.
    pub(crate) fn open(value: &Node) -> Result<Self> {
        let settings = RosterSettings::read(value)?;
        let bytes = Sheet::read_bytes(&settings.path).map_err(|error| value.place.fault(error.to_string()))?;
        Self::parse(settings, bytes).map_err(|error| match error {
            Error::Faults(_) => error,
            other => value.place.fault(other.to_string()).into(),
        })
    }

    /// As [`RosterSheet::open`], for the file's bytes.
    pub(crate) fn parse(settings: RosterSettings, bytes: Vec<u8>) -> Result<Self> {
        let score = |row: &SheetRow| columns::heading_score(row, &settings.columns);
        let sheet = Sheet::parse(&settings.path, bytes, settings.sheet.as_deref(), &score)?;
        Ok(Self { settings, sheet })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.settings.path
    }

    /// Puts the creatures in the place of those that `ruleset` has, or merges them onto those.
    pub(crate) fn merge(&self, ruleset: &mut Node) -> Result<()> {
        if !self.settings.adds {
            ruleset.take(UNITS);
        }
        let mut inherited = NameIndex::default();
        for name in ruleset.items(UNITS).iter().filter_map(|unit| unit.get("name")?.text()) {
            inherited.insert(name, ());
        }
        let columns = Columns::find(&self.sheet, &self.settings.columns)?;
        let reader = RowReader { sheet: &self.sheet, columns, words: &self.settings.words, inherited };
        let place = self.sheet.row_place(&self.sheet.heading);
        let units = Node { value: Value::List(reader.units()?), place: place.clone() };
        merge(ruleset, Node { value: Value::Table(NodeTable::from([(UNITS.into(), units)])), place });
        Ok(())
    }
}
