//! The part of command parsing that every game shares: verbs, numbers, keywords and comments.

use crate::core::input::lines::MOST_LINE_BYTES;
use crate::core::input::names::unknown;
use crate::core::input::text::quoted;

/// Why a line is not a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

impl ParseError {
    /// An error that tells the player this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

/// A command's first word, and an example of the whole for error messages.
pub(crate) struct Verb {
    pub(crate) word: &'static str,
    pub(crate) example: &'static str,
}

/// Whether a line is blank or only a comment.
pub(crate) fn is_blank(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#')
}

/// The line up to its comment.
pub(crate) fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(start, _)| start).trim()
}

/// Parses a line less its comment. Where names may hold a `#`, the longest reading that parses wins.
pub(crate) fn parse_line<T>(
    line: &str,
    names_hold_hashes: bool,
    parse: impl Fn(&str) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    if line.len() > MOST_LINE_BYTES {
        return Err(ParseError(format!("a command is at most {MOST_LINE_BYTES} bytes long")));
    }
    if !names_hold_hashes {
        return parse(uncommented(line));
    }
    parse(line).or_else(|error| {
        let mut shorter_readings = line.rmatch_indices('#').map(|(comment_start, _)| &line[..comment_start]);
        shorter_readings.find_map(|reading| parse(reading).ok()).ok_or(error)
    })
}

/// The words of a command that are still to be read.
pub(crate) struct Words<'a> {
    rest: &'a str,
    verb: &'static Verb,
}

impl<'a> Words<'a> {
    /// Reads the first word as one of `verbs`.
    pub(crate) fn begin(line: &'a str, verbs: &'static [Verb]) -> Result<Self, ParseError> {
        let (first, rest) = split_first(line);
        if first.is_empty() {
            return Err(ParseError("the line holds no command".into()));
        }
        match verbs.iter().find(|verb| verb.word.eq_ignore_ascii_case(first)) {
            Some(verb) => Ok(Self { rest, verb }),
            None => Err(ParseError(unknown("command", first, verbs.iter().map(|verb| verb.word)))),
        }
    }

    /// A part of a command whose verb is known.
    pub(crate) fn of(rest: &'a str, verb: &'static Verb) -> Self {
        Self { rest, verb }
    }

    /// Reads `keyword` if it comes next.
    pub(crate) fn takes(&mut self, keyword: &str) -> bool {
        let (next_word, _) = split_first(self.rest);
        let is_next = next_word.eq_ignore_ascii_case(keyword);
        if is_next {
            self.next();
        }
        is_next
    }

    pub(crate) fn verb(&self) -> &'static str {
        self.verb.word
    }

    /// The verb with its example, for [`Words::of`].
    pub(crate) fn whole_verb(&self) -> &'static Verb {
        self.verb
    }

    /// An error that states the problem and shows the verb's example.
    pub(crate) fn misuse(&self, problem: &str) -> ParseError {
        ParseError(format!("{problem}; write it as in \"{}\"", self.verb.example))
    }

    fn expected(&self, wanted: &str, found: &str) -> ParseError {
        if found.is_empty() {
            self.misuse(&format!("{wanted} is missing"))
        } else {
            self.misuse(&format!("expected {wanted}, not {}", quoted(found)))
        }
    }

    fn next(&mut self) -> &'a str {
        let (first, rest) = split_first(self.rest);
        self.rest = rest;
        first
    }

    /// Reads a whole number. Here and below, `wanted` says in an error what was expected.
    pub(crate) fn number(&mut self, wanted: &str) -> Result<u32, ParseError> {
        let word = self.next();
        word.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
            std::num::IntErrorKind::PosOverflow => ParseError(format!("{} is too large for {wanted}", quoted(word))),
            _ => self.expected(wanted, word),
        })
    }

    pub(crate) fn word(&mut self, wanted: &str) -> Result<&'a str, ParseError> {
        let word = self.next();
        if word.is_empty() { Err(self.expected(wanted, "")) } else { Ok(word) }
    }

    /// Reads `keyword`, which must come next.
    pub(crate) fn keyword(&mut self, keyword: &str) -> Result<(), ParseError> {
        let word = self.next();
        if word.eq_ignore_ascii_case(keyword) { Ok(()) } else { Err(self.expected(&quoted(keyword), word)) }
    }

    /// All that is left, as a name.
    pub(crate) fn name(&mut self, wanted: &str) -> Result<&'a str, ParseError> {
        let name = std::mem::take(&mut self.rest).trim();
        if name.is_empty() { Err(self.expected(wanted, "")) } else { Ok(name) }
    }

    /// The name before the last `keyword`. A name may itself hold that word.
    pub(crate) fn name_before(&mut self, keyword: &str, wanted: &str) -> Result<&'a str, ParseError> {
        let mut start = self.rest.trim_end();
        while let Some((before, word)) = start.rsplit_once(char::is_whitespace) {
            if word.eq_ignore_ascii_case(keyword) {
                self.rest = &self.rest[start.len()..];
                return Ok(before.trim());
            }
            start = before.trim_end();
        }
        Err(self.misuse(&format!("expected {wanted} and then {}", quoted(keyword))))
    }

    /// Refuses any word that is left.
    pub(crate) fn end(mut self) -> Result<(), ParseError> {
        match self.next() {
            "" => Ok(()),
            extra => Err(self.misuse(&format!("{} is one word too many", quoted(extra)))),
        }
    }
}

/// The first word, and what follows the blank after it.
#[inline]
pub(crate) fn split_first(text: &str) -> (&str, &str) {
    // Nearly every word is plain ASCII and ends in a space or with the text, which its bytes show more quickly.
    match text.bytes().position(|byte| !byte.is_ascii_graphic()) {
        None => (text, ""),
        Some(end @ 1..) if text.as_bytes()[end] == b' ' => (&text[..end], &text[end + 1..]),
        Some(_) => split_at_any_blank(text),
    }
}

fn split_at_any_blank(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}
