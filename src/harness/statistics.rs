//! What a game may add to a run's result files.

use super::tournament::FinishedRun;
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::rows::{Cells, Row};

/// A game's own columns of `games.csv`, and the files that are summed from them. A value holds the sums of one run.
///
/// The sums see only the rows, so a run that was resumed or merged ends with the same files as an unbroken one.
pub trait Statistics<G: Game>: Default + Send {
    /// What is counted from the events of one game.
    type Counts: Default;

    /// The columns of `games.csv` that follow `rounds`.
    const COLUMNS: &'static [&'static str];
    /// The names of the files that [`Statistics::write_files`] writes. A run that replaces this one removes them.
    const FILES: &'static [&'static str] = &[];
    /// Whether the cells say so much of a game that two games with equal rows were surely played alike.
    /// If so, the standings warn of a run whose games repeat each other.
    const ROWS_TELL_GAMES_APART: bool = false;

    /// Counts one event of a game.
    fn count(_counts: &mut Self::Counts, _event: G::Event) {}

    /// Adds a cell for each of [`Statistics::COLUMNS`], for a game that has ended after so many `commands`.
    /// No cell may hold a line break. Verifying a run fills each row again, and must get the same cells.
    fn fill_row(game: &G, counts: &Self::Counts, commands: u64, row: &mut Row);

    /// Adds the cells that [`Statistics::fill_row`] wrote to the sums. `None` means that they are damaged.
    fn add_row(&mut self, _rules: &G::Rules, _cells: Cells<'_>, _winner: Option<Side>) -> Option<()> {
        Some(())
    }

    /// How much the winner had to spare, by which a report finds the closest finish.
    fn winning_margin(_cells: Cells<'_>, _winner: Side) -> Option<u64> {
        None
    }

    /// Writes [`Statistics::FILES`], once every row has been added.
    fn write_files(&mut self, _run: &FinishedRun<'_, G>) -> Result<()> {
        Ok(())
    }
}

impl<G: Game> Statistics<G> for () {
    type Counts = ();

    const COLUMNS: &'static [&'static str] = &[];

    fn fill_row(_: &G, (): &(), _: u64, _: &mut Row) {}
}
