//! What the symbols of a map mean, in as many lines as there is space for.

use std::collections::BTreeMap;

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::core::input::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MapSymbol<'a> {
    pub(crate) character: char,
    pub(crate) meaning: &'a str,
}

impl<'a> MapSymbol<'a> {
    pub(super) const fn new(character: char, meaning: &'a str) -> Self {
        Self { character, meaning }
    }
}

/// In the order of the legend. Where several cells share one character, the first kind is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GlyphKind {
    Hero,
    Castle,
    Flag,
    Boat,
    Object,
    /// A walker or a building of the simulation.
    Simulation,
    Sign,
    Terrain,
    Fog,
}

#[derive(Default)]
pub(super) struct MapLegend<'a> {
    symbols: BTreeMap<(GlyphKind, char), SymbolMeanings<'a>>,
}

/// Several kinds of object may share a character.
struct SymbolMeanings<'a> {
    style: Style,
    /// For each meaning, how far the nearest cell that has it is from the centre.
    distances: BTreeMap<&'a str, u32>,
}

struct LegendEntry {
    text: String,
    style: Style,
    drop_order: DropOrder,
}

/// The greatest is the first to be left out of a legend that is too long.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct DropOrder {
    is_terrain: bool,
    distance: u32,
}

impl<'a> MapLegend<'a> {
    /// Notes a symbol that was drawn at some distance from the centre.
    pub(super) fn add(&mut self, kind: GlyphKind, symbol: MapSymbol<'a>, style: Style, distance: u32) {
        // Only a terrain has the same colour wherever it is drawn.
        let style = if kind == GlyphKind::Terrain { style } else { Style::new() };
        let meanings = self
            .symbols
            .entry((kind, symbol.character))
            .or_insert(SymbolMeanings { style, distances: BTreeMap::new() });
        let nearest = meanings.distances.entry(symbol.meaning).or_insert(distance);
        *nearest = distance.min(*nearest);
    }

    /// To fit `max_lines`, it gives up a symbol's further meanings first, then terrains, then distant objects.
    pub(super) fn lines(&self, width: usize, max_lines: usize) -> Vec<String> {
        let whole = wrap(&self.entries(width, usize::MAX), width);
        if whole.len() <= max_lines {
            return whole;
        }
        let mut entries = self.entries(width, 1);
        let mut lines = wrap(&entries, width);
        let hint = LegendEntry {
            text: "Look SYMBOL tells the rest".into(),
            style: Style::new(),
            drop_order: DropOrder::default(),
        };
        while lines.len() > max_lines
            && let Some(least_needed) = (0..entries.len()).max_by_key(|&index| entries[index].drop_order)
        {
            entries.remove(least_needed);
            lines = wrap(entries.iter().chain([&hint]), width);
        }
        lines
    }

    fn entries(&self, width: usize, most_meanings: usize) -> Vec<LegendEntry> {
        let symbols = self.symbols.iter();
        symbols.map(|(&(kind, character), meanings)| meanings.entry(kind, character, width, most_meanings)).collect()
    }
}

impl SymbolMeanings<'_> {
    /// Names the nearest meanings, as many as a line holds, and counts the rest.
    fn entry(&self, kind: GlyphKind, character: char, width: usize, most_meanings: usize) -> LegendEntry {
        let mut names: Vec<&str> = self.distances.keys().copied().collect();
        names.sort_by_key(|name| self.distances[name]);
        let label = if kind == GlyphKind::Fog { "blank:".into() } else { character.to_string() };
        let with_first = |count: usize| {
            let rest = if count < names.len() { format!(" (+{})", names.len() - count) } else { String::new() };
            printable(&format!("{label} {}{rest}", names[..count].join(", ")))
        };
        let counts = (2..=names.len().min(most_meanings)).rev();
        let text = counts.map(with_first).find(|text| text.width() <= width).unwrap_or_else(|| with_first(1));
        let distance = match kind {
            GlyphKind::Object | GlyphKind::Simulation | GlyphKind::Terrain => self.distances[names[0]],
            _ => 0,
        };
        let drop_order = DropOrder { is_terrain: matches!(kind, GlyphKind::Terrain | GlyphKind::Fog), distance };
        LegendEntry { text: clip(&text, width), style: self.style, drop_order }
    }
}

/// The start of a text that fits `width` columns.
fn clip(text: &str, width: usize) -> String {
    let mut clipped = String::new();
    let mut used = 0;
    for character in text.chars() {
        used += character.width().unwrap_or(0);
        if used > width {
            break;
        }
        clipped.push(character);
    }
    clipped
}

/// Fills lines of `width` columns with whole entries.
fn wrap<'e>(entries: impl IntoIterator<Item = &'e LegendEntry>, width: usize) -> Vec<String> {
    const GAP: &str = "  ";
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for LegendEntry { text, style, .. } in entries {
        let styled = format!("{style}{text}{style:#}");
        let used_with_entry = used + GAP.len() + text.width();
        match lines.last_mut() {
            Some(line) if used_with_entry <= width => {
                *line += GAP;
                *line += &styled;
                used = used_with_entry;
            }
            _ => {
                lines.push(styled);
                used = text.width();
            }
        }
    }
    lines
}
