//! Where a piece can move.

use super::cell_set::{CellSet, RowEnd};
use super::field::Field;
use super::lineup::PieceId;
use super::{Cell, Grid};
use crate::core::game::Side;

/// Within so many steps, checking whether a path search has stopped spreading costs more than it saves.
const SHORT_WALK: u32 = 8;

/// Unlike `std::iter::successors`, it takes no step before it is asked to.
struct Walk {
    grid: Grid,
    free: CellSet,
    /// The cells that the next step can start from.
    entered: CellSet,
    touched: CellSet,
}

impl Iterator for Walk {
    type Item = CellSet;

    #[inline(always)]
    fn next(&mut self) -> Option<CellSet> {
        let further = self.touched | self.grid.grown(self.entered);
        if further == self.touched {
            return None;
        }
        self.touched = further;
        self.entered = further & self.free;
        Some(further)
    }
}

impl Field<'_> {
    /// Where a piece could move, were it free to.
    pub(crate) fn destinations(self, id: PieceId) -> CellSet {
        let fighter = &self.lineup.fighters[id];
        let from = self.cell(id);
        let occupied = self.position.all_occupied();
        let free = self.lineup.board - occupied;
        let touched = if self.position.has_extras() {
            self.touched_under_optional_rules(id)
        } else if fighter.abilities.flying {
            CellSet::near(from, fighter.stats.stamina)
        } else {
            self.walked(from, fighter.stats.stamina)
        };
        if fighter.abilities.swap {
            touched & ((free | self.without_heroes(occupied)) - CellSet::only(from))
        } else {
            touched & free
        }
    }

    #[inline(never)]
    fn touched_under_optional_rules(self, id: PieceId) -> CellSet {
        let from = self.cell(id);
        let stamina = self.stamina(id);
        if self.flies(id) { self.near(from, stamina) } else { self.walked_on_any_board(from, stamina) }
    }

    /// The cells that the last step of a walk could enter, whether or not they are free. The walker stands on `from`.
    #[inline(always)]
    pub(crate) fn walked(self, from: Cell, stamina: u32) -> CellSet {
        if self.position.has_extras() {
            return self.walked_on_any_board(from, stamina);
        }
        let occupied = self.position.all_occupied();
        // Only a piece that stands short of the last step can be in the way.
        if CellSet::near(from, stamina - 1) & occupied == CellSet::only(from) {
            return CellSet::near(from, stamina);
        }
        let free = self.lineup.board - occupied;
        let mut touched = CellSet::near(from, 1);
        for step in 1..stamina {
            let further = touched | (touched & free).grown();
            if step > SHORT_WALK && further == touched {
                break;
            }
            touched = further;
        }
        touched
    }

    /// As [`Field::walked`], whose short cuts hold only on squares without obstacles.
    #[inline(never)]
    fn walked_on_any_board(self, from: Cell, stamina: u32) -> CellSet {
        self.walk(from).take(stamina as usize).last().unwrap_or_default()
    }

    /// Whether [`Field::destinations`] holds any cell. Nearly always a free one is adjacent.
    #[inline]
    pub(crate) fn has_destination(self, id: PieceId) -> bool {
        !(self.near(self.cell(id), 1) & self.free_cells()).is_empty() || !self.destinations(id).is_empty()
    }

    /// Whether [`Field::destinations`] holds `to`, which must be on the board and within the piece's stamina.
    ///
    /// Most moves have a free shortest path, which is quicker to see than all paths.
    #[inline(always)]
    pub(crate) fn can_reach(self, id: PieceId, to: Cell) -> bool {
        let from = self.cell(id);
        let occupied = self.position.all_occupied();
        if self.position.piece_at(to).is_some() {
            return self.lineup.fighters[id].abilities.swap && self.destinations(id).contains(to);
        }
        if self.position.has_extras() {
            return self.destinations(id).contains(to);
        }
        // Every shortest path runs through cells that are nearer to both ends than the ends are to each other.
        let inner = from.distance(to) - 1;
        let blockers = CellSet::near(from, inner) & CellSet::near(to, inner) & occupied;
        // Only a diagonal has a single shortest path, which one piece can block.
        let diagonal = from.x().abs_diff(to.x()) == from.y().abs_diff(to.y());
        // `|` and `&` spare the processor two branches that it could not predict.
        (blockers.is_empty() | (!diagonal & blockers.is_single())) || self.destinations(id).contains(to)
    }

    /// The steps of a legal move.
    pub(super) fn steps_to(self, id: PieceId, to: Cell) -> u32 {
        let from = self.cell(id);
        if self.flies(id) {
            return self.lineup.settings.grid.distance(from, to);
        }
        1 + self.walk(from).take_while(|touched| !touched.contains(to)).count() as u32
    }

    /// The cells touched by a walk of one step, of up to two, and so on for as long as they spread.
    #[inline(always)]
    pub(crate) fn walk(self, from: Cell) -> impl Iterator<Item = CellSet> {
        Walk {
            grid: self.lineup.settings.grid,
            free: self.free_cells(),
            entered: CellSet::only(from),
            touched: CellSet::EMPTY,
        }
    }

    /// The free cell nearest to `centre`. Of several, the one nearest to the side's own edge.
    pub(super) fn free_cell_near(self, centre: Cell, side: Side) -> Option<Cell> {
        let mut rings = (0..2 * Cell::LONGEST_EDGE).map(|radius| self.free_cells() & self.near(centre, radius));
        let home_end = if side == Side::One { RowEnd::Left } else { RowEnd::Right };
        rings.find_map(|cells| cells.nearest_to_row(centre.y(), home_end))
    }
}
