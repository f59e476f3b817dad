//! The part of the legal orders that is worth a bot's time.

use super::cell_set::CellSet;
use super::field::Field;
use super::lineup::{KnownSpell, PieceId};
use super::{Cell, Command};

impl Field<'_> {
    /// Where a piece may defend, passing has nothing to add.
    #[inline]
    pub(crate) fn idle_orders_to_try(self) -> impl Iterator<Item = Command> {
        let [wait, defend, pass] = self.idle_orders_where_allowed();
        wait.into_iter().chain(defend.or(pass))
    }

    /// Gives one cast of a spell on each piece that it can reach, and that piece.
    #[inline(always)]
    pub(crate) fn for_each_cast_to_try(
        self,
        caster: PieceId,
        spell: &KnownSpell,
        exposed: CellSet,
        mut visit: impl FnMut(Command, PieceId),
    ) {
        let from = self.lineup.stacks.contains(caster).then(|| self.cell(caster));
        for aim in self.spell_aims(caster, spell, exposed).cells() {
            let target = self.position.occupant(aim);
            if let Some(order) = self.cast_on(spell, from, target) {
                visit(order, target);
            }
        }
    }

    /// The order that casts a spell on a piece. `from` is the cell of a stack that casts.
    pub(crate) fn cast_on(self, spell: &KnownSpell, from: Option<Cell>, target: PieceId) -> Option<Command> {
        let at = self.cell(target);
        if !spell.effect.needs_destination() {
            return Some(Command::cast(spell.id, from, at));
        }
        Some(Command::CastTo(spell.id, from, at, self.promising_destination(target)?))
    }

    /// Of all the cells that a spell could send a piece to, the one that a bot tries: beside the enemy that shoots
    /// farthest for a friend that fights in melee, and for any other piece far from its enemies.
    fn promising_destination(self, id: PieceId) -> Option<Cell> {
        let side = self.side(id);
        let enemies = self.living(side.other());
        if side == self.position.turn.side && !self.lineup.fighters[id].is_shooter() && self.lineup.stacks.contains(id)
        {
            let prey = (enemies & self.lineup.stacks).max_by_key(|&enemy| self.range(enemy))?;
            return self.free_cell_near(self.cell(prey), side);
        }
        let grid = self.lineup.settings.grid;
        let start: CellSet = enemies.map(|enemy| self.cell(enemy)).collect();
        let spreading =
            std::iter::successors(Some(start), |&near| Some(grid.grown(near))).take(2 * Cell::LONGEST_EDGE as usize);
        spreading.map(|near| self.free_cells() - near).take_while(|far| !far.is_empty()).last()?.cells().next()
    }
}
