//! Dividing a run into parts that separate machines can play.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::core::error::{Error, Result};
use crate::core::prose::listed;
use crate::harness::logs::archive::BLOCK_GAMES;

pub(crate) const MOST_SHARDS: u64 = 100_000;

/// One of the parts that a run is divided into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// Its games: a stretch of whole blocks, so that merging only has to join files.
    pub(crate) fn games(self, all_games: u64) -> Range<u64> {
        let all_blocks = all_games.div_ceil(BLOCK_GAMES);
        let first_game_of = |index: u64| {
            let first_block = all_blocks * index / self.count;
            all_games.min(first_block * BLOCK_GAMES)
        };
        first_game_of(self.index)..first_game_of(self.index + 1)
    }

    /// For a merge of so many shards.
    pub(crate) fn check_none_missing(count: u64, is_given: impl Fn(u64) -> bool) -> Result<()> {
        let missing_indexes = (0..count).filter(|&index| !is_given(index));
        let missing: Vec<String> = missing_indexes.map(|index| Self { index, count }.to_string()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!("shards are missing: {}", listed(missing, "and"))))
    }

    fn parse(text: &str) -> Option<Self> {
        let (index, count) = text.split_once('/')?;
        let index = index.trim().parse().ok()?;
        let count = count.trim().parse().ok()?;
        (index < count && count <= MOST_SHARDS).then_some(Self { index, count })
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        Self::parse(text).ok_or_else(|| format!("a shard is I/N, with I from 0 to N - 1 and N up to {MOST_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
