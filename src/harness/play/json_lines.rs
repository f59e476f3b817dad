//! The lines of `play --json` and `replay --json`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::Playable;
use crate::core::game::Side;
use crate::core::json_patch::{JsonPatch, StateOrPatch};
use crate::harness::logs::transcript::Entry;
use crate::harness::offered_commands::OfferedCommands;

/// What the lines hold.
#[derive(Clone, Copy)]
pub(crate) struct LineOptions {
    /// Whether those after the first give only the state's changes.
    pub(crate) sends_patches: bool,
    pub(crate) lists_legal: bool,
    /// The one player whose knowledge they are limited to.
    pub(crate) viewer: Option<Side>,
}

/// What is kept of the state that a program has been told, to tell it only the changes.
pub(crate) trait ToldState<G> {
    fn of(game: &G) -> Self;

    /// Catches up with the game, and returns the changes.
    fn update(&mut self, game: &G) -> JsonPatch;
}

/// Any game can keep its whole state, which takes time in proportion to that state's size.
impl<G: Playable> ToldState<G> for Value {
    fn of(game: &G) -> Self {
        to_value(game.state_json())
    }

    fn update(&mut self, game: &G) -> JsonPatch {
        JsonPatch::of_update(self, Self::of(game))
    }
}

pub(crate) fn to_value(state: impl Serialize) -> Value {
    serde_json::to_value(state).expect("a state is JSON")
}

/// What a line has before its state.
#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a, Event> {
    Accepted { ok: bool, command: Option<String>, events: Vec<Event> },
    Refused { ok: bool, error: &'a str },
}

#[derive(Serialize)]
struct Line<'a, Event, State, Commands> {
    #[serde(flatten)]
    answer: Answer<'a, Event>,
    #[serde(flatten)]
    state: StateOrPatch<State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Commands>,
}

/// The state of the last line, where the next is to be a patch of it.
enum LastState<G: Playable> {
    Whole(G::ToldState),
    View(Side, Value),
}

pub(crate) struct JsonLines<G: Playable, W> {
    out: W,
    options: LineOptions,
    has_bot: [bool; 2],
    last_state: Option<LastState<G>>,
    /// The player to move, if the viewer may not learn their next command.
    secret_mover: Option<Side>,
    /// Those that no line has given yet.
    events: Vec<G::Event>,
}

impl<G: Playable, W: Write> JsonLines<G, W> {
    /// Writes the opening line.
    pub(crate) fn open(out: W, game: &G, options: LineOptions, has_bot: [bool; 2]) -> io::Result<Self> {
        let secret_mover = secret_mover(game, options.viewer);
        let mut lines = Self { out, options, has_bot, last_state: None, secret_mover, events: Vec::new() };
        lines.write(Answer::Accepted::<()> { ok: true, command: None, events: Vec::new() }, None, game)?;
        lines.last_state = options.sends_patches.then(|| match options.viewer {
            Some(viewer) => LastState::View(viewer, to_value(G::view_json(game.view(viewer)))),
            None => LastState::Whole(G::ToldState::of(game)),
        });
        Ok(lines)
    }

    pub(crate) fn write_accepted(&mut self, entry: &Entry<G>, events: &[G::Event], game: &G) -> io::Result<()> {
        let viewer = self.options.viewer;
        self.events.extend(events.iter().filter(|&&event| viewer.is_none_or(|viewer| G::reveals(event, viewer))));
        let secret_of = std::mem::replace(&mut self.secret_mover, secret_mover(game, viewer));
        // A bot's secret commands in a row share one line, since even their number would tell something.
        if secret_of.is_some_and(|side| self.has_bot[side]) && self.secret_mover == secret_of {
            return Ok(());
        }
        let command = secret_of.is_none().then(|| entry.spelled(game.rules()));
        let events = self.events.drain(..).map(|event| G::event_json(game.rules(), event)).collect();
        let patch = self.last_state.as_mut().map(|last_state| match last_state {
            LastState::Whole(told) => told.update(game),
            LastState::View(viewer, told) => JsonPatch::of_update(told, to_value(G::view_json(game.view(*viewer)))),
        });
        self.write(Answer::Accepted { ok: true, command, events }, patch, game)
    }

    pub(crate) fn write_refused(&mut self, error: &str, game: &G) -> io::Result<()> {
        self.write(Answer::Refused::<()> { ok: false, error }, self.last_state.is_some().then(JsonPatch::default), game)
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn write(&mut self, answer: Answer<'_, impl Serialize>, patch: Option<JsonPatch>, game: &G) -> io::Result<()> {
        let legal = self.options.lists_legal.then(|| OfferedCommands::in_game(game, self.options.viewer));
        let mut bytes = match (patch, self.options.viewer) {
            (Some(patch), _) => serde_json::to_vec(&Line { answer, state: StateOrPatch::<()>::Patch(patch), legal }),
            (None, Some(viewer)) => {
                serde_json::to_vec(&Line { answer, state: StateOrPatch::State(G::view_json(game.view(viewer))), legal })
            }
            (None, None) => serde_json::to_vec(&Line { answer, state: StateOrPatch::State(game.state_json()), legal }),
        }?;
        bytes.push(b'\n');
        self.out.write_all(&bytes)
    }
}

fn secret_mover<G: Playable>(game: &G, viewer: Option<Side>) -> Option<Side> {
    let viewer = viewer?;
    game.to_move().filter(|&mover| mover != viewer && !game.shows_next_command_to(viewer))
}
