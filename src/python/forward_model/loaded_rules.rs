//! Rules, with the bots that have been loaded for them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::PythonGame;
use crate::core::error::{Error, Result};
use crate::core::input::text::quoted;
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::logs::header::Ruleset;

pub(in crate::python) struct LoadedRules<G: PythonGame> {
    pub(in crate::python) ruleset: Ruleset<G>,
    pub(super) shipped_bots: LoadedBots<G>,
}

impl<G: PythonGame> LoadedRules<G> {
    pub(in crate::python) fn new(ruleset: Ruleset<G>) -> Arc<Self> {
        Arc::new(Self { ruleset, shipped_bots: LoadedBots::default() })
    }

    pub(in crate::python) fn load_built_in_bot(&self, reference: &str) -> Result<Entrant<G>> {
        let entrant = G::LISTING.bot_reader().load(reference, &self.ruleset.rules, &ProcessOptions::default())?;
        if entrant.program.is_some() {
            return Err(Error::Input(format!(
                "{} is an external program, and this takes a built-in bot",
                quoted(reference)
            )));
        }
        Ok(entrant)
    }
}

/// Each is kept under the name or path, with any overrides, that it was asked for by.
pub(in crate::python) struct LoadedBots<G: PythonGame>(Mutex<BTreeMap<String, Arc<Entrant<G>>>>);

impl<G: PythonGame> Default for LoadedBots<G> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<G: PythonGame> LoadedBots<G> {
    pub(in crate::python) fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Entrant<G>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
