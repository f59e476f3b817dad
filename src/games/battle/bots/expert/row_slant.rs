//! Distances on either grid, in a form that vectors can work out.

use crate::games::battle::engine::{Cell, Grid};

/// How far a row is shifted against the next, in cells. With x shifted so, the distance between two cells on either
/// grid is the larger of |dy| and |dx| + slant × |dy|.
#[inline(always)]
pub(crate) fn slant(grid: Grid) -> f32 {
    if grid == Grid::Hex { 0.5 } else { 0.0 }
}

/// A cell's x, shifted by the [`slant`].
#[inline(always)]
pub(crate) fn shifted_x(cell: Cell, slant: f32) -> f32 {
    f32::from(cell.x()) + slant * f32::from(cell.y() % 2)
}
