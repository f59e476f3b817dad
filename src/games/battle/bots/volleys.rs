//! The aims of a volley that differ in what they hit.

use crate::games::battle::engine::Cell;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;

/// Gives one of `aims` for each different set of pieces that a volley could hit, with the cells of those pieces.
#[inline]
pub(super) fn distinct_volleys(field: Field<'_>, id: PieceId, mut aims: CellSet, mut visit: impl FnMut(Cell, CellSet)) {
    let others = field.position.all_occupied() - CellSet::only(field.cell(id));
    // Each pass takes at least `aim` out of `aims`.
    while let Some(aim) = aims.cells().next() {
        let hits = others & field.near(aim, 1);
        let hitting_all_of_them = hits.cells().fold(aims, |aims, hit| aims & field.near(hit, 1));
        let hitting_another = field.lineup.settings.grid.grown(others - hits);
        aims = aims - (hitting_all_of_them - hitting_another);
        visit(aim, hits);
    }
}
