//! Playing a log's commands again, and finding the first line that is not as it was written.

use super::closing::{ClosingLines, Replayed};
use super::entry_lines::EntryLines;
use super::header::{Header, LogLayout};
use super::log::Log;
use super::notes::{Notes, note_in};
use super::transcript::{Checks, Entry, Transcript};
use crate::core::error::{Error, Fault, Result};
use crate::core::game::{Game, Recorded};
use crate::core::prose::counted;

/// How a log stood up to being replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Verified,
    /// All that is there plays, but the end is missing.
    CutOff(Fault),
    /// Every command plays, but not to the recorded states.
    Changed(Fault),
    /// A command could not be played. The fault is that, or an earlier change.
    Broken(Fault),
}

impl Verdict {
    pub(crate) fn fault(&self) -> Option<&Fault> {
        match self {
            Verdict::Verified => None,
            Verdict::CutOff(fault) | Verdict::Changed(fault) | Verdict::Broken(fault) => Some(fault),
        }
    }

    pub(crate) fn require_verified(&self) -> Result<()> {
        match self.fault() {
            Some(fault) => Err(Error::Check(fault.to_string())),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct EntrySpan {
    pub(super) first_line: usize,
    /// The offset at which its last line ends.
    pub(super) end: usize,
}

/// A log, played as far as it goes.
pub(crate) struct Replay<G: Game> {
    pub(crate) entries: Vec<Entry<G>>,
    pub(crate) notes: Notes,
    /// Where each entry stands in the text.
    pub(super) spans: Vec<EntrySpan>,
    pub(crate) game: G,
    pub(crate) checks: Checks,
    pub(crate) verdict: Verdict,
}

impl<G: Recorded> Log<G> {
    pub(crate) fn replay(&self) -> Replay<G> {
        self.replay_with(&mut |_| {})
    }

    pub(crate) fn replay_with(&self, on_event: &mut dyn FnMut(G::Event)) -> Replay<G> {
        let mut game = self.header.start();
        let mut checks = Checks::new(&self.header, &game);
        let mut entries = Vec::new();
        let mut notes = Notes::new();
        let mut spans = Vec::new();
        let mut closing = ClosingLines::default();
        let mut refused = None;
        let mut lines = self.lines().peekable();
        while let Some(line) = lines.next() {
            if closing.has_hash() {
                let message = "the log has ended, and this follows; a file holds one game";
                refused.get_or_insert(self.fault(line.number, message));
                break;
            }
            if closing.take(line) || refused.is_some() {
                continue;
            }
            let entry_lines = EntryLines::take(self.header.format, line, &mut lines);
            match entry_lines.play(&mut game, on_event) {
                Ok(entry) => {
                    checks.add(&entry, &game);
                    let note = entry.command().and_then(|command| note_in::<G>(game.rules(), line.text, command));
                    notes.extend(note.map(|note| (entries.len(), note)));
                    entries.push(entry);
                    spans.push(EntrySpan { first_line: line.number, end: entry_lines.end() });
                }
                Err(failure) => {
                    if failure.has_changed_game {
                        game = self.game_after(&entries);
                    }
                    let is_cut_off = failure.could_be_cut_off && lines.peek().is_none();
                    refused = (!is_cut_off).then(|| self.fault(failure.line, failure.message));
                }
            }
        }
        let outcome = game.outcome().filter(|_| game.to_move().is_none());
        let replayed = Replayed { checks: &checks, spans: &spans, outcome, is_whole: refused.is_none() };
        let change = closing.first_change(self, &replayed);
        let verdict = match (refused, change) {
            (Some(refused), change) => Verdict::Broken(change.unwrap_or(refused)),
            (None, Some(change)) => Verdict::Changed(change),
            (None, None) if closing.has_whole_hash() => Verdict::Verified,
            (None, None) => {
                let lack = if game.to_move().is_some() { "the game is unfinished" } else { "its hash is missing" };
                let message = format!("the log is cut off after {}: {lack}", counted(spans.len(), "command"));
                let last_line = spans.last().map_or(self.last_header_line, |span| span.first_line);
                Verdict::CutOff(self.fault(last_line, message))
            }
        };
        Replay { entries, notes, spans, game, checks, verdict }
    }

    /// The game after entries that have been played once already.
    fn game_after(&self, entries: &[Entry<G>]) -> G {
        let mut game = self.header.start();
        walk(&mut game, entries, |_, _, _| Ok(())).expect("the same entries give the same game");
        game
    }
}

/// Plays entries that are known to be legal, and shows each with its events and the state after it.
pub(crate) fn walk<G: Recorded>(
    game: &mut G,
    entries: &[Entry<G>],
    mut show: impl FnMut(&Entry<G>, &[G::Event], &G) -> Result<()>,
) -> Result<()> {
    let mut events = Vec::new();
    for entry in entries {
        events.clear();
        entry.apply(game, &mut |event| events.push(event)).map_err(|refusal| Error::Check(refusal.to_string()))?;
        show(entry, &events, game)?;
    }
    Ok(())
}

/// A game as a log of its own.
pub(crate) fn standalone<G: Recorded>(header: &Header<G>, entries: &[Entry<G>], notes: &Notes) -> Result<Vec<u8>> {
    let mut game = header.start();
    let mut transcript = Transcript::new(header, &game, LogLayout::Standalone);
    let mut notes_in_turn = (0..).map(|place| notes.get(&place));
    walk(&mut game, entries, |entry, _, game| {
        transcript.note = notes_in_turn.next().flatten().cloned();
        transcript.add(entry, game);
        Ok(())
    })?;
    Ok(transcript.take())
}
