//! Options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use crate::battle::Rules;
use crate::error::Result;
use crate::rulesets::DEFAULT_RULES;

#[derive(clap::Args)]
pub(super) struct RulesOption {
    /// A shipped ruleset (classic, tactical) or a TOML file [default: classic]
    #[arg(long, value_name = "RULES")]
    pub(super) rules: Option<String>,
}

impl RulesOption {
    pub(super) fn load(&self, overrides: &[String]) -> Result<Arc<Rules>> {
        Rules::load_with(self.rules.as_deref().unwrap_or(DEFAULT_RULES), overrides).map(Arc::new)
    }
}

#[derive(clap::Args)]
pub(super) struct SavesOption {
    /// The folder of profiles and games
    #[arg(long, value_name = "DIR", default_value = "saves")]
    pub(super) saves: PathBuf,
}
