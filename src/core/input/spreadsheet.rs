//! CSV as spreadsheets save it: any usual separator, and a heading that need not be the first line.

use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use super::names::fold;
use super::text::{MEGABYTE, quoted};
use crate::core::error::{Error, Fault, Result};
use crate::core::prose::counted;

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";
/// The heading must be among this many first lines.
pub(super) const MOST_TITLE_LINES: usize = 100;
const MOST_HEADING_BYTES: usize = 1 << 20;
pub(crate) const MOST_ROW_BYTES: u64 = 16 * MEGABYTE;

/// A line that may name the columns, as one separator splits it.
#[derive(Clone, Default)]
pub(crate) struct Heading {
    /// Where it starts in the text.
    start: usize,
    separator: u8,
    /// As the file spells them.
    pub(crate) titles: Vec<String>,
    keys: Vec<String>,
}

impl Heading {
    fn read(line: &str, start: usize, separator: u8) -> Option<Self> {
        let mut row = StringRecord::new();
        bounded_reader(line.as_bytes(), separator).read_record(&mut row).ok()?;
        let titles = row.iter().map(|cell| cell.trim().trim_matches('"').to_owned()).collect();
        Some(Self { start, separator, titles, keys: row.iter().map(column_key).collect() })
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.keys.contains(&column_key(name))
    }
}

pub(crate) struct Spreadsheet<'a> {
    source: String,
    text: &'a str,
    heading: Heading,
    reader: Reader<Take<&'a [u8]>>,
    row: StringRecord,
    /// The rows with a well-quoted cell whose lines look just like rows, and where the first of them starts.
    rows_holding_rows: u64,
    first_holding_rows: usize,
}

/// A column's name without letter case, blanks, hyphens or underscores, so that `Player 1` is `player1`.
pub(crate) fn column_key(cell: &str) -> String {
    fold(cell).replace(['_', '-', '"', '\u{feff}'], "")
}

/// A reader for [`read_bounded_row`], to which a heading is a row like any other.
pub(crate) fn bounded_reader<R: Read>(input: R, separator: u8) -> Reader<Take<R>> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(input.take(MOST_ROW_BYTES))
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

/// Zeros can join the start of one row to the end of a later one. A single zero may be part of a cell's text.
pub(crate) fn zeros_fault(row: &StringRecord) -> Option<&'static str> {
    let fault =
        "this row has a stretch of zero bytes, as a crash leaves; a run is mended by muster tournament --resume";
    row.as_slice().contains("\0\0\0\0").then_some(fault)
}

impl<'a> Spreadsheet<'a> {
    /// Takes the first of the lines that `rank` puts highest for the heading.
    pub(crate) fn open<Rank: Ord>(source: String, text: &'a str, rank: impl Fn(&Heading) -> Rank) -> Self {
        let mut start = 0;
        let lines = text.split_inclusive('\n').take(MOST_TITLE_LINES).map(|line| {
            start += line.len();
            (line, start - line.len())
        });
        let headings = lines.filter(|(line, _)| line.len() <= MOST_HEADING_BYTES).flat_map(|(line, start)| {
            SEPARATORS.into_iter().filter_map(move |separator| Heading::read(line, start, separator))
        });
        let best = headings.min_by_key(|heading| std::cmp::Reverse(rank(heading)));
        Self::at_heading(source, text, best.unwrap_or_default())
    }

    fn at_heading(source: String, text: &'a str, heading: Heading) -> Self {
        let reader = bounded_reader(&text.as_bytes()[heading.start..], heading.separator);
        Self { source, text, heading, reader, row: StringRecord::new(), rows_holding_rows: 0, first_holding_rows: 0 }
    }

    /// The same sheet, before its first row.
    pub(crate) fn rewound(&self) -> Self {
        Self::at_heading(self.source.clone(), self.text, self.heading.clone())
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn heading(&self) -> &Heading {
        &self.heading
    }

    /// The place of the column of this name, if there is one.
    pub(crate) fn column(&self, name: &str) -> Result<Option<usize>> {
        let key = column_key(name);
        let mut found = (0..self.heading.keys.len()).filter(|&index| self.heading.keys[index] == key);
        match (found.next(), found.next()) {
            (Some(_), Some(_)) => Err(self.heading_fault(format!("two columns are named {name}; rename one"))),
            (only, _) => Ok(only),
        }
    }

    /// Moves to the next row that is neither blank nor the heading, and says whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        while self.read_row()? {
            if let Some(fault) = zeros_fault(&self.row) {
                return Err(self.fault(fault.into()));
            }
            if self.row.as_slice().contains('\n') {
                self.check_quotes()?;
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
        self.row.iter().zip(&self.heading.keys).all(|(cell, column)| column_key(cell) == *column)
    }

    /// Tells a cell of several lines, such as a prompt, from a stray quotation mark that takes in the rows below.
    fn check_quotes(&mut self) -> Result<()> {
        let columns = self.heading.keys.len();
        let cells_in = |line: &str| line.matches(char::from(self.heading.separator)).count() + 1;
        let written = self.text.get(self.offset()..self.heading.start + self.reader.position().byte() as usize);
        let mut holds_rows = false;
        for cell in self.row.iter().filter(|cell| cell.lines().skip(1).any(|line| cells_in(line) >= columns)) {
            let well_quoted = format!("\"{}\"", cell.replace('"', "\"\""));
            if self.row.len() < columns || !written.is_some_and(|written| written.contains(&well_quoted)) {
                return Err(self.fault("a quotation mark opens here and takes in the rows below; close it".into()));
            }
            holds_rows |= cell.lines().skip(1).all(|line| cells_in(line) == columns);
        }
        if holds_rows && self.rows_holding_rows == 0 {
            self.first_holding_rows = self.offset();
        }
        self.rows_holding_rows += u64::from(holds_rows);
        Ok(())
    }

    /// Warns of what may be two stray quotation marks, in the rows so far.
    pub(crate) fn quotes_notice(&self) -> Option<String> {
        (self.rows_holding_rows > 0).then(|| {
            format!(
                "Read as text: lines within quotation marks that look like rows, in {} (first at {}).",
                counted(self.rows_holding_rows, "row"),
                self.place(self.first_holding_rows),
            )
        })
    }

    pub(crate) fn cell(&self, column: usize) -> &str {
        self.row.get(column).unwrap_or_default().trim()
    }

    /// Where the current row starts, for [`Spreadsheet::fault_at`].
    pub(crate) fn offset(&self) -> usize {
        self.heading.start + self.row.position().map_or(0, |position| position.byte() as usize)
    }

    pub(crate) fn fault(&self, message: String) -> Error {
        self.fault_at(self.offset(), message)
    }

    /// A fault of one cell. It may come of a heading that lacks a title, as R writes for its rows' names.
    pub(crate) fn cell_fault(&self, column: usize, remedy: &str) -> Error {
        let title = &self.heading.titles[column];
        let is_longer = self.row.len() > self.heading.titles.len();
        let remark = if is_longer { ". The row has more cells than the heading has titles" } else { "" };
        self.fault(format!("{title} is {}; {remedy}{remark}", quoted(self.cell(column))))
    }

    pub(crate) fn heading_fault(&self, message: String) -> Error {
        self.fault_at(self.heading.start, message)
    }

    pub(crate) fn fault_at(&self, offset: usize, message: String) -> Error {
        Fault { source: self.source.clone(), line: Some(self.line(offset)), message }.into()
    }

    /// Such as "games.csv:7".
    pub(crate) fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.source, self.line(offset))
    }

    fn line(&self, offset: usize) -> usize {
        // The reader places a row before the line ends that precede it.
        let (before, after) = self.text.as_bytes().split_at(offset.min(self.text.len()));
        let skipped = after.iter().take_while(|byte| b"\r\n".contains(byte));
        1 + before.iter().chain(skipped).filter(|&&byte| byte == b'\n').count()
    }
}
