//! The working memory of a search for a path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{CellId, CellMap, Grid};
use crate::games::realm::engine::ids::ListIndex;

/// It is worth keeping for the next search, which then clears only the cells that this one touched.
#[derive(Default)]
pub(crate) struct PathSearch {
    /// For each cell, 1 more than the cost of the best path so far, or 0 if there is none.
    reached: CellMap<u32>,
    touched: Vec<CellId>,
    /// The cells to look at next. Each entry is an estimate above a cell's number, which compares fast.
    open: BinaryHeap<Reverse<u64>>,
    /// For a search without a goal: the cells to look at next, in a ring of bands of cost.
    pub(super) bands: Vec<Vec<CellId>>,
}

impl PathSearch {
    pub(crate) fn begin(&mut self, grid: Grid, from: CellId) {
        self.reached.resize(grid.size(), 0);
        for cell in self.touched.drain(..) {
            self.reached[cell] = 0;
        }
        self.open.clear();
        for band in &mut self.bands {
            band.clear();
        }
        self.improves(from, 0);
    }

    /// Records a path to a cell if it is the best so far, and says whether it is.
    #[inline]
    pub(crate) fn improves(&mut self, cell: CellId, cost: u32) -> bool {
        let best = &mut self.reached[cell];
        if *best == 0 {
            self.touched.push(cell);
        } else if *best <= cost + 1 {
            return false;
        }
        *best = cost + 1;
        true
    }

    #[inline]
    pub(crate) fn cost_of(&self, cell: CellId) -> Option<u32> {
        self.reached[cell].checked_sub(1)
    }

    pub(crate) fn push(&mut self, cell: CellId, estimate: u32) {
        self.open.push(Reverse(u64::from(estimate) << 32 | u64::from(cell.number())));
    }

    /// The open cell with the lowest estimate, and that estimate. Ties go to the lower cell, on any machine.
    pub(crate) fn pop(&mut self) -> Option<(CellId, u32)> {
        let Reverse(entry) = self.open.pop()?;
        Some((CellId::from_index(entry as u32 as usize), (entry >> 32) as u32))
    }
}
