//! Saying where two documents differ, such as the rules of two runs.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::core::input::toml_out::inline;
use crate::core::prose::listed;

/// The keys that may give an entry of a list its name, in order of preference.
const NAMING_KEYS: [&str; 3] = ["label", "name", "kind"];

/// A phrase for each difference, as "units.Archer.price was 50, and is 55".
pub(crate) fn differences(old: &Value, new: &Value) -> Vec<String> {
    let mut finder = DifferenceFinder { found: Vec::new() };
    finder.compare("", old, new);
    finder.found
}

struct DifferenceFinder {
    found: Vec<String>,
}

impl DifferenceFinder {
    fn compare(&mut self, path: &str, old: &Value, new: &Value) {
        if let (Value::Object(old_table), Value::Object(new_table)) = (old, new) {
            let added_keys = new_table.keys().filter(|key| !old_table.contains_key(*key));
            for key in old_table.keys().chain(added_keys) {
                self.compare(&child_path(path, key), &old[key], &new[key]);
            }
        } else if let (Some(old), Some(new)) = (named_entries(old), named_entries(new)) {
            self.compare_by_name(path, &old, &new);
        } else if old != new {
            self.found.push(format!("{path} was {}, and is {}", shown(old), shown(new)));
        }
    }

    /// Compares entries of the same name, so that one more or less does not make all after it look changed.
    fn compare_by_name(&mut self, path: &str, old: &[ListEntry<'_>], new: &[ListEntry<'_>]) {
        let (old_kept, lost) = split_by_presence(old, new);
        let (new_kept, gained) = split_by_presence(new, old);
        let is_reordered = names(&old_kept) != names(&new_kept);
        if is_reordered {
            return self.compare(path, &names(old).into(), &names(new).into());
        }
        for (verb, entries) in [("lost", lost), ("gained", gained)] {
            if !entries.is_empty() {
                self.found.push(format!("{path} {verb} {}", listed(names(&entries), "and")));
            }
        }
        for (was, is) in old_kept.iter().zip(&new_kept) {
            self.compare(&child_path(path, was.name), was.value, is.value);
        }
    }
}

#[derive(Clone, Copy)]
struct ListEntry<'a> {
    name: &'a str,
    value: &'a Value,
}

/// The entries of a list, if it is one and each of them has a name.
fn named_entries(list: &Value) -> Option<Vec<ListEntry<'_>>> {
    let name_of = |value| NAMING_KEYS.iter().find_map(|key| Value::get(value, key)?.as_str());
    list.as_array()?.iter().map(|value| Some(ListEntry { name: name_of(value)?, value })).collect()
}

fn names<'a>(entries: &[ListEntry<'a>]) -> Vec<&'a str> {
    entries.iter().map(|entry| entry.name).collect()
}

/// The `entries` whose names are among the `others`, and the rest.
fn split_by_presence<'a>(
    entries: &[ListEntry<'a>],
    others: &[ListEntry<'_>],
) -> (Vec<ListEntry<'a>>, Vec<ListEntry<'a>>) {
    let other_names: BTreeSet<&str> = others.iter().map(|other| other.name).collect();
    entries.iter().partition(|entry| other_names.contains(entry.name))
}

fn child_path(path: &str, key: &str) -> String {
    if path.is_empty() { key.into() } else { format!("{path}.{key}") }
}

fn shown(value: &Value) -> String {
    if value.is_null() { "not set".into() } else { inline(value) }
}
