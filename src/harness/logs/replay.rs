//! Playing a log's commands again, and finding the first line that is not as it was written.

use super::entry_lines::EntryLines;
use super::header::{Header, LogLayout};
use super::log::{Ending, Log};
use super::transcript::{Checks, Entry, Transcript};
use crate::core::error::{Error, Fault, Result};

use crate::core::game::{Game, Recorded};
use crate::core::input::text::counted;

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
        self.fault().map_or(Ok(()), |fault| Err(Error::Check(fault.to_string())))
    }
}

#[derive(Clone, Copy)]
pub(super) struct EntrySpan {
    first_line: usize,
    /// The offset at which its last line ends.
    pub(super) end: usize,
}

/// A log, played as far as it goes.
pub(crate) struct Replay<G: Game> {
    pub(crate) entries: Vec<Entry<G>>,
    /// Where each entry stands in the text.
    pub(super) played: Vec<EntrySpan>,
    pub(crate) game: G,
    pub(crate) checks: Checks,
    pub(crate) verdict: Verdict,
}

impl<G: Recorded> Log<G> {
    pub(crate) fn replay(&self) -> Replay<G> {
        self.replay_with(&mut |_| {})
    }

    pub(crate) fn replay_with(&self, on_event: &mut impl FnMut(G::Event)) -> Replay<G> {
        let mut game = self.header.start();
        let mut checks = Checks::new(&self.header, &game);
        let mut entries = Vec::new();
        let mut played = Vec::new();
        let mut ending = Ending::default();
        let mut refused = None;
        let mut lines = self.lines().peekable();
        while let Some(line) = lines.next() {
            if ending.hash.is_some() {
                let message = "the log has ended, and this follows; a file holds one game";
                refused.get_or_insert(self.fault(line.number, message));
                break;
            }
            if ending.take(line) || refused.is_some() {
                continue;
            }
            let entry_lines = EntryLines::take(self.header.format, line, &mut lines);
            match entry_lines.play(&mut game, on_event) {
                Ok(entry) => {
                    checks.add(&entry, &game);
                    entries.push(entry);
                    played.push(EntrySpan { first_line: line.number, end: entry_lines.end() });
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
        let change = self.first_change(&ending, &checks, &played, &game, refused.is_none());
        let verdict = match (refused, change) {
            (Some(refused), change) => Verdict::Broken(change.unwrap_or(refused)),
            (None, Some(change)) => Verdict::Changed(change),
            (None, None) if ending.has_whole_hash() => Verdict::Verified,
            (None, None) => {
                let lack = if game.to_move().is_some() { "the game is unfinished" } else { "its hash is missing" };
                let message = format!("the log is cut off after {}: {lack}", counted(played.len(), "command"));
                let last_line = played.last().map_or(self.last_header_line(), |span| span.first_line);
                Verdict::CutOff(self.fault(last_line, message))
            }
        };
        Replay { entries, played, game, checks, verdict }
    }

    /// The game after entries that have been played once already.
    fn game_after(&self, entries: &[Entry<G>]) -> G {
        let mut game = self.header.start();
        walk(&mut game, entries, |_, _, _| Ok(())).expect("the same entries give the same game");
        game
    }

    fn fault(&self, line: usize, message: impl Into<String>) -> Fault {
        self.place.at_line(line).fault(message)
    }

    /// Compares what the log states with what the replay gave, earliest cause first.
    fn first_change(
        &self,
        ending: &Ending,
        checks: &Checks,
        played: &[EntrySpan],
        game: &G,
        played_all: bool,
    ) -> Option<Fault> {
        if let Some(place) = &self.changed_rules {
            return Some(
                place.fault("the rules are not those that this game was played by: their fingerprint differs"),
            );
        }
        // A line that is cut short is no change.
        let differs = |stated: &Option<(usize, String)>, found: &str| {
            let (line, stated) = stated.as_ref()?;
            (!found.starts_with(stated)
                || (ending.hash.as_ref().is_some_and(|(last, _)| last != line) && found != stated))
                .then_some(*line)
        };
        let wrong_hash = differs(&ending.hash, &format!("{:016x}", checks.hash()));
        let wrong_opening = differs(&ending.opening, &format!("{:08x}", checks.opening as u32));
        if played_all && ending.hash.is_some() && wrong_hash.is_none() {
            // The game is as it was, so any fault is in the check lines themselves.
            if let Some(line) = wrong_opening.or(differs(&ending.trail, &String::from_utf8_lossy(&checks.trail))) {
                return Some(self.fault(line, "these check digits have been changed"));
            }
        } else if wrong_opening.is_some() {
            return Some(self.header_place.fault("the seed or a player's profile is not what this game started with"));
        } else if let Some((_, trail)) = &ending.trail
            && let Some(index) = trail.bytes().zip(&checks.trail).position(|(stated, &found)| stated != found)
        {
            let message = "the game differs from the recorded one here: this command, or one just before, was changed";
            return Some(self.fault(played[index].first_line, message));
        }
        if !played_all {
            return None;
        }
        let result = game.outcome().filter(|_| game.to_move().is_none());
        let result = result.map(|outcome| format!("{} {}", outcome.winner_name(), outcome.reason.name()));
        if let Some(line) = differs(&ending.result, &result.as_deref().unwrap_or_default().replace(' ', "")) {
            let found = result.map_or("leave the game unfinished".into(), |result| format!("give \"Result {result}\""));
            return Some(self.fault(line, format!("the commands {found}")));
        }
        if let (None, Some((line, _))) = (&ending.result, &ending.hash) {
            return Some(self.fault(*line, "the Result line before this one is missing"));
        }
        wrong_hash.map(|line| self.fault(line, format!("the commands give the hash {:016x}", checks.hash())))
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
pub(crate) fn standalone<G: Recorded>(header: &Header<G>, entries: &[Entry<G>]) -> Result<Vec<u8>> {
    let mut game = header.start();
    let mut transcript = Transcript::new(header, &game, LogLayout::Standalone);
    walk(&mut game, entries, |entry, _, game| {
        transcript.add(entry, game);
        Ok(())
    })?;
    Ok(transcript.take())
}
