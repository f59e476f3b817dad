//! Our errors as Python's exceptions.

use std::io;

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::{PyErr, create_exception};

use crate::core::error::Error;
use crate::core::input::text::printable;

create_exception!(muster, IllegalCommand, PyValueError, "A command or an action that the rules refuse.");
create_exception!(muster, CheckFailed, PyValueError, "A check did not pass, as when a log has been changed.");

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = printable(&error.to_string());
        match error {
            // The kind picks the subclass of `OSError`.
            Error::File { source, .. } | Error::Stream(source) => io::Error::new(source.kind(), message).into(),
            Error::Check(_) => CheckFailed::new_err(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
            Error::Faults(_) | Error::Input(_) | Error::LeftToMerge => PyValueError::new_err(message),
        }
    }
}

pub(super) fn illegal(cause: impl ToString) -> PyErr {
    IllegalCommand::new_err(printable(&cause.to_string()))
}
