//! `muster.Battle`

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::{Count, Overrides, Seed, SideNumber};
use super::forward_model::ForwardModel;
use super::game::{AnyModel, PyGame, open_log};
use super::rules::{PyRules, RulesSource};
use super::to_json;
use crate::games::Mode;
use crate::games::battle::engine::Battle;

/// A battle, from its set-up to its rewards: the same game as `muster play --json --seed SEED`.
///
/// `rules` and `overrides` are as for `Rules`. Without a `seed`, it has a fresh one.
#[pyclass(name = "Battle", module = "muster", extends = PyGame)]
pub(super) struct PyBattle;

#[pymethods]
impl PyBattle {
    #[new]
    #[pyo3(signature = (rules = RulesSource::default_of(Mode::Battle), seed = None, *, overrides = None))]
    #[pyo3(text_signature = "(rules='classic', seed=None, *, overrides=None)")]
    fn new(
        py: Python<'_>,
        rules: RulesSource,
        seed: Option<Seed>,
        overrides: Option<Overrides>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let rules = PyRules::new(py, rules, overrides, None)?.of_battle()?;
        Ok(Self::of(Box::new(ForwardModel::new(rules, Seed::or_fresh(seed))?)))
    }

    /// The battle of a `state`: a whole one, a side's view, or what an external bot is sent. Its dice are of `seed`.
    ///
    /// In a view of the set-up, a drawn army stands in for the other player's secret one.
    #[staticmethod]
    #[pyo3(signature = (rules, state, seed = None))]
    fn from_state<'py>(
        rules: RulesSource,
        state: &Bound<'py, PyDict>,
        seed: Option<Seed>,
    ) -> PyResult<Bound<'py, Self>> {
        let py = state.py();
        let rules = PyRules::new(py, rules, None, None)?.of_battle()?;
        Bound::new(py, Self::of(Box::new(ForwardModel::from_state(rules, to_json(state)?, Seed::or_fresh(seed))?)))
    }

    /// The battle in a log's file, after all its commands or the first so many. A changed log raises `CheckFailed`.
    #[staticmethod]
    #[pyo3(signature = (path, commands = None))]
    fn from_log(py: Python<'_>, path: PathBuf, commands: Option<Count>) -> PyResult<Bound<'_, Self>> {
        Bound::new(py, Self::of(open_log(py, path, commands)?))
    }

    /// What a side's living creatures cost, which decides the battle at the round limit. It is 0 in the set-up.
    fn worth(this: PyRef<'_, Self>, side: SideNumber) -> i64 {
        this.as_super().battle().game.field().worth(side.0)
    }
}

impl PyBattle {
    #[inline]
    pub(super) fn of(model: Box<ForwardModel<Battle>>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyModel::Battle(model))).add_subclass(Self)
    }
}
