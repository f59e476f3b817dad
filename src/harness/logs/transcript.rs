//! A log as it is being written, with the checks that close it.

use super::archive::ABBREVIATION;
use super::header::{Header, LogLayout, write_hex};
use super::notes::NOTE_START;
use crate::core::game::{Game, Outcome, Recorded, StateHash, spelling_hash};
use crate::core::input::toml_out::inline;

/// Starts the line of a command that the game chose by itself.
pub(super) const AUTOMATIC_MARK: char = '>';
/// How these lines start, as they are written. The reader of a single log also takes other spellings.
pub(super) const FORFEIT_START: &str = "Forfeit ";
pub(super) const RESULT_START: &str = "Result ";
pub(super) const HASH_START: &str = "Hash ";
const TRAIL_DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
const TRAIL_WIDTH: usize = 100;

/// One step of a logged game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry<G: Game> {
    /// A player's command, and those that the game then chose by itself, if the log's format records them.
    Command(G::Command, Vec<G::Command>),
    /// The player to move failed to give a command, for this cause.
    Forfeit(String),
}

impl<G: Recorded> Entry<G> {
    #[inline]
    fn automatic_commands(&self) -> &[G::Command] {
        match self {
            Entry::Command(_, automatic) if G::GIVES_AUTOMATIC_COMMANDS => automatic,
            _ => &[],
        }
    }

    #[inline]
    pub(crate) fn command(&self) -> Option<G::Command> {
        match self {
            Entry::Command(command, _) => Some(*command),
            Entry::Forfeit(_) => None,
        }
    }

    /// Plays it again, just as it was recorded.
    pub(crate) fn apply(&self, game: &mut G, mut on_event: &mut dyn FnMut(G::Event)) -> Result<(), G::Refusal> {
        match self {
            Entry::Command(command, automatic) => game.apply_recorded(*command, automatic, &mut on_event),
            Entry::Forfeit(_) => {
                game.forfeit(&mut on_event);
                Ok(())
            }
        }
    }

    #[inline]
    pub(crate) fn write(&self, rules: &G::Rules, text: &mut String) {
        match self {
            Entry::Command(command, _) => G::write_command(rules, *command, text),
            Entry::Forfeit(cause) => text.extend([FORFEIT_START, &inline(&cause.as_str().into())]),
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
        if !entry.automatic_commands().is_empty() {
            self.hash.word(hash_of_spellings::<G>(game.rules(), entry.automatic_commands()));
        }
        game.digest(entry.command(), &mut self.hash);
        self.trail.push(TRAIL_DIGITS[self.hash.seal() as usize % TRAIL_DIGITS.len()]);
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash.value()
    }
}

fn hash_of_spellings<G: Game>(rules: &G::Rules, commands: &[G::Command]) -> u64 {
    let mut text = String::new();
    for &command in commands {
        G::write_command(rules, command, &mut text);
        text.push(';');
    }
    spelling_hash(&text)
}

pub(crate) struct Transcript {
    layout: LogLayout,
    checks: Checks,
    /// What has been written and not yet taken away.
    bytes: Vec<u8>,
    /// Kept to reuse its memory.
    line: String,
    /// For the next entry, if that is a command.
    pub(crate) note: Option<String>,
}

impl Transcript {
    pub(crate) fn new<G: Recorded>(header: &Header<G>, game: &G, layout: LogLayout) -> Self {
        let mut text = String::with_capacity(1000);
        header.write(layout, &mut text);
        Self {
            layout,
            checks: Checks::new(header, game),
            bytes: text.into_bytes(),
            line: String::with_capacity(64),
            note: None,
        }
    }

    /// Adds an entry that `game` has just accepted, and the closing lines if that was the last.
    #[inline]
    pub(crate) fn add<G: Recorded>(&mut self, entry: &Entry<G>, game: &G) {
        self.checks.add(entry, game);
        if self.note.is_some() {
            self.write_with_note(entry, game);
        } else if let (LogLayout::Archived, Entry::Command(command, _)) = (self.layout, entry)
            && let Some([verb, first, second]) = G::abbreviate(*command)
        {
            self.bytes.extend_from_slice(&[ABBREVIATION + verb, first, second]);
        } else {
            self.write_line(|line| entry.write(game.rules(), line));
        }
        for &command in entry.automatic_commands() {
            self.write_line(|line| {
                line.extend([AUTOMATIC_MARK, ' ']);
                G::write_command(game.rules(), command, line);
            });
        }
        if game.to_move().is_none()
            && let Some(outcome) = game.outcome()
        {
            self.write_closing_lines(outcome);
        }
    }

    #[cold]
    fn write_with_note<G: Recorded>(&mut self, entry: &Entry<G>, game: &G) {
        let note = self.note.take().filter(|_| entry.command().is_some());
        self.write_line(|line| {
            entry.write(game.rules(), line);
            line.extend(note.iter().flat_map(|note| [NOTE_START, note]));
        });
    }

    #[inline(never)]
    fn write_line(&mut self, spell: impl FnOnce(&mut String)) {
        self.line.clear();
        spell(&mut self.line);
        self.line.push('\n');
        self.bytes.extend_from_slice(self.line.as_bytes());
    }

    #[cold]
    fn write_closing_lines(&mut self, outcome: Outcome) {
        let opening = self.checks.opening;
        let hash = self.checks.hash();
        self.write_line(|line| line.extend([RESULT_START, outcome.winner_name(), " ", outcome.reason.name()]));
        if self.layout == LogLayout::Standalone {
            self.write_line(|line| line.push_str(&format!("Opening {:08x}", opening as u32)));
            for digits in self.checks.trail.chunks(TRAIL_WIDTH) {
                self.bytes.extend([b"Trail ", digits, b"\n"].concat());
            }
        }
        self.write_line(|line| {
            line.push_str(HASH_START);
            write_hex(hash, line);
        });
    }

    /// The part of the log that has not been taken yet.
    pub(crate) fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}
