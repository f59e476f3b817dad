//! Options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use crate::battle::{Battle, Rules};
use crate::bots::external::{MOST_TIMEOUT_MS, ProcessOptions};
use crate::error::{Error, Result};
use crate::input::node::{Node, Place};
use crate::play::DEFAULT_SAVES;
use crate::rulesets::{Mode, RULESETS, choose_map, settle};

#[derive(clap::Args)]
pub(super) struct RulesOption {
    /// A shipped ruleset (classic, tactical, realm) or a TOML file [default: classic, or realm in that mode]
    #[arg(long, value_name = "RULES")]
    pub(super) rules: Option<String>,
    /// Which game [default: the one that the ruleset is for]
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) mode: Option<Mode>,
    /// The realm's map: generated (from each game's seed), a shipped one (ford, undermountain) or a TOML file
    #[arg(long, value_name = "MAP")]
    pub(super) map: Option<String>,
}

impl RulesOption {
    pub(super) fn reference(&self) -> &str {
        let implied = self.mode.unwrap_or(if self.map.is_some() { Mode::Realm } else { Mode::Battle });
        self.rules.as_deref().unwrap_or(implied.default_rules())
    }

    /// The ruleset with its `--map`, yet to be overridden and checked.
    pub(super) fn node(&self) -> Result<Node> {
        self.applied_to(RULESETS.load(self.reference())?)
    }

    pub(super) fn applied_to(&self, mut ruleset: Node) -> Result<Node> {
        match (Mode::of(&ruleset), self.mode, &self.map) {
            (Mode::Battle, Some(Mode::Realm), _) | (Mode::Battle, _, Some(_)) => Err(Error::Input(
                "that ruleset is for the battle alone; one for the realm says extends = \"realm\"".into(),
            )),
            (Mode::Realm, Some(Mode::Battle), _) => {
                Err(Error::Input("that ruleset is for the realm; drop --mode battle".into()))
            }
            (.., map) => {
                map.iter().for_each(|map| choose_map(&mut ruleset, map, Place::argument("--map".into())));
                Ok(ruleset)
            }
        }
    }

    /// For a command that knows only the battle.
    pub(super) fn load(&self, overrides: &[String]) -> Result<Arc<Rules>> {
        settle::<Battle, _>(self.node()?, overrides)
    }
}

#[derive(clap::Args)]
pub(super) struct SavesOption {
    /// The folder of profiles and games
    #[arg(long, value_name = "DIR", default_value = DEFAULT_SAVES)]
    pub(super) saves: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct TimeoutOption {
    /// The time for each answer of every external bot, whatever its file says
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MOST_TIMEOUT_MS))]
    pub(super) timeout_ms: Option<u64>,
}

#[derive(clap::Args)]
pub(super) struct ExternalOptions {
    #[command(flatten)]
    timeout: TimeoutOption,
    /// Restart external bots for each game
    #[arg(long)]
    fresh_process: bool,
}

impl ExternalOptions {
    pub(super) fn processes(&self) -> ProcessOptions {
        ProcessOptions { timeout_ms: self.timeout.timeout_ms, fresh_process: self.fresh_process.then_some(true) }
    }
}
