//! The rows of a CSV file, numbered as a spreadsheet shows them.

use std::path::Path;

use csv::StringRecord;

use super::{
    CsvRecord, HeadingScore, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, SheetCell, SheetRow, best_heading, too_large,
};
use crate::core::error::{Fault, Result};
use crate::core::input::spreadsheet::{MOST_TITLE_LINES, SEPARATORS, bounded_reader};
use crate::core::input::text::decode;
use crate::core::rows::unescaped;

/// The separator that gives the best heading, and the rows that are not empty.
pub(super) fn read(path: &Path, bytes: &[u8], score: HeadingScore<'_>) -> Result<(u8, Vec<SheetRow>)> {
    let text = decode(path, bytes.to_vec())?;
    let best_score = |separator| {
        let mut first_rows = Vec::new();
        // A fault here may come of a wrong separator. One of the right separator is met again below.
        let _ = read_rows(&text, separator, MOST_TITLE_LINES, &mut first_rows);
        best_heading(&first_rows, score).map(|(_, score)| score)
    };
    let separator = SEPARATORS.into_iter().min_by_key(|&separator| std::cmp::Reverse(best_score(separator)));
    let separator = separator.unwrap_or(b',');
    let mut rows = Vec::new();
    read_rows(&text, separator, usize::MAX, &mut rows).map_err(|(line, message)| Fault {
        source: path.display().to_string(),
        line: Some(line),
        message,
    })?;
    Ok((separator, rows))
}

/// Adds up to `most` rows. A fault comes with its line.
fn read_rows(text: &str, separator: u8, most: usize, rows: &mut Vec<SheetRow>) -> Result<(), (usize, String)> {
    let mut reader = bounded_reader(text.as_bytes(), separator);
    let mut record = StringRecord::new();
    let mut end = 0;
    let mut line = 1;
    let mut number = 1;
    let mut filled_cells = 0;
    while rows.len() < most && reader.read_record(&mut record).map_err(|cause| (line, cause.to_string()))? {
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        let written = text[start..end].trim_start_matches(['\r', '\n']);
        let offset = end - written.len();
        let skipped_lines = text[start..offset].matches('\n').count();
        line += skipped_lines;
        number += skipped_lines;
        if record.iter().any(|cell| cell.contains('\n') && !written.contains(&well_quoted(cell))) {
            return Err((line, format!("row {number}: a quotation mark opens and takes in the rows below; close it")));
        }
        let cells = record.iter().enumerate().take(MOST_COLUMNS);
        let cells = cells.filter_map(|(column, cell)| Some((column, SheetCell::of_text(&unescaped(cell))?))).collect();
        let in_csv = Some(CsvRecord { offset, line, width: record.len() });
        let row = SheetRow { number, cells, formula_columns: Vec::new(), in_csv };
        filled_cells += row.cells.len();
        if !row.cells.is_empty() {
            rows.push(row);
        }
        if rows.len() > MOST_ROWS || record.len() > MOST_COLUMNS || filled_cells > MOST_CELLS {
            return Err((line, too_large()));
        }
        line += written.matches('\n').count();
        // Of a CRLF, the reader leaves the LF to the next row.
        if !(written.ends_with('\r') && text[end..].starts_with('\n')) {
            number += 1;
        }
    }
    Ok(())
}

fn well_quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}
