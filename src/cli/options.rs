//! Options that several commands share.

use std::path::Path;
use std::sync::Arc;

use crate::battle::Rules;
use crate::error::{Error, Result};
use crate::input::text::read_text;
use crate::record::log::{MOST_LOG_BYTES, looks_like_log};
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

/// A log may replace another log, but no other file: that would be a slip of the hand.
pub(super) fn check_log_target(path: &Path) -> Result<()> {
    let has_content = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if has_content && !read_text(path, MOST_LOG_BYTES).is_ok_and(|text| looks_like_log(&text)) {
        return Err(Error::Input(format!("{} exists and is not a log; choose another name", path.display())));
    }
    Ok(())
}
