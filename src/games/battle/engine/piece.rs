//! A piece as players and bots see it.

use super::extras::Statuses;
use super::field::Field;
use super::lineup::PieceId;
use super::{Abilities, Cell, HeldStatus, PieceKind, Stats};
use crate::core::game::Side;

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// A number that stays with the piece for the whole battle.
    pub id: u8,
    /// Its owner.
    pub side: Side,
    /// What it is.
    pub kind: PieceKind,
    /// Where it stands.
    pub cell: Cell,
    /// How many creatures it has; 1 for a hero.
    pub count: u32,
    /// Its pool of health.
    pub health: i64,
    /// The figures of each creature in this battle, before abilities and statuses. A hero's include its crit.
    pub stats: Stats,
    /// Its built-in abilities.
    pub abilities: Abilities,
    /// Its turns left in which it cannot move.
    pub frozen: u32,
    /// Its turns left in which it takes no order.
    pub stunned: u32,
    /// Enemy turns left in which it is shielded.
    pub shield: u32,
    /// The wound that it takes at the start of its turn.
    pub poison: i64,
    /// Its turns left of poison.
    pub poison_turns: u32,
    /// Whether it has moved this turn.
    pub moved: bool,
    /// Whether it has attacked or cast this turn. Under turns by speed, whether it has had its turn in this round.
    pub acted: bool,
    /// Under turns by speed, whether it is its turn.
    pub active: bool,
    /// Whether it has put off its turn, and has not had it yet.
    pub waiting: bool,
    /// Whether it is defending.
    pub defending: bool,
    /// The shots that it has left, if there is a limit.
    pub shots: Option<u32>,
    /// How often it has hit back in this round.
    pub retaliations: u32,
    /// What it has to cast spells with.
    pub mana: i64,
    /// Whether it was summoned during the battle.
    pub summoned: bool,
    statuses: Statuses,
}

impl Piece {
    /// Its statuses, oldest first.
    pub fn statuses(&self) -> &[HeldStatus] {
        self.statuses.as_slice()
    }
}

impl<'a> Field<'a> {
    pub(crate) fn piece(self, id: PieceId) -> Piece {
        let fighter = &self.lineup.fighters[id];
        let state = &self.position.pieces[id];
        let extras = self.position.extras.get(id.index());
        Piece {
            id: id.number(),
            side: fighter.side,
            kind: fighter.kind,
            cell: state.cell,
            count: state.count,
            health: state.health,
            stats: fighter.stats,
            abilities: fighter.abilities,
            frozen: state.frozen,
            stunned: state.stunned,
            shield: state.shield,
            poison: state.poison,
            poison_turns: state.poison_turns,
            moved: self.position.turn.moved.contains(id),
            acted: self.position.turn.acted.contains(id),
            active: self.position.active() == Some(id),
            waiting: self.position.round_state.waiting.contains(id),
            defending: self.position.round_state.defending.contains(id),
            shots: self.position.shots(id),
            retaliations: extras.map_or(0, |extras| extras.retaliations),
            mana: self.mana(id),
            summoned: self.lineup.summoned.contains(id),
            statuses: extras.map(|extras| extras.statuses).unwrap_or_default(),
        }
    }

    /// The pieces on the board, in reading order.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> + 'a {
        self.position.all_occupied().cells().map(move |cell| self.piece(self.position.occupant(cell)))
    }
}
