//! The two shapes of a board's cells, and what follows from them: distance, neighbours and lines.

use std::sync::LazyLock;

use super::Cell;
use super::cell_set::CellSet;

/// No two cells of the largest hex board are farther apart.
const LONGEST_HEX_DISTANCE: usize = 23;

/// For a cell and a radius: the hexes within that radius.
static HEXES_NEAR: LazyLock<Vec<[CellSet; LONGEST_HEX_DISTANCE + 1]>> = LazyLock::new(|| {
    let rings_around = |index| {
        let mut cells = CellSet::only(Cell::from_index(index));
        std::array::from_fn(|_| {
            let further = cells.grown_on_hexes();
            std::mem::replace(&mut cells, further)
        })
    };
    (0..=u8::MAX).map(rings_around).collect()
});

/// The six steps from a hex, in half cells across and rows down. The first wins a tie between two directions.
const HEX_STEPS: [(i32, i32); 6] = [(2, 0), (-2, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// Eight neighbours.
    #[default]
    Square,
    /// Six neighbours, with the odd rows half a cell to the right.
    Hex,
}

impl Grid {
    /// Steps between two cells on an empty board.
    #[inline]
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        match self {
            Grid::Square => from.distance(to),
            Grid::Hex => {
                let rows = u32::from(from.y().abs_diff(to.y()));
                rows.max((half_cells_across(from).abs_diff(half_cells_across(to)) + rows) / 2)
            }
        }
    }

    /// The cells at most `radius` from `centre`, on the largest board.
    #[inline(always)]
    pub(crate) fn near(self, centre: Cell, radius: u32) -> CellSet {
        match self {
            Grid::Square => CellSet::near(centre, radius),
            Grid::Hex => *hexes_near(centre, radius),
        }
    }

    /// These cells and all that are adjacent to one of them.
    #[inline(always)]
    pub(crate) fn grown(self, cells: CellSet) -> CellSet {
        match self {
            Grid::Square => cells.grown(),
            Grid::Hex => cells.grown_on_hexes(),
        }
    }

    /// The cells after `start`, up to the largest board's edge, in the direction that leads from `from` to `to`.
    pub(crate) fn line(self, start: Cell, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let heading = from.heading(to);
        let hex_step = if self == Grid::Hex { nearest_hex_step(from, to) } else { (0, 0) };
        let next = move |cell: &Cell| match self {
            _ if from == to => None,
            Grid::Square => cell.step(heading),
            Grid::Hex => hex_after(*cell, hex_step),
        };
        std::iter::successors(next(&start), next)
    }

    /// The cells from `target` to the largest board's edge, in the direction that leads to it from `origin`.
    pub(crate) fn behind(self, target: Cell, origin: Cell) -> CellSet {
        self.line(target, origin, target).collect()
    }
}

/// It is kept out of line, so that the many callers of [`Grid::near`] stay small.
#[inline(never)]
fn hexes_near(centre: Cell, radius: u32) -> &'static CellSet {
    &HEXES_NEAR[centre.index()][LONGEST_HEX_DISTANCE.min(radius as usize)]
}

#[inline]
fn half_cells_across(cell: Cell) -> i32 {
    i32::from(2 * cell.x() + cell.y() % 2)
}

fn nearest_hex_step(from: Cell, to: Cell) -> (i32, i32) {
    let across = half_cells_across(to) - half_cells_across(from);
    let down = i32::from(to.y()) - i32::from(from.y());
    // A row is √3 half cells high, hence the 3 in this dot product.
    let misalignment = |&(step_across, step_down): &(i32, i32)| -(step_across * across + 3 * step_down * down);
    HEX_STEPS.into_iter().min_by_key(misalignment).unwrap_or_default()
}

fn hex_after(cell: Cell, (across, down): (i32, i32)) -> Option<Cell> {
    let half_cells = u8::try_from(half_cells_across(cell) + across).ok()?;
    Cell::new(half_cells / 2, u8::try_from(i32::from(cell.y()) + down).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hexes_near_agree_with_distance_everywhere() {
        let all = || (0..=255).map(Cell::from_index);
        for centre in all() {
            for radius in 0..25 {
                let expected = all().filter(|&cell| Grid::Hex.distance(cell, centre) <= radius);
                assert!(Grid::Hex.near(centre, radius).cells().eq(expected), "{centre} {radius}");
            }
        }
    }

    #[test]
    fn odd_rows_lie_to_the_right_and_lines_go_straight_on() {
        let cells = |pairs: &[(u8, u8)]| pairs.iter().map(|&(x, y)| Cell::at(x, y)).collect::<CellSet>();
        assert_eq!(Grid::Hex.near(Cell::at(3, 1), 1), cells(&[(3, 0), (4, 0), (2, 1), (3, 1), (4, 1), (3, 2), (4, 2)]));
        assert_eq!(Grid::Hex.behind(Cell::at(3, 3), Cell::at(3, 4)), cells(&[(4, 2), (4, 1), (5, 0)]));
        assert_eq!(Grid::Hex.behind(Cell::at(2, 3), Cell::at(9, 4)), cells(&[(1, 3), (0, 3)]));
    }
}
