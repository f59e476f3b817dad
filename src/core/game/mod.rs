//! What any game offers the harness: commands, views, an outcome and dice.

#![deny(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]

mod dice;
mod hash;
mod side;
pub(crate) mod words;

use std::fmt;
use std::sync::Arc;

pub use dice::Dice;
pub(crate) use dice::derive_seed;
pub(crate) use hash::{StateHash, fingerprint};
pub use side::{Outcome, Reason, Side};
pub use words::ParseError;

use super::error::Result;
use super::input::fields::Fields;
use super::input::node::Node;

/// A two-player game that is driven by commands. Only this crate implements it.
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait Game: Clone + fmt::Debug + PartialEq + Send + Sync + Sealed + 'static {
    /// The immutable content and numbers that a game is played by.
    type Rules: Clone + fmt::Debug + Send + Sync;
    /// What a player brings into a game.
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

    /// Whose command is awaited, or `None` when the game is over.
    fn to_move(&self) -> Option<Side>;

    /// The result, once it is decided. Commands may still follow, such as level-up choices.
    fn outcome(&self) -> Option<Outcome>;

    /// What `side` may know.
    fn view(&self, side: Side) -> Self::View<'_>;

    /// Reads a command as a person would type it. It ignores letter case, extra blanks and a `#` comment.
    fn read_command(rules: &Self::Rules, line: &str) -> Result<Self::Command, ParseError>;

    /// [`Game::read_command`] by this game's rules.
    fn parse(&self, line: &str) -> Result<Self::Command, ParseError> {
        Self::read_command(self.rules(), line)
    }

    /// Appends the spelling of a command, which [`Game::parse`] reads back.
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
    /// A refusal changes nothing.
    fn apply(&mut self, command: Self::Command, on_event: &mut impl FnMut(Self::Event)) -> Result<(), Self::Refusal>;

    /// The player to move fails to give a command, and loses unless the result is already decided.
    fn forfeit(&mut self, on_event: &mut impl FnMut(Self::Event));
}

/// No other crate can implement [`Game`], so it can gain methods.
pub(crate) trait Sealed {}

/// What logs, the JSON interface and the referee need of a game, beyond playing it.
pub(crate) trait Recorded: Game {
    /// The game's name in logs and on the command line.
    const MODE: &'static str;

    /// The newest version of its ruleset format.
    const RULES_FORMAT: i128;

    /// Checks a ruleset.
    fn read_rules(node: &Node) -> Result<Self::Rules>;

    /// The ruleset in the shape of its file. Keys added in later versions appear only when set,
    /// since the fingerprint in every log is taken from this.
    fn rules_document(rules: &Self::Rules) -> serde_json::Value;

    /// What the log of one game carries. It must read back with the fingerprint of `rules`.
    fn logged_rules(rules: &Self::Rules, _seed: u64) -> serde_json::Value {
        Self::rules_document(rules)
    }

    /// The part of the rules that a player may know.
    fn open_rules(rules: &Self::Rules) -> serde_json::Value {
        Self::rules_document(rules)
    }

    fn read_career(fields: &mut Fields<'_>) -> Self::Career;

    /// The keys and numbers that [`Recorded::read_career`] reads.
    fn career_fields(career: &Self::Career) -> impl IntoIterator<Item = (&'static str, i64)>;

    /// Why a game cannot start with this career, if it cannot.
    fn career_fault(rules: &Self::Rules, career: &Self::Career) -> Option<String>;

    /// Whether the players are still preparing, which no round limit bounds.
    fn in_setup(&self) -> bool;

    /// Adds the listed fields of a command and of the state that it led to.
    fn digest(&self, command: Option<Self::Command>, hash: &mut StateHash);

    /// Three bytes for a frequent command, the first below 8, to stand for its line in an archive.
    fn abbreviate(command: Self::Command) -> Option<[u8; 3]>;

    fn expand(rules: &Self::Rules, abbreviation: [u8; 3]) -> Option<Self::Command>;

    /// The whole state.
    fn state_json(&self) -> impl serde::Serialize;

    /// The same shape, less what the view's player may not know.
    fn view_json(view: Self::View<'_>) -> impl serde::Serialize;

    /// The commands that an external bot is offered.
    fn legal_in(view: Self::View<'_>) -> Vec<Self::Command>;

    /// Whether the view's player may give a command now, offered or not.
    fn accepts(view: Self::View<'_>, command: Self::Command) -> bool;

    fn event_json(rules: &Self::Rules, event: Self::Event) -> serde_json::Value;

    /// Whether `side` learns of an event.
    fn reveals(event: Self::Event, side: Side) -> bool;
}
