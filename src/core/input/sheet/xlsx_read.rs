//! Finding the wanted sheet of an Excel workbook, and reading its rows.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::xlsx_package::{Package, damaged};
use super::{HeadingScore, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, SheetCell, SheetRow, best_heading, too_large};
use crate::core::input::names::{fold, unknown};
use crate::core::input::spreadsheet::MOST_TITLE_LINES;
use crate::core::input::text::{MEGABYTE, quoted};
use crate::core::prose::listed;

/// More are not searched for the table.
const MOST_SHEETS: usize = 64;
/// A workbook holds a text once, however many cells show it, so its size is no bound.
const MOST_TEXT_BYTES: u64 = 16 * MEGABYTE;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The name of the sheet, and its rows that are not empty.
pub(super) fn read(
    bytes: &[u8],
    wanted: Option<&str>,
    score: HeadingScore<'_>,
) -> Result<(String, Vec<SheetRow>), String> {
    Package::open(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let name = match wanted {
        Some(wanted) => named_sheet(&book.sheet_names(), wanted)?,
        None => likely_sheet(&mut book, score)?,
    };
    let mut rows = read_rows(&mut book, &name, usize::MAX)?;
    for merged in book.merge_cells_by_sheet_name(&name).map_err(damaged)? {
        rows.fill_down(merged)?;
    }
    Ok((name, rows.rows.into_values().collect()))
}

fn named_sheet(names: &[String], wanted: &str) -> Result<String, String> {
    let found =
        names.iter().find(|name| *name == wanted).or_else(|| names.iter().find(|name| fold(name) == fold(wanted)));
    found.cloned().ok_or_else(|| unknown("sheet", wanted, names.iter().map(String::as_str)))
}

/// The visible sheet whose heading is by far the best.
fn likely_sheet(book: &mut Workbook<'_>, score: HeadingScore<'_>) -> Result<String, String> {
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    if sheets.len() > MOST_SHEETS {
        return Err(format!("the workbook has over {MOST_SHEETS} sheets; name the one to read, as sheet = \"...\""));
    }
    let mut scored = Vec::new();
    for sheet in sheets {
        let first_rows: Vec<SheetRow> = read_rows(book, &sheet.name, MOST_TITLE_LINES)?.rows.into_values().collect();
        scored.push((sheet.name, best_heading(&first_rows, score).map_or(0, |(_, score)| score)));
    }
    let best = scored.iter().map(|&(_, score)| score).max().ok_or("the workbook has no visible sheet")?;
    let likely: Vec<&String> = scored.iter().filter(|&&(_, score)| 2 * score > best).map(|(name, _)| name).collect();
    match likely[..] {
        [] => Ok(scored[0].0.clone()),
        [only] => Ok(only.clone()),
        [first, ..] => Err(format!(
            "the sheets {} have such a table; name the one to read, as sheet = {}",
            listed(likely.iter().map(|name| quoted(name)), "and"),
            quoted(first)
        )),
    }
}

/// Cell by cell, since a sheet with one far cell would fill the memory as a rectangle.
fn read_rows(book: &mut Workbook<'_>, name: &str, most: usize) -> Result<BoundedRows, String> {
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut rows = BoundedRows::default();
    while let Some(stored) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let is_formula = stored.formula.is_some();
        let Some(cell) = cell_of(stored.value, is_formula) else { continue };
        let number = stored.pos.0 as usize + 1;
        if rows.rows.len() == most && !rows.rows.contains_key(&number) {
            break;
        }
        let column = stored.pos.1 as usize;
        let row = rows.insert(number, column, cell)?;
        if is_formula {
            row.formula_columns.push(column);
        }
    }
    Ok(rows)
}

fn cell_of(value: DataRef<'_>, is_formula: bool) -> Option<SheetCell> {
    match value {
        DataRef::Int(number) => Some(SheetCell::Number(number as f64)),
        DataRef::Float(number) => Some(SheetCell::Number(number)),
        DataRef::String(text) => SheetCell::of_text(&text),
        DataRef::SharedString(text) => SheetCell::of_text(text),
        DataRef::Bool(flag) => SheetCell::of_text(&flag.to_string().to_uppercase()),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => Some(SheetCell::Date),
        DataRef::Error(error) => {
            Some(SheetCell::Broken(format!("the cell holds the error {}", quoted(&error.to_string()))))
        }
        DataRef::Empty => is_formula.then(|| {
            SheetCell::Broken("the formula has no saved result; open the workbook in a spreadsheet, and save it".into())
        }),
    }
}

/// Rows by their numbers, kept within the limits.
#[derive(Default)]
struct BoundedRows {
    rows: BTreeMap<usize, SheetRow>,
    cells: usize,
    text_bytes: u64,
}

impl BoundedRows {
    fn insert(&mut self, number: usize, column: usize, cell: SheetCell) -> Result<&mut SheetRow, String> {
        self.cells += 1;
        if let SheetCell::Text(text) | SheetCell::Broken(text) = &cell {
            self.text_bytes += text.len() as u64;
        }
        if self.text_bytes > MOST_TEXT_BYTES {
            return Err(format!("the text of a sheet is over the limit of {} MB", MOST_TEXT_BYTES / MEGABYTE));
        }
        let rows = self.rows.len() + usize::from(!self.rows.contains_key(&number));
        if rows > MOST_ROWS || column >= MOST_COLUMNS || self.cells > MOST_CELLS {
            return Err(too_large());
        }
        let row = self.rows.entry(number).or_insert_with(|| SheetRow { number, ..SheetRow::default() });
        row.cells.insert(column, cell);
        Ok(row)
    }

    /// A cell that is merged over several rows is stored in the first, and meant for them all.
    fn fill_down(&mut self, merged: Dimensions) -> Result<(), String> {
        let top = merged.start.0 as usize + 1;
        let bottom = merged.end.0 as usize + 1;
        let column = merged.start.1 as usize;
        let Some(cell) = self.rows.get(&top).and_then(|row| row.cells.get(&column)).cloned() else { return Ok(()) };
        let below = self.rows.range(top + 1..).map(|(&number, _)| number).take_while(|&number| number <= bottom);
        for number in below.collect::<Vec<usize>>() {
            self.insert(number, column, cell.clone())?;
        }
        Ok(())
    }
}
