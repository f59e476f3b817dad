//! Lines from a pipe, in bounded memory.

use std::io::{self, BufRead, Read};

use super::text::MEGABYTE;

/// The longest line that can hold a command.
pub(crate) const MOST_LINE_BYTES: usize = 4096;
/// Input that goes on for so long without a line end is not lines at all.
const MOST_SKIPPED_BYTES: u64 = 64 * MEGABYTE;

/// The next line without its ending, or `None` at the end of input.
///
/// An over-long line comes back cut to just past the limit, so the parser refuses it.
pub(crate) fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const ROOM: usize = MOST_LINE_BYTES + 8;
    let mut bytes = Vec::new();
    if input.take(ROOM as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_cut = bytes.len() == ROOM && bytes.last() != Some(&b'\n');
    if is_cut && input.take(MOST_SKIPPED_BYTES).skip_until(b'\n')? as u64 == MOST_SKIPPED_BYTES {
        return Err(io::Error::other(format!("a line has no end within {} MB", MOST_SKIPPED_BYTES / MEGABYTE)));
    }
    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    Ok(Some(line.trim_end_matches(['\r', '\n']).to_owned()))
}
