//! `run.toml`: all that decides a run's games. It is also a tournament file that plays the run again.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde_json::Value;
use toml_edit::DocumentMut;

use super::differences::differences;
use super::folder::{MANIFEST, RunFolder};
use super::schedule::{Pairing, Schedule};
use crate::core::error::{Error, Result};
use crate::core::input::catalog::{MOST_FILE_BYTES, read_file};
use crate::core::input::fields::check_format;
use crate::core::input::node::{Node, Place, fold_key, lower_flags};
use crate::core::input::text::read_text;
use crate::harness::logs::archive::BLOCK_GAMES;

pub(crate) const RUN_FORMAT: i128 = 1;
const MOST_SHARDS: u64 = 100_000;

/// One of the parts that a run is divided into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// Its games: a stretch of whole blocks, so that merging is only a joining of files.
    pub(crate) fn games(self, all: u64) -> Range<u64> {
        let start = |index| all.min(all.div_ceil(BLOCK_GAMES) * index / self.count * BLOCK_GAMES);
        start(self.index)..start(self.index + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        let shard = numbers
            .map(|(index, count)| Self { index, count })
            .filter(|shard| shard.index < shard.count && shard.count <= MOST_SHARDS);
        shard.ok_or(format!("a shard is I/N, with I from 0 to N - 1 and N up to {MOST_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

pub(crate) struct Manifest {
    document: Value,
    pub(crate) names: Vec<String>,
    pub(crate) keeps_logs: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) schedule: Schedule,
}

impl Manifest {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Self::read(&Node::parse(text, &Place::start_of(MANIFEST))?)
    }

    pub(crate) fn open(run: &RunFolder) -> Result<Self> {
        Self::read(&read_file(&run.file(MANIFEST))?)
    }

    fn read(node: &Node) -> Result<Self> {
        check_format(node, RUN_FORMAT)?;
        let document = node.to_json(&[]);
        let damaged = |key: &str| {
            Error::from(node.get(key).unwrap_or(node).place.fault(format!("the run's {key} is missing or damaged")))
        };
        let bots = document["bots"].as_array().into_iter().flatten();
        let names: Option<Vec<String>> = bots.map(|bot| bot["label"].as_str().map(String::from)).collect();
        let names = names
            .filter(|names| (2..=super::roster::MOST_BOTS).contains(&names.len()))
            .ok_or_else(|| damaged("bots"))?;
        let pairing = document["pairing"].as_str().and_then(Pairing::named).ok_or_else(|| damaged("pairing"))?;
        // A secret seed is not known yet. Only a finished run's seeds are ever asked for.
        let seed = document["seed"].as_str().ok_or_else(|| damaged("seed"))?.parse().unwrap_or(0);
        Ok(Self {
            schedule: Schedule::new(
                pairing,
                names.len(),
                document["games"].as_u64().ok_or_else(|| damaged("games"))?,
                seed,
            )?,
            shard: document["shard"].as_str().map(|shard| shard.parse().map_err(|_| damaged("shard"))).transpose()?,
            keeps_logs: document["logs"] == "all",
            names,
            document,
        })
    }

    pub(crate) fn games(&self) -> Range<u64> {
        self.shard.unwrap_or(Shard::WHOLE).games(self.schedule.games())
    }

    /// Each setting that `other` has otherwise, but for the `ignored` keys.
    pub(crate) fn differences(&self, other: &Self, ignored: &[&str]) -> Vec<String> {
        differences(&self.document, &other.document, &[ignored, &["muster", "file"]].concat())
    }
}

/// A shard's manifest as the whole run would have written it.
pub(super) fn without_shard(shard: &RunFolder) -> Result<String> {
    let path = shard.file(MANIFEST);
    let document = lower_flags(&read_text(&path, MOST_FILE_BYTES)?).parse::<DocumentMut>();
    let mut document = document.map_err(|error| Error::Input(format!("{}: {}", path.display(), error.message())))?;
    document.retain(|key, _| fold_key(key) != "shard");
    Ok(document.to_string())
}
