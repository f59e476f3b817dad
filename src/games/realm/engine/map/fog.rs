//! What one lord has explored of the map.

use std::ops::Index;

use super::{CellId, CellMap, CellRange, OUTSIDE};

/// Stands for the terrain of a cell that a lord has not explored.
pub(crate) const UNEXPLORED: u8 = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fog {
    /// For each cell, its terrain's number, [`OUTSIDE`] or [`UNEXPLORED`].
    known: CellMap<u8>,
}

impl Fog {
    pub(super) fn covering(terrain: &CellMap<u8>) -> Self {
        Self { known: terrain.iter().map(|&terrain| if terrain == OUTSIDE { OUTSIDE } else { UNEXPLORED }).collect() }
    }

    #[inline]
    pub(crate) fn is_explored(&self, cell: CellId) -> bool {
        self.known[cell] != UNEXPLORED
    }

    pub(crate) fn hides_any(&self, cells: &CellRange) -> bool {
        self.known.row(cells).contains(&UNEXPLORED)
    }

    pub(crate) fn count_unexplored(&self) -> usize {
        self.known.iter().filter(|&&known| known == UNEXPLORED).count()
    }

    /// The terrain numbers as the lord knows them.
    pub(crate) fn known_terrain(&self) -> &CellMap<u8> {
        &self.known
    }

    pub(super) fn reveal(&mut self, terrain: &CellMap<u8>, cells: &CellRange) {
        self.known.row_mut(cells).copy_from_slice(terrain.row(cells));
    }

    pub(super) fn hide(&mut self, cells: &CellRange) {
        self.known.row_mut(cells).fill(UNEXPLORED);
    }
}

/// A cell's terrain number as the lord knows it.
impl Index<CellId> for Fog {
    type Output = u8;

    #[inline]
    fn index(&self, cell: CellId) -> &u8 {
        &self.known[cell]
    }
}
