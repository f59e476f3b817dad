//! The native half of the Python package, `muster._native`. The other half, with the type stubs, is in `python/muster`.
//!
//! A doc comment on a class or a method that Python can see becomes its docstring, so it is written for users.

mod arguments;
mod batch;
mod battle;
mod commands;
mod encoding;
mod errors;
mod forward_model;
mod function_bots;
mod game;
mod hosting;
mod positions;
mod realm;
mod rules;
mod signals;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::IntoPyDict;

/// A look-ahead copies and drops games by the million, which takes longer with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::arguments::override_texts;
    #[pymodule_export]
    use super::batch::PyBatch;
    #[pymodule_export]
    use super::battle::PyBattle;
    #[pymodule_export]
    use super::commands::{flags_of, read_table, run_command, run_program};
    #[pymodule_export]
    use super::encoding::PyEncoding;
    #[pymodule_export]
    use super::errors::{CheckFailed, IllegalCommand};
    #[pymodule_export]
    use super::game::{PyGame, game_of_run, unpickle_game};
    #[pymodule_export]
    use super::positions::PyExport;
    #[pymodule_export]
    use super::realm::PyRealm;
    #[pymodule_export]
    use super::rules::PyRules;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const ENCODING_VERSION: u32 = crate::games::battle::environment::ENCODING_VERSION;
}

/// A value as Python's `json` would read it from the program.
fn to_python<'py>(py: Python<'py>, value: &impl serde::Serialize) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((serde_json::to_string(value).expect("a game's parts are JSON"),))
}

/// It takes numpy's integers too.
fn to_json(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = value.py();
    let options = [("default", py.import("operator")?.getattr("index")?)].into_py_dict(py)?;
    py.import("json")?.call_method("dumps", (value,), Some(&options))?.extract()
}

/// A dict, a list or a plain value, as a ruleset's file could hold it.
fn to_document(value: &Bound<'_, PyAny>) -> PyResult<serde_json::Value> {
    serde_json::from_str(&to_json(value)?)
        .map_err(|_| PyValueError::new_err("a ruleset cannot hold nan or inf, or be nested so deeply"))
}
