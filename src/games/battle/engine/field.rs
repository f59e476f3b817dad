//! Reading a battlefield: where its pieces stand, and how they fare.

use super::cell_set::CellSet;
use super::language::vocabulary::Figure;
use super::lineup::{Caster, Lineup, PieceId, PieceSet};
use super::position::Position;
use super::{Cell, PieceRef};
use crate::core::game::Side;

/// A position with its lineup. It holds no dice.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) lineup: &'a Lineup,
    pub(crate) position: &'a Position,
}

impl<'a> Field<'a> {
    #[inline]
    pub(crate) fn living(self, side: Side) -> PieceSet {
        self.position.alive & self.lineup.sides[side]
    }

    #[inline]
    pub(crate) fn cell(self, id: PieceId) -> Cell {
        self.position.pieces[id].cell
    }

    #[inline]
    pub(crate) fn side(self, id: PieceId) -> Side {
        self.lineup.fighters[id].side
    }

    #[inline]
    pub(crate) fn count(self, id: PieceId) -> i64 {
        self.position.pieces[id].count.into()
    }

    /// The most creatures that a piece has had.
    pub(crate) fn full_count(self, id: PieceId) -> u32 {
        self.position.extras.get(id.index()).map_or(self.lineup.fighters[id].first_count, |extras| extras.full_count)
    }

    /// Of a hero or a stack.
    pub(crate) fn mana(self, id: PieceId) -> i64 {
        if self.lineup.stacks.contains(id) {
            self.position.pieces[id].mana.into()
        } else {
            self.position.mana[self.side(id)]
        }
    }

    #[inline]
    pub(crate) fn distance(self, id: PieceId, other: PieceId) -> u32 {
        self.lineup.settings.grid.distance(self.cell(id), self.cell(other))
    }

    /// The cells at most `radius` from `centre`, on the board or off it.
    #[inline]
    pub(crate) fn near(self, centre: Cell, radius: u32) -> CellSet {
        self.lineup.settings.grid.near(centre, radius)
    }

    #[inline]
    pub(crate) fn neighbours(self, cell: Cell) -> CellSet {
        self.near(cell, 1) - CellSet::only(cell)
    }

    #[inline]
    pub(crate) fn free_cells(self) -> CellSet {
        self.lineup.board - self.position.all_occupied()
    }

    /// Without modifiers, under the armour formula.
    #[inline]
    pub(crate) fn force(self, id: PieceId) -> i64 {
        i64::from(self.position.pieces[id].count) * self.lineup.fighters[id].stats.attack
    }

    /// The whole stack's, without modifiers.
    #[inline]
    pub(crate) fn armor(self, id: PieceId) -> i64 {
        i64::from(self.position.pieces[id].count) * self.lineup.fighters[id].stats.armor
    }

    /// The health that a piece has lost since the battle began, its dead creatures included.
    pub(crate) fn missing_health(self, id: PieceId) -> i64 {
        i64::from(self.full_count(id)) * self.lineup.fighters[id].stats.health - self.position.pieces[id].health
    }

    /// What a side's living creatures cost.
    #[inline]
    pub(crate) fn worth(self, side: Side) -> i64 {
        self.living(side).map(|id| i64::from(self.position.pieces[id].count) * self.lineup.fighters[id].price).sum()
    }

    /// How many creatures a side has lost.
    pub(crate) fn losses(self, side: Side) -> i64 {
        let lost = |id: PieceId| self.lineup.fighters[id].first_count.saturating_sub(self.position.pieces[id].count);
        self.lineup.army(side).map(|id| i64::from(lost(id))).sum()
    }

    #[inline]
    pub(crate) fn piece_ref(self, id: PieceId) -> PieceRef {
        let fighter = &self.lineup.fighters[id];
        PieceRef { id: id.number(), side: fighter.side, kind: fighter.kind, cell: self.cell(id) }
    }

    /// A side's hero, if it is alive.
    #[inline]
    pub(crate) fn caster(self, side: Side) -> Option<&'a Caster> {
        self.lineup.casters[side].as_ref().filter(|caster| self.position.alive.contains(caster.piece))
    }

    #[inline]
    pub(super) fn without_heroes(self, cells: CellSet) -> CellSet {
        (self.position.alive - self.lineup.stacks).fold(cells, |cells, id| cells - CellSet::only(self.cell(id)))
    }

    /// The cells of a side's pieces that its enemy may aim at.
    #[inline]
    pub(crate) fn exposed(self, side: Side) -> CellSet {
        let cells = self.unshielded(side);
        if self.lineup.hooks.changes(Figure::CanBeTargeted) { cells - self.untargetable(side) } else { cells }
    }

    #[cold]
    fn untargetable(self, side: Side) -> CellSet {
        self.living(side).filter(|&id| !self.allows(id, Figure::CanBeTargeted)).map(|id| self.cell(id)).collect()
    }

    #[inline]
    fn unshielded(self, side: Side) -> CellSet {
        let mut cells = self.position.occupied[side];
        for id in self.position.afflicted & self.lineup.sides[side] {
            if self.position.pieces[id].shield > 0 {
                cells.remove(self.cell(id));
            }
        }
        cells
    }

    /// The pieces that an attacker's splash, volley and pierce can hit.
    #[inline]
    pub(crate) fn bystanders(self, id: PieceId) -> CellSet {
        if self.lineup.settings.friendly_fire {
            self.position.all_occupied() - CellSet::only(self.cell(id))
        } else {
            self.position.occupied[self.lineup.fighters[id].side.other()]
        }
    }

    /// The target of a burst, and its unshielded friends next to it.
    pub(crate) fn burst_victims(self, target: PieceId) -> CellSet {
        self.unshielded(self.side(target)) & self.near(self.cell(target), 1)
    }
}
