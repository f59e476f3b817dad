//! Where a lord's villages, its trading post and the strongholds stand, and who is there at the start.

use super::routes::WalkerRoutes;
use super::walker::{Activity, AdventurerProfile, Walker, WalkerId, WalkerIndex, WalkerKind};
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::map::{CellId, CellMap, Grid};
use crate::games::realm::engine::rules::simulation::StrongholdKindId;
use crate::games::realm::engine::rules::{PublicRules, Resources};
use crate::games::realm::engine::world::World;

/// Nothing is drawn nearer than this to a castle.
const LEAST_DISTANCE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Village {
    pub(crate) cell: CellId,
    pub(crate) coffer: Resources,
}

/// What a lord has on the living map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outposts {
    /// Each with the tax that waits there.
    pub(crate) villages: Vec<Village>,
    pub(crate) post: Option<CellId>,
    /// The exports that wait for the caravan.
    pub(crate) exports: Resources,
    /// Those that it has built by the wayside.
    pub(crate) taverns: Vec<CellId>,
    pub(in crate::games::realm::engine) bounties_posted: u32,
    pub(super) adventurers_had: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Building {
    Castle,
    Village,
    Post,
    Tavern,
    /// An object that the lord holds.
    Holding,
}

impl Building {
    pub(crate) fn name(self) -> &'static str {
        ["Castle", "Village", "Caravan Post", "Wayside Tavern", "Holding"][self as usize]
    }
}

/// Nothing is drawn on or beside another place.
fn crowd(grid: Grid, crowded: &mut CellMap<bool>, cell: CellId) {
    grid.around(cell).into_iter().chain([cell]).for_each(|near| crowded[near] = true);
}

impl World {
    /// A lord's buildings on the surface, by their cells.
    pub(crate) fn buildings(&self, side: Side) -> impl Iterator<Item = (CellId, Building)> {
        let estate = &self.simulation.outposts[side];
        let held = self.objects.held_by(side).filter(move |site| self.map.grid.spot(site.cell).level == 0);
        (held.map(|site| (site.cell, if site.kind.is_none() { Building::Castle } else { Building::Holding })))
            .chain(estate.villages.iter().map(|village| (village.cell, Building::Village)))
            .chain(estate.post.map(|cell| (cell, Building::Post)))
            .chain(estate.taverns.iter().map(|&cell| (cell, Building::Tavern)))
    }

    /// What the map does not place is drawn, alike for both lords if the map is symmetric.
    pub(in crate::games::realm::engine) fn settle_land(&mut self, rules: &PublicRules, seed: u64) {
        let (map, simulation, mut dice) =
            (std::sync::Arc::clone(&self.map.layout), &rules.simulation, Dice::new(derive_seed(seed, "life", 0)));
        (self.simulation.routes, self.simulation.seed, self.simulation.inns) =
            (WalkerRoutes::new(rules, &map), dice.seed(), self.find_inns());
        self.simulation.fired = vec![[false; 2]; map.simulation.triggers.len()];
        let mut crowded = map.grid.filled(false);
        map.simulation.cells().for_each(|cell| crowd(map.grid, &mut crowded, cell));
        let mut draw = |world: &Self, distance: i64| world.draw_pair(distance as u32, &mut crowded, &mut dice);
        let villages = map.simulation.villages.clone().unwrap_or_else(|| {
            (0..rules.people.villages).flat_map(|_| draw(self, simulation.npcs.village_distance)).collect()
        });
        let posts = map.simulation.posts.clone().unwrap_or_else(|| draw(self, simulation.npcs.post_distance));
        let strongholds: Vec<(StrongholdKindId, CellId)> = map.simulation.strongholds.clone().unwrap_or_else(|| {
            let kinds = simulation
                .strongholds
                .ids()
                .flat_map(|lair| std::iter::repeat_n(lair, simulation.strongholds[lair].figures.count as usize));
            let drawn = kinds.map(|lair| (lair, draw(self, simulation.strongholds[lair].figures.distance)));
            drawn.flat_map(|(lair, pair)| pair.into_iter().map(move |(_, cell)| (lair, cell))).collect()
        });
        for side in Side::BOTH {
            let castle = self.objects.castle(side).cell;
            let own = |places: &[(Side, CellId)]| -> Vec<CellId> {
                places
                    .iter()
                    .filter(|place| place.0 == side && self.simulation.routes.joins(castle, place.1))
                    .map(|place| place.1)
                    .collect()
            };
            let (villages, post) = (own(&villages), own(&posts).first().copied());
            let villages: Vec<_> = villages
                .into_iter()
                .take(rules.people.villages as usize)
                .map(|cell| Village { cell, coffer: Resources::default() })
                .collect();
            let carriers = [(WalkerKind::Collector, !villages.is_empty()), (WalkerKind::Caravan, post.is_some())];
            self.simulation.outposts[side] = Outposts { villages, post, ..Outposts::default() };
            let folk = carriers.into_iter().filter(|carrier| carrier.1).map(|carrier| carrier.0);
            for kind in folk.chain((0..simulation.npcs.guards).map(|_| WalkerKind::Guard)) {
                self.spawn(rules, Some(side), kind, castle);
            }
        }
        for side in Side::BOTH {
            self.buildings(side).collect::<Vec<_>>().into_iter().for_each(|(cell, _)| self.map.reveal(side, cell, 1));
        }
        strongholds
            .into_iter()
            .for_each(|(lair, cell)| _ = self.spawn(rules, None, WalkerKind::Stronghold(lair), cell));
    }

    /// For each lord a free cell on its own side, as near to this distance from its castle as there is one.
    fn draw_pair(&self, distance: u32, crowded: &mut CellMap<bool>, dice: &mut Dice) -> Vec<(Side, CellId)> {
        let (grid, mut pair) = (self.map.grid, Vec::<(Side, CellId)>::new());
        for side in Side::BOTH {
            let castle = self.objects.castle(side).cell;
            let [home, rival] = [side, side.other()].map(|side| grid.spot(self.objects.castle(side).cell));
            let fits = |&cell: &CellId| {
                let at = grid.spot(cell);
                self.simulation.routes.joins(castle, cell)
                    && self.objects.site(cell).is_none()
                    && at.distance(home) < at.distance(rival)
                    && !crowded[cell]
            };
            let image = pair
                .first()
                .map(|first| grid.turned(first.1))
                .filter(|_| grid.turned(self.objects.castle(side.other()).cell) == castle);
            let cell = image.filter(fits).or_else(|| {
                let mut rings = (LEAST_DISTANCE..=distance.min(grid.width.max(grid.height).into()))
                    .rev()
                    .map(|radius| grid.ring(home, radius).filter(fits).collect::<Vec<_>>());
                rings.find(|ring| !ring.is_empty()).and_then(|ring| dice.pick(&ring).copied())
            });
            cell.into_iter().for_each(|cell| crowd(grid, crowded, cell));
            pair.extend(cell.map(|cell| (side, cell)));
        }
        pair
    }

    /// Returns its index.
    pub(crate) fn spawn(
        &mut self,
        rules: &PublicRules,
        lord: Option<Side>,
        kind: WalkerKind,
        cell: CellId,
    ) -> WalkerIndex {
        let (simulation, now) = (&rules.simulation, self.simulation.tick);
        let (body, gold) = match kind {
            WalkerKind::Adventurer(calling) => (simulation.classes[calling].stats, simulation.adventurers.first_gold),
            WalkerKind::Guard => (simulation.guard, 0),
            WalkerKind::Collector => (simulation.collector, 0),
            WalkerKind::Caravan => (simulation.caravan, 0),
            WalkerKind::Raider(lair) => {
                (simulation.strongholds[lair].raider, simulation.strongholds[lair].figures.raider_gold)
            }
            WalkerKind::Stronghold(lair) => {
                (simulation.strongholds[lair].stats, simulation.strongholds[lair].figures.hoard)
            }
        };
        self.simulation.walkers_had += 1;
        self.simulation
            .strongholds
            .extend(matches!(kind, WalkerKind::Stronghold(_)).then_some(WalkerId(self.simulation.walkers_had)));
        self.simulation.walkers.add(Walker {
            id: WalkerId(self.simulation.walkers_had),
            lord,
            kind,
            cell,
            at: self.map.grid.spot(cell),
            stats: body,
            health: body.health,
            shield: 0,
            gold,
            activity: Activity::Idle,
            is_indoors: lord.is_some_and(|lord| self.objects.castle(lord).cell == cell),
            profile: AdventurerProfile { level: 1, ..AdventurerProfile::default() },
            load: Resources::default(),
            home: lord.map_or(cell, |lord| self.objects.castle(lord).cell),
            struck: None,
            next_step: now,
            next_deed: if lord.is_none() { now + simulation.raids.peace_ticks as u32 } else { now },
            route: Vec::new(),
        })
    }
}
