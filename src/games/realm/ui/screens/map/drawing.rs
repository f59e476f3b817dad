//! The map in text, as one lord knows it: a part around a place, or a whole level scaled down.

use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::glyphs::{CellGlyphs, Glyph, MapGlyphs};
use super::legend::{GlyphKind, MapLegend};
use crate::core::prose::WIDTH;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::ui::screens::layout::heading;

const CELL_WIDTH: usize = 3;
/// The columns for a row's number.
const MARGIN: usize = 3;
const HEADING_LINES: usize = 1;
/// A map keeps this many rows in even the shortest terminal.
const LEAST_ROWS: usize = 5;

/// The current hero's place, or else the castle's.
pub(crate) fn focus(view: View<'_>) -> Spot {
    view.grid().spot(view.lord().heroes.current().map_or(view.castle().cell, |hero| hero.cell))
}

/// A few columns of the map, with the legend beside them.
pub(crate) fn small_map(view: View<'_>, centre: Spot, rows: usize) -> String {
    const COLUMNS: usize = 15;
    const GAP: &str = "   ";
    let map = MapWindow::draw(view, centre, COLUMNS, rows);
    let legend = map.legend.lines(WIDTH - map.width - GAP.len(), rows + 1);
    let blank = " ".repeat(map.width);
    let line =
        |row: usize| format!("{}{GAP}{}", map.lines.get(row).unwrap_or(&blank), legend.get(row).unwrap_or(&blank));
    join_lines((0..map.lines.len().max(legend.len())).map(line))
}

/// As much of the map around a place as a screen holds, with the legend below it.
pub(crate) fn large_map(view: View<'_>, centre: Spot, max_lines: usize) -> String {
    const COLUMNS: usize = (WIDTH - MARGIN) / CELL_WIDTH;
    const MOST_ROWS: usize = 25;
    /// The map shrinks to this many rows to make space for the legend. After that, the legend is cut short.
    const ROWS_BEFORE_LEGEND: usize = 11;
    /// For the heading, the column numbers and the start of the legend.
    const OTHER_LINES: usize = 4;

    let most_rows = max_lines.saturating_sub(OTHER_LINES).clamp(LEAST_ROWS, MOST_ROWS);
    let draw = |rows: usize| MapWindow::draw(view, centre, COLUMNS, rows);
    let fits_whole =
        |map: &MapWindow<'_>| HEADING_LINES + map.lines.len() + map.legend.lines(WIDTH, usize::MAX).len() <= max_lines;
    let largest_that_fits = (ROWS_BEFORE_LEGEND..=most_rows).rev().map(draw).find(fits_whole);
    let map = largest_that_fits.unwrap_or_else(|| draw(ROWS_BEFORE_LEGEND.min(most_rows)));
    let title =
        format!("{} around {} {}. A place is its column, then its row.", level_name(centre.level), centre.x, centre.y);
    map_screen(&title, map.lines, &map.legend, max_lines)
}

/// All that is explored of a level, with several cells to a character if need be.
pub(crate) fn whole_level(view: View<'_>, level: u8, max_lines: usize) -> String {
    /// Leaves space for the row numbers, and for the last column number to run over.
    const MOST_CHARACTERS: usize = WIDTH - MARGIN - 3;
    /// For the heading, the column numbers and the legend.
    const OTHER_LINES: usize = 7;
    const CHARACTERS_PER_NUMBER: usize = 5;

    let grid = view.grid();
    let glyphs = MapGlyphs::new(view);
    let Some(rows) = explored_rows(view, &glyphs, level) else {
        return heading(&format!("{} is unexplored.", level_name(level)));
    };
    let columns = 0..grid.width;
    let cells_across = columns.len().div_ceil(MOST_CHARACTERS);
    let cells_down = rows.len().div_ceil(max_lines.saturating_sub(OTHER_LINES).max(LEAST_ROWS));

    let numbered_columns = columns.clone().step_by(CHARACTERS_PER_NUMBER * cells_across);
    let numbers: String = numbered_columns.map(|x| format!("{x:<CHARACTERS_PER_NUMBER$}")).collect();
    let mut lines = vec![format!("{:MARGIN$} {numbers}", "")];
    let mut legend = MapLegend::default();
    for top in rows.clone().step_by(cells_down) {
        let mut line = format!("{top:>MARGIN$} ");
        for left in columns.clone().step_by(cells_across) {
            let row_of_block = |y: u16| (left..columns.end).take(cells_across).map(move |x| Spot { level, y, x });
            let block = (top..rows.end).take(cells_down).flat_map(row_of_block);
            if let Some(glyph) = most_important_glyph(&glyphs, block) {
                legend.add(
                    glyph.kind,
                    glyph.symbol,
                    glyph.style,
                    focus(view).distance(Spot { level, y: top, x: left }),
                );
                line += &glyph.styled_symbol();
            }
        }
        lines.push(line);
    }

    let mut title = format!("{}, {} by {}.", level_name(level), grid.width, grid.height);
    if cells_across > 1 || cells_down > 1 {
        title += &format!(" A character is {cells_across} by {cells_down} cells.");
    }
    map_screen(&title, lines, &legend, max_lines)
}

/// From the first to the last row that has an explored cell or a bounty's flag.
fn explored_rows(view: View<'_>, glyphs: &MapGlyphs<'_>, level: u8) -> Option<Range<u16>> {
    let grid = view.grid();
    let shown = grid.rows(level).flatten().filter(|&cell| view.is_explored(cell) || glyphs.has_flag(cell));
    let rows: Vec<u16> = shown.map(|cell| grid.spot(cell).y).collect();
    Some(*rows.first()?..rows.last()? + 1)
}

fn most_important_glyph<'a>(glyphs: &MapGlyphs<'a>, block: impl Iterator<Item = Spot>) -> Option<Glyph<'a>> {
    let candidates = block.flat_map(|spot| {
        let CellGlyphs { extra, main } = glyphs.at(spot);
        [Some(main.without_sign()), extra]
    });
    candidates.flatten().min_by_key(|glyph| glyph.kind)
}

fn level_name(level: u8) -> &'static str {
    if level == 0 { "The surface" } else { "The underground" }
}

/// The legend gets the lines that the map leaves.
fn map_screen(title: &str, mut lines: Vec<String>, legend: &MapLegend<'_>, max_lines: usize) -> String {
    let legend_lines = max_lines.saturating_sub(HEADING_LINES + lines.len());
    lines.extend(legend.lines(WIDTH, legend_lines));
    heading(title) + &join_lines(lines)
}

fn join_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// A rectangle of the map at full scale.
struct MapWindow<'a> {
    /// The column numbers, and then the rows.
    lines: Vec<String>,
    /// Of every line, in the terminal's columns.
    width: usize,
    legend: MapLegend<'a>,
}

impl<'a> MapWindow<'a> {
    fn draw(view: View<'a>, centre: Spot, columns: usize, rows: usize) -> Self {
        let glyphs = MapGlyphs::new(view);
        let columns = range_around(centre.x, columns, view.grid().width);
        let numbers: String = columns.clone().map(column_number).collect();
        let mut lines = vec![format!("{:MARGIN$}{numbers}", "")];
        let mut legend = MapLegend::default();
        for y in range_around(centre.y, rows, view.grid().height) {
            let mut line = format!("{y:>MARGIN$}");
            for x in columns.clone() {
                let spot = Spot { x, y, ..centre };
                let cell = glyphs.at(spot);
                add_to_legend(&mut legend, &cell, centre.distance(spot));
                line += &cell_text(&cell);
            }
            lines.push(line);
        }
        Self { lines, width: MARGIN + CELL_WIDTH * columns.len(), legend }
    }
}

/// `length` coordinates around `centre`, shifted to stay below `limit`.
fn range_around(centre: u16, length: usize, limit: u16) -> Range<u16> {
    let length = length.min(limit.into()) as u16;
    let start = centre.saturating_sub(length / 2).min(limit - length);
    start..start + length
}

/// Numbers of three digits would run together, so every other one is left out.
fn column_number(x: u16) -> String {
    if x < 100 || x % 2 == 1 { format!("{x:>CELL_WIDTH$}") } else { " ".repeat(CELL_WIDTH) }
}

fn add_to_legend<'a>(legend: &mut MapLegend<'a>, CellGlyphs { extra, main }: &CellGlyphs<'a>, distance: u32) {
    legend.add(main.kind, main.symbol, main.style, distance);
    if let Some(sign) = main.sign {
        legend.add(GlyphKind::Sign, sign, Style::new(), distance);
    }
    if let Some(extra) = extra {
        legend.add(extra.kind, extra.symbol, extra.style, distance);
    }
}

/// The extra glyph, the sign and the symbol, aligned to the right.
fn cell_text(CellGlyphs { extra, main }: &CellGlyphs<'_>) -> String {
    let text = match main.sign {
        Some(sign) => format!("{}{}", sign.character, main.symbol.character),
        None => main.symbol.character.to_string(),
    };
    let used_width = if extra.is_some() { text.width() + 1 } else { text.width() };
    let padding = CELL_WIDTH.saturating_sub(used_width);
    let extra = extra.map(Glyph::styled_symbol).unwrap_or_default();
    let style = main.style;
    format!("{:padding$}{extra}{style}{text}{style:#}", "")
}
