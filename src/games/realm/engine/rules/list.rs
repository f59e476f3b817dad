//! A named list of a ruleset, such as its buildings.

use std::ops::Index;

use crate::core::input::fields::Fields;
use crate::core::input::names::{NameIndex, unknown};
use crate::core::input::node::{Node, Value};
use crate::core::input::text::quoted;

pub(super) const MOST_ENTRIES: usize = 250;

/// A place in a list. `LIST` keeps the ids of different lists apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id<const LIST: u8>(pub(crate) u16);

impl<const LIST: u8> Id<LIST> {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct List<T, const LIST: u8> {
    noun: &'static str,
    names: Vec<String>,
    index: NameIndex<u16>,
    pub(super) items: Vec<T>,
}

impl<T, const LIST: u8> List<T, LIST> {
    /// A list with the names of the entries under `keys`, but no items yet, so that entries can name each other.
    pub(super) fn with_names(noun: &'static str, fields: &Fields<'_>, root: &Node, keys: &[&str]) -> Self {
        let mut list = Self { noun, names: Vec::new(), index: NameIndex::default(), items: Vec::new() };
        let lists = keys.iter().filter_map(|key| match &root.get(key)?.value {
            Value::List(entries) if entries.len() <= MOST_ENTRIES => Some(entries),
            _ => None,
        });
        for entry in lists.flatten() {
            let name = entry.get("name").and_then(Node::text).unwrap_or_default().trim();
            if !name.is_empty()
                && let Some(namesake) = list.find(name)
            {
                fields.fault_at(&entry.place, format!("{} would also mean {}", quoted(name), list.name(namesake)));
            }
            list.index.insert(name, list.names.len() as u16);
            list.names.push(name.into());
        }
        list
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = Id<LIST>> + Clone + use<T, LIST> {
        (0..self.names.len() as u16).map(Id)
    }

    /// Whether every name has its item. Only a fault in the file can leave one without.
    pub(super) fn is_whole(&self) -> bool {
        self.items.len() == self.names.len()
    }

    pub(crate) fn name(&self, id: Id<LIST>) -> &str {
        &self.names[id.index()]
    }

    pub(crate) fn find(&self, name: &str) -> Option<Id<LIST>> {
        self.index.find(name).map(Id)
    }

    pub(crate) fn named(&self, name: &str) -> Result<Id<LIST>, String> {
        self.find(name).ok_or_else(|| unknown(self.noun, name, self.names.iter().map(String::as_str)))
    }

    /// The entry that an optional key names.
    pub(in crate::games::realm::engine) fn reference(
        &self,
        fields: &mut Fields<'_>,
        key: &'static str,
    ) -> Option<Id<LIST>> {
        self.named(fields.optional_name(key)?).map_err(|fault| fields.fault(key, fault)).ok()
    }

    /// The entry that a required key names.
    pub(in crate::games::realm::engine) fn required(
        &self,
        fields: &mut Fields<'_>,
        key: &'static str,
    ) -> Option<Id<LIST>> {
        self.named(fields.name(key)?).map_err(|fault| fields.fault(key, fault)).ok()
    }
}

impl<T, const LIST: u8> Index<Id<LIST>> for List<T, LIST> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<LIST>) -> &T {
        &self.items[id.index()]
    }
}

impl<const LIST: u8> From<u8> for Id<LIST> {
    fn from(number: u8) -> Self {
        Self(number.into())
    }
}
