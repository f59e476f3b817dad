//! What the symbols of a map mean, in as many lines as there is room for.

use std::collections::BTreeMap;

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::core::input::text::printable;

/// In the order of the legend. Where cells share a character, the first kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Hero,
    Castle,
    Flag,
    Boat,
    Object,
    Life,
    Sign,
    Terrain,
    Fog,
}

/// Those of one symbol, each with the distance to the nearest cell that has it.
type Meanings<'a> = BTreeMap<&'a str, u32>;

#[derive(Default)]
pub(crate) struct Legend<'a>(BTreeMap<(Kind, char), (Style, Meanings<'a>)>);

struct Entry {
    text: String,
    style: Style,
    /// The highest are the first to be left out.
    rank: (bool, u32),
}

impl<'a> Legend<'a> {
    pub(crate) fn add(&mut self, kind: Kind, symbol: char, style: Style, meaning: &'a str, distance: u32) {
        let style = if kind == Kind::Terrain { style } else { Style::new() };
        let meanings = &mut self.0.entry((kind, symbol)).or_insert((style, BTreeMap::new())).1;
        meanings.entry(meaning).and_modify(|nearest| *nearest = distance.min(*nearest)).or_insert(distance);
    }

    /// A symbol names its `most` nearest meanings, or fewer if a line would not hold them, and counts the rest.
    fn entries(&self, width: usize, most: usize) -> Vec<Entry> {
        let entry = |(&(kind, symbol), (style, meanings)): (&(Kind, char), &(Style, Meanings<'_>))| {
            let mut names: Vec<&str> = meanings.keys().copied().collect();
            names.sort_by_key(|name| meanings[name]);
            let label = if kind == Kind::Fog { "blank:".into() } else { symbol.to_string() };
            let text = |count: usize| {
                let rest = if count < names.len() { format!(" (+{})", names.len() - count) } else { String::new() };
                printable(&format!("{label} {}{rest}", names[..count].join(", ")))
            };
            let text =
                (2..=names.len().min(most)).rev().map(text).find(|text| text.width() <= width).unwrap_or(text(1));
            let distance =
                if matches!(kind, Kind::Object | Kind::Life | Kind::Terrain) { meanings[names[0]] } else { 0 };
            Entry { text: clipped(&text, width), style: *style, rank: (kind >= Kind::Terrain, distance) }
        };
        self.0.iter().map(entry).collect()
    }

    /// At most `room` lines. It gives up a symbol's further meanings first, then terrains, then far objects.
    pub(crate) fn lines(&self, width: usize, room: usize) -> Vec<String> {
        let whole = flowed(&self.entries(width, usize::MAX), width);
        if whole.len() <= room {
            return whole;
        }
        let mut entries = self.entries(width, 1);
        let mut lines = flowed(&entries, width);
        let rest = Entry { text: "Look SYMBOL tells the rest".into(), style: Style::new(), rank: (false, 0) };
        entries.push(rest);
        while lines.len() > room && entries.len() > 1 {
            let least = (0..entries.len() - 1).max_by_key(|&place| entries[place].rank).unwrap_or(0);
            entries.remove(least);
            lines = flowed(&entries, width);
        }
        lines
    }
}

fn clipped(text: &str, mut room: usize) -> String {
    text.chars().take_while(|c| room.checked_sub(c.width().unwrap_or(0)).map(|left| room = left).is_some()).collect()
}

fn flowed(entries: &[Entry], width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), width);
    for Entry { text, style, .. } in entries {
        let styled = format!("{style}{text}{style:#}");
        match lines.last_mut().filter(|_| used + 2 + text.width() <= width) {
            Some(line) => {
                line.extend(["  ", &styled]);
                used += 2 + text.width();
            }
            None => {
                lines.push(styled);
                used = text.width();
            }
        }
    }
    lines
}
