//! Tournament files. A run's own `run.toml` is one.

use std::path::Path;
use std::sync::Arc;

use crate::core::error::{Error, Result};

use crate::core::input::fields::{self, Fields};
use crate::core::input::node::{Node, Value};
use crate::games::Mode;
use crate::games::rulesets::{MapChoice, implied_rules, with_mode_and_map};
use crate::games::shipped::{RULESETS, TOURNAMENTS};
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::bots::external::{MOST_TIMEOUT_MS, ProcessOptions};
use crate::harness::bots::file::{BotReader, BotSource};
use crate::harness::tournament::manifest::Shard;
use crate::harness::tournament::roster::MOST_BOTS;
use crate::harness::tournament::schedule::Pairing;
use crate::harness::tournament::secret_seed::{self, RunSeed};

/// A tournament as a file or the flags ask for it.
pub(crate) struct Config {
    pub(crate) bots: Vec<BotSource>,
    pub(crate) rules: Option<Node>,
    pub(crate) mode: Option<Mode>,
    pub(crate) map: Option<MapChoice>,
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
        let (mut config, rules) = fields::read(&node, "the tournament", |fields| {
            fields.skip_rest(&["format", "extends", "muster", "name", "about"]);
            let config = Self {
                bots: fields.list("bots", MOST_BOTS).iter().filter_map(|bot| read_bot(fields, bot)).collect(),
                rules: None,
                mode: fields.optional_choice("mode", &Mode::ALL.map(Mode::name)).and_then(Mode::named),
                map: fields
                    .optional_text("map")
                    .map(|map| MapChoice { reference: map.into(), place: fields.place("map").clone() }),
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
            let rules = RULESETS.load_at(&reference, &place)?;
            let game = Mode::of(&rules);
            if let Some(mode) = config.mode.filter(|&mode| mode != game) {
                let (game, mode) = (game.name(), mode.name());
                return Err(place.fault(format!("these rules are for the {game}, but the mode is {mode}")).into());
            }
            config.rules = Some(rules);
        }
        Ok(config)
    }

    /// What is played when no file is named.
    pub(crate) fn shipped_for(mode: Mode) -> Result<Self> {
        Self::load(mode.default_tournament())
    }

    /// The ruleset with its map, yet to be overridden and checked.
    pub(crate) fn ruleset(&self) -> Result<Node> {
        let implied = || RULESETS.load(implied_rules(self.mode, self.map.as_ref()));
        with_mode_and_map(self.rules.clone().map_or_else(implied, Ok)?, self.mode, self.map.clone())
    }

    pub(crate) fn load_bots<G: Contest>(
        &self,
        reader: &BotReader<G>,
        rules: &Arc<G::Rules>,
    ) -> Result<Vec<Entrant<G>>> {
        self.bots.iter().map(|bot| bot.load(reader, rules, self.processes)).collect()
    }

    pub(crate) fn of_run(manifest: &Path) -> Result<Self> {
        Self::load(manifest.to_str().ok_or(Error::Input(format!("{} is not a Unicode path", manifest.display())))?)
    }
}

fn read_seed(fields: &Fields<'_>, node: &Node) -> Option<RunSeed> {
    match node.text() {
        Some(text) => secret_seed::read(text).map_err(|fault| fields.fault_at(&node.place, fault)).ok(),
        None => fields.as_number("seed", node, 0..=u64::MAX).map(RunSeed::Given),
    }
}

fn read_bot<'a>(fields: &Fields<'a>, node: &'a Node) -> Option<BotSource> {
    match &node.value {
        Value::Table(_) if node.get("label").is_some() => Some(BotSource::recorded(node)),
        _ => Some(BotSource::named(fields.as_text("each bot", node)?, &node.place)),
    }
}
