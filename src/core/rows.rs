//! Rows of CSV files, whose text a spreadsheet will not run as a formula.

use std::borrow::Borrow;

use csv::ByteRecord;

use super::error::Result;

/// What makes a spreadsheet take a cell for a formula. The apostrophe is here so that it round-trips.
const FORMULA_MARKS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Whether [`Row::text`] puts an apostrophe before this text.
pub(crate) fn looks_like_formula(text: &str) -> bool {
    text.starts_with(FORMULA_MARKS)
}

/// One row of a CSV file, filled from left to right. [`Row::default`] is an empty one.
#[derive(Debug, Default)]
pub struct Row(pub(crate) ByteRecord);

impl Row {
    pub(crate) fn new() -> Self {
        // Enough for a row of `games.csv`, so that filling one does not allocate again.
        const USUAL_BYTES: usize = 320;
        const USUAL_CELLS: usize = 24;
        Self(ByteRecord::with_capacity(USUAL_BYTES, USUAL_CELLS))
    }

    /// A cell of text. One that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn text(&mut self, text: &str) -> &mut Self {
        if looks_like_formula(text) {
            self.0.push_field(format!("'{text}").as_bytes());
        } else {
            self.0.push_field(text.as_bytes());
        }
        self
    }

    /// A whole number.
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.0.push_field(itoa::Buffer::new().format(number).as_bytes());
        self
    }

    /// A number to so many decimal places.
    pub fn decimal(&mut self, number: f64, places: usize) -> &mut Self {
        self.0.push_field(decimal(number, places).as_bytes());
        self
    }

    pub(crate) fn flag(&mut self, flag: bool) -> &mut Self {
        self.text(if flag { "yes" } else { "no" })
    }
}

/// A number to so many places, never as "-0".
pub(crate) fn decimal(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    let rounds_to_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    if rounds_to_zero { text.replace('-', "") } else { text }
}

pub(crate) fn heading(columns: &[&str]) -> Row {
    Row(columns.into())
}

pub(crate) fn to_csv(rows: impl IntoIterator<Item = impl Borrow<Row>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_byte_record(&row.borrow().0).map_err(std::io::Error::from)?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

/// The cells of a row of `games.csv`, counted from the first of a game's own columns.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    row: &'a ByteRecord,
    first: usize,
}

impl<'a> Cells<'a> {
    pub(crate) fn new(row: &'a ByteRecord, first: usize) -> Self {
        Self { row, first }
    }

    /// The cell in this column, from 0, with any apostrophe that [`Row::text`] put before it.
    pub fn text(self, column: usize) -> Option<&'a str> {
        str::from_utf8(self.row.get(self.first + column)?).ok()
    }

    /// The cell in this column, if it is a whole number that is not negative.
    pub fn number(self, column: usize) -> Option<u64> {
        self.text(column)?.parse().ok()
    }
}
