//! Lines from a pipe, in bounded memory.

use std::io::{self, BufRead, ErrorKind};

use super::text::MEGABYTE;

/// The longest line that can hold a command.
pub(crate) const MOST_LINE_BYTES: usize = 4096;
/// Input that goes on for so long without a line end is not lines at all.
const MOST_SKIPPED_BYTES: u64 = 64 * MEGABYTE;

/// The next line without its ending, which is LF, CRLF or CR, or `None` at the end of input.
///
/// An over-long line comes back cut to just past the limit, so the parser refuses it.
pub(crate) fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    // With some to spare, so that a cut line is still too long without a byte-order mark.
    const MOST_KEPT_BYTES: usize = MOST_LINE_BYTES + 8;
    let mut bytes = Vec::new();
    let mut length = 0;
    // Each pass ends the line or reads at least a byte of it, up to `MOST_SKIPPED_BYTES`.
    loop {
        match peek(input)? {
            None if length == 0 => return Ok(None),
            None => break,
            Some(end @ (b'\r' | b'\n')) => {
                input.consume(1);
                if end == b'\r' && peek(input)? == Some(b'\n') {
                    input.consume(1);
                }
                break;
            }
            Some(_) => {
                let chunk = input.fill_buf()?;
                let end = chunk.iter().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(chunk.len());
                bytes.extend_from_slice(&chunk[..end.min(MOST_KEPT_BYTES - bytes.len())]);
                input.consume(end);
                length += end as u64;
            }
        }
        if length > MOST_SKIPPED_BYTES {
            return Err(io::Error::other(format!("a line has no end within {} MB", MOST_SKIPPED_BYTES / MEGABYTE)));
        }
    }
    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    Ok(Some(line.into_owned()))
}

/// Waits for the next byte, through any signals, and leaves it there.
fn peek(input: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            filled => return filled.map(|chunk| chunk.first().copied()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_any_usual_way_however_they_arrive() {
        for chunk_bytes in [1, 2, 100] {
            let mut input = io::BufReader::with_capacity(chunk_bytes, "\u{feff}# a\rb\r\n\r\nc\n\r\rd".as_bytes());
            let lines: Vec<String> = std::iter::from_fn(|| next_line(&mut input).unwrap()).collect();
            assert_eq!(lines, ["# a", "b", "", "c", "", "", "d"]);
        }
    }
}
