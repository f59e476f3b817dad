//! What a game adds to a tournament: its columns of `games.csv`, and the files summed from them.

use super::bots::{Bot, Handicap};
use super::tournament::folder::RunFolder;
use super::tournament::manifest::Manifest;
use crate::core::error::Result;
use crate::core::game::{Recorded, Side};
use crate::core::rows::{Cells, Row};

/// A game that tournaments can be played in.
pub(crate) trait Contest: Recorded {
    /// The columns that follow `reason`. The first is `rounds`.
    const COLUMNS: &'static [&'static str];

    /// Whether both bots can be given the same drawn army.
    const CAN_DRAFT: bool;

    /// What is counted from the events of one game.
    type Score: Default;
    /// What is summed from the rows of a run.
    type Totals: Default + Send;

    fn handicapped(rules: &Self::Rules, handicap: Handicap) -> Self::Career;

    /// Makes a bot play with the set-up that the game's seed draws for both seats.
    fn drafted(bot: Box<dyn Bot<Self>>, seed: u64) -> Box<dyn Bot<Self>>;

    fn count(score: &mut Self::Score, event: Self::Event);

    /// Counts an accepted command, for a game whose state does not.
    fn count_command(_score: &mut Self::Score) {}

    /// Adds a cell for each of [`Contest::COLUMNS`].
    fn fill(&self, score: &Self::Score, row: &mut Row);

    /// Adds a row's own `cells` to the totals. `None` means that they are damaged.
    fn add_up(rules: &Self::Rules, totals: &mut Self::Totals, cells: Cells<'_>, half_points: u8) -> Option<()>;

    /// How much the winner had to spare, by which finishes are compared.
    fn winners_rest(cells: Cells<'_>, winner: Side) -> Option<u64>;

    fn total_files(rules: &Self::Rules, totals: &Self::Totals) -> Result<Vec<(&'static str, Vec<u8>)>>;

    /// Writes the files that grow with the number of games, from a finished `games.csv`, and completes the totals.
    fn write_long_files(_run: &RunFolder, _manifest: &Manifest, _totals: &mut Self::Totals) -> Result<()> {
        Ok(())
    }
}
