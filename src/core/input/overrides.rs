//! `path=value` overrides from the command line, applied to a TOML tree before it is checked.

use super::merge::is_removal;
use super::names::{NameIndex, unknown};
use super::node::{Node, Place, Value, fold_key};
use super::text::quoted;
use crate::core::error::{Error, Result};

const MOST_PATH_DOTS: usize = 200;

/// Applies each override in turn. `flag` is how the user gave them, for messages.
pub(crate) fn apply_all<S: AsRef<str>>(node: &mut Node, flag: &str, overrides: &[S]) -> Result<()> {
    let mut faults = Vec::new();
    for text in overrides.iter().map(AsRef::as_ref) {
        let place = Place::argument(format!("{flag}{text}"));
        if let Err(message) = apply(node, text, &place) {
            faults.push(place.fault(message));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Error::Faults(faults)) }
}

fn apply(node: &mut Node, text: &str, place: &Place) -> Result<(), String> {
    let equals = find_equals(text).ok_or("write it as PATH=VALUE, such as units.Archer.price=55")?;
    let path = text[..equals].trim();
    if path.matches('.').count() > MOST_PATH_DOTS {
        return Err(format!("a path holds at most {MOST_PATH_DOTS} dots"));
    }
    set(node, path, Node::parse_value(text[equals + 1..].trim(), place))
}

/// The `=` that ends the path. A quoted name in the path may hold one too.
fn find_equals(text: &str) -> Option<usize> {
    let mut in_quotes = false;
    for (offset, c) in text.char_indices() {
        match c {
            '"' => in_quotes = !in_quotes,
            '=' if !in_quotes => return Some(offset),
            _ => {}
        }
    }
    text.find('=')
}

fn set(node: &mut Node, path: &str, value: Node) -> Result<(), String> {
    match &mut node.value {
        Value::Table(table) => {
            let Some((key, rest)) = path.split_once('.') else {
                table.insert(fold_key(path), value);
                return Ok(());
            };
            let key = fold_key(key);
            if key == "abilities" && !table.contains_key(&key) {
                return Err("it has no abilities; give it some with abilities=[{kind=\"flying\"}]".into());
            }
            set(table.entry(key).or_insert_with(|| Node::empty_table(&value.place)), rest, value)
        }
        Value::List(entries) => {
            if let Some(position) = by_place(entries, path).filter(|&position| entries[position].is_integer()) {
                entries[position] = value;
                return Ok(());
            }
            let (position, rest) = find_entry(entries, path)?;
            entries[position].spell_out_kind();
            let rest = spelled_out(&entries[position], rest);
            set(&mut entries[position], &rest, value)?;
            if is_removal(&entries[position]) {
                entries.remove(position);
            }
            Ok(())
        }
        _ => Err(format!("{} has no part {}", node.described(), quoted(path))),
    }
}

/// `units.Brute.splash.percent` is short for `units.Brute.abilities.splash.percent`.
fn spelled_out(entry: &Node, path: &str) -> String {
    let is_short = path.split_once('.').is_some_and(|(key, _)| entry.get(&fold_key(key)).is_none());
    if is_short && entry.get("abilities").is_some() { format!("abilities.{path}") } else { path.into() }
}

/// An entry without a `name` answers to its place in the list, counted from 1.
fn by_place(entries: &[Node], text: &str) -> Option<usize> {
    let position = text.trim().parse::<usize>().ok()?.checked_sub(1)?;
    entries.get(position)?.get("name").is_none().then_some(position)
}

/// The entry that the start of `path` names, and the rest of the path. A name may hold dots.
fn find_entry<'p>(entries: &[Node], path: &'p str) -> Result<(usize, &'p str), String> {
    let mut index = NameIndex::default();
    let mut names = Vec::new();
    for (position, entry) in entries.iter().enumerate() {
        let name = entry.entry_name();
        names.extend(name);
        let aliases = match entry.get("aliases").map(|aliases| &aliases.value) {
            Some(Value::List(aliases)) => aliases.as_slice(),
            _ => &[],
        };
        for name in name.into_iter().chain(aliases.iter().filter_map(Node::text)) {
            index.insert(name, position);
        }
    }
    let unquoted = |name: &'p str| name.trim().trim_matches(['"', '\'']);
    let find =
        |name: &'p str| index.find(name).or_else(|| index.find(unquoted(name))).or_else(|| by_place(entries, name));
    let found = path.rmatch_indices('.').find_map(|(dot, _)| Some((find(&path[..dot])?, &path[dot + 1..])));
    found.ok_or_else(|| match find(path) {
        Some(_) => format!("name one value of {}, after a dot", quoted(path)),
        None => unknown("entry", unquoted(path.split('.').next().unwrap_or(path)), names),
    })
}
