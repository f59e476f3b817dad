//! One game of an external bot: turns out, commands in.

use std::sync::Arc;

use super::answer::ForfeitCause;
use super::messages::{MessageWriter, unwritable};
use super::process::Process;
use super::program::Program;
use crate::core::game::Outcome;
use crate::harness::Contest;
use crate::harness::bots::{Bot, Failure, Seat};

/// Plays one game by passing messages to a process.
pub(super) struct ExternalBot<G: Contest> {
    /// Taken at the first turn, and given back only after a game without a fault.
    process: Option<Process>,
    program: Arc<Program>,
    messages: Arc<MessageWriter<G>>,
    seat: Seat,
    /// The events since its last turn.
    events: Vec<G::Event>,
    /// The state of its last turn, if it gets patches.
    told: Option<serde_json::Value>,
    /// The messages to send next. The buffer is kept from turn to turn.
    outgoing: Vec<u8>,
    /// What came with its last answer.
    note: Option<String>,
}

impl<G: Contest> ExternalBot<G> {
    pub(super) fn new(program: Arc<Program>, messages: Arc<MessageWriter<G>>, seat: Seat) -> Self {
        Self {
            process: None,
            program,
            messages,
            seat,
            events: Vec::new(),
            told: None,
            outgoing: Vec::new(),
            note: None,
        }
    }

    /// Sends what is outgoing to this game's process, or else to a new one.
    fn ask(&mut self) -> Result<G::Command, Failure> {
        let process = match &mut self.process {
            Some(process) => process,
            empty => empty.insert(self.program.start().map_err(Failure::Abort)?),
        };
        let line = self.program.ask(process, &self.outgoing)?;
        self.messages.read_answer(&line, &mut self.note)
    }

    /// A process may exit or write a stray line after its last game, too late for that to be seen beforehand.
    /// This game must not pay for it, so a bad first answer is asked again of a new process.
    fn ask_first(&mut self, view: G::View<'_>) -> Result<G::Command, Failure> {
        self.process = self.program.idle_process();
        if self.process.is_some() {
            match self.ask() {
                Ok(command) if !G::accepts(view, command) => {}
                Err(Failure::Forfeit(cause)) if ForfeitCause::of(&cause) != Some(ForfeitCause::Timeout) => {}
                answer => return answer,
            }
            self.process = None;
        }
        self.ask()
    }
}

impl<G: Contest> Bot<G> for ExternalBot<G> {
    fn decide(&mut self, view: G::View<'_>) -> Result<G::Command, Failure> {
        let is_first = self.process.is_none();
        self.outgoing.clear();
        if is_first {
            self.told = None;
            self.messages.start(self.seat, &mut self.outgoing).map_err(unwritable)?;
        }
        self.messages.turn(view, &self.events, &mut self.told, &mut self.outgoing).map_err(unwritable)?;
        self.events.clear();
        if is_first { self.ask_first(view) } else { self.ask() }
    }

    fn observes(&self) -> bool {
        true
    }

    fn observe(&mut self, event: G::Event) {
        self.events.push(event);
    }

    fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }

    fn forfeited(&mut self) -> String {
        self.process.take().map(Process::into_error_output).unwrap_or_default()
    }

    fn finish(&mut self, outcome: Outcome) {
        let Some(mut process) = self.process.take() else { return };
        self.outgoing.clear();
        let is_spelled = self.messages.end(outcome, &self.events, &mut self.outgoing).is_ok();
        if is_spelled && process.send_without_answer(&self.outgoing) {
            self.program.release(process);
        }
    }
}

impl<G: Contest> Drop for ExternalBot<G> {
    /// A game that is left unfinished, as by `Undo` or `Quit`, takes its process with it.
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            Process::shut_down(vec![process]);
        }
    }
}
