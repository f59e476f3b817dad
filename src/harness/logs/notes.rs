//! Notes: what follows a `#` after a command. A log keeps them, and they are no part of the game or its hash.

use std::collections::BTreeMap;

use crate::core::game::Game;
use crate::core::input::text::printable;

/// What a log has between a command and its note.
pub(crate) const NOTE_START: &str = " # ";
const MOST_NOTE_CHARS: usize = 200;
/// Of one bot in one game. Its later notes are dropped.
pub(crate) const MOST_NOTE_BYTES_IN_GAME: usize = 100_000;

/// By the place of their entry in the log, from 0.
pub(crate) type Notes = BTreeMap<usize, String>;

/// The note in a line that reads as `command`, cut to its limit and safe to show.
pub(crate) fn note_in<G: Game>(rules: &G::Rules, line: &str, command: G::Command) -> Option<String> {
    // A name may hold a `#` too.
    let ends_command = |&mark: &usize| G::read_command(rules, &line[..mark]).is_ok_and(|read| read == command);
    let mark = line.match_indices('#').map(|(mark, _)| mark).find(ends_command)?;
    let words: Vec<&str> = line[mark + 1..].split_whitespace().collect();
    let note: String = printable(&words.join(" ")).chars().take(MOST_NOTE_CHARS).collect();
    (!note.is_empty()).then(|| note.trim_end().to_owned())
}

/// A note as a replay tells it.
pub(crate) fn note_sentence(name: &str, note: &str) -> String {
    format!("{name} notes: “{note}”")
}
