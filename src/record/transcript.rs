//! A log as it is being written, with the checks that close it.

use std::fmt::Write;

use super::header::Header;
use crate::game::{Game, Outcome, Recorded, StateHash};
use crate::input::toml_out::inline;

const TRAIL_DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
const TRAIL_WIDTH: usize = 100;

/// One line of a log's commands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry<G: Game> {
    Command(G::Command),
    /// The player to move failed to give a command, for this cause.
    Forfeit(String),
}

impl<G: Recorded> Entry<G> {
    pub(crate) fn apply(&self, game: &mut G, on_event: &mut impl FnMut(G::Event)) -> Result<(), G::Refusal> {
        match self {
            Entry::Command(command) => game.apply(*command, on_event),
            Entry::Forfeit(_) => {
                game.forfeit(on_event);
                Ok(())
            }
        }
    }

    #[inline]
    pub(crate) fn write(&self, rules: &G::Rules, text: &mut String) {
        match self {
            Entry::Command(command) => G::write_command(rules, *command, text),
            Entry::Forfeit(cause) => text.extend(["Forfeit ", &inline(&cause.as_str().into())]),
        }
    }

    pub(crate) fn spelled(&self, rules: &G::Rules) -> String {
        let mut text = String::new();
        self.write(rules, &mut text);
        text
    }
}

/// The hash of the states passed through, and one check digit for each, which locates a change.
#[derive(Clone)]
pub(crate) struct Checks {
    hash: StateHash,
    /// The hash of the rules, the seed and the first state.
    pub(crate) opening: u64,
    pub(crate) trail: Vec<u8>,
}

impl Checks {
    pub(crate) fn new<G: Recorded>(header: &Header<G>, game: &G) -> Self {
        let mut hash = StateHash::new(header.ruleset.fingerprint);
        hash.word(header.seed);
        game.digest(None, &mut hash);
        Self { opening: hash.seal(), hash, trail: Vec::with_capacity(256) }
    }

    /// Takes in an entry and the state that it led to.
    #[inline]
    pub(crate) fn add<G: Recorded>(&mut self, entry: &Entry<G>, game: &G) {
        game.digest(if let Entry::Command(command) = entry { Some(*command) } else { None }, &mut self.hash);
        self.trail.push(TRAIL_DIGITS[self.hash.seal() as usize % 32]);
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash.value()
    }

    pub(crate) fn write_ending(&self, outcome: Outcome, text: &mut String) {
        text.extend(["Result ", outcome.winner_name(), " ", outcome.reason.name(), "\n"]);
        let _ = writeln!(text, "Opening {:08x}", self.opening as u32);
        for digits in self.trail.chunks(TRAIL_WIDTH) {
            text.extend(["Trail ", str::from_utf8(digits).unwrap_or_default(), "\n"]);
        }
        let _ = writeln!(text, "Hash {:016x}", self.hash());
    }
}

pub(crate) struct Transcript {
    /// What has been written and not yet taken away.
    pub(crate) text: String,
    pub(crate) checks: Checks,
}

impl Transcript {
    /// Adds an entry that `game` has just accepted, and the ending if that was the last.
    #[inline]
    pub(crate) fn add<G: Recorded>(&mut self, entry: &Entry<G>, game: &G) {
        entry.write(game.rules(), &mut self.text);
        self.text.push('\n');
        self.checks.add(entry, game);
        if game.to_move().is_none()
            && let Some(outcome) = game.outcome()
        {
            self.checks.write_ending(outcome, &mut self.text);
        }
    }
}
