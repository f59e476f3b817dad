//! Python's functions as bots. A game's thread sends each turn to the caller's, which alone runs Python.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyBytes;

use super::hosting::Request;
use crate::core::error::Error;
use crate::core::process::host::{Conversation, HostedEntrant};

/// A name, and what makes the `Conversation` of one game.
type PythonBot = (String, Py<PyAny>);

/// By the reference that a command line has for each.
pub(super) type PythonBots = BTreeMap<String, PythonBot>;

pub(super) struct PythonEntrant {
    name: String,
    make_conversation: Arc<Py<PyAny>>,
    requests: Sender<Request>,
}

impl PythonEntrant {
    pub(super) fn new((name, make_conversation): PythonBot, requests: Sender<Request>) -> Self {
        Self { name, make_conversation: Arc::new(make_conversation), requests }
    }
}

impl HostedEntrant for PythonEntrant {
    fn name(&self) -> &str {
        &self.name
    }

    fn begin_game(&self) -> Conversation {
        let conversation =
            Arc::new(PythonConversation { make: Arc::clone(&self.make_conversation), made: PyOnceLock::new() });
        let requests = self.requests.clone();
        Box::new(move |lines| {
            let (asker, answers) = mpsc::channel();
            _ = requests.send(Request::Ask(Question { conversation: Arc::clone(&conversation), lines, asker }));
            answers.recv().map_err(|_| Error::Interrupted)
        })
    }
}

/// Its object is made at the game's first turn.
struct PythonConversation {
    make: Arc<Py<PyAny>>,
    made: PyOnceLock<Py<PyAny>>,
}

/// One turn. Dropping it unanswered stops the game.
pub(super) struct Question {
    conversation: Arc<PythonConversation>,
    lines: Vec<u8>,
    asker: Sender<String>,
}

impl Question {
    pub(super) fn answer(self, py: Python<'_>) -> PyResult<()> {
        let conversation = self.conversation.made.get_or_try_init(py, || self.conversation.make.call0(py))?;
        let command = conversation.call_method1(py, "answer", (PyBytes::new(py, &self.lines),))?;
        _ = self.asker.send(command.extract(py)?);
        Ok(())
    }
}
