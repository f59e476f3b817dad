//! Arguments that several functions take.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::core::game::Side;

pub(super) struct Seed(pub(super) u64);

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(seed: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        seed.extract().map(Self).map_err(|error: PyErr| {
            let outside = || PyValueError::new_err(format!("a seed is from 0 to {}, not {}", u64::MAX, *seed));
            if error.is_instance_of::<PyOverflowError>(seed.py()) { outside() } else { error }
        })
    }
}

pub(super) struct SideNumber(pub(super) Side);

impl FromPyObject<'_, '_> for SideNumber {
    type Error = PyErr;

    fn extract(side: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let number = side.extract()?;
        Side::numbered(number).map(Self).ok_or_else(|| PyValueError::new_err(format!("a side is 1 or 2, not {number}")))
    }
}

/// Changes to a ruleset, each as `--set` takes it.
#[derive(Default)]
pub(super) struct Overrides(pub(super) Vec<String>);

impl FromPyObject<'_, '_> for Overrides {
    type Error = PyErr;

    fn extract(overrides: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(by_path) = overrides.cast::<PyMapping>() {
            let items: Vec<(String, Bound<'_, PyAny>)> = by_path.items()?.extract()?;
            return Ok(Self(items.into_iter().map(|(path, value)| format!("{path}={value}")).collect()));
        }
        if overrides.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err(
                "overrides are a dict, or a list of texts such as \"units.Archer.price=55\"",
            ));
        }
        overrides.extract().map(Self)
    }
}

/// Overrides as `--set` takes them.
#[pyfunction]
pub(super) fn override_texts(overrides: Overrides) -> Vec<String> {
    overrides.0
}
