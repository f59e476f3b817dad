//! Writing a tune's numbers into the designer's own file, keeping its comments and layout.

use std::path::Path;

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike};

use crate::core::error::{OnFile, Result};
use crate::core::input::catalog::{OriginalFile, parse_file, path_from};
use crate::core::input::names::NameIndex;
use crate::core::input::node::{Node, fold_key, lower_flags};
use crate::core::input::toml_out::inline;
use crate::games::battle::engine::Rules;
use crate::games::battle::roster;
use crate::games::shipped::RULESETS;

/// A tuned roster that will be beside the tuned ruleset, and is so far a draft.
#[derive(Clone, Copy)]
pub(crate) struct RosterCopy<'a> {
    pub(crate) name: &'a str,
    pub(crate) drafts: &'a Path,
}

/// Loads `text` as the ruleset at `path`, with any `roster_copy` in the place of its own roster.
pub(crate) fn load(text: &str, path: &Path, roster_copy: Option<RosterCopy<'_>>) -> Result<Node> {
    let mut file = parse_file(text, path)?;
    if let Some(RosterCopy { name, drafts }) = roster_copy {
        let draft = std::path::absolute(drafts.join(name)).on_file("read", drafts)?;
        roster::set_file(&mut file, &draft.to_string_lossy());
    }
    RULESETS.resolve(file)
}

/// The text of `original` with the numbers of `tuned`, for a file in `folder`. `None` if it cannot be edited so.
///
/// With a `roster_copy`, it names that in the place of its own roster, and leaves to it the numbers that it has.
pub(crate) fn edited(
    original: &OriginalFile,
    tuned: &Rules,
    folder: &Path,
    roster_copy: Option<RosterCopy<'_>>,
) -> Option<String> {
    let mut document: DocumentMut = lower_flags(&original.text).parse().ok()?;
    let old = match roster_copy {
        Some(_) => &load(&original.text, Path::new(&original.node.place.source.name), roster_copy).ok()?,
        None => &original.node,
    };
    let old = Rules::read(old).map_or(Value::Null, |rules| rules.document());
    let new = tuned.document();
    let root = document.as_table_mut();
    redirect_extends(root, &original.folder, folder)?;
    redirect_roster(root, &original.folder, folder, roster_copy)?;
    if entry(root, "name").is_none() || old["name"] != new["name"] {
        set(root, "name", &new["name"])?;
    }
    for key in ["battle", "progress"] {
        if old[key] != new[key] {
            let table = entry_or(root, key, toml_edit::table()).as_table_like_mut()?;
            update_table(table, &old[key], &new[key])?;
        }
    }
    for key in ["units", "heroes", "spells"] {
        update_list(root, key, &old[key], &new[key])?;
    }
    let text = document.to_string();
    Some(if original.text.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
}

/// Rewrites a relative path in `extends`, so that it leads to the same file from the new folder.
fn redirect_extends(root: &mut Table, old_folder: &Path, new_folder: &Path) -> Option<()> {
    let Some(parent) = entry(root, "extends").and_then(Item::as_str) else { return Some(()) };
    if RULESETS.has(parent) || !Path::new(parent).is_relative() {
        return Some(());
    }
    let path = path_from(new_folder, &old_folder.join(parent))?;
    set(root, "extends", &path.into())
}

/// Names the tuned copy of the roster, or else leads to the same file from the new folder.
fn redirect_roster(root: &mut Table, old_folder: &Path, new_folder: &Path, copy: Option<RosterCopy<'_>>) -> Option<()> {
    let (table, key): (&mut dyn TableLike, _) = match entry(root, roster::KEY).map(Item::is_table_like) {
        None => return Some(()),
        Some(true) => (entry_or(root, roster::KEY, Item::None).as_table_like_mut()?, "file"),
        Some(false) => (root, roster::KEY),
    };
    let old = entry(table, key)?.as_str()?;
    let new = match copy {
        Some(copy) => copy.name.into(),
        None => path_from(new_folder, &old_folder.join(old))?,
    };
    if new == old { Some(()) } else { set(table, key, &new.into()) }
}

fn update_list(root: &mut Table, key: &str, old: &Value, new: &Value) -> Option<()> {
    let old_entries = old.as_array().map(Vec::as_slice).unwrap_or_default();
    for after in new.as_array()? {
        let before = old_entries.iter().find(|before| before["name"] == after["name"]).unwrap_or(&Value::Null);
        if before != after {
            let list = entry_or(root, key, Item::ArrayOfTables(ArrayOfTables::new()));
            update_table(named_entry(list, after["name"].as_str()?)?, before, after)?;
        }
    }
    Some(())
}

fn update_table(table: &mut dyn TableLike, old: &Value, new: &Value) -> Option<()> {
    let keys = [new, old].into_iter().filter_map(Value::as_object).flat_map(|entries| entries.keys());
    for key in keys.filter(|key| old[key] != new[key]) {
        // A key that has gone must be unset, not deleted, or it would be inherited again.
        let value = match (key.as_str(), &new[key]) {
            ("abilities" | "aliases", Value::Null) => &Value::Array(Vec::new()),
            (_, Value::Null) => &Value::Bool(false),
            (_, value) => value,
        };
        set(table, key, value)?;
    }
    Some(())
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

/// Keeps the blanks and the comment around the old value.
fn set(table: &mut dyn TableLike, key: &str, value: &Value) -> Option<()> {
    let mut value: toml_edit::Value = inline(value).parse().ok()?;
    let item = entry_or(table, key, Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Some(())
}

/// The entry of this name, which is added if the file only inherits it.
fn named_entry<'l>(list: &'l mut Item, name: &str) -> Option<&'l mut dyn TableLike> {
    let mut wanted = NameIndex::default();
    wanted.insert(name, ());
    let is_wanted = |item: &Item| {
        let spelled = item.as_table_like().and_then(|table| entry(table, "name")?.as_str());
        spelled.is_some_and(|spelled| wanted.find(spelled).is_some())
    };
    let entries: Vec<&Item> = (0..).map_while(|position| list.get(position)).collect();
    let length = entries.len();
    let found = entries.into_iter().position(is_wanted);
    if found.is_none() {
        match list {
            Item::ArrayOfTables(tables) => tables.push(Table::from_iter([("name", name)])),
            _ => list.as_array_mut()?.push(InlineTable::from_iter([("name", name)])),
        }
    }
    list.get_mut(found.unwrap_or(length))?.as_table_like_mut()
}
