//! What `muster.Encoding` is built on.

use std::sync::Arc;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments::SideNumber;
use super::battle::PyBattle;
use super::errors::illegal;
use super::forward_model::LoadedRules;
use super::rules::PyRules;
use crate::core::game::Game;
use crate::games::battle::engine::Battle;
use crate::games::battle::environment::Encoding;
use crate::games::battle::environment::actions::Plane;

/// An observation and its mask.
pub(super) type ObservationAndMask<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<i8>>);

/// A plane's verb, its piece's slot, its spell's place and its target's slot.
type PlaneFields = (&'static str, Option<usize>, Option<usize>, Option<usize>);

#[pyclass(name = "Encoding", module = "muster._native", frozen)]
pub(super) struct PyEncoding {
    rules: Arc<LoadedRules<Battle>>,
    encoding: Encoding,
}

#[pymethods]
impl PyEncoding {
    #[new]
    fn new(rules: &PyRules) -> PyResult<Self> {
        let rules = rules.of_battle()?;
        Ok(Self { encoding: Encoding::new(&rules.ruleset.rules)?, rules })
    }

    fn action_count(&self) -> usize {
        self.encoding.actions.count()
    }

    fn planes(&self) -> Vec<PlaneFields> {
        let fields = |plane: &Plane| match *plane {
            Plane::Move { slot } => ("Move", Some(slot), None, None),
            Plane::Attack { slot } => ("Attack", Some(slot), None, None),
            Plane::Cast { caster, spell, target } => ("Cast", caster, Some(spell), target),
        };
        self.encoding.actions.planes().iter().map(fields).collect()
    }

    /// Each with its name, its shape and its figures' names.
    fn sections(&self) -> Vec<(&'static str, Vec<usize>, Vec<String>)> {
        self.encoding.observation.sections().map(|section| (section.name, section.shape, section.figures)).into()
    }

    fn observe<'py>(&self, battle: PyRef<'py, PyBattle>, side: SideNumber) -> PyResult<ObservationAndMask<'py>> {
        observe(battle.py(), &self.encoding, self.checked(&battle)?, side)
    }

    fn action(&self, battle: PyRef<'_, PyBattle>, command: &str) -> PyResult<usize> {
        let battle = self.checked(&battle)?;
        let order = battle.parse(command).map_err(illegal)?;
        battle.check(order).map_err(illegal)?;
        if !order.is_order() {
            return Err(PyValueError::new_err(format!("{} is no order, and has no action", battle.spell(order))));
        }
        Ok(self.encoding.actions.action_of(battle.field(), order))
    }

    fn command(&self, battle: PyRef<'_, PyBattle>, action: i64) -> PyResult<String> {
        let battle = self.checked(&battle)?;
        let action = self.encoding.actions.in_range(action).map_err(PyValueError::new_err)?;
        Ok(battle.spell(self.encoding.actions.legal_order(battle, action).map_err(illegal)?))
    }
}

impl PyEncoding {
    fn checked<'a>(&self, battle: &'a PyRef<'_, PyBattle>) -> PyResult<&'a Battle> {
        let model = battle.as_super().battle();
        if model.rules().ruleset.fingerprint != self.rules.ruleset.fingerprint {
            return Err(PyValueError::new_err(
                "the battle has other rules than the encoding; use Encoding(battle.rules)",
            ));
        }
        if model.game.field().lineup.fighters.is_empty() {
            return Err(PyValueError::new_err("the set-up has no observations and no actions; finish it first"));
        }
        Ok(&model.game)
    }
}

pub(super) fn observe<'py>(
    py: Python<'py>,
    encoding: &Encoding,
    battle: &Battle,
    side: SideNumber,
) -> PyResult<ObservationAndMask<'py>> {
    let observation = PyArray1::zeros(py, encoding.observation.length(), false);
    let mask = PyArray1::zeros(py, encoding.actions.count(), false);
    encoding.observe(battle.view(side.0), observation.readwrite().as_slice_mut()?, mask.readwrite().as_slice_mut()?);
    Ok((observation, mask))
}
