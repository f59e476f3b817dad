//! A tuned ruleset as the designer's own file, with its comments and layout.

use std::path::Path;

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike};

use crate::core::input::catalog::Original;
use crate::core::input::names::NameIndex;
use crate::core::input::node::{fold_key, lower_flags};
use crate::core::input::toml_out::inline;
use crate::games::battle::engine::Rules;
use crate::games::shipped::RULESETS;

/// The text of `original` with the numbers of `tuned`, for a file in `folder`. `None` if it cannot be edited so.
pub(crate) fn edited(original: &Original, tuned: &Rules, folder: &Path) -> Option<String> {
    let mut document: DocumentMut = lower_flags(&original.text).parse().ok()?;
    let (old, new) = (Rules::read(&original.node).map_or(Value::Null, |rules| rules.document()), tuned.document());
    let root = document.as_table_mut();
    let parent = entry(root, "extends").and_then(|parent| parent.as_str().map(String::from));
    if let Some(parent) = parent.as_ref().filter(|parent| !RULESETS.has(parent) && Path::new(parent).is_relative()) {
        let path =
            pathdiff::diff_paths(original.folder.join(parent).canonicalize().ok()?, folder.canonicalize().ok()?)?;
        // A bare name could be taken for a shipped one.
        let path = if path.extension().is_some() { path } else { Path::new(".").join(path) };
        set(root, "extends", &path.to_str()?.into())?;
    }
    if entry(root, "name").is_none() || old["name"] != new["name"] {
        set(root, "name", &new["name"])?;
    }
    for section in ["battle", "progress"].into_iter().filter(|section| old[section] != new[section]) {
        update(entry_or(root, section, toml_edit::table()).as_table_like_mut()?, &old[section], &new[section])?;
    }
    for list in ["units", "heroes", "spells"] {
        let (old, new) = (old[list].as_array().map_or(&[][..], Vec::as_slice), new[list].as_array()?);
        for after in new {
            let before = old.iter().find(|before| before["name"] == after["name"]).unwrap_or(&Value::Null);
            if before != after {
                let entries = entry_or(root, list, Item::ArrayOfTables(ArrayOfTables::new()));
                update(named_entry(entries, after["name"].as_str()?)?, before, after)?;
            }
        }
    }
    let text = document.to_string();
    Some(if original.text.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
}

/// The key as the file spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(spelled, _)| spelled).find(|spelled| fold_key(spelled) == key).unwrap_or(key).to_owned()
}

fn entry<'t>(table: &'t dyn TableLike, key: &str) -> Option<&'t Item> {
    table.get(&spelling(table, key))
}

fn entry_or<'t>(table: &'t mut dyn TableLike, key: &str, new: Item) -> &'t mut Item {
    let key = spelling(table, key);
    table.entry(&key).or_insert(new)
}

fn set(table: &mut dyn TableLike, key: &str, value: &Value) -> Option<()> {
    let mut value: toml_edit::Value = inline(value).parse().ok()?;
    let item = entry_or(table, key, Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Some(())
}

fn update(table: &mut dyn TableLike, old: &Value, new: &Value) -> Option<()> {
    let keys = [new, old].into_iter().filter_map(Value::as_object).flat_map(|entries| entries.keys());
    keys.filter(|key| old[key] != new[key]).try_for_each(|key| match (&**key, &new[key]) {
        ("abilities" | "aliases", Value::Null) => set(table, key, &Value::Array(Vec::new())),
        (_, Value::Null) => set(table, key, &false.into()),
        (_, value) => set(table, key, value),
    })
}

/// The entry of this name, which is added if the file only inherits it.
fn named_entry<'l>(list: &'l mut Item, name: &str) -> Option<&'l mut dyn TableLike> {
    let mut index = NameIndex::default();
    index.insert(name, ());
    let is_it = |item: &Item| {
        let spelled = item.as_table_like().and_then(|table| entry(table, "name")?.as_str());
        spelled.is_some_and(|spelled| index.find(spelled).is_some())
    };
    let entries = (0..).map_while(|position| list.get(position));
    let (found, length) = (entries.clone().position(is_it), entries.count());
    match &mut *list {
        _ if found.is_some() => {}
        Item::ArrayOfTables(tables) => tables.push(Table::from_iter([("name", name)])),
        other => other.as_array_mut()?.push(InlineTable::from_iter([("name", name)])),
    }
    list.get_mut(found.unwrap_or(length))?.as_table_like_mut()
}
