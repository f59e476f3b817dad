//! What `muster.positions` is built on.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use super::arguments::Count;
use super::forward_model::LoadedRules;
use super::hosting::hosted;
use super::rules::{AnyRules, PyRules};
use super::signals::interruptibly;
use crate::games::battle::engine::Battle;
use crate::games::battle::environment::export::{Export, PositionRows};
use crate::harness::pipeline::default_threads;
use crate::harness::tournament::folder::RunFolder;

#[pyclass(name = "Export", module = "muster._native")]
pub(super) struct PyExport {
    rules: Arc<LoadedRules<Battle>>,
    export: Export,
}

#[pymethods]
impl PyExport {
    #[new]
    fn new(py: Python<'_>, folder: PathBuf, threads: Option<Count>) -> PyResult<Self> {
        let (archive, ruleset) = hosted(py, move || {
            let run = RunFolder::existing(&folder)?;
            let ruleset = run.ruleset::<Battle>()?;
            Ok((run.archive()?, ruleset))
        })?;
        let export = Export::new(archive, ruleset.clone(), threads.map_or_else(default_threads, |threads| threads.0))?;
        Ok(Self { rules: LoadedRules::new(ruleset), export })
    }

    fn rules(&self) -> PyRules {
        PyRules(AnyRules::Battle(Arc::clone(&self.rules)))
    }

    /// Reads whole games until they have `wanted` positions, or else all. Returns how many they have.
    fn read(&mut self, py: Python<'_>, wanted: Option<usize>) -> PyResult<usize> {
        interruptibly(py, |should_stop| self.export.read(wanted.unwrap_or(usize::MAX), should_stop))
    }

    /// Fills in arrays that have a row for each of those positions.
    fn write<'py>(
        &self,
        mut observations: PyReadwriteArray2<'py, f32>,
        mut masks: Option<PyReadwriteArray2<'py, i8>>,
        mut actions: PyReadwriteArray1<'py, i64>,
        mut outcomes: PyReadwriteArray1<'py, i8>,
        mut sides: PyReadwriteArray1<'py, i8>,
        mut games: PyReadwriteArray1<'py, i64>,
    ) -> PyResult<()> {
        let py = observations.py();
        let rows = PositionRows {
            observations: observations.as_slice_mut()?,
            masks: masks.as_mut().map(|masks| masks.as_slice_mut()).transpose()?,
            actions: actions.as_slice_mut()?,
            outcomes: outcomes.as_slice_mut()?,
            sides: sides.as_slice_mut()?,
            games: games.as_slice_mut()?,
        };
        interruptibly(py, |should_stop| self.export.write(rows, should_stop))
    }
}
