//! Reading a log's text into its header, and the lines that follow it.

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

/// Finds the line that starts a log, and refuses a format that this version cannot read for `G`.
fn read_first_line<'a, G: Recorded>(text: &'a str, place: &Place) -> Result<(LogLine<'a>, LogFormat)> {
    let newest = LogFormat::newest::<G>().number();
    let Some((line, number)) = lines(text, 0, 1).find_map(|line| Some((line, format_of(&line)?))) else {
        let message = format!("this is not a muster log, which starts with \"{FIRST_WORDS} {newest}\"");
        return Err(place.at_line(1).fault(message).into());
    };
    match LogFormat::numbered(number) {
        // A log that does not name `G` may have another game's format. The rest of its header shows what is wrong.
        Some(format) if number <= newest || !stated_mode(text).is_some_and(is_name_of::<G>) => Ok((line, format)),
        _ => {
            let message =
                format!("log format {number} comes from a newer muster; this one reads up to {newest}, so upgrade it");
            Err(place.at_line(line.number).fault(message).into())
        }
    }
}

fn is_name_of<G: Recorded>(mode: &str) -> bool {
    fold(mode) == fold(G::NAME)
}

/// The lines that start a log's rules and its commands.
struct SectionMarks<'a> {
    /// A log in a run's archive has no rules.
    rules: Option<LogLine<'a>>,
    commands: LogLine<'a>,
}

impl<'a> SectionMarks<'a> {
    /// Searches from a log's `first` line on.
    fn find(text: &'a str, first: LogLine<'a>, place: &Place) -> Result<Self> {
        let mut rules = None;
        let mut last_number = first.number;
        for line in lines(text, first.start, first.number) {
            if line.is(COMMANDS_MARK) {
                return Ok(Self { rules, commands: line });
            }
            if line.is(RULES_MARK) {
                rules.get_or_insert(line);
            }
            if line.end() > MOST_HEADER_BYTES {
                let message = format!("the header is over {} MB", MOST_HEADER_BYTES as u64 / MEGABYTE);
                return Err(place.at_line(line.number).fault(message).into());
            }
            last_number = line.number;
        }
        let message = format!("the log is cut off in its header, before {}", quoted(COMMANDS_MARK));
        Err(place.at_line(last_number).fault(message).into())
    }
}

impl<G: Recorded> Log<G> {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::parse(read_text(path, MOST_LOG_BYTES)?, Place::start_of(path.display().to_string()), None)
    }

    /// `run_rules` serve a log that carries none of its own.
    pub(crate) fn parse(text: String, place: Place, run_rules: Option<&Ruleset<G>>) -> Result<Self> {
        let (first, format) = read_first_line::<G>(&text, &place)?;
        let SectionMarks { rules: rules_mark, commands: commands_mark } = SectionMarks::find(&text, first, &place)?;
        let section = |from: LogLine<'_>, to: LogLine<'_>| {
            Node::parse(&text[from.end()..to.start], &place.at_line(from.number + 1))
        };
        let keys = section(first, rules_mark.unwrap_or(commands_mark))?;
        let ruleset = match (rules_mark, run_rules) {
            (Some(mark), _) => read_ruleset(section(mark, commands_mark))
                .map_err(|error| other_game_error::<G>(&keys).unwrap_or(error))?,
            (None, Some(ruleset)) => ruleset.clone(),
            (None, None) => {
                let message = "the log carries no rules; replay it from its run's folder";
                return Err(place.at_line(commands_mark.number).fault(message).into());
            }
        };
        let (header, changed_rules) = Header::read(format, &keys, ruleset)?;
        let commands_start = commands_mark.end();
        let last_header_line = commands_mark.number;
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
        let mut pieces = Vec::new();
        let mut start = 0;
        for end in ends {
            let mut piece = self.text.as_bytes()[start..end].to_vec();
            if !piece.ends_with(b"\n") {
                piece.push(b'\n');
            }
            pieces.push(piece);
            start = end;
        }
        pieces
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

/// Where a header names another game, that is why its rules cannot be read.
fn other_game_error<G: Recorded>(header_keys: &Node) -> Option<Error> {
    let mode = header_keys.get("mode")?;
    let name = mode.text().filter(|name| !is_name_of::<G>(name))?;
    let fault = mode.place.fault(format!("this is a log of the game {}, not of {}", quoted(name), quoted(G::NAME)));
    Some(Error::Check(fault.to_string()))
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
