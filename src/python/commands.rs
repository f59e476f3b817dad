//! The program's commands, run in Python's process, and the tables that they write.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;

use super::function_bots::PythonBots;
use super::hosting::{CapturedOutput, hosted, hosted_with_bots};
use crate::cli;
use crate::core::error::{Error, OnFile, Result};
use crate::core::process::interrupt;
use crate::core::rows::unescaped;

/// Runs the `muster` program, with the process's streams and signals, and returns its exit status.
#[pyfunction]
pub(super) fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::run_program([OsString::from("muster")].into_iter().chain(arguments)))
}

/// The flags of a command, each with whether it takes a value.
#[pyfunction]
pub(super) fn flags_of(names: Vec<String>) -> Option<Vec<(String, bool)>> {
    cli::flags_of(&names)
}

/// Runs a command, and returns its text, its notes, and why its check did not pass, if it had one that did not.
#[pyfunction]
pub(super) fn run_command(
    py: Python<'_>,
    arguments: Vec<OsString>,
    bots: PythonBots,
) -> PyResult<(String, Vec<String>, Option<String>)> {
    let (result, CapturedOutput { text, notes }) = hosted_with_bots(py, bots, || cli::run_for_host(arguments))?;
    match result {
        Ok(()) => Ok((text, notes, None)),
        // A verdict comes after the results. Without any, the check has found the input to be damaged.
        Err(Error::Check(failure)) if !text.is_empty() => Ok((text, notes, Some(failure))),
        Err(error) => Err(error.into()),
    }
}

/// The columns of a result file, each with its name first. A cell is without the escape that it has for spreadsheets.
#[pyfunction]
pub(super) fn read_table(py: Python<'_>, path: PathBuf) -> PyResult<Vec<Vec<String>>> {
    hosted(py, move || read_columns(&path))
}

fn read_columns(path: &Path) -> Result<Vec<Vec<String>>> {
    let mut columns = Vec::new();
    for row in csv::ReaderBuilder::new().has_headers(false).from_path(path).on_file("read", path)?.into_records() {
        interrupt::check()?;
        let row = row.on_file("read", path)?;
        columns.resize(row.len(), Vec::new());
        for (column, cell) in columns.iter_mut().zip(&row) {
            column.push(unescaped(cell).into_owned());
        }
    }
    Ok(columns)
}
