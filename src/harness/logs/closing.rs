//! The lines that close a log, and comparing them with a replay to find the first line that was changed.

use super::log::{Log, LogLine};
use super::replay::EntrySpan;
use super::transcript::Checks;
use crate::core::error::Fault;
use crate::core::game::words::{split_first, uncommented};
use crate::core::game::{Outcome, Recorded};
use crate::core::input::names::fold;

const HASH_DIGITS: usize = 16;

/// What a log states after its last command.
#[derive(Default)]
pub(super) struct ClosingLines {
    result: Option<Stated>,
    opening: Option<Stated>,
    trail: Option<Stated>,
    hash: Option<Stated>,
}

struct Stated {
    /// The first, where the text runs over several.
    line: usize,
    /// Without blanks and letter case.
    text: String,
}

/// What playing a log's commands gave.
pub(super) struct Replayed<'a> {
    pub(super) checks: &'a Checks,
    pub(super) spans: &'a [EntrySpan],
    /// `None` unless the game is over.
    pub(super) outcome: Option<Outcome>,
    /// Whether every command could be played.
    pub(super) is_whole: bool,
}

impl ClosingLines {
    /// Takes in a line if it is one of these, and returns whether it was.
    pub(super) fn take(&mut self, line: LogLine<'_>) -> bool {
        let (word, rest) = split_first(line.text);
        let parts = [
            ("Result", &mut self.result),
            ("Opening", &mut self.opening),
            ("Trail", &mut self.trail),
            ("Hash", &mut self.hash),
        ];
        let Some((_, part)) = parts.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) else { return false };
        let stated = part.get_or_insert(Stated { line: line.number, text: String::new() });
        stated.text.push_str(&fold(uncommented(rest)));
        true
    }

    /// The hash is a log's last line.
    pub(super) fn has_hash(&self) -> bool {
        self.hash.is_some()
    }

    pub(super) fn has_whole_hash(&self) -> bool {
        self.hash.as_ref().is_some_and(|hash| hash.text.len() >= HASH_DIGITS)
    }

    /// Compares what the log states with what the replay gave, earliest cause first.
    pub(super) fn first_change<G: Recorded>(&self, log: &Log<G>, replayed: &Replayed<'_>) -> Option<Fault> {
        if let Some(place) = &log.changed_rules {
            return Some(
                place.fault("the rules are not those that this game was played by: their fingerprint differs"),
            );
        }
        let checks = replayed.checks;
        let hash = format!("{:016x}", checks.hash());
        let wrong_hash = self.differing_line(&self.hash, &hash);
        let wrong_opening = self.differing_line(&self.opening, &format!("{:08x}", checks.opening as u32));
        if replayed.is_whole && self.has_hash() && wrong_hash.is_none() {
            // The game is as it was, so any fault is in the check lines themselves.
            let wrong_trail = self.differing_line(&self.trail, &String::from_utf8_lossy(&checks.trail));
            if let Some(line) = wrong_opening.or(wrong_trail) {
                return Some(log.fault(line, "these check digits have been changed"));
            }
        } else if wrong_opening.is_some() {
            return Some(log.seed_place.fault("the seed or a player's profile is not what this game started with"));
        } else if let Some(index) = self.first_differing_entry(checks) {
            let message = "the game differs from the recorded one here: this command, or one just before, was changed";
            return Some(log.fault(replayed.spans[index].first_line, message));
        }
        if !replayed.is_whole {
            return None;
        }
        let wrong_hash = wrong_hash.map(|line| log.fault(line, format!("the commands give the hash {hash}")));
        self.result_fault(log, replayed.outcome).or(wrong_hash)
    }

    fn first_differing_entry(&self, checks: &Checks) -> Option<usize> {
        self.trail.as_ref()?.text.bytes().zip(&checks.trail).position(|(stated, &found)| stated != found)
    }

    fn result_fault<G: Recorded>(&self, log: &Log<G>, outcome: Option<Outcome>) -> Option<Fault> {
        if let (None, Some(hash)) = (&self.result, &self.hash) {
            return Some(log.fault(hash.line, "the Result line before this one is missing"));
        }
        let result = outcome.map(|outcome| format!("{} {}", outcome.winner_name(), outcome.reason.name()));
        let line = self.differing_line(&self.result, &fold(result.as_deref().unwrap_or_default()))?;
        let found = result.map_or("leave the game unfinished".into(), |result| format!("give \"Result {result}\""));
        Some(log.fault(line, format!("the commands {found}")))
    }

    /// The line of a statement that is not what was `found`. The log's last line may be cut short, which is no change.
    fn differing_line(&self, stated: &Option<Stated>, found: &str) -> Option<usize> {
        let stated = stated.as_ref()?;
        let may_be_cut = self.hash.as_ref().is_none_or(|hash| hash.line == stated.line);
        let agrees = if may_be_cut { found.starts_with(&stated.text) } else { found == stated.text };
        (!agrees).then_some(stated.line)
    }
}
