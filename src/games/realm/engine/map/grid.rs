//! Places on the map: spots as players name them, and cells as the engine numbers them.

use std::fmt;

use crate::games::realm::engine::ids::{IdVec, list_index};

/// `3 4` on the surface, and `3 4 Below` underground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) level: u8,
    pub(crate) y: u16,
    pub(crate) x: u16,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.x, self.y, if self.level > 0 { " Below" } else { "" })
    }
}

impl Spot {
    /// In steps, whatever the level.
    #[inline]
    pub(crate) fn distance(self, other: Spot) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)).into()
    }

    pub(super) fn east(self, cells: u16) -> Spot {
        Spot { x: self.x + cells, ..self }
    }

    /// Whether another spot of the same level lies within a circle around this one.
    pub(crate) fn sees(self, other: Spot, radius: i64) -> bool {
        let across = i64::from(self.x.abs_diff(other.x));
        let down = i64::from(self.y.abs_diff(other.y));
        self.level == other.level && across * across + down * down <= radius * (radius + 1)
    }
}

list_index! {
    /// A cell of the map, or of the rim around it. Only a [`Grid`] can tell where it is.
    CellId
}

impl CellId {
    /// Its number in hashes and seeds.
    pub(crate) fn number(self) -> u32 {
        self.0
    }

    pub(crate) fn east(self, cells: usize) -> Self {
        Self(self.0 + cells as u32)
    }

    /// This cell and those east of it, `length` in all.
    pub(crate) fn span(self, length: usize) -> CellRange {
        CellRange { start: self.0, end: self.0 + length as u32 }
    }
}

/// Cells side by side in one row.
#[derive(Clone, Debug)]
pub(crate) struct CellRange {
    start: u32,
    end: u32,
}

impl Iterator for CellRange {
    type Item = CellId;

    #[inline]
    fn next(&mut self) -> Option<CellId> {
        if self.start >= self.end {
            return None;
        }
        self.start += 1;
        Some(CellId(self.start - 1))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.start..self.end).size_hint()
    }
}

impl ExactSizeIterator for CellRange {}

/// A value for each cell of a grid, the rim included.
pub(crate) type CellMap<T> = IdVec<CellId, T>;

impl<T> CellMap<T> {
    pub(crate) fn row(&self, cells: &CellRange) -> &[T] {
        &self.as_slice()[cells.start as usize..cells.end as usize]
    }

    pub(crate) fn row_mut(&mut self, cells: &CellRange) -> &mut [T] {
        &mut self.as_mut_slice()[cells.start as usize..cells.end as usize]
    }
}

/// Cells are numbered with a rim around each level, so that a neighbour is always a fixed offset away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) levels: u8,
}

impl Grid {
    /// How many of [`Grid::around`] are straight steps.
    pub(crate) const STRAIGHT_NEIGHBOURS: usize = 4;

    fn stride(self) -> u32 {
        u32::from(self.width) + 2
    }

    fn level_size(self) -> u32 {
        self.stride() * (u32::from(self.height) + 2)
    }

    /// The number of cells, the rim included.
    pub(crate) fn size(self) -> usize {
        self.level_size() as usize * usize::from(self.levels)
    }

    /// The same value for every cell.
    pub(crate) fn filled<T: Clone>(self, value: T) -> CellMap<T> {
        vec![value; self.size()].into()
    }

    pub(crate) fn cell(self, spot: Spot) -> Option<CellId> {
        (spot.x < self.width && spot.y < self.height && spot.level < self.levels).then(|| self.cell_at(spot))
    }

    /// For a spot that is known to be on the map.
    pub(crate) fn cell_at(self, Spot { level, y, x }: Spot) -> CellId {
        CellId(u32::from(level) * self.level_size() + (u32::from(y) + 1) * self.stride() + u32::from(x) + 1)
    }

    pub(crate) fn spot(self, CellId(cell): CellId) -> Spot {
        let is_below = cell >= self.level_size();
        let within_level = if is_below { cell - self.level_size() } else { cell };
        let y = (within_level / self.stride() - 1) as u16;
        let x = (within_level % self.stride() - 1) as u16;
        Spot { level: is_below.into(), y, x }
    }

    /// The four straight neighbours, and then the four diagonal ones.
    #[inline]
    pub(crate) fn around(self, CellId(cell): CellId) -> [CellId; 8] {
        let north = cell - self.stride();
        let south = cell + self.stride();
        [
            CellId(north),
            CellId(cell - 1),
            CellId(cell + 1),
            CellId(south),
            CellId(north - 1),
            CellId(north + 1),
            CellId(south - 1),
            CellId(south + 1),
        ]
    }

    /// The same spot of the other level.
    pub(crate) fn opposite(self, CellId(cell): CellId) -> Option<CellId> {
        (self.levels == 2).then(|| CellId((cell + self.level_size()) % (2 * self.level_size())))
    }

    /// Where a cell ends up when its level is rotated by a half turn.
    pub(crate) fn turned(self, CellId(cell): CellId) -> CellId {
        let level_start = cell / self.level_size() * self.level_size();
        CellId(level_start + self.level_size() - 1 - (cell - level_start))
    }

    pub(crate) fn rows(self, level: u8) -> impl Iterator<Item = CellRange> {
        (0..self.height).map(move |y| self.cell_at(Spot { level, y, x: 0 }).span(self.width.into()))
    }

    /// The cells at exactly this distance from a spot.
    pub(crate) fn ring(self, centre: Spot, radius: u32) -> impl Iterator<Item = CellId> {
        let reach = radius as i32;
        let edge =
            (-reach..reach).flat_map(move |along| [(along, -reach), (reach, along), (-along, reach), (-reach, -along)]);
        let shifted = |at: u16, by: i32| u16::try_from(i32::from(at) + by).ok();
        edge.filter_map(move |(right, down)| {
            self.cell(Spot { x: shifted(centre.x, right)?, y: shifted(centre.y, down)?, ..centre })
        })
    }

    /// The cells that `cell` sees, row by row.
    pub(crate) fn disc(self, cell: CellId, radius: i64) -> impl Iterator<Item = CellRange> {
        let centre = self.spot(cell);
        let reach = radius as u16;
        (centre.y.saturating_sub(reach)..self.height.min(centre.y + reach + 1)).map(move |y| {
            let down = i64::from(y.abs_diff(centre.y));
            let across = (radius * (radius + 1) - down * down).isqrt() as u16;
            let first = centre.x.saturating_sub(across);
            let end = self.width.min(centre.x + across + 1);
            self.cell_at(Spot { y, x: first, ..centre }).span((end - first).into())
        })
    }
}
