//! One cell of the board.

use std::fmt;

/// A cell of a board. Cells sort in reading order: by y, then x.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// No board has more cells along an edge, so no range or stamina beyond this makes a difference.
    pub(crate) const LONGEST_EDGE: u32 = 16;

    /// The cell at column `x` and row `y`, if any board could have it. The largest is 16 × 16.
    pub fn new(x: u8, y: u8) -> Option<Self> {
        (u32::from(x.max(y)) < Self::LONGEST_EDGE).then(|| Self::at(x, y))
    }

    /// As [`Cell::new`], for a column and a row that are known to fit.
    #[inline]
    pub(crate) const fn at(x: u8, y: u8) -> Self {
        Self(y << 4 | x)
    }

    #[inline]
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// 16y + x.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn x(self) -> u8 {
        self.0 & 15
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn y(self) -> u8 {
        self.0 >> 4
    }

    /// Steps between two cells on an empty board of squares, diagonals included. See also [`Grid::distance`](super::Grid::distance).
    #[inline]
    pub fn distance(self, other: Cell) -> u32 {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y())).into()
    }

    /// The signs of the step from this cell towards `other`.
    pub(crate) fn heading(self, other: Cell) -> (i8, i8) {
        (other.x().cmp(&self.x()) as i8, other.y().cmp(&self.y()) as i8)
    }

    pub(crate) fn step(self, (dx, dy): (i8, i8)) -> Option<Cell> {
        Cell::new(self.x().wrapping_add_signed(dx), self.y().wrapping_add_signed(dy))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}
