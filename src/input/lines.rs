//! Lines from a pipe, in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line that can hold a command.
pub(crate) const MOST_LINE_BYTES: usize = 4096;

/// The next line without its ending, or `None` at the end of input.
///
/// An over-long line comes back cut to just past the limit, so the parser refuses it.
pub(crate) fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const ROOM: usize = MOST_LINE_BYTES + 8;
    let mut bytes = Vec::new();
    if input.take(ROOM as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == ROOM && bytes.last() != Some(&b'\n') {
        input.skip_until(b'\n')?;
    }
    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    Ok(Some(line.trim_end_matches(['\r', '\n']).to_owned()))
}
