//! Where the living map shows on the map in text. Objects have used up ASCII, so its symbols come from beyond it.

use std::collections::BTreeMap;

use crate::core::game::Side;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Building, WalkerKind};

/// A symbol and its meaning.
pub(crate) type Symbol = (char, &'static str);

const FLAG: Symbol = ('¶', "bounty");
const RALLY: Symbol = ('¤', "rally");
const STRONGHOLD: Symbol = ('Ω', "stronghold");
const RAIDER: Symbol = ('×', "raider");
const ADVENTURER: Symbol = ('†', "adventurer");
const CARRIER: Symbol = ('¢', "carrier");
const GUARD: Symbol = ('‡', "guard");
const VILLAGE: Symbol = ('⌂', "village");
const POST: Symbol = ('§', "caravan post");
const TAVERN: Symbol = ('µ', "wayside tavern");
const WARNED: Symbol = ('°', "rim of a Warning");

/// Where several share a cell, the first shows.
pub(crate) const SYMBOLS: [Symbol; 11] =
    [FLAG, RALLY, STRONGHOLD, RAIDER, ADVENTURER, CARRIER, GUARD, VILLAGE, POST, TAVERN, WARNED];

/// With its lord, which a monster lacks.
pub(crate) type Presence = (Symbol, Option<Side>);

/// What one lord sees, by cell.
#[derive(Default)]
pub(crate) struct LifeMarks {
    pub(crate) flags: BTreeMap<CellId, Presence>,
    pub(crate) buildings: BTreeMap<CellId, Presence>,
    pub(crate) walkers: BTreeMap<CellId, Presence>,
    warnings: Vec<Spot>,
}

fn put(layer: &mut BTreeMap<CellId, Presence>, cell: CellId, presence: Presence) {
    let (rank, held) =
        (|symbol| SYMBOLS.iter().position(|&other| other == symbol), layer.entry(cell).or_insert(presence));
    if rank(presence.0) < rank(held.0) {
        *held = presence;
    }
}

impl LifeMarks {
    pub(crate) fn of(view: View<'_>) -> Self {
        let (mut marks, own) = (Self::default(), Some(view.side()));
        for bounty in view.bounties() {
            put(&mut marks.flags, view.grid().cell_at(bounty.at), (FLAG, own));
            if let Some(rally) = bounty.rally.filter(|rally| !rally.has_set_out) {
                put(&mut marks.flags, rally.cell, (RALLY, own));
            }
            marks.warnings.extend((bounty.kind == BountyKind::Warning).then_some(bounty.at));
        }
        for side in Side::BOTH {
            for (cell, building) in view.buildings(side) {
                let symbol = match building {
                    Building::Village => VILLAGE,
                    Building::Post => POST,
                    Building::Tavern => TAVERN,
                    Building::Castle | Building::Holding => continue,
                };
                put(&mut marks.buildings, cell, (symbol, Some(side)));
            }
        }
        for walker in view.walkers().filter(|walker| !walker.is_indoors) {
            let (layer, symbol) = match walker.kind {
                WalkerKind::Stronghold(_) => (&mut marks.buildings, STRONGHOLD),
                WalkerKind::Raider(_) => (&mut marks.walkers, RAIDER),
                WalkerKind::Adventurer(_) => (&mut marks.walkers, ADVENTURER),
                WalkerKind::Collector | WalkerKind::Caravan => (&mut marks.walkers, CARRIER),
                WalkerKind::Guard => (&mut marks.walkers, GUARD),
            };
            put(layer, walker.cell, (symbol, walker.lord));
        }
        marks
    }

    /// Only the rim of a warned area is marked, since one may cover most of a map.
    pub(crate) fn rim(&self, view: View<'_>, spot: Spot) -> Option<Symbol> {
        let nearest = self.warnings.iter().filter(|_| spot.level == 0).map(|flag| i64::from(flag.distance(spot))).min();
        (nearest == Some(view.rules().simulation.warning_radius())).then_some(WARNED)
    }
}
