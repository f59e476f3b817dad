//! Things that the viewer's data holds once, and otherwise gives by number.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

/// It is written as a list, in the order of the numbers.
pub(super) struct Numbering<T>(HashMap<T, usize>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Eq + Hash> Numbering<T> {
    /// From 0. A new thing gets the next.
    pub(super) fn number_of(&mut self, thing: T) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Numbering<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut things: Vec<(&T, &usize)> = self.0.iter().collect();
        things.sort_by_key(|&(_, number)| number);
        serializer.collect_seq(things.into_iter().map(|(thing, _)| thing))
    }
}
