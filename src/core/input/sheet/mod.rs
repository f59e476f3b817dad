//! A small table that a person keeps in a CSV file or an Excel workbook, held whole, and edited cell by cell.

mod cell;
mod csv_edit;
mod csv_read;
mod xlsx_edit;
mod xlsx_package;
mod xlsx_read;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::cell::{SheetCell, whole_number};
use super::catalog::MOST_FILE_BYTES;
use super::file::has_extension;
use super::node::{InputSource, Place, SheetPlace};
use super::spreadsheet::{MOST_TITLE_LINES, SEPARATORS};
use super::text::{MEGABYTE, printable, read_limited};
use crate::core::error::{Error, Result};

const MOST_WORKBOOK_BYTES: u64 = 16 * MEGABYTE;
/// Empty rows do not count.
const MOST_ROWS: usize = 10_000;
/// Nor do empty cells.
const MOST_CELLS: usize = 1_000_000;
/// As in Excel.
const MOST_COLUMNS: usize = 16_384;
const WORKBOOK_EXTENSIONS: [&str; 2] = ["xlsx", "xlsm"];
const UNREAD_EXTENSIONS: [&str; 4] = ["xls", "xlsb", "ods", "numbers"];

/// How many of the wanted columns a row names.
pub(crate) type HeadingScore<'a> = &'a dyn Fn(&SheetRow) -> usize;

/// New text for cells, by row from 1 and column from 0.
pub(crate) type CellEdits = BTreeMap<(usize, usize), String>;

pub(crate) struct Sheet {
    start: Place,
    /// The whole file.
    bytes: Vec<u8>,
    form: SheetForm,
    pub(crate) heading: SheetRow,
    /// Those below the heading that are not empty.
    pub(crate) rows: Vec<SheetRow>,
}

enum SheetForm {
    Csv { separator: u8 },
    Workbook { sheet_name: String },
}

#[derive(Clone, Default)]
pub(crate) struct SheetRow {
    /// From 1, as a spreadsheet shows it.
    pub(crate) number: usize,
    /// Those that are not empty, by column from 0.
    pub(crate) cells: BTreeMap<usize, SheetCell>,
    /// The columns in which a formula gave the cell.
    formula_columns: Vec<usize>,
    in_csv: Option<CsvRecord>,
}

/// Where a row is in the text of a CSV file.
#[derive(Clone, Copy)]
struct CsvRecord {
    offset: usize,
    /// Past the row's number, if a cell above has several lines.
    line: usize,
    /// Empty cells count too.
    width: usize,
}

pub(crate) fn is_workbook(path: &Path) -> bool {
    WORKBOOK_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

impl Sheet {
    /// The bytes for [`Sheet::parse`].
    pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
        if UNREAD_EXTENSIONS.iter().any(|extension| has_extension(path, extension)) {
            return Err(Error::Input(format!("{} cannot be read; save it as .xlsx or .csv", path.display())));
        }
        let most_bytes = if is_workbook(path) { MOST_WORKBOOK_BYTES } else { MOST_FILE_BYTES };
        read_limited(path, most_bytes)
    }

    /// The heading is the first of the rows with the highest `score`, which also picks the separator of a CSV file, and
    /// the sheet of a workbook unless that is named.
    pub(crate) fn parse(
        path: &Path,
        bytes: Vec<u8>,
        sheet_name: Option<&str>,
        score: HeadingScore<'_>,
    ) -> Result<Self> {
        let mut name = path.display().to_string();
        let (form, mut rows) = if is_workbook(path) {
            let (sheet_name, rows) =
                xlsx_read::read(&bytes, sheet_name, score).map_err(|cause| Error::Input(format!("{name}: {cause}")))?;
            name += &format!("[{sheet_name}]");
            (SheetForm::Workbook { sheet_name }, rows)
        } else if sheet_name.is_some() {
            return Err(Error::Input(format!("{name} is read as CSV, which has no sheets; leave out sheet")));
        } else {
            let (separator, rows) = csv_read::read(path, &bytes, score)?;
            (SheetForm::Csv { separator }, rows)
        };
        let Some((position, _)) = best_heading(&rows, score) else {
            return Err(Error::Input(format!("{name} is empty")));
        };
        let below = rows.split_off(position + 1);
        let source = InputSource { name, folder: path.parent().map(Into::into), bytes: bytes.len() as u64 };
        let start = Place::start_of_source(source);
        Ok(Self { start, bytes, form, heading: rows.swap_remove(position), rows: below })
    }

    /// The bytes of the same file with some cells changed, which must not be empty now.
    pub(crate) fn edited(&self, edits: &CellEdits) -> Result<Vec<u8>> {
        let edited = match &self.form {
            _ if edits.is_empty() => Ok(self.bytes.clone()),
            SheetForm::Csv { separator } => csv_edit::edited(&self.bytes, *separator, &self.rows, edits),
            SheetForm::Workbook { sheet_name } => xlsx_edit::edited(&self.bytes, sheet_name, edits),
        };
        edited.map_err(|cause| Error::Input(format!("cannot edit {}: {cause}", self.start.source.name)))
    }

    /// Whether the file is likely to write a half as `0,5`, as one with semicolons between its cells is.
    pub(crate) fn has_decimal_commas(&self) -> bool {
        matches!(self.form, SheetForm::Csv { separator: b';' })
    }

    /// In a CSV file, the first filled cell past the end of the heading, as a separator within a cell leaves one.
    pub(crate) fn surplus_column(&self, row: &SheetRow) -> Option<usize> {
        row.cells.range(self.heading.in_csv?.width..).next().map(|(&column, _)| column)
    }

    /// The row and the column of a place, if it is a cell of this sheet.
    pub(crate) fn cell_at(&self, place: &Place) -> Option<(usize, usize)> {
        let in_sheet = place.in_sheet.as_ref().filter(|_| place.source.name == self.start.source.name)?;
        Some((in_sheet.row, in_sheet.column?))
    }

    pub(crate) fn has_formula(&self, row_number: usize, column: usize) -> bool {
        self.rows.iter().any(|row| row.number == row_number && row.formula_columns.contains(&column))
    }

    pub(crate) fn row_place(&self, row: &SheetRow) -> Place {
        self.place(row, None, format!("row {}", row.number))
    }

    pub(crate) fn cell_place(&self, row: &SheetRow, column: usize) -> Place {
        self.place(row, Some(column), format!("row {}, column {}", row.number, self.column_label(column)))
    }

    fn place(&self, row: &SheetRow, column: Option<usize>, label: String) -> Place {
        let line = row.in_csv.map_or(row.number, |record| record.line);
        Place { in_sheet: Some(Arc::new(SheetPlace { row: row.number, column, label })), ..self.start.at_line(line) }
    }

    /// Such as `E (gold)`.
    pub(crate) fn column_label(&self, column: usize) -> String {
        const MOST_TITLE_CHARS: usize = 40;
        let letters = column_letters(column);
        let Some(title) = self.heading.text(column) else { return letters };
        let title: String = title.chars().take(MOST_TITLE_CHARS).collect();
        format!("{letters} ({})", printable(&title.replace(['\r', '\n'], " ")))
    }
}

impl SheetRow {
    /// Whether it has only one text, which is not a whole row that was saved with another separator.
    pub(crate) fn is_caption(&self) -> bool {
        const FEWEST_FIGURES_OF_A_ROW: usize = 2;
        let Some((_, text)) = self.texts().next().filter(|_| self.cells.len() == 1) else { return false };
        let parts = text.split(SEPARATORS.map(char::from));
        parts.filter(|part| whole_number(part, false).is_ok()).count() < FEWEST_FIGURES_OF_A_ROW
    }

    /// A cell, if it holds text.
    pub(crate) fn text(&self, column: usize) -> Option<&str> {
        match self.cells.get(&column)? {
            SheetCell::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The cells that hold text, each with its column.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.keys().filter_map(|&column| Some((column, self.text(column)?)))
    }
}

/// The position of the heading among the rows, and its score.
fn best_heading(rows: &[SheetRow], score: HeadingScore<'_>) -> Option<(usize, usize)> {
    let scores = rows.iter().take(MOST_TITLE_LINES).map(score).enumerate();
    scores.min_by_key(|&(_, score)| std::cmp::Reverse(score))
}

fn too_large() -> String {
    format!("the table is over the limit of {MOST_ROWS} rows, {MOST_COLUMNS} columns or {MOST_CELLS} filled cells")
}

/// `A` for column 0, and `AA` for column 26.
fn column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_have_a_spreadsheets_letters() {
        assert_eq!([0, 25, 26, 701, 702, 16_383].map(column_letters), ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
    }
}
