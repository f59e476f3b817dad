//! What a command imposes on its external bots, whatever their files say.

use std::sync::Arc;

use super::confinement::Confinement;
use super::trace::Trace;
use crate::core::input::fields::Fields;

pub(crate) const DEFAULT_TIMEOUT_MS: u64 = 1000;
/// A day.
pub(crate) const MOST_TIMEOUT_MS: u64 = 86_400_000;

#[derive(Clone, Default)]
pub(crate) struct ProcessOptions {
    pub(crate) timeout_ms: Option<u64>,
    pub(crate) fresh_process: Option<bool>,
    pub(crate) confinement: Option<Arc<Confinement>>,
    pub(crate) trace: Option<Arc<Trace>>,
    /// Whether the files that a command names need no hashes, because the caller guards them itself.
    pub(crate) skips_file_hashes: bool,
    /// Environment variables that the bots are not to inherit.
    pub(crate) withheld_variables: &'static [&'static str],
}

impl ProcessOptions {
    /// These, with the keys of `fallback` where they are not set.
    pub(crate) fn or(&self, fallback: &Self) -> Self {
        Self {
            timeout_ms: self.timeout_ms.or(fallback.timeout_ms),
            fresh_process: self.fresh_process.or(fallback.fresh_process),
            ..self.clone()
        }
    }

    /// Reads the keys that a bot's file shares with the files of tournaments and ladders.
    pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            timeout_ms: fields.optional_number("timeout_ms", 1..=MOST_TIMEOUT_MS),
            fresh_process: fields.optional_flag("fresh_process"),
            ..Self::default()
        }
    }
}
