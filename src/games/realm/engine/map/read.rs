//! Checking a map's file.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::layout::{MOST_OBJECTS, MOST_SCRIPT_SIZE, ScriptOverride};
use super::simulation::SimulationLayout;
use super::{CellId, Grid, Map, OUTSIDE, Placement, Spot, terrain_id};
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::input::catalog::default_name;
use crate::core::input::fields::{self, Fields};
use crate::core::input::node::{Node, Place};
use crate::core::input::text::{MEGABYTE, is_control, quoted};
use crate::games::realm::engine::command::parse_spot;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::rules::read_script::ScriptReader;
use crate::games::realm::engine::rules::{COLOURS, MOST_EDGE, ObjectId, PublicRules, TerrainId};

pub(super) const LEVELS: [&str; 2] = ["surface", "underground"];
const MOST_BOATS: usize = 250;
const CASTLES: [char; 2] = ['1', '2'];
/// They mean something to a view, a log or TOML.
const RESERVED: &str = "12?@!-\"'\\";

pub(in crate::games::realm::engine) fn read_symbol(fields: &mut Fields<'_>, taken: &[char]) -> char {
    let Some(text) = fields.name("symbol") else { return '?' };
    let symbol = text.chars().next().unwrap_or('?');
    if text.chars().count() != 1 || is_control(symbol) || RESERVED.contains(symbol) {
        fields.fault("symbol", format!("a symbol is one character, and none of {RESERVED}"));
    } else if taken.contains(&symbol) {
        fields.fault("symbol", format!("the symbol {symbol} is taken"));
    }
    symbol
}

/// What a symbol stands for. Without a terrain, it lies on that of the cell before it, or on water if it floats.
#[derive(Clone, Default)]
struct Tile {
    terrain: Option<TerrainId>,
    object: Option<Placement>,
}

struct Row<'a> {
    place: Place,
    /// The blanks before it.
    indent: usize,
    text: &'a str,
}

/// A castle or an object, and where the file has it.
struct Mark {
    cell: CellId,
    place: Place,
    column: Option<usize>,
}

impl Mark {
    fn fault(&self, fields: &Fields<'_>, message: String) {
        fields
            .fault_at(&self.place, self.column.map_or(message.clone(), |column| format!("column {column}: {message}")));
    }
}

struct Draft<'l> {
    rules: &'l PublicRules,
    map: Map,
    castles: [Option<Mark>; 2],
    /// One for each of the map's objects.
    marks: Vec<Mark>,
    buried: Option<Mark>,
}

impl Map {
    /// Also returns whether it says that a seed drew it. Its own texts join those of the rules.
    pub(crate) fn read(node: &Node, all: &mut PublicRules) -> Result<(Self, bool)> {
        let (rules, mut reader) = (&*all, ScriptReader::new(all));
        let map = fields::read(node, "the map", |fields| {
            fields.skip_rest(&["format", "extends", "about"]);
            let name = fields.optional_name("name").map_or_else(|| default_name(node), str::to_owned);
            let (tiles, levels) = (read_tiles(fields, rules, &mut reader), LEVELS.map(|key| read_rows(fields, key)));
            let width = levels[0].first().map_or(0, |row| row.text.chars().count());
            let levels_given = 1 + u8::from(!levels[1].is_empty());
            let grid = Grid {
                width: width.min(MOST_EDGE as usize) as u16,
                height: levels[0].len() as u16,
                levels: levels_given,
            };
            let map = Map::blank(name, grid);
            let mut draft = Draft { rules, map, castles: [None, None], marks: Vec::new(), buried: None };
            let is_whole = draft.paint(fields, &levels, &tiles);
            draft.read_lists(fields, &mut reader);
            draft.map.simulation = SimulationLayout::read(fields, &draft.map, rules);
            if is_whole {
                draft.check(fields);
            }
            draft.map.objects.sort_by_key(|object| object.cell);
            (draft.map, fields.optional_flag("drawn").unwrap_or(false))
        })?;
        let messages = reader.messages;
        all.messages.extend(messages);
        Ok(map)
    }
}

/// All of an object but its cell.
fn read_placement(
    fields: &mut Fields<'_>,
    kind: Option<ObjectId>,
    reader: &mut ScriptReader<'_>,
    rules: &PublicRules,
) -> Placement {
    let mut guard = Army::default();
    for (entry, place) in fields.names("guard", crate::games::battle::engine::setup::MOST_STACKS) {
        match rules.battle.read_stack(entry) {
            Ok(stack) => guard.add(stack.unit, stack.count),
            Err(fault) => fields.fault_at(place, fault),
        }
    }
    let colour = fields.optional_choice("colour", &COLOURS);
    let owner = fields.optional_number::<usize>("owner", 1..=2).map(|number| Side::BOTH[number - 1]);
    if let Some(kind) = kind.filter(|&kind| owner.is_some() && !rules.objects[kind].is_claimed) {
        fields.fault("owner", format!("nobody can hold a {}", rules.objects.name(kind)));
    }
    let document = fields.optional("does").map(|node| node.to_json(&[]));
    let own = fields.optional_table("does", |fields| reader.script(fields)).zip(document);
    Placement {
        kind: kind.unwrap_or_default(),
        cell: CellId::default(),
        guard,
        colour: COLOURS.iter().position(|&known| Some(known) == colour).unwrap_or(0) as u8,
        owner,
        is_locked: fields.optional_flag("locked").unwrap_or(false),
        own: own.map(|(script, document)| Arc::new(ScriptOverride { script, document })),
    }
}

/// The ruleset's terrains and objects, and over them the map's own legend.
fn read_tiles(fields: &mut Fields<'_>, rules: &PublicRules, reader: &mut ScriptReader<'_>) -> BTreeMap<char, Tile> {
    let mut tiles: BTreeMap<char, Tile> = CASTLES.into_iter().map(|castle| (castle, Tile::default())).collect();
    for id in rules.objects.ids() {
        tiles
            .entry(rules.objects[id].symbol)
            .or_insert(Tile { terrain: None, object: Some(Placement { kind: id, ..Placement::default() }) });
    }
    tiles.extend(rules.terrains.ids().map(|id| (rules.terrains[id].symbol, Tile { terrain: Some(id), object: None })));
    let mut own = Vec::new();
    fields.tables("legend", "legend entry", 1000, |fields| {
        let symbol = read_symbol(fields, &own);
        let (terrain, kind) = (rules.terrains.reference(fields, "terrain"), rules.objects.reference(fields, "kind"));
        let placement = read_placement(fields, kind, reader, rules);
        if kind.is_none() && (terrain.is_none() || placement != Placement::default()) {
            fields.fault("kind", "a legend entry needs the kind of its object, or only a terrain");
        }
        own.push(symbol);
        tiles.insert(symbol, Tile { terrain, object: kind.map(|_| placement) });
    });
    tiles
}

fn read_rows<'a>(fields: &mut Fields<'a>, key: &'static str) -> Vec<Row<'a>> {
    let (text, place) = (fields.optional_text(key).unwrap_or_default(), fields.place(key));
    // TOML drops the line break after the opening quotes. Text without any break is on its key's line.
    let first_line = place.line.unwrap_or(0) + usize::from(text.contains('\n'));
    let lines = text.lines().zip(first_line..).filter(|(line, _)| !line.trim().is_empty());
    let row = |(line, number): (&'a str, usize)| Row {
        place: if place.line.is_some() { place.at_line(number) } else { place.clone() },
        indent: line.chars().take_while(|c| c.is_whitespace()).count(),
        text: line.trim(),
    };
    let rows: Vec<Row<'a>> = lines.map(row).take(MOST_EDGE as usize + 1).collect();
    if rows.len() > MOST_EDGE as usize || rows.first().is_some_and(|row| row.text.chars().count() > MOST_EDGE as usize)
    {
        fields.fault(key, format!("a map is at most {MOST_EDGE} by {MOST_EDGE} cells"));
        return Vec::new();
    }
    if key == LEVELS[0] && rows.is_empty() {
        fields.fault(key, "a map needs its surface: rows of tiles between ''' and '''");
    }
    rows
}

impl Draft<'_> {
    /// Says whether every cell got its terrain.
    fn paint(&mut self, fields: &Fields<'_>, levels: &[Vec<Row<'_>>; 2], tiles: &BTreeMap<char, Tile>) -> bool {
        let (grid, mut faults) = (self.map.grid, usize::from(levels[0].is_empty()));
        let water = self.rules.terrains.ids().find(|&terrain| self.rules.terrains[terrain].sail.is_some());
        if grid.levels == 2 && levels[1].len() != levels[0].len() {
            fields.fault(
                LEVELS[1],
                format!("the underground has {} rows, and the surface {}", levels[1].len(), grid.height),
            );
            return false;
        }
        for (row, cells) in (0..grid.levels).flat_map(|level| levels[usize::from(level)].iter().zip(grid.rows(level))) {
            let mark = |cell: CellId, index: usize| Mark {
                cell,
                place: row.place.clone(),
                column: Some(row.indent + index + 1),
            };
            let (length, width) = (row.text.chars().count(), cells.len());
            let unknown = row.text.chars().enumerate().find(|(_, symbol)| !tiles.contains_key(symbol));
            if let Some((index, symbol)) = unknown {
                mark(CellId::default(), index).fault(
                    fields,
                    format!("{} is no tile of the ruleset or of the legend", quoted(&symbol.to_string())),
                );
            } else if length != width {
                mark(CellId::default(), length.min(width))
                    .fault(fields, format!("this row has {length} tiles, and the first has {width}"));
            }
            faults += usize::from(unknown.is_some() || length != width);
            let walked = |tile: &Tile| tile.terrain.filter(|&terrain| self.rules.terrains[terrain].cost.is_some());
            let mut ground = row
                .text
                .chars()
                .filter_map(|symbol| walked(tiles.get(&symbol)?))
                .next()
                .unwrap_or(self.rules.generator.home);
            for (index, (symbol, cell)) in row.text.chars().zip(cells).enumerate() {
                let Some(tile) = tiles.get(&symbol) else { continue };
                ground = walked(tile).unwrap_or(ground);
                let is_afloat = tile.object.as_ref().is_some_and(|object| self.rules.objects[object.kind].is_afloat);
                self.map.terrain[cell] = tile.terrain.or(water.filter(|_| is_afloat)).unwrap_or(ground).0 as u8;
                if let Some(object) = tile.object.clone() {
                    self.map.objects.push(Placement { cell, ..object });
                    self.marks.push(mark(cell, index));
                }
                if let Some(side) = CASTLES.iter().position(|&castle| castle == symbol)
                    && self.castles[side].replace(mark(cell, index)).is_some()
                {
                    mark(cell, index).fault(fields, format!("this is a second castle of player {symbol}"));
                }
            }
        }
        faults == 0
    }

    fn read_lists(&mut self, fields: &mut Fields<'_>, reader: &mut ScriptReader<'_>) {
        let grid = self.map.grid;
        let mark = |fields: &Fields<'_>, text: &str, place: &Place| {
            let on_map = |spot: Spot| grid.cell(spot).ok_or(format!("{spot} is off the map"));
            let cell = parse_spot(text).map_err(|error| error.0).and_then(on_map);
            cell.map(|cell| Mark { cell, place: place.clone(), column: None })
                .map_err(|fault| fields.fault_at(place, fault))
                .ok()
        };
        for (side, (text, place)) in fields.names("castles", 2).into_iter().enumerate() {
            if std::mem::replace(&mut self.castles[side], mark(fields, text, place)).is_some() {
                fields.fault_at(place, format!("the rows have castle {} already", side + 1));
            }
        }
        for (text, place) in fields.names("boats", MOST_BOATS) {
            let Some(boat) = mark(fields, text, place) else { continue };
            if terrain_id(self.map.terrain[boat.cell]).is_some() && !self.rules.is_water(self.map.terrain[boat.cell]) {
                boat.fault(fields, format!("the boat at {text} is not on water"));
            }
            self.map.boats.push(boat.cell);
        }
        self.buried = fields.optional_name("buried").and_then(|text| mark(fields, text, fields.place("buried")));
        self.map.buried = self.buried.as_ref().map(|mark| mark.cell);
        fields.tables("objects", "object", MOST_OBJECTS, |fields| {
            let kind = self.rules.objects.required(fields, "kind");
            let object = read_placement(fields, kind, reader, self.rules);
            let at = fields.name("at").and_then(|text| mark(fields, text, fields.place("at")));
            if let Some(mark) = kind.and(at) {
                self.map.objects.push(Placement { cell: mark.cell, ..object });
                self.marks.push(mark);
            }
        });
    }

    /// The limit on its objects that the map passes, if any. One legend entry can stand for thousands of them.
    fn excess(&self) -> Option<String> {
        let objects = &self.map.objects;
        let passes = |most: usize, size: &dyn Fn(&Placement) -> usize| {
            objects.iter().try_fold(most, |left, object| left.checked_sub(size(object))).is_none()
        };
        let own_text = |object: &Placement| object.own.as_ref().map_or(0, |own| own.document.to_string().len());
        if objects.len() > MOST_OBJECTS {
            Some(format!("the map has {} objects; the limit is {MOST_OBJECTS}", objects.len()))
        } else if passes(MOST_SCRIPT_SIZE, &|object| object.script_size(self.rules)) {
            Some(format!(
                "the scripts of a map's objects have at most {MOST_SCRIPT_SIZE} parts, conditions and effects"
            ))
        } else if passes(MEGABYTE as usize, &own_text) {
            Some("a log spells out the does of every object, and together they may take at most 1 MB".into())
        } else {
            None
        }
    }

    fn check(&mut self, fields: &Fields<'_>) {
        let (rules, grid) = (self.rules, self.map.grid);
        let [Some(first), Some(second)] = &self.castles else {
            let side = 1 + usize::from(self.castles[0].is_some());
            return fields
                .fault(LEVELS[0], format!("the map has no castle for player {side}; put a {side} in its rows"));
        };
        if let Some(fault) = self.excess() {
            return fields.fault(LEVELS[0], fault);
        }
        self.map.castles = [first.cell, second.cell];
        let mut taken = grid.filled(false);
        let kinds = self.map.objects.iter().map(|object| &rules.objects[object.kind]);
        let on_land = [first, second].into_iter().chain(&self.buried).map(|mark| (mark, (1, false)));
        for (mark, (cells, is_afloat)) in
            on_land.chain(self.marks.iter().zip(kinds.map(|kind| (kind.cells, kind.is_afloat))))
        {
            for (cell, spot) in
                mark.cell.span(cells).zip((0..cells as u16).map(|right| grid.spot(mark.cell).east(right)))
            {
                let Some(terrain) = terrain_id(self.map.terrain[cell]).map(|terrain| rules.terrains.name(terrain))
                else {
                    mark.fault(fields, format!("this object covers {cells} cells, and {spot} is off the map"));
                    break;
                };
                if std::mem::replace(&mut taken[cell], true) {
                    mark.fault(fields, format!("{spot} holds something else already"));
                } else if is_afloat && !rules.is_water(self.map.terrain[cell]) {
                    mark.fault(fields, format!("{spot} is {terrain}, and this object lies on water"));
                } else if !is_afloat && !self.map.is_walked(rules, cell) {
                    mark.fault(fields, format!("{spot} is {terrain}, where nobody can stand"));
                }
            }
        }
        let gates: BTreeMap<CellId, &Mark> = (self.map.objects.iter().zip(&self.marks))
            .filter(|(object, _)| rules.objects[object.kind].is_passage)
            .flat_map(|(object, mark)| object.cells(rules).map(move |cell| (cell, mark)))
            .collect();
        // A cell off the map has been told of.
        let lacks_twin = |cell: CellId| {
            self.map.terrain.get(cell.number() as usize).is_some_and(|&terrain| terrain != OUTSIDE)
                && grid.opposite(cell).is_none_or(|other| !gates.contains_key(&other))
        };
        for (&cell, mark) in gates.iter().filter(|(cell, _)| lacks_twin(**cell)) {
            mark.fault(
                fields,
                format!("the gate at {} needs another at the same place of the other level", grid.spot(cell)),
            );
        }
        if !self.map.reachable(rules)[second.cell] {
            let [from, to] = self.map.castles.map(|cell| grid.spot(cell));
            second.fault(fields, format!("the castle at {to} cannot be reached from the one at {from}"));
        }
    }
}
