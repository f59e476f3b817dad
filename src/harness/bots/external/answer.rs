//! Cutting a bot's output into answers, and the ways in which one fails.

use std::fmt::Display;

use crate::core::input::lines::MOST_LINE_BYTES;
use crate::core::input::text::printable;
use crate::harness::bots::Failure;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Why a bot forfeits. Scripts rely on the words that start each cause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ForfeitCause {
    Timeout,
    Crash,
    EndlessLine,
    NotText,
    IllegalCommand,
    OverLimit,
}

impl ForfeitCause {
    fn prefix(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::EndlessLine => "endless line",
            Self::NotText => "not text",
            Self::IllegalCommand => "illegal command",
            Self::OverLimit => "over limit",
        }
    }

    /// The kind of forfeit that a `cause` of `games.csv` describes.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let all = [Self::Timeout, Self::Crash, Self::EndlessLine, Self::NotText, Self::IllegalCommand, Self::OverLimit];
        all.into_iter().find(|cause| text.starts_with(cause.prefix()))
    }

    /// As a log has it. `detail` must be the same in every run: no times, process ids or paths.
    pub(crate) fn with_detail(self, detail: impl Display) -> String {
        format!("{}: {detail}", self.prefix())
    }

    pub(super) fn forfeit(self, detail: impl Display) -> Failure {
        Failure::Forfeit(self.with_detail(detail))
    }
}

/// Takes the first line off `output`, if it is whole. The verdict does not depend on how the bytes were split in time.
pub(super) fn take_line(output: &mut Vec<u8>) -> Result<Option<String>, Failure> {
    const MOST_BYTES_WITH_LINE_END: usize = MOST_LINE_BYTES + "\r\n".len();
    let start = &output[..output.len().min(MOST_BYTES_WITH_LINE_END)];
    let line_end = start.iter().position(|&byte| byte == b'\n');
    let line = &start[..line_end.unwrap_or(start.len())];
    let is_utf8_so_far = match str::from_utf8(line) {
        Ok(_) => true,
        // An unfinished line may stop in the middle of a character.
        Err(error) => line_end.is_none() && error.error_len().is_none(),
    };
    if line.contains(&0) || !is_utf8_so_far {
        return Err(ForfeitCause::NotText.forfeit("the answer is not UTF-8 text"));
    }
    let Some(line_end) = line_end else {
        if start.len() == MOST_BYTES_WITH_LINE_END {
            return Err(ForfeitCause::EndlessLine.forfeit(format!("no line end within {MOST_LINE_BYTES} bytes")));
        }
        return Ok(None);
    };
    let line = String::from_utf8_lossy(line).trim_start_matches(BYTE_ORDER_MARK).trim_end_matches('\r').to_owned();
    output.drain(..=line_end);
    Ok(Some(line))
}

/// What a bot wrote to standard error, fit to show.
pub(super) fn error_text(bytes: &[u8]) -> String {
    printable(String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\t', "    ").trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_arrive_byte_by_byte() {
        let mut output = Vec::new();
        let mut lines = Vec::new();
        for byte in "\u{feff}Race Ängel\r\nPass\n".bytes() {
            output.push(byte);
            lines.extend(take_line(&mut output).unwrap());
        }
        assert_eq!(lines, ["Race Ängel", "Pass"]);
    }
}
