//! Where the pieces stand when a fight begins.

use super::matchup::{ATTACKER, DEFENDER};
use crate::core::game::Side;
use crate::games::battle::engine::{BattleSettings, Cell};

/// Pieces are spread along a side's edge, or `advance` columns ahead of it, short of the middle.
pub(super) fn cell_in_line(board: &BattleSettings, side: Side, slot: usize, pieces: usize, advance: i64) -> Cell {
    let height = usize::from(board.height);
    let pieces_in_column = if slot < height { pieces.min(height) } else { pieces - height };
    let from_edge = (slot / height) as u8 + advance.min(i64::from(board.width / 2) - 2) as u8;
    let x = if side == ATTACKER { from_edge } else { board.width - 1 - from_edge };
    let y = (2 * (slot % height) + 1) * height / (2 * pieces_in_column);
    Cell::at(x, y as u8)
}

/// The attacker stands in the middle, in rows of two, three and two. The keepers stand clockwise in the corners from
/// the upper right, and then along the edges.
pub(super) fn cell_in_bank(board: &BattleSettings, side: Side, slot: usize) -> Cell {
    let right = board.width - 1;
    let bottom = board.height - 1;
    let x = right / 2;
    let y = board.height / 2;
    let cells = match side {
        ATTACKER => [(x - 1, y - 2), (x + 1, y - 2), (x - 2, y), (x, y), (x + 2, y), (x - 1, y + 2), (x + 1, y + 2)],
        DEFENDER => [(right, 0), (right, bottom), (0, bottom), (0, 0), (right, y - 1), (0, y - 1), (x, 0)],
    };
    cells.get(slot).map_or_else(|| hero_cell_in_bank(board), |&(x, y)| Cell::at(x, y))
}

pub(super) fn hero_cell_in_bank(board: &BattleSettings) -> Cell {
    Cell::at((board.width - 1) / 2, board.height / 2 - 1)
}
