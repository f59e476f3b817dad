//! What any game offers the harness: commands, views, an outcome and dice.

#![deny(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]

mod dice;
mod hash;
mod recorded;
mod side;
pub(crate) mod words;

use std::fmt;
use std::sync::Arc;

pub use dice::Dice;
pub(crate) use dice::derive_seed;
pub use hash::StateHash;
pub(crate) use hash::{fingerprint, spelling_hash};
pub use recorded::Recorded;
pub(crate) use side::Winner;
pub use side::{Outcome, Reason, Side};
pub use words::ParseError;

/// The rules of a two-player game that is driven by commands.
///
/// The rules, the seed and the commands must fix a game on any machine, and every game must end.
/// Later versions add only items that have a default.
pub trait Game: Clone + fmt::Debug + PartialEq + Send + Sync + 'static {
    /// The immutable content and numbers that a game is played by.
    type Rules: Clone + fmt::Debug + Send + Sync;
    /// What a player brings into a game, such as gold. `()` if both start alike.
    type Career: Clone + Send + Sync;
    /// What a player can say.
    type Command: Copy + PartialEq + fmt::Debug + Send;
    /// Something that a command caused.
    type Event: Copy + Send;
    /// Why a command was not accepted.
    type Refusal: std::error::Error;
    /// What one player may know. It has no way to the dice.
    type View<'a>: Copy;

    /// Starts a game between players with these careers.
    fn with_careers(rules: Arc<Self::Rules>, seed: u64, careers: [Self::Career; 2]) -> Self;

    /// The career of a new player, a guest or a bot.
    fn new_career(rules: &Self::Rules) -> Self::Career;

    /// Starts a game between two guests.
    fn new(rules: Arc<Self::Rules>, seed: u64) -> Self {
        let careers = [Self::new_career(&rules), Self::new_career(&rules)];
        Self::with_careers(rules, seed, careers)
    }

    /// The rules of this game.
    fn rules(&self) -> &Self::Rules;

    /// Whose command is awaited, or `None` when the game is over, which it cannot be without an outcome.
    fn to_move(&self) -> Option<Side>;

    /// The result, once it is decided. Commands may still follow, such as level-up choices.
    fn outcome(&self) -> Option<Outcome>;

    /// What `side` may know.
    fn view(&self, side: Side) -> Self::View<'_>;

    /// Reads a command as a person would type it. It must ignore letter case, extra blanks, a line ending and a
    /// `#` comment.
    fn read_command(rules: &Self::Rules, line: &str) -> Result<Self::Command, ParseError>;

    /// [`Game::read_command`] by this game's rules.
    fn parse(&self, line: &str) -> Result<Self::Command, ParseError> {
        Self::read_command(self.rules(), line)
    }

    /// Appends the spelling of a command, which [`Game::parse`] reads back. It is one line, without a line ending.
    ///
    /// # Panics
    ///
    /// If the command names something that these rules do not have.
    fn write_command(rules: &Self::Rules, command: Self::Command, text: &mut String);

    /// [`Game::write_command`] by this game's rules.
    fn spell(&self, command: Self::Command) -> String {
        let mut text = String::new();
        Self::write_command(self.rules(), command, &mut text);
        text
    }

    /// Carries out a command of the player to move, and reports what happens to `on_event`.
    /// A refusal changes nothing, and a game that is over refuses every command.
    fn apply(&mut self, command: Self::Command, on_event: &mut impl FnMut(Self::Event)) -> Result<(), Self::Refusal>;

    /// The player to move fails to give a command, and loses unless the result is already decided.
    /// That player must not be asked for a command again.
    fn forfeit(&mut self, on_event: &mut impl FnMut(Self::Event));
}

/// An `on_event` that ignores every event. The rules are compiled once more for each closure that they are given, so
/// callers share this and [`collect_into`].
pub(crate) fn ignore_event<E>(_: E) {}

/// An `on_event` that adds each event to a list.
pub(crate) fn collect_into<E>(events: &mut Vec<E>) -> impl FnMut(E) {
    |event| events.push(event)
}
