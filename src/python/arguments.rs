//! Arguments that several functions take.

use std::path::PathBuf;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use super::to_document;
use crate::core::game::Side;
use crate::core::input::toml_out::inline;
use crate::harness::tournament::secret_seed::random_seed;

pub(super) struct Seed(pub(super) u64);

impl Seed {
    pub(super) fn or_fresh(seed: Option<Self>) -> u64 {
        seed.map_or_else(random_seed, |seed| seed.0)
    }
}

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(seed: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        not_negative(seed, "a seed").map(Self)
    }
}

/// A number of things, or the place of one.
pub(super) struct Count(pub(super) usize);

impl FromPyObject<'_, '_> for Count {
    type Error = PyErr;

    fn extract(count: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(not_negative(count, "a count or a number")?.try_into()?))
    }
}

fn not_negative(number: Borrowed<'_, '_, PyAny>, what: &str) -> PyResult<u64> {
    number.extract().map_err(|error: PyErr| {
        let outside = || PyValueError::new_err(format!("{what} is from 0 to {}, not {}", u64::MAX, *number));
        if error.is_instance_of::<PyOverflowError>(number.py()) { outside() } else { error }
    })
}

/// A shipped bot's name or a bot's file, with any overrides.
pub(super) struct BuiltInBot(pub(super) String);

impl FromPyObject<'_, '_> for BuiltInBot {
    type Error = PyErr;

    fn extract(bot: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let no_bot =
            |_| PyTypeError::new_err(format!("this takes the name or the file of a built-in bot, not {}", *bot));
        Ok(Self(bot.extract::<PathBuf>().map_err(no_bot)?.to_string_lossy().into()))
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
            return items.iter().map(|(path, value)| override_text(path, value)).collect::<PyResult<_>>().map(Self);
        }
        if overrides.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err(
                "overrides are a dict, or a list of texts such as \"units.Archer.price=55\"",
            ));
        }
        overrides.extract().map(Self)
    }
}

/// A text is written as it is, so that it means what it would on the command line.
fn override_text(path: &str, value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_none() {
        return Err(PyValueError::new_err(format!("the override of {path} has no value")));
    }
    let spelled = if value.is_instance_of::<PyString>() { value.extract()? } else { inline(&to_document(value)?) };
    Ok(format!("{path}={spelled}"))
}

/// Overrides as `--set` takes them.
#[pyfunction]
pub(super) fn override_texts(overrides: Overrides) -> Vec<String> {
    overrides.0
}
