//! `ladder.toml`: the organiser's settings, which win over those of every bot.

use serde::Serialize;
use serde_json::Value;
use toml_edit::DocumentMut;

use crate::core::error::{Error, Result};
use crate::core::input::catalog::{MOST_FILE_BYTES, read_file};
use crate::core::input::fields::{self, Fields, check_format};
use crate::core::input::file::folder_name;
use crate::core::input::node::{fold_key, lower_flags};
use crate::core::input::text::read_text;
use crate::core::input::toml_out::inline;
use crate::core::output::replace_file;
use crate::harness::bots::external::confinement::ConfinementSettings;
use crate::harness::bots::external::{DEFAULT_TIMEOUT_MS, ProcessOptions};
use crate::harness::tournament::folder::{LADDER_FORMAT, LADDER_SETTINGS, RunFolder};

const MOST_ENTRY_MB: u64 = 100_000;
const MOST_REPLAYS: usize = 1000;

/// The fields are the file's keys.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct LadderSettings {
    /// It is written only once, and as text, since TOML's integers are too small for some seeds.
    #[serde(skip)]
    pub(crate) seed: u64,
    title: Option<String>,
    pub(crate) timeout_ms: u64,
    pub(super) fresh_process: bool,
    /// The most that one bot's files may take.
    pub(super) entry_mb: u64,
    /// The most positions that an entry may have a built-in bot search, since that has no time limit.
    pub(super) entry_nodes: u64,
    /// The games to watch on each bot's page.
    pub(crate) replays: usize,
    #[serde(flatten)]
    pub(crate) confinement: ConfinementSettings,
}

impl LadderSettings {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            title: None,
            timeout_ms: DEFAULT_TIMEOUT_MS,
            fresh_process: true,
            entry_mb: 100,
            entry_nodes: 10_000,
            replays: 8,
            confinement: ConfinementSettings::default(),
        }
    }

    pub(super) fn open(folder: &RunFolder) -> Result<Self> {
        let file = read_file(&folder.file(LADDER_SETTINGS))?;
        check_format(&file, LADDER_FORMAT)?;
        fields::read(&file, "the ladder", Self::read)
    }

    fn read(fields: &mut Fields<'_>) -> Self {
        fields.ignore_keys(&["format"]);
        fields.name("mode");
        let defaults = Self::new(read_seed_key(fields).unwrap_or_default());
        let processes = ProcessOptions::read(fields);
        Self {
            seed: defaults.seed,
            title: fields.optional_name("title").map(String::from),
            timeout_ms: processes.timeout_ms.unwrap_or(defaults.timeout_ms),
            fresh_process: processes.fresh_process.unwrap_or(defaults.fresh_process),
            entry_mb: fields.optional_number("entry_mb", 1..=MOST_ENTRY_MB).unwrap_or(defaults.entry_mb),
            entry_nodes: fields.optional_number("entry_nodes", 0..=u64::from(u32::MAX)).unwrap_or(defaults.entry_nodes),
            replays: fields.optional_number("replays", 0..=MOST_REPLAYS).unwrap_or(defaults.replays),
            confinement: ConfinementSettings::read(fields),
        }
    }

    /// Changes only the keys that differ from those `before`, so that comments and another command's changes stay.
    /// Returns a phrase for each.
    pub(super) fn save(&self, before: Option<&Self>, folder: &RunFolder, mode: &str) -> Result<Vec<String>> {
        let mut changes = Vec::new();
        if before == Some(self) {
            return Ok(changes);
        }
        let path = folder.file(LADDER_SETTINGS);
        let (text, before) = match before {
            Some(before) => (lower_flags(&read_text(&path, MOST_FILE_BYTES)?), before.to_json()),
            None => (self.first_lines(mode), Value::Null),
        };
        let after = self.to_json();
        let unreadable = |error: toml_edit::TomlError| Error::Input(format!("{}: {}", path.display(), error.message()));
        let mut document: DocumentMut = text.parse().map_err(unreadable)?;
        for (key, value) in after.as_object().into_iter().flatten().filter(|&(key, value)| before[key] != *value) {
            document.retain(|written, _| fold_key(written) != *key || (written == key && !value.is_null()));
            if value.is_null() {
                changes.push(format!("no {key}"));
            } else {
                changes.push(format!("{key} = {}", inline(value)));
                document[key] = inline(value).parse().map_err(unreadable)?;
            }
        }
        replace_file(&path, document.to_string().as_bytes()).map(|()| changes)
    }

    fn first_lines(&self, mode: &str) -> String {
        let warning = "# Keep this file from the entrants: whoever knows the seed knows all the dice.";
        format!("format = {LADDER_FORMAT}\nmode = \"{mode}\"\n{warning}\nseed = \"{}\"\n", self.seed)
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("the settings are JSON")
    }

    pub(super) fn title(&self, folder: &RunFolder) -> String {
        self.title.clone().or_else(|| folder_name(&folder.path)).unwrap_or_else(|| "Ladder".into())
    }
}

fn read_seed_key(fields: &mut Fields<'_>) -> Option<u64> {
    let node = fields.required("seed")?;
    match node.text().map(str::parse) {
        Some(Ok(seed)) => Some(seed),
        _ => fields.as_number("seed", node, 0..=u64::MAX),
    }
}
