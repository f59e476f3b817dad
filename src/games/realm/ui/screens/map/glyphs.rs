//! What each cell of the map looks like to one lord. Signs tell owners and guards apart, so colour is never needed.

use anstyle::{AnsiColor, Style};

use super::legend::{GlyphKind, MapSymbol};
use super::simulation_symbols::{OwnedSymbol, SimulationSymbols};
use super::site_interest::may_have_keepers;
use crate::core::game::Side;
use crate::games::battle::ui::screens::board::side_style;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot, terrain_id};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::Terrain;

const HERO: MapSymbol<'static> = MapSymbol::new('@', "hero");
const FOG: MapSymbol<'static> = MapSymbol::new(' ', "unexplored");
const OWN: MapSymbol<'static> = MapSymbol::new('+', "yours");
const ENEMY: MapSymbol<'static> = MapSymbol::new('-', "the enemy's");
const GUARDED: MapSymbol<'static> = MapSymbol::new('!', "guarded");
// No ruleset may give these three characters to a terrain or an object.
const BOAT: MapSymbol<'static> = MapSymbol::new('\\', "boat");
const DIG_AREA: MapSymbol<'static> = MapSymbol::new('?', "rim of the dig area");
const SPECIAL_GROUND: char = '\'';

/// The usual symbol of water, which is drawn in blue.
const WATER: char = '~';

const HOSTILE_STYLE: Style = AnsiColor::Magenta.on_default().bold();
const UNGUARDED_STYLE: Style = AnsiColor::Yellow.on_default().bold();
const BOAT_STYLE: Style = AnsiColor::Cyan.on_default().bold();

/// One thing as it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Glyph<'a> {
    pub(super) kind: GlyphKind,
    /// Stands before the symbol, to show an owner, a guard, or what lies underfoot.
    pub(super) sign: Option<MapSymbol<'a>>,
    pub(super) symbol: MapSymbol<'a>,
    pub(super) style: Style,
}

impl Glyph<'_> {
    /// For a map with no space for signs. The rim of the dig area then matters more than the terrain.
    pub(super) fn without_sign(self) -> Self {
        match self.sign {
            Some(DIG_AREA) => Glyph { kind: GlyphKind::Sign, sign: None, symbol: DIG_AREA, style: Style::new() },
            _ => Glyph { sign: None, ..self },
        }
    }

    /// The symbol alone, in its colour.
    pub(super) fn styled_symbol(self) -> String {
        let style = self.style;
        format!("{style}{}{style:#}", self.symbol.character)
    }
}

/// All that is drawn in one cell.
pub(super) struct CellGlyphs<'a> {
    /// Stands to the left: a bounty's flag, or else something of the simulation that the main glyph would hide.
    pub(super) extra: Option<Glyph<'a>>,
    pub(super) main: Glyph<'a>,
}

/// Chooses the glyphs of any cell.
pub(super) struct MapGlyphs<'a> {
    view: View<'a>,
    rival_cells: Vec<CellId>,
    simulation: SimulationSymbols,
}

impl<'a> MapGlyphs<'a> {
    pub(super) fn new(view: View<'a>) -> Self {
        let rival_cells = view.rivals().map(|(hero, _)| hero.cell).collect();
        Self { view, rival_cells, simulation: SimulationSymbols::new(view) }
    }

    pub(super) fn has_flag(&self, cell: CellId) -> bool {
        self.simulation.flags.contains_key(&cell)
    }

    pub(super) fn at(&self, spot: Spot) -> CellGlyphs<'a> {
        let cell = self.view.grid().cell_at(spot);
        let flag = self.simulation.flags.get(&cell).map(|&flag| self.owned(GlyphKind::Flag, flag));
        let building =
            self.simulation.buildings.get(&cell).map(|&building| self.owned(GlyphKind::Simulation, building));
        let walker = self.simulation.walkers.get(&cell).map(|&walker| self.owned(GlyphKind::Simulation, walker));
        if let Some(occupant) = self.occupant(cell) {
            CellGlyphs { extra: flag.or(building).or(walker), main: occupant }
        } else if let Some(building) = building {
            CellGlyphs { extra: flag.or(walker), main: building }
        } else {
            CellGlyphs { extra: flag, main: walker.unwrap_or_else(|| self.terrain(cell)) }
        }
    }

    fn owner_sign(&self, owner: Side) -> MapSymbol<'static> {
        if owner == self.view.side() { OWN } else { ENEMY }
    }

    /// In its lord's colour and with its lord's sign, or else as a monster.
    fn owned(&self, kind: GlyphKind, OwnedSymbol { symbol, lord }: OwnedSymbol) -> Glyph<'a> {
        let sign = lord.map(|lord| self.owner_sign(lord));
        Glyph { kind, sign, symbol, style: lord.map_or(HOSTILE_STYLE, side_style) }
    }

    /// The hero, site or boat on a cell.
    fn occupant(&self, cell: CellId) -> Option<Glyph<'a>> {
        let view = self.view;
        let hero_of = |side: Side| self.owned(GlyphKind::Hero, OwnedSymbol { symbol: HERO, lord: Some(side) });
        if view.lord().heroes.hero_on(cell).is_some() {
            Some(hero_of(view.side()))
        } else if self.rival_cells.contains(&cell) {
            Some(hero_of(view.side().other()))
        } else if let Some(site) = view.site(cell) {
            Some(self.site(site))
        } else if view.boats().any(|boat| boat == cell) {
            Some(Glyph { kind: GlyphKind::Boat, sign: None, symbol: BOAT, style: BOAT_STYLE })
        } else {
            None
        }
    }

    fn site(&self, site: &Site) -> Glyph<'a> {
        let objects = &self.view.rules().objects;
        let (kind, symbol) = match site.kind {
            Some(id) => (GlyphKind::Object, MapSymbol::new(objects[id].symbol, objects.name(id))),
            None if site.owner == Some(Side::One) => (GlyphKind::Castle, MapSymbol::new('1', "castle")),
            None => (GlyphKind::Castle, MapSymbol::new('2', "castle")),
        };
        if let Some(owner) = site.owner {
            Glyph { kind, sign: Some(self.owner_sign(owner)), symbol, style: side_style(owner) }
        } else if !site.guard.is_empty() || may_have_keepers(self.view, site) {
            Glyph { kind, sign: Some(GUARDED), symbol, style: HOSTILE_STYLE }
        } else {
            Glyph { kind, sign: None, symbol, style: UNGUARDED_STYLE }
        }
    }

    fn terrain(&self, cell: CellId) -> Glyph<'a> {
        let terrains = &self.view.rules().terrains;
        let sign = self.terrain_sign(cell);
        match terrain_id(self.view.lord().fog[cell]) {
            Some(id) => {
                let symbol = MapSymbol::new(terrains[id].symbol, terrains.name(id));
                Glyph { kind: GlyphKind::Terrain, sign, symbol, style: terrain_style(&terrains[id]) }
            }
            None => Glyph { kind: GlyphKind::Fog, sign, symbol: FOG, style: Style::new() },
        }
    }

    /// Shows that a cell is on the rim of a warned area or of the dig area, or in special ground.
    fn terrain_sign(&self, cell: CellId) -> Option<MapSymbol<'a>> {
        let spot = self.view.grid().spot(cell);
        if let Some(rim) = self.simulation.warning_rim(self.view, spot) {
            return Some(rim);
        }
        if self.is_on_dig_area_rim(spot) {
            return Some(DIG_AREA);
        }
        let ground = self.view.ground(cell)?.kind?;
        Some(MapSymbol::new(SPECIAL_GROUND, self.view.rules().objects.name(ground)))
    }

    /// Only the rim is marked, since the first clues leave most of the map in the area.
    fn is_on_dig_area_rim(&self, spot: Spot) -> bool {
        let discoveries = self.view.lord().discoveries;
        let Some([first, last]) = discoveries.dig_area else { return false };
        let is_inside =
            spot.level == first.level && (first.x..=last.x).contains(&spot.x) && (first.y..=last.y).contains(&spot.y);
        let is_on_edge = spot.x == first.x || spot.x == last.x || spot.y == first.y || spot.y == last.y;
        is_inside && is_on_edge && !discoveries.has_dug_there
    }
}

fn terrain_style(terrain: &Terrain) -> Style {
    let is_walkable = terrain.cost.is_some();
    if is_walkable {
        Style::new().dimmed()
    } else if terrain.symbol == WATER {
        AnsiColor::Blue.on_default()
    } else {
        AnsiColor::Green.on_default()
    }
}
