//! Sentences and paragraphs for a terminal.

use super::input::text::printable;

pub(crate) const WIDTH: usize = 80;

/// Text wrapped to the screen's width, safe to print, and ending in a new line.
pub(crate) fn paragraph(text: &str) -> String {
    indented(text, "", "")
}

/// A [`paragraph`] with `first` before its first line and `later` before the others.
pub(crate) fn indented(text: &str, first: &str, later: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(later);
    textwrap::fill(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

/// A message with a capital and a full stop.
pub(crate) fn sentence(message: &str) -> String {
    let stop = if message.is_empty() || message.ends_with(['.', '?']) { "" } else { "." };
    capitalized(message) + stop
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    match chars.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), chars.as_str()),
        None => String::new(),
    }
}
