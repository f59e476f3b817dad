//! The board and the pieces from one player's seat, so that both players look at a battle in the same way.

use crate::core::game::Side;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::lineup::{Lineup, PieceId};
use crate::games::battle::engine::{BattleSettings, Cell};

/// A set of cells is marked so many columns at a time.
const COLUMNS_AT_ONCE: usize = 8;

/// For each side, and each byte of a row's bits: those bits as bytes, in the order in which that side sees them.
static BITS_AS_BYTES: [[[i8; COLUMNS_AT_ONCE]; 256]; 2] = {
    let mut tables = [[[0; COLUMNS_AT_ONCE]; 256]; 2];
    let mut entry = 0;
    while entry < 256 * COLUMNS_AT_ONCE {
        let bits = entry / COLUMNS_AT_ONCE;
        let column = entry % COLUMNS_AT_ONCE;
        tables[0][bits][column] = (bits >> column & 1) as i8;
        tables[1][bits][COLUMNS_AT_ONCE - 1 - column] = tables[0][bits][column];
        entry += 1;
    }
    tables
};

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

    /// Sets 1 at the [`MirroredBoard::number`] of each of the cells, in flags that are all 0.
    #[inline(always)]
    pub(super) fn mark<T: From<bool>>(&self, side: Side, cells: CellSet, flags: &mut [T]) {
        cells.cells().for_each(|cell| flags[self.number(side, cell)] = true.into());
    }

    /// As [`MirroredBoard::mark`], but quicker for a large set: it writes each row's two ends, which may overlap.
    #[inline(always)]
    pub(super) fn mark_many(&self, side: Side, cells: CellSet, flags: &mut [i8]) {
        let Some(second_end) = usize::from(self.width).checked_sub(COLUMNS_AT_ONCE) else {
            return self.mark(side, cells, flags);
        };
        let [first_shift, second_shift] = if side == Side::One { [0, second_end] } else { [second_end, 0] };
        let table = &BITS_AS_BYTES[side];
        let rows = flags.chunks_exact_mut(self.width.into()).take(self.height.into());
        for (row, bits) in rows.zip(cells.rows()) {
            *row.first_chunk_mut().expect("a row is that long") = table[usize::from((bits >> first_shift) as u8)];
            *row.last_chunk_mut().expect("a row is that long") = table[usize::from((bits >> second_shift) as u8)];
        }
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
