//! `run.toml`: all that decides a run's games. It is also a tournament file that plays the run again.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;
use toml_edit::DocumentMut;

use super::Tournament;
use super::differences::differences;
use super::folder::{MANIFEST, RULES, RunFolder};
use super::roster::{BotRoster, MOST_BOTS};
use super::schedule::{Pairing, Schedule};
use super::shard::Shard;
use super::terms::Terms;
use crate::core::error::{Error, Result};
use crate::core::input::catalog::{MOST_FILE_BYTES, read_file};
use crate::core::input::fields::check_format;
use crate::core::input::node::{Node, Place, fold_key, lower_flags};
use crate::core::input::text::read_text;
use crate::core::input::toml_out::to_toml;
use crate::harness::Contest;
use crate::harness::bots::Handicap;
use crate::harness::bots::external::confinement::ConfinementSettings;

pub(crate) const RUN_FORMAT: i128 = 1;
const ALL_LOGS: &str = "all";
const NO_LOGS: &str = "none";

/// The keys of `run.toml`, in the order that they are written. One that is `None` is left out.
#[derive(Serialize)]
pub(super) struct ManifestFile<'a> {
    format: i64,
    muster: &'static str,
    mode: &'static str,
    rules: &'static str,
    /// Text, since TOML's integers are too small for some seeds, and a secret one has a placeholder.
    seed: String,
    games: u64,
    pairing: &'static str,
    same_armies: bool,
    logs: &'static str,
    shard: Option<String>,
    #[serde(flatten)]
    confinement: Option<ConfinementSettings>,
    bots: Vec<ManifestBot<'a>>,
}

#[derive(Serialize)]
struct ManifestBot<'a> {
    label: &'a str,
    name: &'a str,
    gold: Option<i64>,
    level: Option<u32>,
    file: Option<&'a str>,
    settings: &'a Value,
}

impl<'a> ManifestFile<'a> {
    pub(super) fn new<G: Contest>(
        settings: &Tournament<G>,
        roster: &'a BotRoster<G>,
        seed: String,
        shard: Option<Shard>,
    ) -> Self {
        let bots = roster.members.iter().map(|member| ManifestBot {
            label: &member.player.name,
            name: &member.entrant.name,
            gold: member.entrant.handicap.gold,
            level: member.entrant.handicap.level,
            file: member.entrant.file.as_deref(),
            settings: &member.entrant.settings,
        });
        let confinement = roster.members.iter().find_map(|member| member.entrant.program.as_ref()?.confinement());
        Self {
            format: RUN_FORMAT as i64,
            muster: env!("CARGO_PKG_VERSION"),
            mode: G::NAME,
            rules: RULES,
            seed,
            games: settings.games,
            pairing: settings.pairing.name(),
            same_armies: settings.same_armies,
            logs: if settings.keep_logs { ALL_LOGS } else { NO_LOGS },
            shard: shard.map(|shard| shard.to_string()),
            confinement: confinement.map(ConfinementSettings::of),
            bots: bots.collect(),
        }
    }

    pub(super) fn to_toml(&self) -> String {
        to_toml(&serde_json::to_value(self).expect("a manifest is JSON"))
    }
}

/// What a run needs of its `run.toml`, once that has been read and checked.
pub(crate) struct Manifest {
    pub(crate) bot_names: Vec<String>,
    pub(crate) keeps_logs: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) schedule: Schedule,
    /// The whole file, for the keys that have no field above.
    document: Value,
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
            let place = &node.get(key).unwrap_or(node).place;
            Error::from(place.fault(format!("the run's {key} is missing or damaged")))
        };
        let bot_names = read_bot_names(&document["bots"]).ok_or_else(|| damaged("bots"))?;
        let pairing = document["pairing"].as_str().and_then(Pairing::named).ok_or_else(|| damaged("pairing"))?;
        let seed_text = document["seed"].as_str().ok_or_else(|| damaged("seed"))?;
        // A secret seed is not known yet. Only a finished run's seeds are ever asked for.
        let seed = seed_text.parse().unwrap_or(0);
        let games = document["games"].as_u64().ok_or_else(|| damaged("games"))?;
        let schedule = Schedule::new(pairing, bot_names.len(), games, seed)?;
        let shard = document["shard"].as_str().map(str::parse).transpose().map_err(|_| damaged("shard"))?;
        let keeps_logs = document["logs"] == ALL_LOGS;
        Ok(Self { bot_names, keeps_logs, shard, schedule, document })
    }

    /// The numbers of the games that its folder is to hold.
    pub(crate) fn games(&self) -> Range<u64> {
        self.shard.unwrap_or(Shard::WHOLE).games(self.schedule.games())
    }

    /// The terms on which each bot plays.
    pub(crate) fn terms(&self) -> Vec<Terms<'_>> {
        let bots = self.document["bots"].as_array().into_iter().flatten();
        let terms = self.bot_names.iter().zip(bots).map(|(name, bot)| Terms {
            name,
            handicap: Handicap { gold: bot["gold"].as_i64(), level: bot["level"].as_u64().map(|level| level as u32) },
            timeout_ms: bot["settings"]["timeout_ms"].as_u64(),
        });
        terms.collect()
    }

    /// A phrase for each setting that differs in `other`, but for the `ignored` keys of the top table.
    pub(crate) fn differences(&self, other: &Self, ignored: &[&str]) -> Vec<String> {
        differences(&self.decisive_settings(ignored), &other.decisive_settings(ignored))
    }

    /// Neither the program's version nor where a bot's file lies decides any game.
    fn decisive_settings(&self, ignored: &[&str]) -> Value {
        let mut settings = self.document.clone();
        for &key in ignored.iter().chain(&["muster"]) {
            settings[key] = Value::Null;
        }
        for bot in settings["bots"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
            bot.shift_remove("file");
        }
        settings
    }
}

fn read_bot_names(bots: &Value) -> Option<Vec<String>> {
    let bots = bots.as_array().filter(|bots| (2..=MOST_BOTS).contains(&bots.len()))?;
    bots.iter().map(|bot| bot["label"].as_str().map(String::from)).collect()
}

/// A shard's manifest as the whole run would have written it.
///
/// It is edited as text, which keeps the order of its keys and any comments. A [`Node`] has neither.
pub(super) fn without_shard(shard: &RunFolder) -> Result<String> {
    let path = shard.file(MANIFEST);
    let text = lower_flags(&read_text(&path, MOST_FILE_BYTES)?);
    let mut document = text
        .parse::<DocumentMut>()
        .map_err(|error| Error::Input(format!("{}: {}", path.display(), error.message())))?;
    document.retain(|key, _| fold_key(key) != "shard");
    Ok(document.to_string())
}
