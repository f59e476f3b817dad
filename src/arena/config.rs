//! Tournament files. A run's own `run.toml` is one.

use std::path::Path;
use std::sync::Arc;

use super::manifest::{RUN_FORMAT, Shard};
use super::roster::MOST_BOTS;
use super::schedule::Pairing;
use super::secret::{self, RunSeed};
use crate::battle::Rules;
use crate::bots::Entrant;
use crate::bots::external::{MOST_TIMEOUT_MS, ProcessOptions};
use crate::bots::file::BotSource;
use crate::error::{Error, Result};
use crate::input::fields::{self, Fields};
use crate::input::node::{Node, Value};
use crate::input::shelf::Shelf;
use crate::rulesets::{DEFAULT_RULES, RULESETS};

pub(crate) const DEFAULT_TOURNAMENT: &str = "round-robin";

const TOURNAMENTS: Shelf = Shelf {
    noun: "tournament",
    newest_format: RUN_FORMAT,
    shipped: &[
        ("round-robin", include_str!("../../configs/round-robin.toml")),
        ("gauntlet", include_str!("../../configs/gauntlet.toml")),
    ],
};

/// A tournament as a file or the flags ask for it.
pub(crate) struct Config {
    pub(crate) bots: Vec<BotSource>,
    pub(crate) rules: Node,
    pub(crate) overrides: Vec<String>,
    pub(crate) games: u64,
    pub(crate) seed: RunSeed,
    pub(crate) pairing: Pairing,
    pub(crate) same_armies: bool,
    pub(crate) keep_logs: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) processes: ProcessOptions,
}

impl Config {
    pub(crate) const DEFAULT_GAMES: u64 = 200;

    pub(crate) fn load(reference: &str) -> Result<Self> {
        let node = TOURNAMENTS.load(reference)?;
        let default_rules = RULESETS.load(DEFAULT_RULES)?;
        let (mut config, rules) = fields::read(&node, "the tournament", |fields| {
            fields.skip_rest(&["format", "extends", "muster", "name", "about"]);
            fields.optional_choice("mode", &["battle"]);
            let config = Self {
                bots: fields.list("bots", MOST_BOTS).iter().filter_map(|bot| read_bot(fields, bot)).collect(),
                rules: default_rules,
                overrides: fields
                    .list("set", 10_000)
                    .iter()
                    .filter_map(|item| fields.as_text("set", item).map(String::from))
                    .collect(),
                games: fields.optional_number("games", 2..=1_000_000_000).unwrap_or(Self::DEFAULT_GAMES),
                seed: fields.optional("seed").and_then(|seed| read_seed(fields, seed)).unwrap_or(RunSeed::Given(1)),
                pairing: fields
                    .optional_choice("pairing", &Pairing::NAMES)
                    .and_then(Pairing::named)
                    .unwrap_or_default(),
                same_armies: fields.optional_flag("same_armies").unwrap_or(false),
                keep_logs: fields.optional_choice("logs", &["all", "none"]) != Some("none"),
                shard: fields
                    .optional_text("shard")
                    .and_then(|shard| shard.parse().map_err(|fault: String| fields.fault("shard", fault)).ok()),
                processes: ProcessOptions {
                    timeout_ms: fields.optional_number("timeout_ms", 1..=MOST_TIMEOUT_MS),
                    fresh_process: fields.optional_flag("fresh_process"),
                },
            };
            (config, fields.optional_text("rules").map(|rules| (rules.to_owned(), fields.place("rules").clone())))
        })?;
        if let Some((reference, place)) = rules {
            config.rules = RULESETS.load_at(&reference, &place)?;
        }
        Ok(config)
    }

    pub(crate) fn load_rules(&self) -> Result<Arc<Rules>> {
        Rules::overridden(self.rules.clone(), &self.overrides).map(Arc::new)
    }

    pub(crate) fn load_bots(&self, rules: &Arc<Rules>) -> Result<Vec<Entrant>> {
        self.bots.iter().map(|bot| bot.load(rules, self.processes)).collect()
    }

    pub(crate) fn of_run(manifest: &Path) -> Result<Self> {
        Self::load(manifest.to_str().ok_or(Error::Input(format!("{} is not a Unicode path", manifest.display())))?)
    }
}

fn read_seed(fields: &Fields<'_>, node: &Node) -> Option<RunSeed> {
    match node.text() {
        Some(text) => secret::read(text).map_err(|fault| fields.fault_at(&node.place, fault)).ok(),
        None => fields.as_number("seed", node, 0..=u64::MAX).map(RunSeed::Given),
    }
}

fn read_bot<'a>(fields: &Fields<'a>, node: &'a Node) -> Option<BotSource> {
    match &node.value {
        Value::Table(_) if node.get("label").is_some() => Some(BotSource::recorded(node)),
        _ => Some(BotSource::named(fields.as_text("each bot", node)?, &node.place)),
    }
}
