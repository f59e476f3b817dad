//! What changes in a battle. It is small, so a bot can copy it to try an order.

use super::Cell;
use super::cell_set::CellSet;
use super::extras::{Extras, RoundState};
use super::lineup::{MOST_PIECES, PieceId, PieceSet};
use crate::core::game::{Outcome, Side};

/// What changes about one piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceState {
    pub(crate) health: i64,
    pub(crate) poison: i64,
    pub(crate) count: u32,
    pub(crate) poison_turns: u32,
    pub(crate) frozen: u32,
    pub(crate) stunned: u32,
    pub(crate) shield: u32,
    /// Only a stack that casts has any. A hero's is in the position.
    pub(crate) mana: u16,
    pub(crate) cell: Cell,
    /// The number of the piece that poisoned it.
    pub(crate) poisoner: u8,
}

impl PieceState {
    #[inline]
    pub(crate) fn has_condition(&self) -> bool {
        (self.poison_turns | self.frozen | self.stunned | self.shield) != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) side: Side,
    pub(crate) round: u32,
    pub(crate) orders_left: u32,
    pub(crate) moved: PieceSet,
    /// Those that have attacked or cast. Under turns by speed, also those whose turn in this round is over.
    pub(crate) acted: PieceSet,
}

impl Turn {
    #[inline]
    pub(super) fn new(side: Side, round: u32, orders: u32) -> Self {
        Self { side, round, orders_left: orders, moved: PieceSet::EMPTY, acted: PieceSet::EMPTY }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) pieces: [PieceState; MOST_PIECES],
    pub(crate) occupied: [CellSet; 2],
    /// The piece on each cell. Only cells in `occupied` mean anything.
    occupants: [u8; 256],
    pub(crate) alive: PieceSet,
    /// The living pieces with a condition, so that no piece need be looked at when none has one.
    pub(crate) afflicted: PieceSet,
    pub(crate) mana: [i64; 2],
    /// For each piece, the first round in which it may cast again.
    pub(crate) casts_from: [u16; MOST_PIECES],
    pub(crate) turn: Turn,
    pub(crate) outcome: Option<Outcome>,
    /// No rule reads this. It lets a bot see how long nobody has been hurt, without a memory of its own.
    pub(crate) last_wound_round: u32,
    /// For each piece, or none at all in a battle that needs none, which then takes the quick way through the rules.
    pub(crate) extras: Vec<Extras>,
    pub(crate) round_state: RoundState,
}

impl Position {
    pub(crate) fn empty() -> Self {
        Self {
            pieces: [PieceState::default(); MOST_PIECES],
            occupied: [CellSet::EMPTY; 2],
            occupants: [0; 256],
            alive: PieceSet::EMPTY,
            afflicted: PieceSet::EMPTY,
            mana: [0; 2],
            casts_from: [0; MOST_PIECES],
            turn: Turn::new(Side::One, 0, 0),
            outcome: None,
            last_wound_round: 0,
            extras: Vec::new(),
            round_state: RoundState::default(),
        }
    }

    /// Becomes a copy of another position of the same battle. It is quicker than `=`, since it skips unused pieces.
    #[inline]
    pub(crate) fn reset_to(&mut self, other: &Position, piece_count: usize) {
        // Taken apart, so that a new field cannot be forgotten.
        let Position {
            pieces,
            occupied,
            occupants,
            alive,
            afflicted,
            mana,
            casts_from,
            turn,
            outcome,
            last_wound_round,
            extras,
            round_state,
        } = other;
        self.pieces[..piece_count].copy_from_slice(&pieces[..piece_count]);
        self.occupied = *occupied;
        self.occupants = *occupants;
        self.alive = *alive;
        self.afflicted = *afflicted;
        self.mana = *mana;
        self.casts_from = *casts_from;
        self.turn = *turn;
        self.outcome = *outcome;
        self.last_wound_round = *last_wound_round;
        if other.has_extras() || self.has_extras() {
            self.extras.clone_from(extras);
            self.round_state = *round_state;
        }
    }

    #[inline]
    pub(crate) fn all_occupied(&self) -> CellSet {
        self.occupied[0] | self.occupied[1]
    }

    /// The piece on a cell that is known to be occupied.
    #[inline]
    pub(crate) fn occupant(&self, cell: Cell) -> PieceId {
        self.occupants[cell.index()].into()
    }

    #[inline]
    pub(crate) fn piece_at(&self, cell: Cell) -> Option<PieceId> {
        (self.occupied[0].contains(cell) | self.occupied[1].contains(cell)).then(|| self.occupant(cell))
    }

    #[inline]
    pub(crate) fn put(&mut self, id: PieceId, side: Side, cell: Cell) {
        self.pieces[id].cell = cell;
        self.occupants[cell.index()] = id.number();
        self.occupied[side].insert(cell);
    }

    #[inline]
    pub(crate) fn lift(&mut self, id: PieceId, side: Side) {
        self.occupied[side].remove(self.pieces[id].cell);
    }
}
