//! Work on the caller's thread, without the GIL, which Ctrl-C stops.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::core::error::Result;

/// How often Python is asked whether a signal has come.
pub(super) const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Does work that asks from time to time whether it should stop.
pub(super) fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<T> + Send,
) -> PyResult<T> {
    let mut raised = None;
    let result = py.detach(|| {
        let mut next_look = Instant::now() + SIGNAL_INTERVAL;
        work(&mut || {
            if raised.is_none() && Instant::now() >= next_look {
                raised = Python::attach(|py| py.check_signals()).err();
                next_look = Instant::now() + SIGNAL_INTERVAL;
            }
            raised.is_some()
        })
    });
    raised.map_or_else(|| Ok(result?), Err)
}
