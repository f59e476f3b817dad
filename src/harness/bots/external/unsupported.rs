//! Stands in for `process.rs` on a system without process groups and `poll`.

use std::io;
use std::process::Command;
use std::time::Duration;

use super::trace::ProcessTrace;
use crate::core::process::limits::Limits;
use crate::harness::bots::Failure;

/// None can be started.
pub(super) struct Process;

impl Process {
    pub(super) fn start(_command: Command, _limits: Option<Limits>, _trace: Option<ProcessTrace>) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "external bots need a Unix system; on Windows, use WSL"))
    }

    pub(super) fn has_answered(&self) -> bool {
        unreachable!()
    }

    pub(super) fn writes_on_exit(&mut self) -> bool {
        unreachable!()
    }

    pub(super) fn ask(&mut self, _message: &[u8], _limit: Duration) -> Result<String, Failure> {
        unreachable!()
    }

    pub(super) fn send_without_answer(&mut self, _message: &[u8]) -> bool {
        unreachable!()
    }

    pub(super) fn wait_for_stray_line(&mut self) {}

    pub(super) fn is_ready_for_next_game(&mut self) -> bool {
        unreachable!()
    }

    pub(super) fn into_error_output(self) -> String {
        unreachable!()
    }

    pub(super) fn shut_down(_processes: Vec<Self>) {}
}
