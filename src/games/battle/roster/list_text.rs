//! Several items in one cell, such as `Haste; "Ice, Greater"`.

use crate::core::input::text::quoted;

pub(super) const SEPARATORS: [char; 5] = [';', ',', '|', '\n', '\r'];
/// No list of a creature's is longer.
const MOST_ITEMS: usize = 256;

/// The items that are not blank, as they are written. A separator within brackets or quotation marks is none.
pub(super) fn split<'t>(text: &'t str, separators: &[char]) -> Result<Vec<&'t str>, String> {
    let mut depth = 0_usize;
    let mut is_in_quotes = false;
    let mut closes_too_many = false;
    let ends_item = |c: char| {
        match c {
            '"' => is_in_quotes = !is_in_quotes,
            _ if is_in_quotes => {}
            '(' => depth += 1,
            ')' if depth == 0 => closes_too_many = true,
            ')' => depth -= 1,
            _ => return depth == 0 && separators.contains(&c),
        }
        false
    };
    let items = text.split(ends_item).map(str::trim).filter(|item| !item.is_empty());
    let items: Vec<&str> = items.take(MOST_ITEMS + 1).collect();
    if items.len() > MOST_ITEMS {
        Err(format!("the cell is over the limit of {MOST_ITEMS} items"))
    } else if is_in_quotes {
        Err(format!("a quotation mark in {} is not closed", quoted(text)))
    } else if depth > 0 || closes_too_many {
        Err(format!("the brackets in {} do not match", quoted(text)))
    } else {
        Ok(items)
    }
}

/// An item without the quotation marks around it, if it has any.
pub(super) fn unquoted(item: &str) -> String {
    let inner = item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| item.into(), |inner| inner.replace("\"\"", "\""))
}

/// A text as an item. It is in quotation marks unless it is plainly words, and so neither a number nor several items.
pub(super) fn spelled(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || [' ', '_', '-', '\''].contains(&c));
    if is_plain { text.into() } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}
