//! Sets of cells as bitboards.

use std::ops::{BitAnd, BitOr, Sub};

use super::Cell;
use super::arrays::array_of;

/// One bit for each cell, 16 to a row and four rows to a word. It iterates in reading order.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct CellSet([u64; 4]);

const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;
const LAST_COLUMN: u64 = FIRST_COLUMN << 15;
const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;

/// For a column and a radius: the columns within that radius, in each row of a word.
static COLUMNS_NEAR: [[u64; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut entry = 0;
    while entry < 16 * 16 * 16 {
        let centre: usize = entry / 256;
        let radius = entry / 16 % 16;
        let column = entry % 16;
        if centre.abs_diff(column) <= radius {
            table[centre][radius] |= FIRST_COLUMN << column;
        }
        entry += 1;
    }
    table
};

/// For a row and a radius: the rows within that radius.
static ROWS_NEAR: [[[u64; 4]; 16]; 16] = {
    let mut table = [[[0; 4]; 16]; 16];
    let mut entry = 0;
    while entry < 16 * 16 * 16 {
        let centre: usize = entry / 256;
        let radius = entry / 16 % 16;
        let row = entry % 16;
        if centre.abs_diff(row) <= radius {
            table[centre][radius][row / 4] |= 0xffff << (row % 4 * 16);
        }
        entry += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(crate) enum RowEnd {
    Left,
    Right,
}

impl CellSet {
    pub(crate) const EMPTY: Self = Self([0; 4]);

    pub(crate) fn board(width: u8, height: u8) -> Self {
        let columns = COLUMNS_NEAR[0][usize::from(width - 1)];
        Self(ROWS_NEAR[0][usize::from(height - 1)].map(|rows| rows & columns))
    }

    /// The cells at most `radius` from `centre`, on the largest square grid.
    #[inline]
    pub(crate) fn near(centre: Cell, radius: u32) -> Self {
        let radius = radius.min(15) as usize;
        let columns = COLUMNS_NEAR[usize::from(centre.x())][radius];
        let rows = &ROWS_NEAR[usize::from(centre.y())][radius];
        Self(array_of(|word| rows[word] & columns))
    }

    #[inline]
    pub(crate) fn only(cell: Cell) -> Self {
        Self::near(cell, 0)
    }

    /// These cells and all that are adjacent to one of them, on a square grid.
    #[inline]
    pub(crate) fn grown(self) -> Self {
        self.shifted_sideways(u64::MAX, u64::MAX).shifted_up_and_down()
    }

    /// As [`CellSet::grown`]. An even row touches the rows beside it to the left, and an odd row to the right.
    #[inline]
    pub(super) fn grown_on_hexes(self) -> Self {
        self.shifted_sideways(u64::MAX, u64::MAX) | self.shifted_sideways(EVEN_ROWS, !EVEN_ROWS).shifted_up_and_down()
    }

    /// These cells, and their neighbours to the left in some rows of each word and to the right in some.
    #[inline(always)]
    fn shifted_sideways(self, leftwards: u64, rightwards: u64) -> Self {
        let wide =
            |word: u64| word | ((word & rightwards) << 1 & !FIRST_COLUMN) | ((word & leftwards) >> 1 & !LAST_COLUMN);
        Self(array_of(|word| wide(self.0[word])))
    }

    /// First within each word, and then across the words' edges.
    #[inline(always)]
    fn shifted_up_and_down(self) -> Self {
        let [a, b, c, d] = self.0;
        let tall = |word: u64| word | word << 16 | word >> 16;
        Self([tall(a) | b << 48, tall(b) | a >> 48 | c << 48, tall(c) | b >> 48 | d << 48, tall(d) | c >> 48])
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        *self = *self | Self::only(cell);
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: Cell) {
        *self = *self - Self::only(cell);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// Whether it has exactly one cell. This is quicker than counting them.
    #[inline]
    pub(crate) fn is_single(self) -> bool {
        let [a, b, c, d] = self.0;
        let any = a | b | c | d;
        // The sum differs from the union where two words have the same bit.
        any.is_power_of_two() & (u128::from(a) + u128::from(b) + u128::from(c) + u128::from(d) == u128::from(any))
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The cell that has `before` others ahead of it in reading order.
    pub(crate) fn nth_cell(self, before: u32) -> Option<Cell> {
        self.cells().nth(before as usize)
    }

    /// For each row, a bit for each column, with column 0 lowest.
    #[cfg(any(test, feature = "python"))]
    #[inline(always)]
    pub(crate) fn rows(self) -> [u16; 16] {
        array_of(|y| (self.0[y / 4] >> (y % 4 * 16)) as u16)
    }

    /// The cell at one end of the row that is nearest to row `y`, of those that have any.
    #[inline]
    pub(crate) fn nearest_to_row(self, y: u8, end: RowEnd) -> Option<Cell> {
        let row = |y: u8| self.0.get(usize::from(y / 4)).map_or(0, |word| (word >> (y % 4 * 16)) as u16);
        let y = (0..16).find_map(|step| [y + step, y.wrapping_sub(step)].into_iter().find(|&y| row(y) != 0))?;
        let x = match end {
            RowEnd::Left => row(y).trailing_zeros(),
            RowEnd::Right => row(y).ilog2(),
        };
        Some(Cell::at(x as u8, y))
    }

    #[inline]
    pub(crate) fn cells(self) -> CellIter {
        let filled = (0..4).map(|index| u32::from(self.0[index] != 0) << index).sum();
        CellIter { words: self.0, filled }
    }
}

/// The cells of a set, in reading order.
pub(crate) struct CellIter {
    words: [u64; 4],
    /// A bit for each word that still holds a cell, which spares a branch for each empty word.
    filled: u32,
}

impl Iterator for CellIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.filled == 0 {
            return None;
        }
        let index = self.filled.trailing_zeros() % 4;
        let word = &mut self.words[index as usize];
        let cell = Cell::from_index((index * 64 + word.trailing_zeros()) as u8);
        *word &= *word - 1;
        self.filled ^= u32::from(*word == 0) << index;
        Some(cell)
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::only(cell))
    }
}

impl PartialEq for CellSet {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Self(array_of(|word| self.0[word] ^ other.0[word])).is_empty()
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array_of(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array_of(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array_of(|word| self.0[word] & !other.0[word]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_and_grown_agree_with_distance_everywhere() {
        let all = || (0..=255).map(Cell::from_index);
        for centre in all() {
            let mut grown = CellSet::only(centre);
            for radius in 0..17 {
                let expected: Vec<Cell> = all().filter(|cell| cell.distance(centre) <= radius).collect();
                let near = CellSet::near(centre, radius);
                assert_eq!(near.cells().collect::<Vec<_>>(), expected);
                assert!((0..=near.len()).filter_map(|before| near.nth_cell(before)).eq(expected));
                assert_eq!(near, grown);
                grown = grown.grown();
            }
        }
    }
}
