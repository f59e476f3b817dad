//! Options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use crate::battle::Rules;
use crate::bots::external::{MOST_TIMEOUT_MS, ProcessOptions};
use crate::error::Result;
use crate::play::DEFAULT_SAVES;
use crate::rulesets::DEFAULT_RULES;

#[derive(clap::Args)]
pub(super) struct RulesOption {
    /// A shipped ruleset (classic, tactical) or a TOML file [default: classic]
    #[arg(long, value_name = "RULES")]
    pub(super) rules: Option<String>,
}

impl RulesOption {
    pub(super) fn reference(&self) -> &str {
        self.rules.as_deref().unwrap_or(DEFAULT_RULES)
    }

    pub(super) fn load(&self, overrides: &[String]) -> Result<Arc<Rules>> {
        Rules::load_with(self.reference(), overrides).map(Arc::new)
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
