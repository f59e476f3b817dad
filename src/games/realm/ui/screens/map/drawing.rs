//! The map in text, as one lord knows it. Signs tell owners and guards apart, so colour is only a help.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::legend::{Kind, Legend};
use super::simulation_symbols::{LifeMarks, Presence};
use super::site_interest::is_kept;
use crate::core::game::Side;
use crate::core::prose::WIDTH;
use crate::games::battle::ui::screens::board::side_style;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot, terrain_id};
use crate::games::realm::engine::rules::Terrain;
use crate::games::realm::ui::screens::wording::heading;

const CELL_WIDTH: usize = 3;
/// For a row's number.
const MARGIN: usize = 3;
const FAINT: Style = Style::new().dimmed();
/// No ruleset may give these three to a terrain or an object.
const BOAT: char = '\\';
const DIG_AREA: char = '?';
const GROUND: char = '\'';
/// The rows that a map keeps before its legend is cut short.
const LEAST_ROWS: usize = 11;

struct Glyph<'a> {
    kind: Kind,
    /// Whose it is, that it is guarded, or what lies under it.
    sign: Option<(char, &'a str)>,
    symbol: char,
    style: Style,
    meaning: &'a str,
}

/// The current hero's place, or else the castle's.
pub(crate) fn focus(view: View<'_>) -> Spot {
    view.grid().spot(view.lord().heroes.current().map_or(view.castle().cell, |hero| hero.cell))
}

fn terrain_style(terrain: &Terrain) -> Style {
    match (terrain.cost, terrain.symbol) {
        (Some(_), _) => FAINT,
        (None, '~') => AnsiColor::Blue.on_default(),
        (None, _) => AnsiColor::Green.on_default(),
    }
}

fn owner_sign(view: View<'_>, side: Side) -> (char, &'static str) {
    if side == view.side() { ('+', "yours") } else { ('-', "the enemy's") }
}

fn living<'a>(view: View<'_>, kind: Kind, ((symbol, meaning), lord): Presence) -> Glyph<'a> {
    let style = lord.map_or(AnsiColor::Magenta.on_default().bold(), side_style);
    Glyph { kind, sign: lord.map(|side| owner_sign(view, side)), symbol, style, meaning }
}

/// What a cell shows, and what stands before that: a flag, or else a walker whose place is taken.
fn glyphs<'a>(view: View<'a>, rivals: &[CellId], life: &LifeMarks, cell: CellId) -> (Option<Glyph<'a>>, Glyph<'a>) {
    let [flag, building, mut walker] =
        [(&life.flags, Kind::Flag), (&life.buildings, Kind::Life), (&life.walkers, Kind::Life)]
            .map(|(layer, kind)| layer.get(&cell).map(|&presence| living(view, kind, presence)));
    let mut main = glyph(view, rivals, cell);
    if main.kind >= Kind::Terrain {
        main.sign = life.rim(view, view.grid().spot(cell)).or(main.sign);
        return (flag.or_else(|| building.as_ref().and_then(|_| walker.take())), building.or(walker).unwrap_or(main));
    }
    (flag.or(building).or(walker), main)
}

fn glyph<'a>(view: View<'a>, rivals: &[CellId], cell: CellId) -> Glyph<'a> {
    let (rules, own) = (view.rules(), view.side());
    let sign = |side: Side| Some(owner_sign(view, side));
    let hero = view.lord().heroes.index_on(cell).map(|_| own).or(rivals.contains(&cell).then_some(own.other()));
    if let Some(side) = hero {
        return Glyph { kind: Kind::Hero, sign: sign(side), symbol: '@', style: side_style(side), meaning: "hero" };
    }
    if let Some(site) = view.site(cell) {
        let (kind, symbol, meaning) = match site.kind {
            Some(kind) => (Kind::Object, rules.objects[kind].symbol, rules.objects.name(kind)),
            None => (Kind::Castle, if site.owner == Some(Side::One) { '1' } else { '2' }, "castle"),
        };
        let (sign, style) = match site.owner {
            Some(side) => (sign(side), side_style(side)),
            None if site.guard.is_empty() && !is_kept(view, site) => (None, AnsiColor::Yellow.on_default().bold()),
            None => (Some(('!', "guarded")), AnsiColor::Magenta.on_default().bold()),
        };
        return Glyph { kind, sign, symbol, style, meaning };
    }
    if view.boats().any(|boat| boat == cell) {
        let style = AnsiColor::Cyan.on_default().bold();
        return Glyph { kind: Kind::Boat, sign: None, symbol: BOAT, style, meaning: "boat" };
    }
    let sign = underfoot(view, cell);
    match terrain_id(view.lord().fog[cell]) {
        Some(id) => {
            let (terrain, meaning) = (&rules.terrains[id], rules.terrains.name(id));
            Glyph { kind: Kind::Terrain, sign, symbol: terrain.symbol, style: terrain_style(terrain), meaning }
        }
        None => Glyph { kind: Kind::Fog, sign, symbol: ' ', style: Style::new(), meaning: "unexplored" },
    }
}

/// Only the rim of the dig area is marked, since the first clues leave most of the map in it.
fn underfoot(view: View<'_>, cell: CellId) -> Option<(char, &str)> {
    let (lord, spot) = (view.lord(), view.grid().spot(cell));
    let is_rim = lord.discoveries.dig_area.filter(|_| !lord.discoveries.has_dug_there).is_some_and(|[first, last]| {
        let is_within = (first.x..=last.x).contains(&spot.x) && (first.y..=last.y).contains(&spot.y);
        spot.level == first.level
            && is_within
            && ([first.x, last.x].contains(&spot.x) || [first.y, last.y].contains(&spot.y))
    });
    let ground = || Some((GROUND, view.rules().objects.name(view.ground(cell)?.kind?)));
    is_rim.then_some((DIG_AREA, "rim of the dig area")).or_else(ground)
}

impl<'a> Glyph<'a> {
    fn explain(&self, legend: &mut Legend<'a>, distance: u32) {
        legend.add(self.kind, self.symbol, self.style, self.meaning, distance);
    }

    /// In one character, for which the dig area counts more than the land.
    fn alone(self) -> Self {
        match self.sign {
            Some((DIG_AREA, meaning)) => {
                Glyph { kind: Kind::Sign, symbol: DIG_AREA, meaning, style: Style::new(), ..self }
            }
            _ => self,
        }
    }
}

/// `length` places around `centre`, shifted to stay within `limit`.
fn span(centre: u16, length: usize, limit: u16) -> Range<u16> {
    let length = length.min(limit.into()) as u16;
    let start = centre.saturating_sub(length / 2).min(limit - length);
    start..start + length
}

/// The lines of a part of the map, all of one width, and what its symbols mean.
fn window(view: View<'_>, centre: Spot, columns: usize, rows: usize) -> (Vec<String>, usize, Legend<'_>) {
    let (grid, life, mut legend) = (view.grid(), LifeMarks::of(view), Legend::default());
    let rivals: Vec<CellId> = view.rivals().map(|(hero, _)| hero.cell).collect();
    let across = span(centre.x, columns, grid.width);
    // Numbers of three digits would run together.
    let number = |x: u16| if x < 100 || x % 2 == 1 { format!("{x:>CELL_WIDTH$}") } else { " ".repeat(CELL_WIDTH) };
    let mut lines = vec![format!("{:MARGIN$}{}", "", across.clone().map(number).collect::<String>())];
    for y in span(centre.y, rows, grid.height) {
        let mut line = format!("{y:>MARGIN$}");
        for x in across.clone() {
            let (before, glyph) = glyphs(view, &rivals, &life, grid.cell_at(Spot { x, y, ..centre }));
            let distance = centre.distance(Spot { x, y, ..centre });
            glyph.explain(&mut legend, distance);
            glyph
                .sign
                .iter()
                .for_each(|&(sign, meaning)| legend.add(Kind::Sign, sign, Style::new(), meaning, distance));
            before.iter().for_each(|before| before.explain(&mut legend, distance));
            let text: String = glyph.sign.map(|sign| sign.0).into_iter().chain([glyph.symbol]).collect();
            let (gap, style) = (CELL_WIDTH.saturating_sub(text.width() + usize::from(before.is_some())), glyph.style);
            let before = before.map(|before| format!("{0}{1}{0:#}", before.style, before.symbol)).unwrap_or_default();
            line += &format!("{:gap$}{before}{style}{text}{style:#}", "");
        }
        lines.push(line);
    }
    (lines, MARGIN + CELL_WIDTH * across.len(), legend)
}

fn joined(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// A small map with its legend beside it.
pub(crate) fn inset(view: View<'_>, centre: Spot, rows: usize) -> String {
    let (map, width, legend) = window(view, centre, 15, rows);
    let (legend, blank) = (legend.lines(WIDTH - width - 3, rows + 1), " ".repeat(width));
    let line = |row| format!("{}   {}", map.get(row).unwrap_or(&blank), legend.get(row).unwrap_or(&blank));
    joined((0..map.len().max(legend.len())).map(line))
}

fn level_name(level: u8) -> &'static str {
    if level == 0 { "The surface" } else { "The underground" }
}

/// As much of the map as a screen holds.
pub(crate) fn around(view: View<'_>, centre: Spot, room: usize) -> String {
    let drawn = |rows: usize| window(view, centre, (WIDTH - MARGIN) / CELL_WIDTH, rows);
    let most = room.saturating_sub(4).clamp(5, 25);
    let fits =
        |(map, _, legend): &(Vec<String>, usize, Legend<'_>)| map.len() + legend.lines(WIDTH, usize::MAX).len() < room;
    let (map, _, legend) =
        (LEAST_ROWS..=most).rev().map(drawn).find(fits).unwrap_or_else(|| drawn(LEAST_ROWS.min(most)));
    let legend = legend.lines(WIDTH, room.saturating_sub(map.len() + 1));
    let title =
        format!("{} around {} {}. A place is its column, then its row.", level_name(centre.level), centre.x, centre.y);
    heading(&title) + &joined(map.into_iter().chain(legend))
}

/// All that is explored of a level, with several cells to a character if it must be.
pub(crate) fn overview(view: View<'_>, level: u8, room: usize) -> String {
    let (grid, life, mut legend) = (view.grid(), LifeMarks::of(view), Legend::default());
    let rivals: Vec<CellId> = view.rivals().map(|(hero, _)| hero.cell).collect();
    let is_shown = |cell: &CellId| terrain_id(view.lord().fog[*cell]).is_some() || life.flags.contains_key(cell);
    let explored = grid.rows(level).flatten().filter(is_shown);
    let spots: Vec<Spot> = explored.map(|cell| grid.spot(cell)).collect();
    let (Some(first), Some(last)) = (spots.first(), spots.last()) else {
        return heading(&format!("{} is unexplored.", level_name(level)));
    };
    let (rows, columns) = (first.y..last.y + 1, 0..grid.width);
    let across = columns.len().div_ceil(WIDTH - MARGIN - 3);
    let down = rows.len().div_ceil(room.saturating_sub(7).max(5));
    let numbers: String = columns.clone().step_by(5 * across).map(|x| format!("{x:<5}")).collect();
    let mut lines = vec![format!("{:MARGIN$} {numbers}", "")];
    for top in rows.clone().step_by(down) {
        let mut line = format!("{top:>MARGIN$} ");
        for left in columns.clone().step_by(across) {
            let block = (top..rows.end)
                .take(down)
                .flat_map(|y| (left..grid.width).take(across).map(move |x| Spot { level, y, x }));
            let shown = block.map(|spot| glyphs(view, &rivals, &life, grid.cell_at(spot)));
            let shown = shown.flat_map(|(before, glyph)| [glyph.alone()].into_iter().chain(before));
            if let Some(glyph) = shown.min_by_key(|glyph| glyph.kind) {
                glyph.explain(&mut legend, focus(view).distance(Spot { level, y: top, x: left }));
                line += &format!("{0}{1}{0:#}", glyph.style, glyph.symbol);
            }
        }
        lines.push(line);
    }
    let legend = legend.lines(WIDTH, room.saturating_sub(lines.len() + 1));
    let scale = if across * down > 1 { format!(" A character is {across} by {down} cells.") } else { String::new() };
    heading(&format!("{}, {} by {}.{scale}", level_name(level), grid.width, grid.height))
        + &joined(lines.into_iter().chain(legend))
}
