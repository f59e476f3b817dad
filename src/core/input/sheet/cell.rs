//! What a cell holds, and whole numbers as people write them.

use crate::core::input::text::quoted;

/// Blanks of any width, and apostrophes, which set thousands apart in some countries.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
/// How far a formula such as `=50*1.1` may miss a whole number.
const ROUNDING_ERROR: f64 = 1e-6;
/// Up to here a spreadsheet keeps every digit.
const MOST_EXACT: f64 = 1e15;

/// A cell that is not empty. All those of a CSV file are text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SheetCell {
    /// Without blanks around it.
    Text(String),
    Number(f64),
    Date,
    /// Why it has no value.
    Broken(String),
}

impl SheetCell {
    /// `None` for a blank text.
    pub(super) fn of_text(text: &str) -> Option<Self> {
        let text = text.trim();
        (!text.is_empty()).then(|| Self::Text(text.into()))
    }

    /// The cell as text, or why it is none.
    pub(crate) fn to_text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) => Ok(number.to_string()),
            Self::Date => Err("the cell holds a date; change its format, and type it again".into()),
            Self::Broken(cause) => Err(cause.clone()),
        }
    }

    /// The cell as a whole number, or why it is none.
    pub(crate) fn to_whole_number(&self, has_decimal_commas: bool) -> Result<i128, String> {
        match *self {
            Self::Number(number) if number.abs() > MOST_EXACT => Err(format!("{number:e} is too large")),
            Self::Number(number) if (number - number.round()).abs() < ROUNDING_ERROR => Ok(number.round() as i128),
            Self::Number(number) => Err(format!("{number} is not a whole number; round it")),
            _ => whole_number(&self.to_text()?, has_decimal_commas),
        }
    }
}

/// Reads such texts as `1,000`, `1 000`, `60.0` and `+2`, or says why it cannot.
pub(crate) fn whole_number(text: &str, has_decimal_commas: bool) -> Result<i128, String> {
    let not_whole = || format!("{} is not a whole number", quoted(text));
    let text = text.trim();
    let (sign, unsigned) = match text.strip_prefix(['-', '−', '–']) {
        Some(unsigned) => (-1, unsigned),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let grouped = [',', '.'].into_iter().chain(GROUP_MARKS).find_map(|mark| without_group_marks(unsigned, mark));
    let digits = match grouped {
        Some(digits) if is_ambiguous(unsigned, has_decimal_commas) => {
            return Err(format!("{} may be {digits} or a number with decimals; write only its digits", quoted(text)));
        }
        Some(digits) => digits,
        None => {
            let (whole, decimals) = unsigned.rsplit_once(['.', ',']).ok_or_else(not_whole)?;
            if decimals.is_empty() || decimals.bytes().any(|digit| digit != b'0') {
                return Err(not_whole());
            }
            let marks = [',', '.'].into_iter().filter(|&mark| !unsigned[whole.len()..].starts_with(mark));
            marks.chain(GROUP_MARKS).find_map(|mark| without_group_marks(whole, mark)).ok_or_else(not_whole)?
        }
    };
    digits.parse::<i64>().map(|number| sign * i128::from(number)).map_err(|_| format!("{} is too large", quoted(text)))
}

/// The digits of a number that is plain, or has `mark` between its thousands.
fn without_group_marks(text: &str, mark: char) -> Option<String> {
    let groups: Vec<&str> = text.split(mark).collect();
    let are_digits = groups.iter().all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    let starts_well = groups.len() == 1 || (groups[0].len() <= 3 && !groups[0].starts_with('0'));
    (are_digits && starts_well && groups[1..].iter().all(|group| group.len() == 3)).then(|| groups.concat())
}

/// Whether the one mark in a number with thousands could as well come before its decimals.
fn is_ambiguous(number: &str, has_decimal_commas: bool) -> bool {
    number.matches('.').count() == 1 || (has_decimal_commas && number.matches(',').count() == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_as_people_write_them() {
        for text in
            ["1200", "1,200", "1 200", "1\u{a0}200", "1'200", "1200.0", "1200,00", "1,200.00", "1.200,0", "+1200"]
        {
            assert_eq!(whole_number(text, false), Ok(1200), "{text}");
        }
        assert_eq!(whole_number("−1.000.000", true), Ok(-1_000_000));
        assert_eq!(whole_number("0.000", false), Ok(0));
    }

    #[test]
    fn nothing_is_guessed() {
        for text in ["", "-", "1.5", "1,5", "1 2", "12,00,0", "1,200,0", "1e3", "60 gold", "1.", "1.200", "1.000"] {
            assert!(whole_number(text, false).is_err(), "{text}");
        }
        assert!(whole_number("1,200", true).unwrap_err().contains("may be 1200 or"));
    }

    #[test]
    fn a_formulas_rounding_error_is_forgiven() {
        assert_eq!(SheetCell::Number(50.0 * 1.1).to_whole_number(false), Ok(55));
        assert!(SheetCell::Number(55.5).to_whole_number(false).is_err());
        assert!(SheetCell::Number(f64::NAN).to_whole_number(false).is_err());
    }
}
