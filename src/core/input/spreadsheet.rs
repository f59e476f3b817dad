//! CSV as spreadsheets save it: any usual separator, and a heading that need not be the first line.

use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use super::names::fold;
use super::text::MEGABYTE;
use crate::core::error::{Error, Fault, Result};
use crate::core::prose::listed;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The heading must be among this many first lines.
const MOST_TITLE_LINES: usize = 100;
const MOST_HEADING_BYTES: usize = 1 << 20;
pub(crate) const MOST_ROW_BYTES: u64 = 16 * MEGABYTE;

pub(crate) struct Spreadsheet<'a> {
    source: String,
    text: &'a str,
    /// Where the heading starts in `text`.
    start: usize,
    separator: u8,
    columns: Vec<String>,
    reader: Reader<Take<&'a [u8]>>,
    row: StringRecord,
}

/// A column's name without letter case, blanks, hyphens or underscores, so that `Player 1` is `player1`.
fn column_key(cell: &str) -> String {
    fold(cell).replace(['_', '-', '"', '\u{feff}'], "")
}

fn reader(text: &str, separator: u8) -> Reader<Take<&[u8]>> {
    let input = text.as_bytes().take(MOST_ROW_BYTES);
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(input)
}

/// Lets `read` take one row, or says that it is too long. The csv crate would gather a row of any length.
pub(crate) fn read_bounded_row<R: Read, T>(
    reader: &mut Reader<Take<R>>,
    read: impl FnOnce(&mut Reader<Take<R>>) -> T,
) -> Result<T, String> {
    reader.get_mut().set_limit(MOST_ROW_BYTES);
    let row = read(reader);
    if reader.get_ref().limit() == 0 { Err(overlong_row()) } else { Ok(row) }
}

pub(crate) fn overlong_row() -> String {
    format!(
        "this row is over the limit of {} MB, or has a quotation mark that is not closed",
        MOST_ROW_BYTES / MEGABYTE
    )
}

impl<'a> Spreadsheet<'a> {
    /// Takes the first line that names every `needed` column for the heading.
    pub(crate) fn open(source: String, text: &'a str, needed: &[&str]) -> Result<Self> {
        let mut start = 0;
        // For the error: the line that came nearest to being a heading, and what it lacked.
        let mut nearest_line = None;
        let mut fewest_missing = needed.to_vec();
        for (index, line) in text.split_inclusive('\n').take(MOST_TITLE_LINES).enumerate() {
            for separator in SEPARATORS {
                let mut row = StringRecord::new();
                let is_row = line.len() <= MOST_HEADING_BYTES && reader(line, separator).read_record(&mut row).is_ok();
                let columns: Vec<String> = row.iter().map(column_key).collect();
                let missing: Vec<&str> =
                    needed.iter().copied().filter(|&name| !columns.iter().any(|column| column == name)).collect();
                if is_row && missing.is_empty() {
                    let reader = reader(&text[start..], separator);
                    return Ok(Self { source, text, start, separator, columns, reader, row });
                }
                if missing.len() < fewest_missing.len() {
                    nearest_line = Some(index + 1);
                    fewest_missing = missing;
                }
            }
            start += line.len();
        }
        let missing = listed(fewest_missing, "or");
        let message = format!("there is no column {missing}; a heading must name {}", listed(needed, "and"));
        Err(Fault { source, line: nearest_line, message }.into())
    }

    pub(crate) fn column(&self, name: &str) -> Result<Option<usize>> {
        let mut found = (0..self.columns.len()).filter(|&index| self.columns[index] == name);
        match (found.next(), found.next()) {
            (Some(_), Some(_)) => Err(self.fault_at(self.start, format!("two columns are named {name}; rename one"))),
            (only, _) => Ok(only),
        }
    }

    /// Moves to the next row that is neither blank nor the heading, and says whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        while self.read_row()? {
            if self.swallows_rows() {
                return Err(self.fault("a quotation mark opens here and takes in the rows below; close it".into()));
            }
            let is_blank = self.row.iter().all(|cell| cell.trim().is_empty());
            if !is_blank && !self.is_heading() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_row(&mut self) -> Result<bool> {
        let read = read_bounded_row(&mut self.reader, |reader| reader.read_record(&mut self.row));
        Ok(read.map_err(|fault| self.fault(fault))?.map_err(std::io::Error::from)?)
    }

    /// Files that were joined end to end have their heading more than once.
    fn is_heading(&self) -> bool {
        self.row.iter().zip(&self.columns).all(|(cell, column)| column_key(cell) == *column)
    }

    /// Whether a cell holds lines that look like whole rows, as happens after a stray quotation mark.
    fn swallows_rows(&self) -> bool {
        let is_row = |line: &str| line.matches(char::from(self.separator)).count() + 1 >= self.columns.len();
        self.row.as_slice().contains('\n') && self.row.iter().any(|cell| cell.lines().skip(1).any(is_row))
    }

    pub(crate) fn cell(&self, column: usize) -> &str {
        self.row.get(column).unwrap_or_default().trim()
    }

    /// Where the current row starts, for [`Spreadsheet::fault_at`].
    pub(crate) fn offset(&self) -> usize {
        self.start + self.row.position().map_or(0, |position| position.byte() as usize)
    }

    pub(crate) fn fault(&self, message: String) -> Error {
        self.fault_at(self.offset(), message)
    }

    pub(crate) fn fault_at(&self, offset: usize, message: String) -> Error {
        // The reader places a row before the line ends that precede it.
        let (before, after) = self.text.as_bytes().split_at(offset.min(self.text.len()));
        let skipped = after.iter().take_while(|byte| b"\r\n".contains(byte));
        let line = 1 + before.iter().chain(skipped).filter(|&&byte| byte == b'\n').count();
        Fault { source: self.source.clone(), line: Some(line), message }.into()
    }
}
