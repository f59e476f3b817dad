//! The lines that a bot reads.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::answer::ForfeitCause;
use super::program::Program;
use crate::core::error::Error;
use crate::core::game::{Outcome, Winner};
use crate::core::input::text::quoted;
use crate::core::json_patch::{JsonPatch, StateOrPatch};
use crate::harness::Contest;
use crate::harness::bots::{Failure, Seat};
use crate::harness::logs::notes::note_in;
use crate::harness::offered_commands::OfferedCommands;

/// Sent before a game's first turn.
#[derive(Serialize)]
#[serde(tag = "type", rename = "start")]
struct StartMessage<'a> {
    side: u8,
    seed: u64,
    rules: &'a RawValue,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<&'a Value>,
}

/// Asks for one command.
#[derive(Serialize)]
#[serde(tag = "type", rename = "turn")]
struct TurnMessage<State, Event, Commands> {
    #[serde(flatten)]
    state: StateOrPatch<State>,
    /// Those since the bot's last turn.
    events: Vec<Event>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Commands>,
}

/// Sent when a game is over. It wants no answer.
#[derive(Serialize)]
#[serde(tag = "type", rename = "end")]
struct EndMessage<Event> {
    winner: Winner,
    reason: &'static str,
    events: Vec<Event>,
}

/// Writes the messages of one external bot's games.
pub(super) struct MessageWriter<G: Contest> {
    rules: Arc<G::Rules>,
    /// Spelled once, for every game.
    rules_json: Box<RawValue>,
    options: Option<Value>,
    lists_legal: bool,
    sends_patches: bool,
}

impl<G: Contest> MessageWriter<G> {
    pub(super) fn new(rules: &Arc<G::Rules>, program: &Program) -> Self {
        Self {
            options: program.options.clone(),
            lists_legal: program.lists_legal,
            sends_patches: program.sends_patches,
            ..Self::with_defaults(rules)
        }
    }

    pub(super) fn with_defaults(rules: &Arc<G::Rules>) -> Self {
        let rules_json = to_raw_value(&G::public_rules(rules)).expect("a JSON value is JSON");
        Self { rules: Arc::clone(rules), rules_json, options: None, lists_legal: true, sends_patches: false }
    }

    /// Sets `note` to the line's. A line that is no command forfeits.
    pub(super) fn read_answer(&self, line: &str, note: &mut Option<String>) -> Result<G::Command, Failure> {
        let command = G::read_command(&self.rules, line)
            .map_err(|error| ForfeitCause::IllegalCommand.forfeit(format!("{}: {error}", quoted(line))))?;
        *note = note_in::<G>(&self.rules, line, command);
        Ok(command)
    }

    pub(super) fn start(&self, seat: Seat, out: &mut Vec<u8>) -> serde_json::Result<()> {
        let options = self.options.as_ref();
        write_line(&StartMessage { side: seat.side.number(), seed: seat.seed, rules: &self.rules_json, options }, out)
    }

    /// `told` is the state of the game's last turn, which is kept only for patches.
    pub(super) fn turn(
        &self,
        view: G::View<'_>,
        events: &[G::Event],
        told: &mut Option<Value>,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        let legal = self.lists_legal.then(|| OfferedCommands::<G>::in_view(&self.rules, view));
        let whole = G::view_json(view);
        let state = match told {
            Some(told) => StateOrPatch::Patch(JsonPatch::of_update(told, serde_json::to_value(whole)?)),
            None => {
                *told = self.sends_patches.then(|| serde_json::to_value(&whole)).transpose()?;
                StateOrPatch::State(whole)
            }
        };
        write_line(&TurnMessage { state, events: self.events(events), legal }, out)
    }

    pub(super) fn end(&self, outcome: Outcome, events: &[G::Event], out: &mut Vec<u8>) -> serde_json::Result<()> {
        let message =
            EndMessage { winner: Winner(outcome.winner), reason: outcome.reason.name(), events: self.events(events) };
        write_line(&message, out)
    }

    fn events(&self, events: &[G::Event]) -> Vec<impl Serialize> {
        events.iter().map(|&event| G::event_json(&self.rules, event)).collect()
    }
}

/// The fault is the game's, so the bot must not lose by it.
pub(super) fn unwritable(cause: serde_json::Error) -> Failure {
    Failure::Abort(Error::Input(format!("the game cannot be written as JSON: {cause}")))
}

/// Fails only for a game whose state or events are no JSON, such as a map whose keys are not text.
fn write_line(message: &impl Serialize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    serde_json::to_writer(&mut *out, message)?;
    out.push(b'\n');
    Ok(())
}
