//! Result files as an Excel workbook. Its cells have types, so nothing in them is guessed, rounded or run.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Take;
use std::path::{Path, PathBuf};

use csv::StringRecord;
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{Row, unescaped};
use crate::core::error::{Error, Fault, OnFile, Result};
use crate::core::input::file::require_ordinary_file;
use crate::core::input::rounded::SPREADSHEET_DIGITS;
use crate::core::input::spreadsheet::{bounded_reader, read_bounded_row, zeros_fault};
use crate::core::output::warn;

// Excel's own limits.
const MOST_ROWS: u32 = 1_048_576;
const MOST_COLUMNS: usize = 16_384;
const MOST_CELL_CHARS: usize = 32_767;
const MOST_NAME_CHARS: usize = 31;
/// Room in a sheet's name for a number that sets it apart.
const NAME_SUFFIX_CHARS: usize = 6;
/// In characters. A whole seed fits into the wider one.
const USUAL_WIDTH: usize = 12;
const TEXT_WIDTH: usize = 22;

/// The bytes of a workbook with a sheet for each file, and further sheets for rows that do not fit on one.
/// Under the `text_columns`, no cell is a number.
pub(crate) fn workbook(csv_files: &[PathBuf], text_columns: &[&str]) -> Result<Vec<u8>> {
    let mut writer = WorkbookWriter::new(MOST_ROWS);
    for path in csv_files {
        writer.add_file(path, text_columns)?;
    }
    writer.book.save_to_buffer().map_err(workbook_error)
}

/// The bytes of a workbook of one sheet, whose first row is its heading. No cell is cut.
pub(crate) fn workbook_of_rows(sheet_name: &str, rows: &[Row], text_columns: &[&str]) -> Result<Vec<u8>> {
    let rows: Vec<StringRecord> = rows.iter().map(|row| StringRecord::from_byte_record_lossy(row.0.clone())).collect();
    if rows.iter().flatten().any(|cell| fitted(cell).len() < cell.len()) {
        return Err(Error::Input(format!("a cell is over Excel's limit of {MOST_CELL_CHARS} characters; write CSV")));
    }
    let heading = rows.first().cloned().unwrap_or_default();
    let is_text: Vec<bool> = heading.iter().map(|title| text_columns.contains(&title)).collect();
    let mut writer = WorkbookWriter::new(MOST_ROWS);
    let sheet = writer.book.add_worksheet();
    start_sheet(sheet, sheet_name.into(), &heading, &is_text).map_err(workbook_error)?;
    for (row_number, row) in (0..).zip(&rows).skip(1) {
        write_row(sheet, row_number, row, &is_text, &writer.number_formats).map_err(workbook_error)?;
    }
    writer.book.save_to_buffer().map_err(workbook_error)
}

fn workbook_error(cause: XlsxError) -> Error {
    Error::Input(format!("cannot make the workbook: {cause}"))
}

struct WorkbookWriter {
    book: Workbook,
    rows_per_sheet: u32,
    /// In lower case, since Excel does not tell names apart by case.
    sheet_names: BTreeSet<String>,
    /// For each number of decimal places, the format that shows a number as the file has it.
    number_formats: Vec<Format>,
}

impl WorkbookWriter {
    fn new(rows_per_sheet: u32) -> Self {
        let format_of = |places| Format::new().set_num_format(format!("{:.places$}", 0.0));
        let number_formats = (0..=SPREADSHEET_DIGITS).map(format_of).collect();
        Self { book: Workbook::new(), rows_per_sheet, sheet_names: BTreeSet::new(), number_formats }
    }

    fn add_file(&mut self, path: &Path, text_columns: &[&str]) -> Result<()> {
        let mut rows = CsvRows::open(path)?;
        let heading = rows.next()?.unwrap_or_default();
        let is_text: Vec<bool> = heading.iter().map(|title| text_columns.contains(&title)).collect();
        let mut next_row = rows.next()?;
        let mut has_cut_cells = false;
        // Each pass takes at least one row, or is the last.
        loop {
            let name = self.free_sheet_name(path);
            let sheet = self.book.add_worksheet_with_constant_memory().map_err(workbook_error)?;
            start_sheet(sheet, name, &heading, &is_text).map_err(workbook_error)?;
            for row_number in 1..self.rows_per_sheet {
                let Some(row) = next_row else { break };
                has_cut_cells |= row.iter().any(|cell| fitted(cell).len() < cell.len());
                write_row(sheet, row_number, &row, &is_text, &self.number_formats).map_err(workbook_error)?;
                next_row = rows.next()?;
            }
            if next_row.is_none() {
                break;
            }
        }
        if has_cut_cells {
            warn(&format!("cells of {} are cut to Excel's limit of {MOST_CELL_CHARS} characters", path.display()));
        }
        Ok(())
    }

    /// The file's name, as far as Excel allows it, with a number if it is taken.
    fn free_sheet_name(&mut self, path: &Path) -> String {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let allowed = stem.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' });
        let base: String = allowed.take(MOST_NAME_CHARS - NAME_SUFFIX_CHARS).collect();
        let mut name = base.clone();
        for number in 2..=self.sheet_names.len() + 2 {
            if self.sheet_names.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{base} {number}");
        }
        name
    }
}

fn start_sheet(sheet: &mut Worksheet, name: String, heading: &StringRecord, is_text: &[bool]) -> Result<(), XlsxError> {
    sheet.set_name(name)?.set_freeze_panes(1, 0)?;
    for (column, title) in (0..).zip(heading) {
        let width = if is_text[usize::from(column)] { TEXT_WIDTH } else { USUAL_WIDTH.max(title.len() + 2) };
        sheet.set_column_width(column, width as f64)?;
        sheet.write_string_with_format(0, column, fitted(&unescaped(title)), &Format::new().set_bold())?;
    }
    Ok(())
}

fn write_row(
    sheet: &mut Worksheet,
    row_number: u32,
    row: &StringRecord,
    is_text: &[bool],
    number_formats: &[Format],
) -> Result<(), XlsxError> {
    for (column, cell) in (0..).zip(row) {
        match ExactNumber::read(cell).filter(|_| is_text.get(usize::from(column)) != Some(&true)) {
            Some(ExactNumber { value, places }) => {
                sheet.write_number_with_format(row_number, column, value, &number_formats[places])?
            }
            None => sheet.write_string(row_number, column, fitted(&unescaped(cell)))?,
        };
    }
    Ok(())
}

/// As much of a text as a cell holds.
fn fitted(text: &str) -> &str {
    text.char_indices().nth(MOST_CELL_CHARS).map_or(text, |(end, _)| &text[..end])
}

/// A number that a spreadsheet keeps whole, and shows just as it is written.
#[derive(Debug, PartialEq)]
struct ExactNumber {
    value: f64,
    places: usize,
}

impl ExactNumber {
    fn read(cell: &str) -> Option<Self> {
        let value: f64 = cell.parse().ok().filter(|value: &f64| value.is_finite())?;
        let places = cell.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let digits = cell.bytes().filter(u8::is_ascii_digit).count();
        let is_exact = digits.max(places) <= SPREADSHEET_DIGITS && super::decimal(value, places) == cell;
        is_exact.then_some(Self { value, places })
    }
}

/// The rows of a file that muster wrote, one at a time.
struct CsvRows<'a> {
    path: &'a Path,
    reader: csv::Reader<Take<File>>,
}

impl<'a> CsvRows<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let file = require_ordinary_file(path).and_then(File::open).on_file("read", path)?;
        Ok(Self { path, reader: bounded_reader(file, b',') })
    }

    fn next(&mut self) -> Result<Option<StringRecord>> {
        let line = Some(self.reader.position().line() as usize);
        let fault = |message| Error::from(Fault { source: self.path.display().to_string(), line, message });
        let mut row = StringRecord::new();
        match read_bounded_row(&mut self.reader, |reader| reader.read_record(&mut row)).map_err(fault)? {
            Ok(_) if row.len() > MOST_COLUMNS => Err(fault(format!("Excel holds only {MOST_COLUMNS} columns"))),
            Ok(_) if let Some(zeros) = zeros_fault(&row) => Err(fault(zeros.into())),
            Ok(has_row) => Ok(has_row.then_some(row)),
            Err(cause) if cause.is_io_error() => Err(cause).on_file("read", self.path),
            Err(_) => Err(fault("this is not UTF-8 text; give a file as muster wrote it".into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_comes_back_unchanged_is_a_number() {
        assert_eq!(ExactNumber::read("-0.50"), Some(ExactNumber { value: -0.5, places: 2 }));
        assert_eq!(ExactNumber::read("999999999999999"), Some(ExactNumber { value: 1e15 - 1.0, places: 0 }));
        for text in ["", "007", "1e5", "+1", "inf", "NaN", "1.", "1/2", "1000000000000000"] {
            assert_eq!(ExactNumber::read(text), None, "{text}");
        }
    }

    #[test]
    fn rows_that_do_not_fit_go_on_further_sheets() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games [old].csv");
        std::fs::write(&path, "game\n0\n1\n2\n3\n").unwrap();
        let mut writer = WorkbookWriter::new(3);
        writer.add_file(&path, &[]).unwrap();
        let names: Vec<String> = writer.book.worksheets().iter().map(Worksheet::name).collect();
        assert_eq!(names, ["games__old_", "games__old_ 2"]);
    }
}
