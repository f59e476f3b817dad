//! Counts, lists, sentences and paragraphs for messages and screens.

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

/// "1 game", "2 games".
pub(crate) fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// "a, b or c", with `last` as the word before the last item. A long list is cut.
pub(crate) fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last: &str) -> String {
    const MOST_ITEMS: usize = 16;
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    if items.len() > MOST_ITEMS {
        let more = items.drain(MOST_ITEMS - 1..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        None => "none".into(),
        Some((only, [])) => only.clone(),
        Some((end, start)) => format!("{} {last} {end}", start.join(", ")),
    }
}
