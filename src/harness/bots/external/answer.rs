//! Cutting a bot's output into answers, and the ways in which one fails.

use std::fmt::Display;

use crate::core::input::lines::MOST_LINE_BYTES;
use crate::harness::bots::Failure;

/// Why an external bot forfeits. Scripts rely on the words that start each cause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Timeout,
    Crash,
    EndlessLine,
    NotText,
    IllegalCommand,
}

impl Cause {
    fn words(self) -> &'static str {
        match self {
            Cause::Timeout => "timeout",
            Cause::Crash => "crash",
            Cause::EndlessLine => "endless line",
            Cause::NotText => "not text",
            Cause::IllegalCommand => "illegal command",
        }
    }

    /// The kind of a cause as results spell it.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let all = [Cause::Timeout, Cause::Crash, Cause::EndlessLine, Cause::NotText, Cause::IllegalCommand];
        all.into_iter().find(|cause| text.starts_with(cause.words()))
    }

    /// `detail` must be the same in every run: no times, process ids or paths.
    pub(super) fn forfeit(self, detail: impl Display) -> Failure {
        Failure::Forfeit(format!("{}: {detail}", self.words()))
    }
}

/// Takes the first line off `output`, if it is whole. The verdict does not depend on how the bytes were split in time.
pub(super) fn take_line(output: &mut Vec<u8>) -> Result<Option<String>, Failure> {
    const ROOM: usize = MOST_LINE_BYTES + "\r\n".len();
    let start = &output[..output.len().min(ROOM)];
    let end = start.iter().position(|&byte| byte == b'\n');
    let line = &start[..end.unwrap_or(start.len())];
    let may_be_text = |error: std::str::Utf8Error| end.is_none() && error.error_len().is_none();
    if line.contains(&0) || !str::from_utf8(line).err().is_none_or(may_be_text) {
        return Err(Cause::NotText.forfeit("the answer is not UTF-8 text"));
    }
    let Some(end) = end else {
        if start.len() == ROOM {
            return Err(Cause::EndlessLine.forfeit(format!("no line end within {MOST_LINE_BYTES} bytes")));
        }
        return Ok(None);
    };
    let line = String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim_end_matches('\r').to_owned();
    output.drain(..=end);
    Ok(Some(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_arrive_byte_by_byte() {
        let (mut output, mut lines) = (Vec::new(), Vec::new());
        for byte in "\u{feff}Race Ängel\r\nPass\n".bytes() {
            output.push(byte);
            lines.extend(take_line(&mut output).unwrap());
        }
        assert_eq!(lines, ["Race Ängel", "Pass"]);
    }
}
