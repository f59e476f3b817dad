//! Hashes that stay the same on every machine and in every version.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::input::names::fold;

/// A running hash of the states that a game passes through.
///
/// Each state is a list of 64-bit words, hashed with XXH3 under the previous hash as its seed.
#[derive(Clone, Debug)]
pub(crate) struct StateHash {
    value: u64,
    words: Vec<u8>,
}

impl StateHash {
    pub(crate) fn new(start: u64) -> Self {
        Self { value: start, words: Vec::with_capacity(256) }
    }

    #[inline]
    pub(crate) fn word(&mut self, word: u64) {
        self.words.extend_from_slice(&word.to_le_bytes());
    }

    /// Ends one state.
    pub(crate) fn seal(&mut self) -> u64 {
        self.value = xxh3_64_with_seed(&self.words, self.value);
        self.words.clear();
        self.value
    }

    pub(crate) fn value(&self) -> u64 {
        self.value
    }
}

/// A hash of a document's keys and values in order, whatever the letter case and layout of its file.
pub(crate) fn fingerprint(document: &Value) -> u64 {
    fn mix(hash: u64, value: &Value) -> u64 {
        let text = |hash, text: &str| xxh3_64_with_seed(text.as_bytes(), hash);
        match value {
            Value::Object(entries) => {
                text(entries.iter().fold(hash, |hash, (key, value)| mix(text(hash, key), value)), "}")
            }
            Value::Array(items) => text(items.iter().fold(hash, mix), "]"),
            Value::String(name) => text(hash, &fold(name)),
            other => text(hash, &other.to_string()),
        }
    }
    mix(0, document)
}
