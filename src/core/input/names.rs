//! Matching names as people type them, and suggesting what a near miss meant.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::text::{is_control, quoted};
use crate::core::prose::listed;

pub(crate) const MOST_NAME_CHARS: usize = 200;

/// A name without its blanks and letter case.
pub(crate) fn fold(name: &str) -> String {
    let letters = name.chars().filter(|c| !c.is_whitespace());
    if name.is_ascii() {
        return letters.map(|c| c.to_ascii_lowercase()).collect();
    }
    // By way of upper case, so that ß meets SS and ς meets σ.
    let upper = letters.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    upper.flat_map(char::to_lowercase).nfc().collect()
}

/// Why a text cannot serve as a name, if it cannot.
pub(crate) fn name_fault(name: &str) -> Option<String> {
    if name.trim().is_empty() {
        Some("a name cannot be blank".into())
    } else if name.chars().any(is_control) {
        Some(format!("the name {} holds a control character", quoted(name)))
    } else if name.chars().count() > MOST_NAME_CHARS {
        Some(format!("the name {} is over {MOST_NAME_CHARS} characters long", quoted(name)))
    } else {
        None
    }
}

/// Finds things by name, ignoring letter case, blanks and a plural s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NameIndex<T>(BTreeMap<String, T>);

impl<T> Default for NameIndex<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy> NameIndex<T> {
    pub(crate) fn insert(&mut self, name: &str, value: T) {
        self.0.entry(fold(name)).or_insert(value);
    }

    /// The match that needs no plural s added or dropped.
    pub(crate) fn find_exact(&self, typed: &str) -> Option<T> {
        self.0.get(&fold(typed)).copied()
    }

    pub(crate) fn find(&self, typed: &str) -> Option<T> {
        self.matches(typed).next()
    }

    /// Everything that answers to `typed`, the closest first.
    pub(crate) fn matches(&self, typed: &str) -> impl Iterator<Item = T> + use<T> {
        let key = fold(typed);
        let exact = self.0.get(&key).copied();
        let singular = key.strip_suffix('s').and_then(|key| self.0.get(key)).copied();
        let plural = if key.is_empty() { None } else { self.0.get(&(key + "s")).copied() };
        [exact, singular, plural].into_iter().flatten()
    }

    pub(crate) fn any_name_holds(&self, c: char) -> bool {
        self.0.keys().any(|key| key.contains(c))
    }
}

/// The choice that `typed` most likely meant, if any is near.
pub(crate) fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let most_edits = (length / 3).clamp(1, 4);
    let distance = |choice: &str| {
        let choice = fold(choice);
        // Comparing the lengths first spares most of the work.
        if choice.chars().count().abs_diff(length) <= most_edits {
            let edits = strsim::osa_distance(&typed, &choice);
            if edits <= most_edits && edits < length {
                return Some(edits);
            }
        }
        // An abbreviation counts as farther than any misspelling.
        let is_abbreviation = length >= 3 && choice.starts_with(&typed);
        is_abbreviation.then_some(most_edits + 1)
    };
    let near = choices.into_iter().filter_map(|choice| Some((distance(choice)?, choice)));
    near.min_by_key(|&(edits, _)| edits).map(|(_, choice)| choice)
}

/// Says that `typed` is no known `noun`, with the nearest choice or else all of them.
pub(crate) fn unknown<'a>(noun: &str, typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let help = match nearest(typed, choices.iter().copied()) {
        Some(choice) => format!("; did you mean {choice}?"),
        None if choices.is_empty() => String::new(),
        None => format!("; choose {}", listed(choices, "or")),
    };
    format!("there is no {noun} {}{help}", quoted(typed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_blanks_and_a_plural_are_ignored() {
        let mut index = NameIndex::default();
        for (value, name) in ["Horned Demon", "Cyclops", "Straße", "Йети"].into_iter().enumerate() {
            index.insert(name, value);
        }
        assert_eq!(index.find("horneddemons"), Some(0));
        assert_eq!(index.find("CYCLOP"), Some(1));
        assert_eq!(index.find("STRASSE"), Some(2));
        assert_eq!(index.find("и\u{306}ети"), Some(3));
        assert_eq!(index.find("Horned"), None);
    }

    #[test]
    fn only_near_misses_are_suggested() {
        let choices = ["price", "armor", "max_rounds"];
        assert_eq!(nearest("pirce", choices), Some("price"));
        assert_eq!(nearest("armour", choices), Some("armor"));
        assert_eq!(nearest("max", choices), Some("max_rounds"));
        assert_eq!(nearest("banana", choices), None);
    }
}
