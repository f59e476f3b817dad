//! Files as text, and users' text made safe to show.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Fault, OnFile, Result};

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Reads UTF-8, or whichever Unicode form a byte-order mark announces.
pub(crate) fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let file = File::open(path).on_file("read", path)?;
    let is_too_large = file.metadata().is_ok_and(|metadata| metadata.len() > most_bytes);
    if is_too_large || file.take(most_bytes + 1).read_to_end(&mut bytes).on_file("read", path)? as u64 > most_bytes {
        let limit = most_bytes / MEGABYTE;
        return Err(Error::Input(format!("{} is over the limit of {limit} MB", path.display())));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        return Err(Fault {
            source: path.display().to_string(),
            line: line.map(|index| index + 1),
            message: "this is not Unicode text; save the file as UTF-8".into(),
        }
        .into());
    }
    // Old Macs and some spreadsheets end lines with a carriage return alone.
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

/// Whether a character would steer a terminal or reorder the text around it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out control characters, line feeds apart.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c != '\n' && is_control(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A user's words in quotes, cut to a length that suits a message.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    let start: String = text.chars().take(MOST_CHARS).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{cut}\"", printable(&start).replace('\n', "\\n"))
}

/// "1 game", "2 games".
pub(crate) fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// "a, b or c", with `last` as the final joint. A long list is cut.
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
