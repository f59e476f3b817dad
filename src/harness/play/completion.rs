//! Tab completion, from the lines that would make sense now.

use std::collections::BTreeSet;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

/// Whole lines, each split into the parts that complete one at a time: a word, a name or a cell.
#[derive(Default)]
pub(crate) struct Completions(Vec<Vec<String>>);

/// A part that stands for any number that has been typed.
pub(crate) const ANY_COUNT: &str = "";

impl Completions {
    pub(crate) fn of_words(words: impl IntoIterator<Item = String>) -> Self {
        Self(words.into_iter().map(|word| vec![word]).collect())
    }

    pub(crate) fn add(&mut self, parts: &[&str]) {
        self.0.push(parts.iter().map(|&part| part.into()).collect());
    }

    /// Where the part being typed starts, and what it could become.
    pub(crate) fn candidates(&self, typed: &str) -> (usize, Vec<String>) {
        let found: BTreeSet<(usize, String)> = self.0.iter().filter_map(|parts| next_part(parts, typed)).collect();
        let start = found.last().map_or(0, |&(start, _)| start);
        (start, found.into_iter().filter(|&(at, _)| at == start).map(|(_, part)| part).collect())
    }
}

/// The part of a line that `typed` has reached, if it follows that line, with a blank if more is to come.
fn next_part(parts: &[String], typed: &str) -> Option<(usize, String)> {
    let mut rest = typed.trim_start();
    for (index, part) in parts.iter().enumerate() {
        let length = if part == ANY_COUNT {
            rest.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0)?
        } else {
            part.len()
        };
        let matches = |start: &str| part == ANY_COUNT || start.to_lowercase() == part.to_lowercase();
        match rest.split_at_checked(length) {
            Some((start, after)) if matches(start) && after.starts_with(' ') => rest = after.trim_start(),
            _ if part.to_lowercase().starts_with(&rest.to_lowercase()) => {
                let blank = if index + 1 < parts.len() { " " } else { "" };
                return Some((typed.len() - rest.len(), format!("{part}{blank}")));
            }
            _ => return None,
        }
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
