//! Hashes that stay the same on every machine and in every version.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::core::input::names::fold;

/// A running hash of the states that a game passes through.
///
/// Each state is a list of 64-bit words, hashed with XXH3 under the previous hash as its seed.
#[derive(Clone, Debug)]
pub struct StateHash {
    value: u64,
    words: [[u8; 8]; MOST_WORDS],
    filled: usize,
}

/// A state with more words than this is hashed in parts of this size.
const MOST_WORDS: usize = 128;

impl StateHash {
    pub(crate) fn new(start: u64) -> Self {
        Self { value: start, words: [[0; 8]; MOST_WORDS], filled: 0 }
    }

    /// Adds one word of the present state.
    #[inline]
    pub fn word(&mut self, word: u64) {
        if self.filled >= MOST_WORDS {
            self.seal();
        }
        self.words[self.filled] = word.to_le_bytes();
        self.filled += 1;
    }

    /// Ends one state, and returns the hash of all states so far.
    #[inline]
    pub(crate) fn seal(&mut self) -> u64 {
        self.value = xxh3_64_with_seed(self.words[..self.filled].as_flattened(), self.value);
        self.filled = 0;
        self.value
    }

    pub(crate) fn value(&self) -> u64 {
        self.value
    }
}

/// A hash of a document's keys and values in order, whatever the letter case and layout of its file.
pub(crate) fn fingerprint(document: &Value) -> u64 {
    hash_value(0, document)
}

/// Continues `hash` with a value. The closing brackets keep documents apart that differ only in their nesting.
fn hash_value(mut hash: u64, value: &Value) -> u64 {
    match value {
        Value::Object(entries) => {
            for (key, value) in entries {
                hash = hash_text(hash, key);
                hash = hash_value(hash, value);
            }
            hash_text(hash, "}")
        }
        Value::Array(items) => {
            for item in items {
                hash = hash_value(hash, item);
            }
            hash_text(hash, "]")
        }
        Value::String(name) => hash_text(hash, &fold(name)),
        other => hash_text(hash, &other.to_string()),
    }
}

fn hash_text(hash: u64, text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), hash)
}

/// A hash of commands as they are spelled, which is the same in any letter case, as the rest of a log is.
pub(crate) fn spelling_hash(spelling: &str) -> u64 {
    // Folding drops blanks, which would make "1 12" and "11 2" alike.
    xxh3_64_with_seed(fold(&spelling.replace(' ', "_")).as_bytes(), 0)
}
