//! Tournament files. A run's own `run.toml` is one.

use std::path::Path;
use std::sync::Arc;

use crate::core::error::{Error, Result};
use crate::core::input::catalog::FILE_KEYS;
use crate::core::input::fields::{self, Fields};
use crate::core::input::node::{Node, Place, Value};
use crate::games::Mode;
use crate::games::rulesets::{MapChoice, implied_rules, with_mode_and_map};
use crate::games::shipped::{RULESETS, TOURNAMENTS};
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::external::confinement::ConfinementSettings;
use crate::harness::bots::file::{BotReader, BotSource};
use crate::harness::seed::warn_if_rounded;
use crate::harness::tournament::roster::MOST_BOTS;
use crate::harness::tournament::schedule::{GAMES_PER_PAIR, MOST_GAMES, Pairing};
use crate::harness::tournament::secret_seed::SeedOption;
use crate::harness::tournament::shard::Shard;

const MOST_OVERRIDES: usize = 10_000;
const DEFAULT_SEED: SeedOption = SeedOption::Given(1);

/// A tournament as a file or the flags ask for it.
pub(crate) struct TournamentConfig {
    pub(crate) bots: Vec<BotSource>,
    pub(crate) rules: Option<Node>,
    pub(crate) mode: Option<Mode>,
    pub(crate) map: Option<MapChoice>,
    pub(crate) overrides: Vec<String>,
    pub(crate) games: u64,
    pub(crate) seed: SeedOption,
    pub(crate) pairing: Pairing,
    pub(crate) same_armies: bool,
    pub(crate) keep_logs: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) processes: ProcessOptions,
    pub(crate) confinement: ConfinementSettings,
}

impl TournamentConfig {
    pub(crate) const DEFAULT_GAMES: u64 = 200;

    pub(crate) fn load(reference: &str) -> Result<Self> {
        let node = TOURNAMENTS.load(reference)?;
        let mut config = fields::read(&node, "the tournament", Self::read)?;
        // The ruleset is another file, whose faults are told apart from this one's.
        if let Some(rules) = node.get("rules")
            && let Some(reference) = rules.text()
        {
            config.rules = Some(load_rules(reference, &rules.place, config.mode)?);
        }
        Ok(config)
    }

    /// Reads all but the ruleset, whose name is only checked to be text.
    fn read(fields: &mut Fields<'_>) -> Self {
        fields.ignore_keys(&FILE_KEYS);
        fields.ignore_keys(&["muster", "name", "about"]);
        let config = Self {
            bots: fields.list("bots", MOST_BOTS).iter().filter_map(|bot| read_bot(fields, bot)).collect(),
            rules: None,
            mode: fields.optional_choice("mode", &Mode::ALL.map(Mode::name)).and_then(Mode::named),
            map: read_map(fields),
            overrides: fields.texts("set", MOST_OVERRIDES).into_iter().map(String::from).collect(),
            games: fields.optional_number("games", GAMES_PER_PAIR..=MOST_GAMES).unwrap_or(Self::DEFAULT_GAMES),
            seed: read_seed_option(fields).unwrap_or(DEFAULT_SEED),
            pairing: fields.optional_choice("pairing", &Pairing::NAMES).and_then(Pairing::named).unwrap_or_default(),
            same_armies: fields.optional_flag("same_armies").unwrap_or(false),
            keep_logs: fields.optional_choice("logs", &["all", "none"]) != Some("none"),
            shard: read_shard(fields),
            processes: ProcessOptions::read(fields),
            confinement: ConfinementSettings::read(fields),
        };
        fields.optional_text("rules");
        config
    }

    /// What is played when no file is named.
    pub(crate) fn shipped_for(mode: Mode) -> Result<Self> {
        Self::load(mode.default_tournament())
    }

    /// The ruleset with its map, yet to be overridden and checked.
    pub(crate) fn ruleset(&self) -> Result<Node> {
        let rules = match &self.rules {
            Some(rules) => rules.clone(),
            None => RULESETS.load(implied_rules(self.mode, self.map.as_ref()))?,
        };
        with_mode_and_map(rules, self.mode, self.map.clone())
    }

    pub(crate) fn load_bots<G: Contest>(
        &self,
        reader: &BotReader<G>,
        rules: &Arc<G::Rules>,
    ) -> Result<Vec<Entrant<G>>> {
        self.bots.iter().map(|bot| bot.load(reader, rules, &self.processes)).collect()
    }

    pub(crate) fn of_run(manifest: &Path) -> Result<Self> {
        match manifest.to_str() {
            Some(path) => Self::load(path),
            None => Err(Error::Input(format!("{} is not a Unicode path", manifest.display()))),
        }
    }
}

/// Loads the ruleset that a file names at `place`. It must be for the file's `mode`, if that is given.
fn load_rules(reference: &str, place: &Place, mode: Option<Mode>) -> Result<Node> {
    let rules = RULESETS.load_at(reference, place)?;
    let game = Mode::of(&rules);
    if let Some(mode) = mode
        && mode != game
    {
        return Err(place
            .fault(format!("these rules are for the {}, but the mode is {}", game.name(), mode.name()))
            .into());
    }
    Ok(rules)
}

fn read_map(fields: &mut Fields<'_>) -> Option<MapChoice> {
    let reference = fields.optional_text("map")?.into();
    Some(MapChoice { reference, place: fields.place("map").clone() })
}

fn read_seed_option(fields: &mut Fields<'_>) -> Option<SeedOption> {
    let node = fields.optional("seed")?;
    let Some(text) = node.text() else {
        return fields
            .as_number("seed", node, 0..=u64::MAX)
            .inspect(|&seed| warn_if_rounded(seed))
            .map(SeedOption::Given);
    };
    SeedOption::from_file_text(text).inspect_err(|fault| fields.fault_at(&node.place, fault)).ok()
}

fn read_shard(fields: &mut Fields<'_>) -> Option<Shard> {
    let text = fields.optional_text("shard")?;
    text.parse::<Shard>().inspect_err(|fault| fields.fault("shard", fault)).ok()
}

/// A bot's reference, or the table that a run's manifest has for it.
fn read_bot<'a>(fields: &Fields<'a>, node: &'a Node) -> Option<BotSource> {
    match &node.value {
        Value::Table(_) if node.get("label").is_some() => Some(BotSource::recorded(node)),
        _ => Some(BotSource::named(fields.as_text("each bot", node)?, &node.place)),
    }
}
