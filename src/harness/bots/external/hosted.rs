//! A bot of the [host](crate::core::process::host), such as a Python function.

use std::sync::Arc;

use super::messages::{MessageWriter, unwritable};
use crate::core::process::host::{Conversation, HostedEntrant};
use crate::harness::Contest;
use crate::harness::bots::{Bot, Entrant, Failure, Seat};

pub(in crate::harness::bots) fn entrant<G: Contest>(
    hosted: Arc<dyn HostedEntrant>,
    rules: &Arc<G::Rules>,
) -> Entrant<G> {
    let messages = Arc::new(MessageWriter::<G>::with_defaults(rules));
    Entrant::new(hosted.name().to_owned(), move |seat| HostedBot {
        conversation: hosted.begin_game(),
        messages: Arc::clone(&messages),
        untold_seat: Some(seat),
        events: Vec::new(),
        note: None,
    })
}

struct HostedBot<G: Contest> {
    conversation: Conversation,
    messages: Arc<MessageWriter<G>>,
    /// `None` once the game's `start` has been sent.
    untold_seat: Option<Seat>,
    /// The events since its last turn.
    events: Vec<G::Event>,
    /// What came with its last answer.
    note: Option<String>,
}

impl<G: Contest> Bot<G> for HostedBot<G> {
    fn decide(&mut self, view: G::View<'_>) -> Result<G::Command, Failure> {
        let mut lines = Vec::new();
        if let Some(seat) = self.untold_seat.take() {
            self.messages.start(seat, &mut lines).map_err(unwritable)?;
        }
        self.messages.turn(view, &self.events, &mut None, &mut lines).map_err(unwritable)?;
        self.events.clear();
        self.messages.read_answer(&(self.conversation)(lines).map_err(Failure::Abort)?, &mut self.note)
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
}
