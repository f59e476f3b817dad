//! The lines of `play --json` and `replay --json`.

use std::io::{self, Write};

use serde::Serialize;

use super::Playable;
use crate::harness::logs::transcript::Entry;

#[derive(Serialize)]
struct AcceptedLine<Event, State> {
    ok: bool,
    command: Option<String>,
    events: Vec<Event>,
    state: State,
}

#[derive(Serialize)]
struct RefusedLine<'a, State> {
    ok: bool,
    error: &'a str,
    state: State,
}

/// The line for an entry, or with none, the opening line.
pub(crate) fn write_accepted<G: Playable>(
    out: &mut impl Write,
    entry: Option<&Entry<G>>,
    events: &[G::Event],
    game: &G,
) -> io::Result<()> {
    let command = entry.map(|entry| entry.spelled(game.rules()));
    let events = events.iter().map(|&event| G::event_json(game.rules(), event)).collect();
    write_line(out, &AcceptedLine { ok: true, command, events, state: game.state_json() })
}

pub(crate) fn write_refused<G: Playable>(out: &mut impl Write, error: &str, game: &G) -> io::Result<()> {
    write_line(out, &RefusedLine { ok: false, error, state: game.state_json() })
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    out.write_all(&bytes)
}
