//! The board and the pieces from one player's seat, so that both players look at a battle in the same way.

use crate::core::game::Side;
use crate::games::battle::engine::lineup::{Lineup, PieceId};
use crate::games::battle::engine::{BattleSettings, Cell};

/// Player 2 sees the board in a mirror, so that each player's army starts at the left.
pub(super) struct MirroredBoard {
    pub(super) width: u8,
    pub(super) height: u8,
    /// For each side and each [`Cell::index`]: `y × width + x`, as that side sees the cell.
    numbers: [[u8; 256]; 2],
}

impl MirroredBoard {
    pub(super) fn new(settings: &BattleSettings) -> Self {
        let mut board = Self { width: settings.width, height: settings.height, numbers: [[0; 256]; 2] };
        for side in Side::BOTH {
            for number in 0..board.cell_count() {
                let cell = board.cell(side, number);
                board.numbers[side][cell.index()] = number as u8;
            }
        }
        board
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// A column as a side sees it, and the other way round.
    #[inline]
    pub(super) fn column(&self, side: Side, x: u8) -> u8 {
        if side == Side::One { x } else { self.width - 1 - x }
    }

    #[inline]
    pub(super) fn number(&self, side: Side, cell: Cell) -> usize {
        self.numbers[side][cell.index()].into()
    }

    /// The cell that has this [`MirroredBoard::number`].
    #[inline]
    pub(super) fn cell(&self, side: Side, number: usize) -> Cell {
        let number = number as u8;
        Cell::at(self.column(side, number % self.width), number / self.width)
    }
}

/// A piece's place among its side's: the stacks as bought, the hero, and then the stacks that may be summoned.
#[inline]
pub(super) fn slot_of(lineup: &Lineup, id: PieceId) -> usize {
    let earlier = (1 << id.index()) - 1;
    (lineup.sides[lineup.fighters[id].side].bits() & earlier).count_ones() as usize
}

#[inline]
pub(super) fn piece_in_slot(lineup: &Lineup, side: Side, slot: usize) -> Option<PieceId> {
    lineup.sides[side].into_iter().nth(slot)
}
