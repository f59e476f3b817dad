//! Tab completion, from the lines that would make sense now.

use std::collections::BTreeSet;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

/// Whole lines, each split into the parts that complete one at a time: a word, a name or a cell.
#[derive(Default)]
pub(crate) struct Completions {
    lines: Vec<Vec<String>>,
}

/// A part that stands for any number that has been typed.
pub(crate) const ANY_COUNT: &str = "";

impl Completions {
    pub(crate) fn of_words(words: impl IntoIterator<Item = String>) -> Self {
        Self { lines: words.into_iter().map(|word| vec![word]).collect() }
    }

    pub(crate) fn add(&mut self, parts: &[&str]) {
        self.lines.push(parts.iter().map(|&part| part.into()).collect());
    }

    /// Where the part being typed starts, and what it could become.
    pub(crate) fn candidates(&self, typed: &str) -> (usize, Vec<String>) {
        let found: BTreeSet<NextPart> = self.lines.iter().filter_map(|parts| next_part(parts, typed)).collect();
        let furthest = found.last().map_or(0, |part| part.start);
        (furthest, found.into_iter().filter(|part| part.start == furthest).map(|part| part.text).collect())
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NextPart {
    /// Where it begins in the typed line.
    start: usize,
    /// With a blank at its end if more is to come.
    text: String,
}

/// The part of a line that `typed` has reached, if it agrees with that line so far.
fn next_part(parts: &[String], typed: &str) -> Option<NextPart> {
    let mut rest = typed.trim_start();
    for (index, part) in parts.iter().enumerate() {
        let length = if part == ANY_COUNT {
            rest.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0)?
        } else {
            part.len()
        };
        if let Some((start, after)) = rest.split_at_checked(length)
            && (part == ANY_COUNT || start.to_lowercase() == part.to_lowercase())
            && after.starts_with(' ')
        {
            rest = after.trim_start();
            continue;
        }
        if !part.to_lowercase().starts_with(&rest.to_lowercase()) {
            return None;
        }
        let blank = if index + 1 < parts.len() { " " } else { "" };
        return Some(NextPart { start: typed.len() - rest.len(), text: format!("{part}{blank}") });
    }
    None
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, parts) = self.candidates(&line[..cursor]);
        Ok((start, parts.into_iter().map(|part| Pair { display: part.trim().into(), replacement: part }).collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
