//! An experiment's manifest: what it was, so that it can be told from another, repeated, resumed and merged.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::core::error::{Error, Result};
use crate::core::game::fingerprint;
use crate::core::input::text::{MEGABYTE, read_text};
use crate::core::input::toml_out::to_toml;
use crate::core::output::shell_word;

pub(crate) const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 16 * MEGABYTE;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ExperimentManifest {
    pub(crate) format: u32,
    /// The version that ran it.
    pub(crate) muster: String,
    /// What follows `muster balance`, less options such as `--out` and `--threads`.
    pub(crate) arguments: Vec<String>,
    /// The ruleset's name.
    pub(crate) rules: String,
    /// A hash of all its figures, and of the old ruleset's in a comparison.
    pub(crate) rules_hash: String,
    pub(crate) pilot: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) confirming_pilot: Option<String>,
    /// A hash of the settings and the weights of the bots that play.
    pub(crate) pilots_hash: String,
    /// As text, since TOML's numbers stop at 63 bits.
    pub(crate) seed: String,
    /// The games of all its parts together, or in the realm its searches. It is written at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) effort: Option<u64>,
    /// As `I/N`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<String>,
    /// For a shard, where the paths among the arguments start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) working_folder: Option<String>,
}

impl ExperimentManifest {
    /// `None` if there is no such file.
    pub(crate) fn read(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let refusal = |fault: String| Error::Input(format!("{} {fault}", path.display()));
        let text = read_text(path, MOST_BYTES)?;
        let manifest: Self = toml::from_str(&text)
            .map_err(|fault| refusal(format!("is damaged, or needs a newer muster: {}", fault.message())))?;
        if manifest.format > FORMAT {
            return Err(refusal(format!("has format {}, and needs a newer muster", manifest.format)));
        }
        Ok(Some(manifest))
    }

    /// Such as `report`.
    pub(crate) fn command(&self) -> &str {
        self.arguments.first().map_or("", String::as_str)
    }

    /// A hash of all that decides its games. Another version may play other games, or keep them in another form.
    pub(super) fn hash(&self) -> u64 {
        fingerprint(&json!([self.muster, self.arguments, self.rules_hash, self.pilots_hash]))
    }

    pub(super) fn to_toml(&self) -> String {
        to_toml(&serde_json::to_value(self).expect("a manifest is JSON"))
    }

    /// As it would be typed.
    pub(crate) fn command_line(&self) -> String {
        let words: Vec<String> = self.arguments.iter().map(|word| shell_word(&PathBuf::from(word))).collect();
        format!("muster balance {}", words.join(" "))
    }

    /// How this experiment differs from another, as the end of a sentence about this one. Shards are not compared.
    pub(crate) fn difference_from(&self, other: &Self) -> Option<String> {
        if self.arguments != other.arguments {
            Some(format!("was run as {}", self.command_line()))
        } else if self.rules_hash != other.rules_hash {
            Some("was run on other rules, so a ruleset's file has changed".into())
        } else if self.pilots_hash != other.pilots_hash {
            Some("was run with other bots, so a bot's file or its weights have changed".into())
        } else {
            None
        }
    }
}
