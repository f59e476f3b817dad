//! Playing a log's commands again, and finding the first line that is not as it was written.

use super::header::{Header, LogLayout};
use super::log::{Ending, Line, Log};
use super::transcript::{Checks, Entry, Transcript};
use crate::core::error::{Error, Fault, Result};
use crate::core::game::words::split_first;
use crate::core::game::{Game, Recorded};
use crate::core::input::text::{counted, quoted};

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

/// A log, played as far as it goes.
pub(crate) struct Replay<G: Game> {
    pub(crate) entries: Vec<Entry<G>>,
    /// The line of each entry, and the offset at which that line ends.
    pub(super) played: Vec<(usize, usize)>,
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
        let (mut entries, mut played, mut ending) = (Vec::new(), Vec::new(), Ending::default());
        let mut refused = None;
        for line in self.lines() {
            if ending.hash.is_some() {
                refused.get_or_insert(
                    self.fault(line.number, "the log has ended, and this follows; a file holds one game"),
                );
                break;
            }
            if ending.take(line) || refused.is_some() {
                continue;
            }
            match play(&mut game, line, on_event) {
                Ok(entry) => {
                    checks.add(&entry, &game);
                    entries.push(entry);
                    played.push((line.number, line.end()));
                }
                // The writer was stopped in the middle of its last line.
                Err(_) if !line.text.ends_with('\n') && ending.hash.is_none() => {}
                Err(cause) => refused = Some(self.fault(line.number, format!("{}: {cause}", quoted(line.text.trim())))),
            }
        }
        let change = self.first_change(&ending, &checks, &played, &game, refused.is_none());
        let verdict = match (refused, change) {
            (Some(refused), change) => Verdict::Broken(change.unwrap_or(refused)),
            (None, Some(change)) => Verdict::Changed(change),
            (None, None) if ending.hash.as_ref().is_some_and(|(_, hash)| hash.len() >= 16) => Verdict::Verified,
            (None, None) => {
                let lack = if game.to_move().is_some() { "the game is unfinished" } else { "its hash is missing" };
                let message = format!("the log is cut off after {}: {lack}", counted(played.len(), "command"));
                Verdict::CutOff(self.fault(played.last().map_or(self.last_header_line(), |&(line, _)| line), message))
            }
        };
        Replay { entries, played, game, checks, verdict }
    }

    fn fault(&self, line: usize, message: impl Into<String>) -> Fault {
        self.place.at_line(line).fault(message)
    }

    /// Compares what the log states with what the replay gave, earliest cause first.
    fn first_change(
        &self,
        ending: &Ending,
        checks: &Checks,
        played: &[(usize, usize)],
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
            return Some(self.fault(played[index].0, message));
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

fn play<G: Recorded>(game: &mut G, line: Line<'_>, on_event: &mut impl FnMut(G::Event)) -> Result<Entry<G>, String> {
    let (word, rest) = split_first(line.text);
    let entry = if word.eq_ignore_ascii_case("Forfeit") && game.to_move().is_some() {
        let cause = serde_json::Deserializer::from_str(rest).into_iter().next().and_then(Result::ok);
        Entry::Forfeit(cause.unwrap_or_else(|| rest.trim().to_owned()))
    } else {
        Entry::Command(game.parse(line.text).map_err(|error| error.to_string())?)
    };
    entry.apply(game, on_event).map_err(|refusal| refusal.to_string())?;
    Ok(entry)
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
