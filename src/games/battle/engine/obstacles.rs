//! Cells that nobody enters: listed in the ruleset, or drawn from the game's seed.

use super::cell_set::CellSet;
use super::{BattleSettings, Cell};
use crate::core::game::{Dice, derive_seed};

/// Drawn obstacles leave so many columns free at each side, where the armies start.
const FREE_COLUMNS: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Obstacles {
    #[default]
    None,
    Listed(CellSet),
    /// Up to so many.
    Drawn(u32),
}

impl BattleSettings {
    /// The obstacles of one game. They have dice of their own, so they tell nothing of the battle's.
    pub(super) fn obstacles_of_game(&self, seed: u64) -> CellSet {
        match self.obstacles {
            Obstacles::None => CellSet::EMPTY,
            Obstacles::Listed(cells) => cells,
            Obstacles::Drawn(count) => self.draw_obstacles(count, Dice::new(derive_seed(seed, "obstacles", 0))),
        }
    }

    /// Each comes with its mirror image.
    fn draw_obstacles(&self, count: u32, mut dice: Dice) -> CellSet {
        let board = CellSet::board(self.width, self.height);
        let columns = FREE_COLUMNS..self.width.div_ceil(2);
        let mut untried: Vec<Cell> = board.cells().filter(|cell| columns.contains(&cell.x())).collect();
        let mut obstacles = CellSet::EMPTY;
        while obstacles.len() < count && !untried.is_empty() {
            let cell = untried.swap_remove(dice.roll(untried.len() as u32) as usize);
            let more = obstacles | CellSet::only(cell) | CellSet::only(Cell::at(self.width - 1 - cell.x(), cell.y()));
            if more.len() <= count && self.is_connected(board - more) {
                obstacles = more;
            }
        }
        obstacles
    }

    fn is_connected(&self, open: CellSet) -> bool {
        let mut reached = CellSet::only(Cell::at(0, 0));
        // Each pass reaches a further cell, or is the last.
        loop {
            let further = self.grid.grown(reached) & open;
            if further == reached {
                return reached == open;
            }
            reached = further;
        }
    }
}
