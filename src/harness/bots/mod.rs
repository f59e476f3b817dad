//! Players that are programs: the [`Bot`] trait, and the bots that TOML files describe.

mod entrant;
pub(crate) mod external;
pub(crate) mod file;
mod overridden;
pub(crate) mod reference;

pub use entrant::{Entrant, Handicap, Seat};

use crate::DefaultGame;
use crate::core::error::Error;
use crate::core::game::{Game, Outcome};

/// A player of one game. Each game gets a new one from its [`Entrant`], so nothing carries over.
///
/// For games to be reproducible, it must draw all its chance from [`Seat::seed`].
/// Later versions add only methods that have a default.
pub trait Bot<G: Game = DefaultGame>: Send {
    /// Gives the next command, in any phase. One that is refused forfeits the game.
    fn decide(&mut self, view: G::View<'_>) -> Result<G::Command, Failure>;

    /// Whether to call [`Bot::observe`]. It is asked once, and costs time if true.
    fn observes(&self) -> bool {
        false
    }

    /// Learns of an event that this player may know of.
    fn observe(&mut self, _event: G::Event) {}

    /// Learns, as a game is resumed, of a command that its seat gave in this view. A built-in bot that keeps plans
    /// between decisions rebuilds them here.
    #[doc(hidden)]
    fn recall(&mut self, _view: G::View<'_>, _given: G::Command) {}

    /// The note that came with its last command, for the log. Only a bot that observes is asked.
    #[doc(hidden)]
    fn take_note(&mut self) -> Option<String> {
        None
    }

    /// Learns that it has forfeited, and returns any output that would help its author.
    fn forfeited(&mut self) -> String {
        String::new()
    }

    /// The positions that it has looked at in this game, for `games.csv`.
    fn nodes(&self) -> u64 {
        0
    }

    /// Learns the result.
    fn finish(&mut self, _outcome: Outcome) {}
}

/// Why a bot gave no command.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The bot is at fault, for this cause, and loses the game.
    #[error("{0}")]
    Forfeit(String),
    /// The harness is at fault, or was interrupted. The run stops, and nobody loses.
    #[error(transparent)]
    Abort(Error),
}
