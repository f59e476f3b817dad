//! Reading a log's text into its header, its command lines and its ending.

use std::path::Path;
use std::sync::Arc;

use super::header::{COMMANDS_MARK, FIRST_WORDS, Header, LogFormat, RULES_MARK, Ruleset};
use super::replay::{Replay, Verdict};
use crate::core::error::{Error, Fault, Result};
use crate::core::game::words::{is_blank, split_first, uncommented};
use crate::core::game::{Game, Recorded};
use crate::core::input::fields::check_format;
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Place};
use crate::core::input::text::{MEGABYTE, quoted, read_text};
use crate::core::output::check_target;

pub(crate) const MOST_LOG_BYTES: u64 = 64 * MEGABYTE;
const MOST_HEADER_BYTES: usize = 5 * MEGABYTE as usize;

/// A log whose commands have not been tried yet.
pub(crate) struct Log<G: Game> {
    pub(crate) place: Place,
    pub(crate) header: Header<G>,
    /// Where the rules' fingerprint stands, if it does not fit the rules.
    pub(crate) changed_rules: Option<Place>,
    pub(super) seed_place: Place,
    text: String,
    /// The offset at which the commands start.
    commands_start: usize,
    /// The line that the commands follow.
    pub(super) last_header_line: usize,
}

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub(crate) struct LogLine<'a> {
    pub(crate) number: usize,
    /// With its line ending, if it has one.
    pub(crate) text: &'a str,
    start: usize,
}

impl LogLine<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// A last line without one may have been cut off.
    pub(super) fn has_line_ending(&self) -> bool {
        self.text.ends_with('\n')
    }

    fn is(&self, mark: &str) -> bool {
        self.text.trim_start().starts_with('-') && fold(uncommented(self.text)) == fold(mark)
    }
}

fn lines(text: &str, mut start: usize, first_number: usize) -> impl Iterator<Item = LogLine<'_>> {
    let all = text[start..].split_inclusive('\n').zip(first_number..).map(move |(text, number)| {
        let line = LogLine { number, text, start };
        start = line.end();
        line
    });
    all.filter(|line| !is_blank(line.text))
}

/// The format number, if this is a log's first line.
fn format_of(line: &LogLine<'_>) -> Option<u32> {
    /// Folding a longer line would only waste time.
    const MOST_BYTES: usize = 99;
    let words = uncommented(line.text);
    if words.len() > MOST_BYTES {
        return None;
    }
    fold(words).strip_prefix(&fold(FIRST_WORDS))?.parse().ok().filter(|&format| format > 0)
}

impl<G: Recorded> Log<G> {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::parse(read_text(path, MOST_LOG_BYTES)?, Place::start_of(path.display().to_string()), None)
    }

    /// `run_rules` serve a log that carries none of its own.
    pub(crate) fn parse(text: String, place: Place, run_rules: Option<&Ruleset<G>>) -> Result<Self> {
        let fault = |line: usize, message: String| Error::from(place.at_line(line).fault(message));
        let mut rest = lines(&text, 0, 1);
        let newest = LogFormat::newest::<G>().number();
        let (first, number) = rest.find_map(|line| Some((line, format_of(&line)?))).ok_or_else(|| {
            fault(1, format!("this is not a muster log, which starts with \"{FIRST_WORDS} {newest}\""))
        })?;
        let format = LogFormat::numbered::<G>(number).ok_or_else(|| {
            let message =
                format!("log format {number} comes from a newer muster; this one reads up to {newest}, so upgrade it");
            fault(first.number, message)
        })?;
        let mut rules_mark = None;
        let mut last = first;
        while !last.is(COMMANDS_MARK) {
            if last.is(RULES_MARK) {
                rules_mark.get_or_insert(last);
            }
            if last.end() > MOST_HEADER_BYTES {
                return Err(fault(
                    last.number,
                    format!("the header is over {} MB", MOST_HEADER_BYTES as u64 / MEGABYTE),
                ));
            }
            last = rest.next().ok_or_else(|| {
                fault(last.number, format!("the log is cut off in its header, before {}", quoted(COMMANDS_MARK)))
            })?;
        }
        drop(rest);
        let section = |from: LogLine<'_>, to: LogLine<'_>| {
            Node::parse(&text[from.end()..to.start], &place.at_line(from.number + 1))
        };
        let keys = section(first, rules_mark.unwrap_or(last))?;
        let ruleset = match (rules_mark, run_rules) {
            (Some(mark), _) => read_ruleset(section(mark, last))?,
            (None, Some(ruleset)) => ruleset.clone(),
            (None, None) => {
                return Err(fault(last.number, "the log carries no rules; replay it from its run's folder".into()));
            }
        };
        let (header, changed_rules) = Header::read(format, &keys, ruleset)?;
        let commands_start = last.end();
        let last_header_line = last.number;
        let seed_place = keys.get("seed").unwrap_or(&keys).place.clone();
        Ok(Self { place, header, changed_rules, seed_place, text, commands_start, last_header_line })
    }

    /// The commands, and then the closing lines.
    pub(crate) fn lines(&self) -> impl Iterator<Item = LogLine<'_>> {
        lines(&self.text, self.commands_start, self.last_header_line + 1)
    }

    /// The text as it was written, comments and all, in a piece for the header and one for each entry
    /// played. The last piece has the closing lines, if they are whole.
    pub(crate) fn pieces(&self, replay: &Replay<G>) -> Vec<Vec<u8>> {
        let mut ends: Vec<usize> =
            [self.commands_start].into_iter().chain(replay.spans.iter().map(|span| span.end)).collect();
        if let (Verdict::Verified, Some(last)) = (&replay.verdict, ends.last_mut()) {
            *last = self.text.len();
        }
        let pieces = [0].iter().chain(&ends).zip(&ends).map(|(&start, &end)| &self.text[start..end]);
        pieces.map(|piece| [piece, if piece.ends_with('\n') { "" } else { "\n" }].concat().into_bytes()).collect()
    }

    pub(super) fn fault(&self, line: usize, message: impl Into<String>) -> Fault {
        self.place.at_line(line).fault(message)
    }
}

/// A log's rules were valid when it was written, so a fault in them means that it was changed.
fn read_ruleset<G: Recorded>(node: Result<Node>) -> Result<Ruleset<G>> {
    let damaged = |error: Error| Error::Check(format!("the log's rules are damaged: {error}"));
    let node = node.map_err(damaged)?;
    check_format(&node, G::RULES_FORMAT.into())?;
    Ok(Ruleset::new(Arc::new(G::read_rules(&node).map_err(damaged)?)))
}

/// The game that a log's header names.
pub(crate) fn stated_mode(text: &str) -> Option<&str> {
    let header = lines(text, 0, 1).skip_while(|line| format_of(line).is_none());
    let keys = header.take_while(|line| !line.is(RULES_MARK) && !line.is(COMMANDS_MARK));
    let (_, value) =
        keys.filter_map(|line| uncommented(line.text).split_once('=')).find(|(key, _)| fold(key) == "mode")?;
    Some(value.trim().trim_matches(['"', '\'']))
}

/// A log may replace another log, but no other file, nor a game that has yet to pay a profile.
pub(crate) fn check_log_target(path: &Path) -> Result<()> {
    check_target(path, |text| {
        let has_line = |start: &str| lines(text, 0, 1).any(|line| split_first(line.text).0.eq_ignore_ascii_case(start));
        if !lines(text, 0, 1).any(|line| format_of(&line).is_some()) {
            return Some("exists and is not a log");
        }
        (has_line("id") && !has_line("Hash")).then_some("holds an unfinished game")
    })
}
