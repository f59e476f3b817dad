//! Result files that grow with the number of games, streamed from a finished `games.csv`.

use csv::ByteRecord;

use super::folder::{GAMES, RunFolder};
use super::games_csv::OWN_CELLS;
use super::manifest::Manifest;
use crate::core::error::{Error, OnFile, Result};
use crate::core::game::Side;
use crate::core::interrupt;
use crate::core::rows::{Cells, Row, heading, to_csv};

const ROWS_AT_ONCE: usize = 4096;

/// One player of one game.
pub(crate) struct Seated<'a> {
    pub(crate) game: u64,
    pub(crate) side: Side,
    /// Its place among the run's bots.
    pub(crate) bot: usize,
    /// The game's own cells of the row.
    pub(crate) cells: Cells<'a>,
}

/// Writes the rows that `add_rows` gives for each player of each game. It returns `None` where a cell is damaged.
pub(crate) fn write(
    run: &RunFolder,
    manifest: &Manifest,
    name: &str,
    columns: &[&str],
    mut add_rows: impl FnMut(Seated<'_>, &mut Vec<Row>) -> Option<()>,
) -> Result<()> {
    let path = run.file(GAMES);
    let (mut games, mut record) = (csv::Reader::from_reader(run.open(GAMES)?), ByteRecord::new());
    let (mut out, mut rows) = (run.stream(name)?, vec![heading(columns)]);
    out.cut(0)?;
    for game in manifest.games() {
        interrupt::check()?;
        let damaged =
            || Error::Input(format!("{} lacks what {name} needs of game {game}; was it edited?", path.display()));
        games.read_byte_record(&mut record).on_file("read", &path)?.then_some(()).ok_or_else(damaged)?;
        for side in Side::BOTH {
            let (bot, cells) = (manifest.schedule.seats(game)[side], Cells::new(&record, OWN_CELLS));
            add_rows(Seated { game, side, bot, cells }, &mut rows).ok_or_else(damaged)?;
        }
        if rows.len() >= ROWS_AT_ONCE {
            out.append(&to_csv(rows.drain(..))?)?;
        }
    }
    out.append(&to_csv(rows)?)
}
