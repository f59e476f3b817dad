//! `muster.Realm`

use std::path::PathBuf;

use pyo3::prelude::*;

use super::arguments::{Count, Overrides, Seed};
use super::forward_model::ForwardModel;
use super::game::{AnyModel, PyGame, open_log};
use super::rules::{PyRules, RulesSource};
use crate::games::Mode;
use crate::games::realm::engine::Realm;

/// A game of the realm: the same as `muster play --json --mode realm --seed SEED`.
///
/// `rules`, `overrides` and `map` are as for `Rules`. Without a `seed`, it has a fresh one.
#[pyclass(name = "Realm", module = "muster", extends = PyGame)]
pub(super) struct PyRealm;

#[pymethods]
impl PyRealm {
    #[new]
    #[pyo3(signature = (rules = RulesSource::default_of(Mode::Realm), seed = None, *, overrides = None, map = None))]
    #[pyo3(text_signature = "(rules='realm', seed=None, *, overrides=None, map=None)")]
    fn new(
        py: Python<'_>,
        rules: RulesSource,
        seed: Option<Seed>,
        overrides: Option<Overrides>,
        map: Option<PathBuf>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let rules = PyRules::new(py, rules, overrides, map)?.of_realm()?;
        let seed = Seed::or_fresh(seed);
        Ok(Self::of(Box::new(py.detach(|| ForwardModel::new(rules, seed))?)))
    }

    /// The game in a log's file, after all its commands or the first so many. A changed log raises `CheckFailed`.
    #[staticmethod]
    #[pyo3(signature = (path, commands = None))]
    fn from_log(py: Python<'_>, path: PathBuf, commands: Option<Count>) -> PyResult<Bound<'_, Self>> {
        Bound::new(py, Self::of(open_log(py, path, commands)?))
    }
}

impl PyRealm {
    pub(super) fn of(model: Box<ForwardModel<Realm>>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyModel::Realm(model))).add_subclass(Self)
    }
}
