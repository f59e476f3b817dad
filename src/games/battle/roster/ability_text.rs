//! Abilities in one cell, such as `flying; splash(percent=25)`, and a designer's own words for them.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::list_text::{self, spelled, split, unquoted};
use crate::core::input::node::{Node, NodeTable, Place, Value, fold_key};
use crate::core::input::sheet::whole_number;
use crate::core::input::spreadsheet::column_key;
use crate::core::input::text::quoted;

/// With the full stop, since abilities are often written as sentences.
const SEPARATORS: [char; 6] = [';', ',', '|', '\n', '\r', '.'];
const KIND: &str = "kind";
/// `tag(undead)` gives a tag in the place of an ability.
const TAG: &str = "tag";
/// For a cell together with what its words stand for, since a short cell could otherwise fill the memory.
const MOST_TEXT_BYTES: usize = 8192;
const MOST_ITEMS: usize = 128;

#[derive(Clone, PartialEq)]
enum WrittenArgument {
    Number(i128),
    Text(String),
}

#[derive(Clone, PartialEq)]
enum Item {
    Ability { kind: String, arguments: BTreeMap<String, WrittenArgument> },
    Tag(String),
}

/// What a cell of abilities comes to.
#[derive(Default)]
pub(super) struct AbilitiesAndTags {
    pub(super) abilities: Vec<Node>,
    pub(super) tags: Vec<Node>,
}

struct Meaning {
    items: Vec<Item>,
    text_bytes: usize,
}

/// The entries of `[roster.abilities]`. A meaning is not looked up again, so `splash = "splash(percent=25)"` is sound.
#[derive(Default)]
pub(super) struct OwnWords(BTreeMap<String, Meaning>);

impl OwnWords {
    pub(super) fn define(&mut self, word: &str, text: &str) -> Result<(), String> {
        let items = Self::default().items(text)?;
        match self.0.insert(column_key(word), Meaning { items, text_bytes: text.len() }) {
            Some(_) => Err(format!("{} is given twice", quoted(word))),
            None => Ok(()),
        }
    }

    /// The names of the abilities are left for the ruleset's reader to check.
    pub(super) fn read_cell(&self, text: &str, place: &Place) -> Result<AbilitiesAndTags, String> {
        let node = |value| Node { value, place: place.clone() };
        let mut read = AbilitiesAndTags::default();
        for item in self.items(text)? {
            match item {
                Item::Tag(tag) => read.tags.push(node(Value::Text(tag))),
                Item::Ability { kind, arguments } => {
                    let mut table = NodeTable::from([(KIND.into(), node(Value::Text(kind)))]);
                    table.extend(arguments.into_iter().map(|(key, argument)| (key, node(argument.into_value()))));
                    read.abilities.push(node(Value::Table(table)));
                }
            }
        }
        Ok(read)
    }

    fn items(&self, text: &str) -> Result<Vec<Item>, String> {
        let mut items = Vec::new();
        let mut text_bytes = text.len();
        for written in split(text, &SEPARATORS)? {
            // Two of the designer's words may well stand for the same thing.
            for item in self.meant_by(written, &mut text_bytes)? {
                if !items.contains(&item) {
                    items.push(item);
                }
            }
            if text_bytes > MOST_TEXT_BYTES || items.len() > MOST_ITEMS {
                return Err(format!(
                    "the abilities are over the limit of {MOST_ITEMS} items or {MOST_TEXT_BYTES} bytes"
                ));
            }
        }
        Ok(items)
    }

    /// Adds the length of a meaning that it uses to `text_bytes`.
    fn meant_by(&self, written: &str, text_bytes: &mut usize) -> Result<Vec<Item>, String> {
        let mut look_up = |word: &str| {
            let meaning = self.0.get(&column_key(word))?;
            *text_bytes += meaning.text_bytes;
            Some(meaning.items.clone())
        };
        if let Some(items) = look_up(written) {
            return Ok(items);
        }
        let item = parse_item(written)?;
        let Item::Ability { kind, arguments: given } = &item else { return Ok(vec![item]) };
        let Some(mut items) = look_up(kind) else { return Ok(vec![item]) };
        match &mut items[..] {
            [] => {}
            [Item::Ability { arguments, .. }] => arguments.extend(given.clone()),
            _ => return Err(format!("{} stands for a tag or several abilities, so it takes no figures", quoted(kind))),
        }
        Ok(items)
    }
}

impl WrittenArgument {
    fn parse(written: &str) -> Self {
        match whole_number(written.trim_end_matches('%'), false) {
            Ok(number) => Self::Number(number),
            Err(_) => Self::Text(unquoted(written)),
        }
    }

    fn into_value(self) -> Value {
        match self {
            Self::Number(number) => Value::Integer(number),
            Self::Text(text) => Value::Text(text),
        }
    }
}

fn parse_item(written: &str) -> Result<Item, String> {
    let misspelt = || format!("write {} in the form splash(percent=25), with ; between abilities", quoted(written));
    // A bracket within the quotation marks around a name is part of the name.
    let mut is_in_quotes = false;
    let bracket = written.find(|c| {
        is_in_quotes ^= c == '"';
        c == '(' && !is_in_quotes
    });
    let (name, brackets) = written.split_at(bracket.unwrap_or(written.len()));
    let kind = fold_key(&unquoted(name.trim()).split_whitespace().collect::<Vec<_>>().join(" "));
    let inner = if brackets.is_empty() { "" } else { brackets[1..].strip_suffix(')').ok_or_else(misspelt)? };
    let parts = split(inner, &list_text::SEPARATORS).map_err(|_| misspelt())?;
    if let [word] = parts[..]
        && kind == TAG
        && (word.starts_with('"') || !word.contains('='))
    {
        return Ok(Item::Tag(unquoted(word)));
    }
    let mut arguments = BTreeMap::new();
    for part in parts {
        let (key, value) = part.split_once(['=', ':']).ok_or_else(misspelt)?;
        let key = fold_key(key);
        if key == KIND || arguments.insert(key.clone(), WrittenArgument::parse(value.trim())).is_some() {
            return Err(format!("{} is given twice in {}", quoted(&key), quoted(written)));
        }
    }
    Ok(Item::Ability { kind, arguments })
}

/// An entry of `abilities` in a ruleset's document, as it is written in a cell.
pub(super) fn spelled_ability(entry: &serde_json::Map<String, Json>) -> String {
    let spelled_value = |value: &Json| value.as_str().map_or_else(|| value.to_string(), spelled);
    let kind = entry.get(KIND).map(spelled_value).unwrap_or_default();
    let arguments = entry.iter().filter(|(key, _)| *key != KIND);
    let arguments: Vec<String> = arguments.map(|(key, value)| format!("{key}={}", spelled_value(value))).collect();
    if arguments.is_empty() { kind } else { format!("{kind}({})", arguments.join(", ")) }
}
