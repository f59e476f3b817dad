//! Small readers of a table's keys, which the readers of the realm's lists and scripts share.

use std::fmt::Display;

use crate::core::input::fields::Fields;

/// False unless it is given.
pub(super) fn flag(fields: &mut Fields<'_>, key: &'static str) -> bool {
    fields.optional_flag(key).unwrap_or(false)
}

/// Reports an error as a fault at `key`.
pub(super) fn or_fault<T>(fields: &Fields<'_>, key: &str, result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|error| fields.fault(key, error.to_string())).ok()
}

/// What `find` makes of the name under an optional key.
pub(super) fn optional_named<T, E: Display>(
    fields: &mut Fields<'_>,
    key: &'static str,
    find: impl Fn(&str) -> Result<T, E>,
) -> Option<T> {
    let name = fields.optional_name(key)?;
    or_fault(fields, key, find(name))
}

pub(super) fn required_named<T, E: Display>(
    fields: &mut Fields<'_>,
    key: &'static str,
    find: impl Fn(&str) -> Result<T, E>,
) -> Option<T> {
    let name = fields.name(key)?;
    or_fault(fields, key, find(name))
}

/// What `find` makes of each name in a list of at most `most`.
pub(super) fn each_named<T, E: Display>(
    fields: &mut Fields<'_>,
    key: &'static str,
    most: usize,
    find: impl Fn(&str) -> Result<T, E>,
) -> Vec<T> {
    let mut found = Vec::new();
    for (name, place) in fields.names(key, most) {
        match find(name) {
            Ok(item) => found.push(item),
            Err(error) => fields.fault_at(place, error.to_string()),
        }
    }
    found
}

/// The meaning of an optional key that holds one of some words.
pub(super) fn read_word<T: Copy, const N: usize>(
    fields: &mut Fields<'_>,
    key: &'static str,
    meanings: [(&'static str, T); N],
) -> Option<T> {
    let chosen = fields.optional_choice(key, &meanings.map(|(word, _)| word))?;
    meanings.into_iter().find(|&(word, _)| word == chosen).map(|(_, meaning)| meaning)
}
