//! `muster.Rules`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::Overrides;
use super::forward_model::{LoadedRules, PythonGame};
use super::hosting::hosted;
use super::{to_document, to_python};
use crate::core::error::Result;
use crate::core::game::Recorded;
use crate::core::input::node::{Node, Place};
use crate::core::input::toml_out::to_toml;
use crate::games::Mode;
use crate::games::battle::engine::Battle;
use crate::games::realm::engine::Realm;
use crate::games::rulesets::{MapChoice, with_mode_and_map};
use crate::games::shipped::RULESETS;
use crate::harness::logs::header::Ruleset;

/// A checked ruleset, of the battle or of the realm. Load one once, and give it to many games.
///
/// `source` is a shipped name, the path of a TOML file, a dict in the shape of such a file, or other `Rules`.
/// `overrides` are as for `--set`: `{"units.Archer.price": 55}`. `map` is for the realm.
#[pyclass(name = "Rules", module = "muster", frozen)]
#[derive(Clone)]
pub(super) struct PyRules(pub(super) AnyRules);

#[derive(Clone)]
pub(super) enum AnyRules {
    Battle(Arc<LoadedRules<Battle>>),
    Realm(Arc<LoadedRules<Realm>>),
}

pub(super) enum RulesSource {
    /// A shipped name or a path.
    Named(String),
    Toml(String),
    Loaded(PyRules),
}

impl FromPyObject<'_, '_> for RulesSource {
    type Error = PyErr;

    fn extract(source: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(loaded) = source.cast::<PyRules>() {
            return Ok(Self::Loaded(loaded.get().clone()));
        }
        if source.is_instance_of::<PyDict>() {
            return Ok(Self::Toml(to_toml(&to_document(&source)?)));
        }
        let path = source
            .extract::<PathBuf>()
            .map_err(|_| PyTypeError::new_err("rules are a name, a path, a dict or Rules"))?;
        Ok(Self::Named(path.to_string_lossy().into_owned()))
    }
}

impl RulesSource {
    pub(super) fn default_of(mode: Mode) -> Self {
        Self::Named(mode.default_rules().into())
    }

    fn node(self) -> Result<Node> {
        let text = match self {
            Self::Named(reference) => return RULESETS.load(&reference),
            Self::Toml(text) => text,
            Self::Loaded(rules) => rules.to_toml(),
        };
        RULESETS.resolve(Node::parse(&text, &Place::start_of("the ruleset"))?)
    }
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (source = RulesSource::default_of(Mode::DEFAULT), *, overrides = None, map = None))]
    #[pyo3(text_signature = "(source='classic', *, overrides=None, map=None)")]
    pub(super) fn new(
        py: Python<'_>,
        source: RulesSource,
        overrides: Option<Overrides>,
        map: Option<PathBuf>,
    ) -> PyResult<Self> {
        /// They cannot change, and a caller may well name one for each game.
        static SHIPPED: Mutex<BTreeMap<String, PyRules>> = Mutex::new(BTreeMap::new());
        let shipped = || SHIPPED.lock().unwrap_or_else(PoisonError::into_inner);
        let overrides = overrides.unwrap_or_default().0;
        let is_unchanged = overrides.is_empty() && map.is_none();
        match source {
            RulesSource::Loaded(rules) if is_unchanged => Ok(rules),
            RulesSource::Named(name) if is_unchanged && RULESETS.has(&name) => {
                if let Some(rules) = shipped().get(&name) {
                    return Ok(rules.clone());
                }
                let source = RulesSource::Named(name.clone());
                let rules = hosted(py, move || Self::load(source, &[], None))?;
                Ok(shipped().entry(name).or_insert(rules).clone())
            }
            source => hosted(py, move || Self::load(source, &overrides, map)),
        }
    }

    /// The ruleset in a text of TOML, which may extend a shipped ruleset or a file.
    #[staticmethod]
    fn from_toml(py: Python<'_>, text: String) -> PyResult<Self> {
        Self::new(py, RulesSource::Toml(text), None, None)
    }

    /// The ruleset's name.
    #[getter]
    fn name(&self) -> String {
        self.document()["name"].as_str().unwrap_or_default().into()
    }

    /// The game that it is for: "battle" or "realm".
    #[getter]
    fn mode(&self) -> &'static str {
        match self.0 {
            AnyRules::Battle(_) => Battle::NAME,
            AnyRules::Realm(_) => Realm::NAME,
        }
    }

    /// The whole ruleset, in the shape of its file.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.document())
    }

    /// The whole ruleset as TOML that needs no other file.
    fn to_toml(&self) -> String {
        to_toml(&self.document())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint()
    }

    fn __hash__(&self) -> u64 {
        self.fingerprint()
    }

    fn __repr__(&self) -> String {
        format!("<muster.Rules {:?} of the {}>", self.name(), self.mode())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyAny>,))> {
        Ok((py.get_type::<Self>().into_any(), (self.to_dict(py)?,)))
    }
}

impl PyRules {
    fn load(source: RulesSource, overrides: &[String], map: Option<PathBuf>) -> Result<Self> {
        fn checked<G: PythonGame>(ruleset: Node, overrides: &[String]) -> Result<Arc<LoadedRules<G>>> {
            Ok(LoadedRules::new(Ruleset::new(G::LISTING.check_rules_with(ruleset, overrides)?)))
        }
        let map =
            map.map(|map| MapChoice { reference: map.to_string_lossy().into(), place: Place::argument("map".into()) });
        let ruleset = with_mode_and_map(source.node()?, None, map)?;
        Ok(Self(match Mode::of(&ruleset) {
            Mode::Battle => AnyRules::Battle(checked(ruleset, overrides)?),
            Mode::Realm => AnyRules::Realm(checked(ruleset, overrides)?),
        }))
    }

    pub(super) fn of_battle(&self) -> PyResult<Arc<LoadedRules<Battle>>> {
        if let AnyRules::Battle(rules) = &self.0 { Ok(Arc::clone(rules)) } else { Err(self.not_for::<Battle>()) }
    }

    pub(super) fn of_realm(&self) -> PyResult<Arc<LoadedRules<Realm>>> {
        if let AnyRules::Realm(rules) = &self.0 { Ok(Arc::clone(rules)) } else { Err(self.not_for::<Realm>()) }
    }

    fn not_for<G: PythonGame>(&self) -> PyErr {
        G::LISTING.wrong_game(self.mode()).into()
    }

    fn document(&self) -> serde_json::Value {
        match &self.0 {
            AnyRules::Battle(loaded) => Battle::rules_document(&loaded.ruleset.rules),
            AnyRules::Realm(loaded) => Realm::rules_document(&loaded.ruleset.rules),
        }
    }

    fn fingerprint(&self) -> u64 {
        match &self.0 {
            AnyRules::Battle(loaded) => loaded.ruleset.fingerprint,
            AnyRules::Realm(loaded) => loaded.ruleset.fingerprint,
        }
    }
}
