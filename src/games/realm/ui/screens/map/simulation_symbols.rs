//! The symbols of the simulation's flags, buildings and walkers, and the cells where a lord sees them.

use std::collections::BTreeMap;

use super::legend::MapSymbol;
use crate::core::game::Side;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Building, WalkerKind};

// Map objects have used up ASCII, so these come from beyond it.
const FLAG: MapSymbol<'static> = MapSymbol::new('¶', "bounty");
const RALLY: MapSymbol<'static> = MapSymbol::new('¤', "rally");
const STRONGHOLD: MapSymbol<'static> = MapSymbol::new('Ω', "stronghold");
const RAIDER: MapSymbol<'static> = MapSymbol::new('×', "raider");
const ADVENTURER: MapSymbol<'static> = MapSymbol::new('†', "adventurer");
const CARRIER: MapSymbol<'static> = MapSymbol::new('¢', "carrier");
const GUARD: MapSymbol<'static> = MapSymbol::new('‡', "guard");
const VILLAGE: MapSymbol<'static> = MapSymbol::new('⌂', "village");
const POST: MapSymbol<'static> = MapSymbol::new('§', "caravan post");
const TAVERN: MapSymbol<'static> = MapSymbol::new('µ', "wayside tavern");
const WARNING_RIM: MapSymbol<'static> = MapSymbol::new('°', "rim of a Warning");

/// Where several share a cell, the one that comes first here is drawn.
pub(crate) const SYMBOLS: [MapSymbol<'static>; 11] =
    [FLAG, RALLY, STRONGHOLD, RAIDER, ADVENTURER, CARRIER, GUARD, VILLAGE, POST, TAVERN, WARNING_RIM];

#[derive(Clone, Copy)]
pub(super) struct OwnedSymbol {
    pub(super) symbol: MapSymbol<'static>,
    /// A monster has none.
    pub(super) lord: Option<Side>,
}

type SymbolLayer = BTreeMap<CellId, OwnedSymbol>;

#[derive(Default)]
pub(super) struct SimulationSymbols {
    pub(super) flags: SymbolLayer,
    pub(super) buildings: SymbolLayer,
    pub(super) walkers: SymbolLayer,
    /// The centres of the warned areas.
    warnings: Vec<Spot>,
}

impl SimulationSymbols {
    pub(super) fn new(view: View<'_>) -> Self {
        let mut symbols = Self::default();
        symbols.add_bounties(view);
        for side in Side::BOTH {
            symbols.add_buildings(view, side);
        }
        symbols.add_walkers(view);
        symbols
    }

    fn add_bounties(&mut self, view: View<'_>) {
        let lord = Some(view.side());
        for bounty in view.bounties() {
            add_to_layer(&mut self.flags, view.grid().cell_at(bounty.at), FLAG, lord);
            if let Some(rally) = bounty.gathering_rally() {
                add_to_layer(&mut self.flags, rally.cell, RALLY, lord);
            }
            if bounty.kind == BountyKind::Warning {
                self.warnings.push(bounty.at);
            }
        }
    }

    fn add_buildings(&mut self, view: View<'_>, side: Side) {
        for (cell, building) in view.buildings(side) {
            let symbol = match building {
                Building::Village => VILLAGE,
                Building::TradingPost => POST,
                Building::Tavern => TAVERN,
                // These are drawn as sites.
                Building::Castle | Building::Holding => continue,
            };
            add_to_layer(&mut self.buildings, cell, symbol, Some(side));
        }
    }

    fn add_walkers(&mut self, view: View<'_>) {
        for walker in view.walkers().filter(|walker| !walker.is_indoors) {
            let symbol = match walker.kind {
                WalkerKind::Stronghold(_) => STRONGHOLD,
                WalkerKind::Raider(_) => RAIDER,
                WalkerKind::Adventurer(_) => ADVENTURER,
                WalkerKind::Collector | WalkerKind::Caravan => CARRIER,
                WalkerKind::Guard => GUARD,
            };
            let layer = if symbol == STRONGHOLD { &mut self.buildings } else { &mut self.walkers };
            add_to_layer(layer, walker.cell, symbol, walker.lord);
        }
    }

    /// Only the rim of a warned area is marked, since one may cover most of a map.
    pub(super) fn warning_rim(&self, view: View<'_>, spot: Spot) -> Option<MapSymbol<'static>> {
        let nearest = self.warnings.iter().map(|centre| centre.distance(spot)).min()?;
        let is_on_rim = spot.level == 0 && i64::from(nearest) == view.rules().simulation.warning_radius();
        is_on_rim.then_some(WARNING_RIM)
    }
}

/// Keeps what the cell has already, unless the new symbol comes before it in [`SYMBOLS`].
fn add_to_layer(layer: &mut SymbolLayer, cell: CellId, symbol: MapSymbol<'static>, lord: Option<Side>) {
    let rank = |symbol: MapSymbol<'static>| SYMBOLS.iter().position(|&other| other == symbol);
    if layer.get(&cell).is_none_or(|present| rank(symbol) < rank(present.symbol)) {
        layer.insert(cell, OwnedSymbol { symbol, lord });
    }
}
