//! Where a lord's villages, its trading post and the strongholds stand, and who is there at the start.

use super::walker::{Aim, Breed, Mind, Walker};
use super::ways::Ways;
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::map::Grid;
use crate::games::realm::engine::rules::life::LairId;
use crate::games::realm::engine::rules::{PublicRules, Wares};
use crate::games::realm::engine::world::World;

/// Nothing is drawn nearer than this to a castle.
const LEAST_DISTANCE: u32 = 2;

/// What a lord has on the living map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estate {
    /// Each with the tax that waits there.
    pub(crate) villages: Vec<(usize, Wares)>,
    pub(crate) post: Option<usize>,
    /// The exports that wait for the caravan.
    pub(crate) exports: Wares,
    /// Those that it has built by the wayside.
    pub(crate) taverns: Vec<usize>,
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
fn crowd(grid: Grid, crowded: &mut [bool], cell: usize) {
    grid.around(cell).into_iter().chain([cell]).for_each(|near| crowded[near] = true);
}

impl World {
    /// A lord's buildings on the surface, by their cells.
    pub(crate) fn buildings(&self, side: Side) -> impl Iterator<Item = (usize, Building)> {
        let estate = &self.life.estates[side];
        let held =
            self.sites.iter().filter(move |site| site.owner == Some(side) && self.grid.spot(site.cell).level == 0);
        (held.map(|site| (site.cell, if site.kind.is_none() { Building::Castle } else { Building::Holding })))
            .chain(estate.villages.iter().map(|village| (village.0, Building::Village)))
            .chain(estate.post.map(|cell| (cell, Building::Post)))
            .chain(estate.taverns.iter().map(|&cell| (cell, Building::Tavern)))
    }

    /// What the map does not place is drawn, alike for both lords if the map is symmetric.
    pub(in crate::games::realm::engine) fn settle_land(&mut self, rules: &PublicRules, seed: u64) {
        let (map, life, mut dice) =
            (std::sync::Arc::clone(&self.map), &rules.life, Dice::new(derive_seed(seed, "life", 0)));
        (self.life.ways, self.life.seed, self.inns) = (Ways::new(rules, &map), dice.seed(), self.find_inns());
        self.life.fired = vec![[false; 2]; map.life.triggers.len()];
        let mut crowded = vec![false; map.grid.size()];
        map.life.cells().for_each(|cell| crowd(map.grid, &mut crowded, cell));
        let mut draw = |world: &Self, distance: i64| world.draw_pair(distance as u32, &mut crowded, &mut dice);
        let villages = map.life.villages.clone().unwrap_or_else(|| {
            (0..rules.people.villages).flat_map(|_| draw(self, life.folk.village_distance)).collect()
        });
        let posts = map.life.posts.clone().unwrap_or_else(|| draw(self, life.folk.post_distance));
        let strongholds: Vec<(LairId, usize)> = map.life.strongholds.clone().unwrap_or_else(|| {
            let kinds =
                life.lairs.ids().flat_map(|lair| std::iter::repeat_n(lair, life.lairs[lair].figures.count as usize));
            let drawn = kinds.map(|lair| (lair, draw(self, life.lairs[lair].figures.distance)));
            drawn.flat_map(|(lair, pair)| pair.into_iter().map(move |(_, cell)| (lair, cell))).collect()
        });
        for side in Side::BOTH {
            let castle = self.castle(side).cell;
            let own = |places: &[(Side, usize)]| -> Vec<usize> {
                places
                    .iter()
                    .filter(|place| place.0 == side && self.life.ways.joins(castle, place.1))
                    .map(|place| place.1)
                    .collect()
            };
            let (villages, post) = (own(&villages), own(&posts).first().copied());
            let villages: Vec<_> = villages
                .into_iter()
                .take(rules.people.villages as usize)
                .map(|cell| (cell, Wares::default()))
                .collect();
            let carriers = [(Breed::Collector, !villages.is_empty()), (Breed::Caravan, post.is_some())];
            self.life.estates[side] = Estate { villages, post, ..Estate::default() };
            let folk = carriers.into_iter().filter(|carrier| carrier.1).map(|carrier| carrier.0);
            for breed in folk.chain((0..life.folk.guards).map(|_| Breed::Guard)) {
                self.spawn(rules, Some(side), breed, castle);
            }
        }
        for side in Side::BOTH {
            self.buildings(side).collect::<Vec<_>>().into_iter().for_each(|(cell, _)| self.reveal(side, cell, 1));
        }
        strongholds.into_iter().for_each(|(lair, cell)| _ = self.spawn(rules, None, Breed::Stronghold(lair), cell));
    }

    /// For each lord a free cell on its own side, as near to this distance from its castle as there is one.
    fn draw_pair(&self, distance: u32, crowded: &mut [bool], dice: &mut Dice) -> Vec<(Side, usize)> {
        let (grid, mut pair) = (self.grid, Vec::<(Side, usize)>::new());
        for side in Side::BOTH {
            let castle = self.castle(side).cell;
            let [home, rival] = [side, side.other()].map(|side| grid.spot(self.castle(side).cell));
            let fits = |&cell: &usize| {
                let at = grid.spot(cell);
                self.life.ways.joins(castle, cell)
                    && self.site(cell).is_none()
                    && at.distance(home) < at.distance(rival)
                    && !crowded[cell]
            };
            let image = pair
                .first()
                .map(|first| grid.turned(first.1))
                .filter(|_| grid.turned(self.castle(side.other()).cell) == castle);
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
    pub(crate) fn spawn(&mut self, rules: &PublicRules, lord: Option<Side>, breed: Breed, cell: usize) -> usize {
        let (life, now) = (&rules.life, self.life.tick);
        let (body, gold) = match breed {
            Breed::Adventurer(calling) => (life.callings[calling].body, life.habits.first_gold),
            Breed::Guard => (life.guard, 0),
            Breed::Collector => (life.collector, 0),
            Breed::Caravan => (life.caravan, 0),
            Breed::Raider(lair) => (life.lairs[lair].raider, life.lairs[lair].figures.raider_gold),
            Breed::Stronghold(lair) => (life.lairs[lair].body, life.lairs[lair].figures.hoard),
        };
        self.life.walkers_had += 1;
        self.life.strongholds.extend(matches!(breed, Breed::Stronghold(_)).then_some(self.life.walkers_had));
        self.life.walkers.push(Walker {
            id: self.life.walkers_had,
            lord,
            breed,
            cell,
            at: self.grid.spot(cell),
            body,
            health: body.health,
            shield: 0,
            gold,
            aim: Aim::Idle,
            is_indoors: lord.is_some_and(|lord| self.castle(lord).cell == cell),
            mind: Mind { level: 1, ..Mind::default() },
            load: Wares::default(),
            home: lord.map_or(cell, |lord| self.castle(lord).cell),
            struck: None,
            next_step: now,
            next_deed: if lord.is_none() { now + life.raids.peace_ticks as u32 } else { now },
            route: Vec::new(),
        });
        self.life.walkers.len() - 1
    }
}
