//! Changing cells of a CSV file, and no other byte of it.

use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{CellEdits, SheetRow};

/// The new texts must need no quotation marks.
pub(super) fn edited(bytes: &[u8], separator: u8, rows: &[SheetRow], edits: &CellEdits) -> Result<Vec<u8>, String> {
    let (text, encoding, _) = UTF_8.decode(bytes);
    let mut text = text.into_owned();
    // From the end, so that the offsets of the cells before still hold.
    for (&(number, column), new) in edits.iter().rev() {
        let record = rows.iter().find(|row| row.number == number).and_then(|row| row.in_csv);
        let span = record.and_then(|record| content_span(&text, record.offset, separator, column));
        text.replace_range(span.ok_or_else(|| format!("a cell of row {number} has gone"))?, new);
    }
    let mark_length = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let mut edited = bytes[..mark_length].to_vec();
    if encoding == UTF_16LE {
        edited.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        edited.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        edited.extend(text.bytes());
    }
    Ok(edited)
}

/// Where a cell is, within its quotation marks and blanks, in the row that starts at `offset`.
fn content_span(text: &str, offset: usize, separator: u8, column: usize) -> Option<Range<usize>> {
    let mut start = offset;
    for _ in 0..column {
        start += cell_length(text.get(start..)?, separator) + 1;
    }
    let rest = text.get(start..)?;
    let written = &rest[..cell_length(rest, separator)];
    let is_padding = |c: char| c == '"' || c.is_whitespace();
    let content = written.trim_start_matches(is_padding);
    let start = start + written.len() - content.len();
    Some(start..start + content.trim_end_matches(is_padding).len())
}

/// Of the cell that `text` starts with. The csv crate does not tell where a cell was written.
fn cell_length(text: &str, separator: u8) -> usize {
    let mut quotes_count = text.starts_with('"');
    let mut is_in_quotes = false;
    for (offset, byte) in text.bytes().enumerate() {
        if byte == b'"' && quotes_count {
            is_in_quotes = !is_in_quotes;
        } else if !is_in_quotes {
            if [separator, b'\r', b'\n'].contains(&byte) {
                return offset;
            }
            quotes_count = false;
        }
    }
    text.len()
}
