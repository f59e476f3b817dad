//! What a log needs of a game.

use super::{Game, StateHash};
use crate::core::error::Result;
use crate::core::input::fields::Fields;
use crate::core::input::node::Node;

/// A game that can be written to a log, replayed from it and verified.
///
/// All that these items give ends up in stored files, so a game must keep it the same from version to version.
/// No command may begin with `>`, `#`, `Forfeit`, `Result`, `Opening`, `Trail` or `Hash`, which a log reserves.
pub trait Recorded: Game {
    /// The game's name in logs and runs: a plain word, which is written between quotes as it is.
    const NAME: &'static str;
    /// The highest number that a ruleset's `format` key may hold. A ruleset with a higher one is refused as too new.
    /// A game whose rulesets have that key reads it as it does any other.
    const RULES_FORMAT: u32 = 1;
    /// Whether the game ever moves for a player, as a computer that fights a battle does.
    ///
    /// Its logs then record those moves, so that a later version may choose better ones and still replay old games.
    /// It must implement [`Recorded::automatic_commands`] and [`Recorded::apply_recorded`].
    const GIVES_AUTOMATIC_COMMANDS: bool = false;

    /// Reads and checks a ruleset, by way of [`input::read`](crate::input::read).
    fn read_rules(document: &Node) -> Result<Self::Rules>;

    /// The ruleset as the table that [`Recorded::read_rules`] reads.
    ///
    /// It is stored as TOML. Its keys must be in `snake_case` and keep their order, and its numbers must be whole.
    /// Every log holds a fingerprint of this, so a key that is added later may appear only where a ruleset sets it.
    fn rules_document(rules: &Self::Rules) -> serde_json::Value;

    /// Adds the state to a log's hash, with the command that led to it. The start and a forfeit have no command.
    ///
    /// A change to a log is noticed only if it shows in these words, so they should cover the command and the score.
    fn digest(&self, command: Option<Self::Command>, hash: &mut StateHash);

    /// The ruleset as the log of this seed's game carries it. A game that generates its board can add that
    /// here, if [`Recorded::rules_document`] of the rules that are read back is still that of `rules`.
    fn logged_rules(rules: &Self::Rules, _seed: u64) -> serde_json::Value {
        Self::rules_document(rules)
    }

    /// The keys and numbers that stand for a career in a log.
    fn career_fields(_career: &Self::Career) -> impl IntoIterator<Item = (&'static str, i64)> {
        []
    }

    /// Reads what [`Recorded::career_fields`] wrote.
    fn read_career(rules: &Self::Rules, _fields: &mut Fields<'_>) -> Self::Career {
        Self::new_career(rules)
    }

    /// The commands that the game chose by itself while it carried out the last one that it was given.
    fn automatic_commands(&self) -> &[Self::Command] {
        &[]
    }

    /// As [`Game::apply`], but wherever the game would choose a command, it takes the next of `automatic`.
    ///
    /// Where they run out or are illegal, it must choose in a way that no later version changes.
    fn apply_recorded(
        &mut self,
        command: Self::Command,
        _automatic: &[Self::Command],
        on_event: &mut impl FnMut(Self::Event),
    ) -> Result<(), Self::Refusal> {
        self.apply(command, on_event)
    }

    /// Three bytes that stand for a frequent command in a run's archive. The first must be below 8.
    fn abbreviate(_command: Self::Command) -> Option<[u8; 3]> {
        None
    }

    /// The command that [`Recorded::abbreviate`] made these bytes of.
    fn expand(_rules: &Self::Rules, _abbreviation: [u8; 3]) -> Option<Self::Command> {
        None
    }
}
