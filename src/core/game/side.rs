//! The two players, and how a game between them ends.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One of the two players. It indexes any pair: `armies[side]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_enums, reason = "there are two sides for good")]
pub enum Side {
    /// Player 1, who moves first.
    One,
    /// Player 2.
    Two,
}

impl Side {
    /// Both sides, in the order of play.
    pub const BOTH: [Side; 2] = [Side::One, Side::Two];

    /// The opponent.
    #[inline]
    pub fn other(self) -> Side {
        match self {
            Side::One => Side::Two,
            Side::Two => Side::One,
        }
    }

    /// The side that has this [`Side::number`].
    pub(crate) fn numbered(number: i64) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| i64::from(side.number()) == number)
    }

    /// 1 or 2.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// A side had no stack left.
    Annihilation,
    /// The last round was played.
    RoundLimit,
    /// A player gave up.
    Resignation,
    /// A bot failed to give a legal command.
    Forfeit,
    /// In the realm, a castle was taken.
    Conquest,
    /// A player did what the game is about, in a game that none of the other reasons fits.
    Objective,
}

impl Reason {
    /// The word in result files, logs and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Reason::Annihilation => "annihilation",
            Reason::RoundLimit => "round-limit",
            Reason::Resignation => "resignation",
            Reason::Forfeit => "forfeit",
            Reason::Conquest => "conquest",
            Reason::Objective => "objective",
        }
    }

    /// The reason that has this [`Reason::name`].
    pub(crate) fn named(name: &str) -> Option<Self> {
        use Reason::{Annihilation, Conquest, Forfeit, Objective, Resignation, RoundLimit};
        [Annihilation, RoundLimit, Resignation, Forfeit, Conquest, Objective]
            .into_iter()
            .find(|reason| reason.name() == name)
    }

    /// Whether the winner won by play, and not by the clock or by the loser's giving up.
    pub(crate) fn is_played_out(self) -> bool {
        matches!(self, Reason::Annihilation | Reason::Conquest | Reason::Objective)
    }

    /// What follows "wins" or "a draw" in a sentence. The game counts its time in units of `round_name`.
    pub(crate) fn phrase(self, round_name: &str) -> String {
        match self {
            Reason::Annihilation | Reason::Resignation | Reason::Forfeit => format!("by {}", self.name()),
            Reason::RoundLimit => format!("at the {round_name} limit"),
            Reason::Conquest => "by taking the castle".into(),
            Reason::Objective => "by reaching the objective".into(),
        }
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game ended.
    pub reason: Reason,
}

impl Outcome {
    /// A win for `winner`, or with `None`, a draw.
    pub fn new(winner: Option<Side>, reason: Reason) -> Self {
        Self { winner, reason }
    }

    /// The winner as result files and logs spell it: `1`, `2` or `draw`.
    pub(crate) fn winner_name(self) -> &'static str {
        match self.winner {
            Some(Side::One) => "1",
            Some(Side::Two) => "2",
            None => "draw",
        }
    }
}

/// A winner as JSON has it: `1`, `2` or `"draw"`.
#[derive(Clone, Copy)]
pub(crate) struct Winner(pub(crate) Option<Side>);

impl serde::Serialize for Winner {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(side) => serializer.serialize_u8(side.number()),
            None => serializer.serialize_str("draw"),
        }
    }
}
