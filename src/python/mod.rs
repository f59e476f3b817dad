//! The native half of the Python package, `muster._native`. The other half, with the type stubs, is in `python/muster`.
//!
//! The comments on what Python can see are its docstrings.

mod arguments;
mod batch;
mod commands;
mod encoding;
mod errors;
mod game;
mod hosting;
mod model;
mod positions;
mod rules;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// A look-ahead copies and drops games by the million, and the system's allocator took a quarter of that time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::arguments::override_texts;
    #[pymodule_export]
    use super::batch::PyBatch;
    #[pymodule_export]
    use super::commands::{read_table, run_command, run_program};
    #[pymodule_export]
    use super::encoding::PyEncoding;
    #[pymodule_export]
    use super::errors::{CheckFailed, IllegalCommand};
    #[pymodule_export]
    use super::game::{PyBattle, PyGame, PyRealm, game_of_run, unpickle_game};
    #[pymodule_export]
    use super::positions::PyExport;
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

fn to_json(value: &Bound<'_, PyAny>) -> PyResult<String> {
    value.py().import("json")?.call_method1("dumps", (value,))?.extract()
}
