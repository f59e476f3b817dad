//! A range of damage in one cell, such as `1-3`, which spreadsheets like to turn into a date.

use std::ops::RangeInclusive;

use crate::core::input::sheet::{SheetCell, whole_number};
use crate::core::input::text::quoted;

const RANGE_MARKS: [&str; 8] = ["-", "–", "—", "−", "‑", "..", "~", "to"];
/// The numbers by which a spreadsheet stores the days of the years 2000 to 2050.
const DAY_NUMBERS: RangeInclusive<i128> = 36_526..=55_153;
const REMEDY: &str = "format the column as text and type the range again, or use the columns min_damage and max_damage";

/// The least and the most damage, or why the cell gives none.
pub(super) fn read(cell: &SheetCell, has_decimal_commas: bool) -> Result<[i128; 2], String> {
    match (cell.to_whole_number(has_decimal_commas), cell) {
        (Ok(number), _) if DAY_NUMBERS.contains(&number) => Err(format!(
            "{number} looks like a date that the spreadsheet made of a range such as 1-3; \
             write {number}-{number} if it is meant, or else {REMEDY}"
        )),
        (Ok(number), _) => Ok([number; 2]),
        (Err(_), SheetCell::Date) => {
            Err(format!("the spreadsheet has turned a range such as 1-3 into a date; {REMEDY}"))
        }
        (Err(_), SheetCell::Text(text)) => range(text, has_decimal_commas).ok_or_else(|| {
            let text = quoted(text);
            format!("{text} is no whole number or range such as 1-3; if the spreadsheet made it a date, {REMEDY}")
        }),
        (Err(cause), _) => Err(cause),
    }
}

fn range(text: &str, has_decimal_commas: bool) -> Option<[i128; 2]> {
    let (least, most) = RANGE_MARKS.iter().find_map(|mark| text.split_once(mark))?;
    Some([whole_number(least, has_decimal_commas).ok()?, whole_number(most, has_decimal_commas).ok()?])
}

pub(super) fn spelled(least: i64, most: i64) -> String {
    if least == most && !DAY_NUMBERS.contains(&least.into()) { least.to_string() } else { format!("{least}-{most}") }
}
