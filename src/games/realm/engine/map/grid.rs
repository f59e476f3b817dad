//! Places on the map: spots as players name them, and cells as the engine numbers them.

use std::fmt;
use std::ops::Range;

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
    pub(crate) fn distance(self, other: Spot) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)).into()
    }

    pub(super) fn east(self, cells: u16) -> Spot {
        Spot { x: self.x + cells, ..self }
    }

    /// Sight is round.
    pub(crate) fn sees(self, other: Spot, radius: i64) -> bool {
        let (across, down) = (i64::from(self.x.abs_diff(other.x)), i64::from(self.y.abs_diff(other.y)));
        self.level == other.level && across * across + down * down <= radius * (radius + 1)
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
    fn stride(self) -> usize {
        usize::from(self.width) + 2
    }

    fn level_size(self) -> usize {
        self.stride() * (usize::from(self.height) + 2)
    }

    pub(crate) fn size(self) -> usize {
        self.level_size() * usize::from(self.levels)
    }

    pub(crate) fn cell(self, spot: Spot) -> Option<usize> {
        (spot.x < self.width && spot.y < self.height && spot.level < self.levels).then(|| self.cell_at(spot))
    }

    /// For a spot that is known to be on the map.
    pub(crate) fn cell_at(self, Spot { level, y, x }: Spot) -> usize {
        usize::from(level) * self.level_size() + (usize::from(y) + 1) * self.stride() + usize::from(x) + 1
    }

    pub(crate) fn spot(self, cell: usize) -> Spot {
        let level = u8::from(cell >= self.level_size());
        let (within, stride) = ((cell - usize::from(level) * self.level_size()) as u32, self.stride() as u32);
        Spot { level, y: (within / stride - 1) as u16, x: (within % stride - 1) as u16 }
    }

    /// The four straight neighbours, and then the four diagonal ones.
    #[inline]
    pub(crate) fn around(self, cell: usize) -> [usize; 8] {
        let (above, below) = (cell - self.stride(), cell + self.stride());
        [above, cell - 1, cell + 1, below, above - 1, above + 1, below - 1, below + 1]
    }

    /// The same spot of the other level.
    pub(crate) fn opposite(self, cell: usize) -> Option<usize> {
        (self.levels == 2).then(|| (cell + self.level_size()) % self.size())
    }

    /// The cell that a half turn of its level puts here.
    pub(crate) fn turned(self, cell: usize) -> usize {
        let start = cell / self.level_size() * self.level_size();
        start + self.level_size() - 1 - (cell - start)
    }

    pub(crate) fn rows(self, level: u8) -> impl Iterator<Item = Range<usize>> {
        (0..self.height)
            .map(move |y| self.cell_at(Spot { level, y, x: 0 }))
            .map(move |start| start..start + usize::from(self.width))
    }

    /// The cells at just this distance from a spot.
    pub(crate) fn ring(self, centre: Spot, radius: u32) -> impl Iterator<Item = usize> {
        let reach = radius as i32;
        let edge =
            (-reach..reach).flat_map(move |along| [(along, -reach), (reach, along), (-along, reach), (-reach, -along)]);
        let shifted = |at: u16, by: i32| u16::try_from(i32::from(at) + by).ok();
        edge.filter_map(move |(right, down)| {
            self.cell(Spot { x: shifted(centre.x, right)?, y: shifted(centre.y, down)?, ..centre })
        })
    }

    /// The cells that `cell` sees, row by row.
    pub(crate) fn disc(self, cell: usize, radius: i64) -> impl Iterator<Item = Range<usize>> {
        let (centre, reach) = (self.spot(cell), radius as u16);
        (centre.y.saturating_sub(reach)..self.height.min(centre.y + reach + 1)).map(move |y| {
            let down = i64::from(y.abs_diff(centre.y));
            let across = (radius * (radius + 1) - down * down).isqrt() as u16;
            let start = self.cell_at(Spot { y, x: 0, ..centre });
            start + usize::from(centre.x.saturating_sub(across))
                ..start + usize::from(self.width.min(centre.x + across + 1))
        })
    }
}
