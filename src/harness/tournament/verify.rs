//! Checking a whole run: every log against its hash, and against its row of `games.csv`.

use std::io::Read;

use csv::ByteRecord;
use rayon::prelude::*;

use super::folder::{GAMES, LOGS, RunFolder};
use super::games_csv::{GameCounts, MOST_CELLS, games_heading};
use super::manifest::Manifest;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::spreadsheet::one_row;
use crate::core::input::text::quoted;
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;

/// Games read at a time, to keep every core busy, unless they are so long that they fill the bytes first.
const GAMES_AT_ONCE: usize = 512;
const BYTES_AT_ONCE: usize = 64 << 20;

/// Returns the number of games, all verified.
pub(crate) fn verify_run<G: Contest>(run: &RunFolder) -> Result<u64> {
    let (ruleset, mut archive, path) = (run.ruleset::<G>()?, run.archive()?, run.file(GAMES));
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(run.open(GAMES)?.take(0));
    let mut next_row = || -> Result<Option<ByteRecord>> {
        let (mut row, line) = (ByteRecord::new(), reader.position().line());
        let read = one_row(&mut reader, |reader| reader.read_byte_record(&mut row));
        let read = read.map_err(|fault| Error::Check(format!("{}:{line}: {fault}", path.display())))?;
        Ok(read.on_file("read", &path)?.then_some(row))
    };
    let columns: ByteRecord = next_row()?.unwrap_or_default().iter().take(MOST_CELLS).collect();
    let checked = checked_columns::<G>(&columns);
    let progress = indicatif::ProgressBar::new_spinner();
    let mut verified = 0;
    loop {
        let (mut games, mut bytes) = (Vec::new(), 0);
        while games.len() < GAMES_AT_ONCE
            && bytes < BYTES_AT_ONCE
            && let Some(block) = archive.next_block()?
        {
            for (number, text) in (block.first_game..).zip(archive.logs::<G>(block, &ruleset.rules)?) {
                let row = next_row()?.ok_or_else(|| Error::Check(format!("{} lacks game {number}", path.display())))?;
                // No heading names further cells, and each would cost memory.
                let mut named: ByteRecord = row.iter().take(columns.len()).collect();
                named.set_position(row.position().cloned());
                bytes += text.len() + named.as_slice().len();
                games.push((number, text, named));
            }
        }
        if games.is_empty() {
            break;
        }
        verified += games.len() as u64;
        let check = |(number, text, row)| verify_game(run, &ruleset, number, text, &checked, &row).err();
        if let Some(error) = games.into_par_iter().find_map_first(check) {
            return Err(error);
        }
        progress.set_message(format!("{verified} games verified"));
    }
    progress.finish_and_clear();
    if next_row()?.is_some() || archive.has_remainder() {
        return Err(Error::Check(format!("{} is cut off after {verified} games", run.file(LOGS).display())));
    }
    let planned = Manifest::open(run)?.games();
    if verified != planned.end - planned.start {
        let all = planned.end - planned.start;
        return Err(Error::Check(format!(
            "the run is unfinished: {verified} of its {all} games are there, and they verify"
        )));
    }
    Ok(verified)
}

/// A column that muster writes, with its place in a replayed row and in the file, where it may have been moved.
struct Column {
    name: String,
    replayed: usize,
    stated: usize,
}

fn checked_columns<G: Contest>(heading: &ByteRecord) -> Vec<Column> {
    let column = |(replayed, name): (usize, &[u8])| {
        let stated = heading.iter().position(|stated| stated == name)?;
        Some(Column { name: String::from_utf8_lossy(name).into(), replayed, stated })
    };
    games_heading::<G>().0.iter().enumerate().filter_map(column).collect()
}

fn verify_game<G: Contest>(
    run: &RunFolder,
    ruleset: &Ruleset<G>,
    number: u64,
    text: String,
    columns: &[Column],
    row: &ByteRecord,
) -> Result<()> {
    let log = run.parse_log(number, text, ruleset).map_err(|error| Error::Check(error.to_string()))?;
    let mut counts = GameCounts::<G>::new();
    let replay = log.replay_with(&mut |event| counts.add_event(event));
    replay.verdict.require_verified()?;
    replay.entries.iter().for_each(|entry| counts.add_entry(entry));
    let replayed = counts.row(number, log.header.seed, log.header.names(), &replay.game);
    for column in columns {
        let stated = row.get(column.stated).unwrap_or_default();
        // A log does not give the cells that come from the bots.
        if let Some(found) = replayed.0.get(column.replayed).filter(|&found| found != stated) {
            let (file, line) = (run.file(GAMES), row.position().map_or(0, csv::Position::line));
            let [stated, found] = [stated, found].map(|cell| quoted(&String::from_utf8_lossy(cell)));
            return Err(Error::Check(format!(
                "{}:{line}: {} is {stated}, but the log of game {number} gives {found}",
                file.display(),
                column.name
            )));
        }
    }
    Ok(())
}
