//! Checking a whole run: every log against its hash, and against its row of `games.csv`.

use std::fs::File;
use std::io::Take;
use std::path::PathBuf;

use csv::ByteRecord;
use rayon::prelude::*;

use super::folder::{GAMES, LOGS, RunFolder};
use super::games_csv::{GameCounts, MOST_CELLS, games_heading};
use super::manifest::Manifest;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::spreadsheet::{bounded_reader, read_bounded_row};
use crate::core::input::text::quoted;
use crate::core::rows::unescaped;
use crate::harness::Contest;
use crate::harness::logs::archive::Archive;
use crate::harness::logs::header::Ruleset;
use crate::harness::pipeline::thread_pool;

/// Games read at a time, to keep every core busy, unless they are so long that they fill the bytes first.
const GAMES_AT_ONCE: usize = 512;
const BYTES_AT_ONCE: usize = 64 << 20;

/// Returns the number of games, all verified.
pub(crate) fn verify_run<G: Contest>(run: &RunFolder, threads: usize) -> Result<u64> {
    thread_pool(threads)?.install(|| verify_games::<G>(run))
}

/// As [`verify_run`], on the threads of the current pool.
pub(crate) fn verify_games<G: Contest>(run: &RunFolder) -> Result<u64> {
    let ruleset = run.ruleset::<G>()?;
    let mut reader = StoredGameReader::open(run)?;
    let columns = checked_columns::<G>(&reader.heading);
    let progress = indicatif::ProgressBar::new_spinner();
    let mut verified = 0;
    while let Some(games) = reader.next_games::<G>(&ruleset.rules)? {
        verified += games.len() as u64;
        let first_error = games.into_par_iter().find_map_first(|game| verify_game(run, &ruleset, &columns, game).err());
        if let Some(error) = first_error {
            return Err(error);
        }
        progress.set_message(format!("{verified} games verified"));
    }
    progress.finish_and_clear();
    if reader.next_row()?.is_some() || reader.archive.has_remainder() {
        return Err(Error::Check(format!("{} is cut off after {verified} games", run.file(LOGS).display())));
    }
    if run.is_ladder() {
        return Ok(verified);
    }
    let games = Manifest::open(run)?.games();
    let planned = games.end - games.start;
    if verified != planned {
        return Err(Error::Check(format!(
            "the run is unfinished: {verified} of its {planned} games are there, and they verify"
        )));
    }
    Ok(verified)
}

/// One game as a run's files have it.
struct StoredGame {
    number: u64,
    log_text: String,
    row: ByteRecord,
}

/// Reads `logs.zst` and `games.csv` side by side.
struct StoredGameReader {
    archive: Archive,
    /// [`read_bounded_row`] raises the limit for each row, so that an endless one cannot fill the memory.
    rows: csv::Reader<Take<File>>,
    rows_path: PathBuf,
    heading: ByteRecord,
}

impl StoredGameReader {
    fn open(run: &RunFolder) -> Result<Self> {
        let archive = run.archive()?;
        let rows = bounded_reader(run.open(GAMES)?, b',');
        let mut reader = Self { archive, rows, rows_path: run.file(GAMES), heading: ByteRecord::new() };
        reader.heading = reader.next_row()?.unwrap_or_default().iter().take(MOST_CELLS).collect();
        Ok(reader)
    }

    fn next_row(&mut self) -> Result<Option<ByteRecord>> {
        let line = self.rows.position().line();
        let mut row = ByteRecord::new();
        let has_row = read_bounded_row(&mut self.rows, |rows| rows.read_byte_record(&mut row))
            .map_err(|fault| Error::Check(format!("{}:{line}: {fault}", self.rows_path.display())))?
            .on_file("read", &self.rows_path)?;
        Ok(has_row.then_some(row))
    }

    /// The row of game `number`, without the cells that no heading names, each of which would cost memory.
    fn row_of(&mut self, number: u64) -> Result<ByteRecord> {
        let Some(row) = self.next_row()? else {
            return Err(Error::Check(format!("{} lacks game {number}", self.rows_path.display())));
        };
        let mut named_cells: ByteRecord = row.iter().take(self.heading.len()).collect();
        named_cells.set_position(row.position().cloned());
        Ok(named_cells)
    }

    /// The games of the next few blocks, or `None` after the last.
    fn next_games<G: Contest>(&mut self, rules: &G::Rules) -> Result<Option<Vec<StoredGame>>> {
        let mut games = Vec::new();
        let mut bytes = 0;
        while games.len() < GAMES_AT_ONCE
            && bytes < BYTES_AT_ONCE
            && let Some(block) = self.archive.next_block()?
        {
            for (number, log_text) in (block.first_game..).zip(self.archive.logs::<G>(block, rules)?) {
                let row = self.row_of(number)?;
                bytes += log_text.len() + row.as_slice().len();
                games.push(StoredGame { number, log_text, row });
            }
        }
        Ok(if games.is_empty() { None } else { Some(games) })
    }
}

/// A column that muster writes. The file may have it in another place, if it was edited.
struct CheckedColumn {
    name: String,
    place_in_replay: usize,
    place_in_file: usize,
}

fn checked_columns<G: Contest>(heading: &ByteRecord) -> Vec<CheckedColumn> {
    let mut columns = Vec::new();
    for (place_in_replay, name) in games_heading::<G>().0.iter().enumerate() {
        if let Some(place_in_file) = heading.iter().position(|stated| stated == name) {
            columns.push(CheckedColumn { name: String::from_utf8_lossy(name).into(), place_in_replay, place_in_file });
        }
    }
    columns
}

fn verify_game<G: Contest>(
    run: &RunFolder,
    ruleset: &Ruleset<G>,
    columns: &[CheckedColumn],
    StoredGame { number, log_text, row }: StoredGame,
) -> Result<()> {
    let log = run.parse_log(number, log_text, ruleset).map_err(|error| Error::Check(error.to_string()))?;
    let mut counts = GameCounts::<G>::new();
    let replay = log.replay_with(&mut |event| counts.add_event(event));
    replay.verdict.require_verified()?;
    for entry in &replay.entries {
        counts.add_entry(entry);
    }
    let replayed_row = counts.row(number, log.header.seed, log.header.names(), &replay.game);
    for column in columns {
        // A log does not give the cells that come from the bots.
        let Some(replayed) = replayed_row.0.get(column.place_in_replay) else { continue };
        let stated = row.get(column.place_in_file).unwrap_or_default();
        if replayed != stated && cell_text(replayed) != cell_text(stated) {
            return Err(Error::Check(format!(
                "{}:{}: {} is {}, but the log of game {number} gives {}",
                run.file(GAMES).display(),
                row.position().map_or(0, csv::Position::line),
                column.name,
                quoted(&String::from_utf8_lossy(stated)),
                quoted(&String::from_utf8_lossy(replayed)),
            )));
        }
    }
    Ok(())
}

/// Runs of the first release escape less, so cells are compared without their escapes.
fn cell_text(cell: &[u8]) -> String {
    unescaped(&String::from_utf8_lossy(cell)).into_owned()
}
