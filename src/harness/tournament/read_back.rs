//! Reading back what a run has written, up to its last whole block.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use csv::ByteRecord;

use super::folder::{GAMES, LOGS, RunFolder};
use super::games_csv::{MOST_CELLS, games_heading};
use super::manifest::Manifest;
use super::totals::Tally;
use crate::core::error::{Error, Fault, OnFile, Result};
use crate::core::input::spreadsheet::{MOST_ROW_BYTES, overlong_row};
use crate::core::interrupt;
use crate::harness::Contest;
use crate::harness::logs::archive::{Archive, BLOCK_GAMES};

/// How much of a run's files is whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Whole {
    pub(super) heading_bytes: u64,
    pub(super) games_bytes: u64,
    pub(super) logs_bytes: u64,
}

/// Adds to `tally` each block that has both its rows and its logs.
pub(super) fn read_back<G: Contest>(
    run: &RunFolder,
    manifest: &Manifest,
    rules: &G::Rules,
    tally: &mut Tally<G>,
) -> Result<Whole> {
    let (path, mut whole) = (run.file(GAMES), Whole::default());
    if !path.exists() || (manifest.keeps_logs && !run.file(LOGS).exists()) {
        return Ok(whole);
    }
    let mut archive = manifest.keeps_logs.then(|| Archive::open(&run.file(LOGS))).transpose()?;
    let mut lines = Lines { input: BufReader::new(run.open(GAMES)?), bytes: 0, count: 0 };
    let damaged = |line: u64, message: String| {
        Error::from(Fault { source: path.display().to_string(), line: Some(line as usize), message })
    };
    let columns = games_heading::<G>().0;
    match lines.take(1).on_file("read", &path)? {
        None => return Ok(whole),
        Some(heading) if heading[0] == columns => (whole.heading_bytes, whole.games_bytes) = (lines.bytes, lines.bytes),
        Some(_) => {
            return Err(damaged(1, "these are not the columns that this muster writes; was the file edited?".into()));
        }
    }
    while tally.next_game() < manifest.games().end {
        interrupt::check()?;
        let (first, first_line) = (tally.next_game(), lines.count + 1);
        let Some(rows) = lines.take(BLOCK_GAMES.min(manifest.games().end - first)).on_file("read", &path)? else {
            break;
        };
        let logs_end = match archive.as_mut().map(Archive::next_block).transpose()? {
            Some(None) => break,
            Some(Some(block)) if block.first_game != first => {
                return Err(Error::Input(format!("{} does not hold the logs of this run", run.file(LOGS).display())));
            }
            block => block.flatten().map_or(0, |block| block.end),
        };
        for (row, line) in rows.iter().zip(first_line..) {
            let expected = tally.next_game();
            let added = tally.add(rules, &manifest.schedule, row).filter(|()| row.len() == columns.len());
            added.ok_or_else(|| {
                damaged(line, format!("this is not the row of game {expected}; was the file edited?"))
            })?;
        }
        (whole.games_bytes, whole.logs_bytes) = (lines.bytes, logs_end);
    }
    Ok(whole)
}

/// Each row is one line, so a row without its line end is one that a kill cut short.
struct Lines {
    input: BufReader<File>,
    bytes: u64,
    count: u64,
}

impl Lines {
    /// So many rows, or `None` if the file ends before they do.
    fn take(&mut self, count: u64) -> io::Result<Option<Vec<ByteRecord>>> {
        let mut text = Vec::new();
        for line in self.count + 1..=self.count + count {
            let length = (&mut self.input).take(MOST_ROW_BYTES).read_until(b'\n', &mut text)?;
            if length as u64 == MOST_ROW_BYTES {
                return Err(io::Error::other(format!("line {line}: {}", overlong_row())));
            } else if length == 0 || !text.ends_with(b"\n") {
                return Ok(None);
            }
        }
        (self.bytes, self.count) = (self.bytes + text.len() as u64, self.count + count);
        let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_slice());
        // What is left out here is damage, which shows as an empty row.
        let sound = reader.into_byte_records().take_while(|row| !row.as_ref().is_ok_and(|row| row.len() > MOST_CELLS));
        let mut rows = sound.take(count as usize).collect::<Result<Vec<_>, _>>()?;
        rows.resize(count as usize, ByteRecord::new());
        Ok(Some(rows))
    }
}
