//! What a ruleset says about its roster: the file, and the designer's own headings and words.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::KEY;
use super::ability_text::OwnWords;
use super::columns::{COLUMNS, ChosenHeadings};
use crate::core::error::Result;
use crate::core::input::fields::{self, Fields};
use crate::core::input::names::unknown;
use crate::core::input::node::{Node, Value};

#[derive(Default)]
pub(crate) struct RosterSettings {
    /// From the working folder.
    pub(super) path: PathBuf,
    pub(super) sheet: Option<String>,
    pub(super) columns: ChosenHeadings,
    pub(super) adds: bool,
    pub(super) words: OwnWords,
}

impl RosterSettings {
    pub(crate) fn of_file(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }

    /// Reads the value of a ruleset's `roster`.
    pub(crate) fn read(value: &Node) -> Result<Self> {
        let folder = value.place.source.folder.clone().unwrap_or_default();
        match &value.value {
            Value::Text(file) => Ok(Self::of_file(folder.join(file))),
            Value::Table(_) => fields::read(value, "[roster]", |fields| {
                let file = fields.required("file").and_then(|file| fields.as_text("file", file));
                Self {
                    path: folder.join(file.unwrap_or_default()),
                    sheet: fields.optional_text("sheet").map(Into::into),
                    columns: read_columns(fields),
                    adds: fields.optional_flag("adds").unwrap_or(false),
                    words: read_words(fields),
                }
            }),
            _ => {
                let found = value.described();
                Err(value.place.fault(format!("roster must be a path in quotes or a table, not {found}")).into())
            }
        }
    }
}

/// Makes a ruleset's `roster`, if it has one, name another file.
pub(crate) fn set_file(ruleset: &mut Node, file: &str) {
    let Value::Table(keys) = &mut ruleset.value else { return };
    let Some(roster) = keys.get_mut(KEY) else { return };
    let file = Node { value: Value::Text(file.into()), place: roster.place.clone() };
    match &mut roster.value {
        Value::Table(settings) => settings.extend([("file".into(), file)]),
        _ => *roster = file,
    }
}

fn read_columns(fields: &mut Fields<'_>) -> ChosenHeadings {
    let mut chosen = BTreeMap::new();
    for (key, heading) in texts_of_table(fields, "columns") {
        match COLUMNS.iter().find(|column| column.key == key) {
            Some(column) => {
                chosen.insert(column.key, Some(heading.text).filter(|text| !text.trim().is_empty()).map(Into::into));
            }
            None => fields.fault_at(&heading.node.place, unknown("key", key, COLUMNS.iter().map(|column| column.key))),
        }
    }
    chosen
}

fn read_words(fields: &mut Fields<'_>) -> OwnWords {
    let mut words = OwnWords::default();
    for (word, meaning) in texts_of_table(fields, "abilities") {
        if let Err(fault) = words.define(word, meaning.text) {
            fields.fault_at(&meaning.node.place, fault);
        }
    }
    words
}

struct TextEntry<'a> {
    text: &'a str,
    node: &'a Node,
}

/// The entries of an optional table whose keys are the user's to choose. `false` stands for an empty text.
fn texts_of_table<'a>(fields: &mut Fields<'a>, key: &'static str) -> Vec<(&'a str, TextEntry<'a>)> {
    let Some(node) = fields.optional(key) else { return Vec::new() };
    let Value::Table(table) = &node.value else {
        fields.refuse(key, format!("{key} of [roster] must be a table, not {}", node.described()));
        return Vec::new();
    };
    let entries = table.iter().filter_map(|(name, node)| {
        let text = if matches!(node.value, Value::Flag(false)) { "" } else { fields.as_text(name, node)? };
        Some((name.as_str(), TextEntry { text, node }))
    });
    entries.collect()
}
