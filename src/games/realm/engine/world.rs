//! All of a realm game but its dice.

use std::sync::Arc;

use super::army::Army;
use super::event::{Event, OnEvent};
use super::fight::Fight;
use super::hero::Hero;
use super::life::Life;
use super::lord::{Lord, UNEXPLORED};
use super::map::{Grid, Map, OUTSIDE};
use super::objects::grail::Treasure;
use super::rules::{Ground, PublicRules, RealmRules};
use super::site::Site;
use super::state::Career;
use crate::core::game::{Outcome, Side, derive_seed};

pub(crate) const DAYS_IN_A_WEEK: u32 = 7;

/// Days and weeks count from 1.
pub(crate) fn week_of(day: u32) -> u32 {
    day.div_ceil(DAYS_IN_A_WEEK)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Race,
    Hero,
    Attributes,
    Map,
    /// Within a day, until the battle is decided.
    Battle,
    Over,
}

impl Phase {
    pub(crate) fn name(self) -> &'static str {
        ["race", "hero", "attributes", "map", "battle", "over"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct World {
    pub(super) rules: Arc<RealmRules>,
    pub(crate) map: Arc<Map>,
    pub(crate) grid: Grid,
    /// Which terrains the map has is no secret; it lets a search for a way be far quicker.
    pub(super) terrains_present: Vec<u8>,
    pub(crate) phase: Phase,
    /// From 1; 0 in the set-up.
    pub(crate) day: u32,
    /// Whose day it is. In a battle the other lord may be the one to move.
    pub(crate) turn: Side,
    pub(crate) lords: [Lord; 2],
    pub(super) first_levels: [u32; 2],
    /// The two castles, and then the objects, the vanished ones too.
    pub(super) sites: Vec<Site>,
    /// For each cell, 1 more than the number of its site, or 0.
    pub(super) site_at: Vec<u32>,
    pub(super) barriers: Vec<usize>,
    /// For each cell, 1 more than the number of the site whose ground it is, or 0.
    ground_at: Arc<[u32]>,
    /// The cells of the empty ones.
    pub(crate) boats: Vec<usize>,
    pub(super) treasure: Option<Treasure>,
    pub(crate) life: Life,
    /// The cells of the map's taverns.
    pub(super) inns: Vec<usize>,
    /// The battle under way, or else the last one.
    pub(crate) fight: Option<Box<Fight>>,
    pub(crate) outcome: Option<Outcome>,
}

/// A smaller ground lies on top of a larger one.
fn lay_grounds(rules: &PublicRules, grid: Grid, sites: &[Site]) -> Arc<[u32]> {
    let radius = |site: &Site| Some(site.object(rules)?.ground.as_ref()?.radius);
    let mut grounds: Vec<_> =
        (1..).zip(sites).filter_map(|(number, site)| Some((-radius(site)?, number, site.cell))).collect();
    grounds.sort_unstable();
    let mut ground_at = vec![0; grid.size()];
    for (size, number, cell) in grounds {
        grid.disc(cell, -size).for_each(|row| ground_at[row].fill(number));
    }
    ground_at.into()
}

impl World {
    pub(super) fn new(realm_rules: Arc<RealmRules>, seed: u64, careers: [Career; 2]) -> Self {
        let (map, rules) = (&realm_rules.map_for(seed), &*realm_rules.public);
        let castles = Side::BOTH.map(|side| Site { cell: map.castles[side], owner: Some(side), ..Site::default() });
        let objects = map.objects.iter().flat_map(|placement| {
            // Objects that a half turn swaps draw alike, so a symmetric map is fair in what it hides too.
            let seed = move |cell: usize| derive_seed(seed, "site", cell.min(map.grid.turned(cell)) as u64);
            placement.cells(rules).map(move |cell| (placement, Site::placed(rules, placement, cell, seed(cell))))
        });
        let (owners, objects): (Vec<_>, Vec<_>) = objects.map(|(placement, site)| (placement.owner, site)).unzip();
        let sites: Vec<Site> = castles.into_iter().chain(objects).collect();
        let mut site_at = vec![0; map.grid.size()];
        (1..).zip(&sites).for_each(|(number, site)| site_at[site.cell] = number);
        let known: Vec<u8> =
            map.terrain.iter().map(|&terrain| if terrain == OUTSIDE { OUTSIDE } else { UNEXPLORED }).collect();
        let mut world = Self {
            grid: map.grid,
            terrains_present: (0..rules.terrains.ids().len() as u8)
                .filter(|terrain| map.terrain.contains(terrain))
                .collect(),
            phase: Phase::Race,
            day: 0,
            turn: Side::One,
            lords: careers.map(|career| Lord::new(rules, career.gold, known.clone())),
            first_levels: careers.map(|career| career.level),
            barriers: (0..sites.len()).filter(|&site| sites[site].is(rules, |object| object.is_barrier)).collect(),
            ground_at: lay_grounds(rules, map.grid, &sites),
            sites,
            site_at,
            boats: map.boats.clone(),
            treasure: None,
            life: Life::default(),
            inns: Vec::new(),
            fight: None,
            outcome: None,
            map: Arc::clone(map),
            rules: Arc::clone(&realm_rules),
        };
        world.treasure = world.bury(rules, seed);
        for (site, owner) in (Side::BOTH.len()..).zip(owners) {
            owner.into_iter().for_each(|side| _ = world.claim(rules, side, site));
        }
        Side::BOTH.into_iter().for_each(|side| world.take_stock(rules, side));
        if rules.life.is_on {
            world.settle_land(rules, seed);
        }
        world
    }

    pub(crate) fn rules(&self) -> &PublicRules {
        &self.rules.public
    }

    pub(crate) fn to_move(&self) -> Option<Side> {
        match self.phase {
            Phase::Over => None,
            Phase::Battle => self.fight.as_ref()?.lord_to_move(),
            _ => Some(self.turn),
        }
    }

    #[inline]
    pub(super) fn site_index(&self, cell: usize) -> Option<usize> {
        (self.site_at[cell] as usize).checked_sub(1)
    }

    #[inline]
    pub(crate) fn site(&self, cell: usize) -> Option<&Site> {
        self.site_index(cell).map(|index| &self.sites[index])
    }

    /// Those that are still on the map.
    pub(crate) fn sites(&self) -> impl Iterator<Item = &Site> + Clone {
        self.sites.iter().filter(|site| self.site_at[site.cell] > 0)
    }

    pub(crate) fn castle(&self, side: Side) -> &Site {
        &self.sites[side as usize]
    }

    /// The number of the site whose ground a cell is.
    pub(super) fn ground_site(&self, cell: usize) -> Option<usize> {
        (self.ground_at[cell] as usize).checked_sub(1)
    }

    pub(super) fn ground(&self, cell: usize) -> &Ground {
        static PLAIN: Ground = Ground {
            radius: 0,
            school: None,
            masters_all: false,
            bars_level: None,
            is_cursed: false,
            morale: [0; 3],
            luck: [0; 3],
        };
        self.ground_site(cell).and_then(|site| self.sites[site].object(self.rules())?.ground.as_ref()).unwrap_or(&PLAIN)
    }

    pub(super) fn is_water(&self, cell: usize) -> bool {
        self.rules().is_water(self.map.terrain[cell])
    }

    pub(crate) fn hero_at(&self, cell: usize) -> Option<(Side, usize)> {
        Side::BOTH.into_iter().find_map(|side| Some((side, self.lords[side].hero_on(cell)?)))
    }

    /// Its heroes' armies and its garrisons.
    pub(crate) fn armies(&self, side: Side) -> impl Iterator<Item = &Army> {
        let garrisons = self.sites.iter().filter(move |site| site.owner == Some(side)).map(|site| &site.guard);
        self.lords[side].heroes.iter().map(|hero| &hero.army).chain(garrisons)
    }

    pub(super) fn armies_mut(&mut self, side: Side) -> impl Iterator<Item = &mut Army> {
        let garrisons = self.sites.iter_mut().filter(move |site| site.owner == Some(side)).map(|site| &mut site.guard);
        self.lords[side].heroes.iter_mut().map(|hero| &mut hero.army).chain(garrisons)
    }

    pub(crate) fn army_worth(&self, side: Side) -> i64 {
        self.armies(side).map(|army| army.worth(self.rules())).sum()
    }

    /// What decides at the day limit: stores, armies, buildings, knowledge and open bounties, less debts.
    pub(crate) fn worth(&self, side: Side) -> i64 {
        let (rules, lord) = (self.rules(), &self.lords[side]);
        let built = lord.finished(rules).map(|project| rules.worth_of(&project.cost)).fold(0, i64::saturating_add);
        let pledged: i64 =
            self.life.open_bounties().filter(|bounty| bounty.side == side).map(|bounty| bounty.escrow.own()).sum();
        (rules.worth_of(&lord.stock) + self.army_worth(side) + built + pledged - lord.arrears.owed()).max(0)
    }

    pub(super) fn reveal(&mut self, side: Side, cell: usize, radius: i64) {
        for row in self.grid.disc(cell, radius) {
            self.lords[side].known[row.clone()].copy_from_slice(&self.map.terrain[row]);
        }
    }

    /// A hero who takes to the water takes the boat there, and one who lands leaves its own.
    pub(super) fn shift_hero(&mut self, side: Side, hero: usize, cell: usize) {
        let (is_afloat, hero) = (self.is_water(cell), &mut self.lords[side].heroes[hero]);
        match (hero.is_afloat, is_afloat) {
            (true, false) => self.boats.push(hero.cell),
            (false, true) => _ = self.boats.iter().position(|&boat| boat == cell).map(|boat| self.boats.remove(boat)),
            _ => {}
        }
        if cell != hero.cell {
            (hero.came_from, hero.cell, hero.is_afloat) = (Some(hero.cell), cell, is_afloat);
        }
    }

    /// The cells of a lord's heroes and holdings, each with its sight.
    pub(super) fn eyes(&self, rules: &PublicRules, side: Side) -> impl Iterator<Item = (usize, i64)> {
        let (lord, held) = (&self.lords[side], self.sites.iter().filter(move |site| site.owner == Some(side)));
        let sight_of =
            |site: &Site| if site.kind.is_none() { rules.travel.castle_sight } else { rules.travel.site_sight };
        let heroes = lord.heroes.iter().map(|hero| (hero.cell, lord.figures(rules, hero).sight(rules)));
        heroes.chain(held.map(move |site| (site.cell, sight_of(site))))
    }

    pub(super) fn place_hero(&mut self, rules: &PublicRules, side: Side, hero: usize, cell: usize) {
        self.shift_hero(side, hero, cell);
        let sight = self.lords[side].figures(rules, &self.lords[side].heroes[hero]).sight(rules);
        self.reveal(side, cell, sight);
    }

    /// The other lord's heroes that `side` sees: those near its heroes and sites, or in a castle that it has found.
    pub(crate) fn rivals_in_sight(&self, side: Side) -> impl Iterator<Item = &Hero> {
        let (rules, lord, other) = (self.rules(), &self.lords[side], &self.lords[side.other()]);
        other.heroes.iter().filter(move |rival| {
            if lord.known[rival.cell] == UNEXPLORED {
                return false;
            }
            let (at, stealth) = (self.grid.spot(rival.cell), other.figures(rules, rival).stealth(rules));
            let sees = |cell: usize, sight: i64| self.grid.spot(cell).sees(at, (sight - stealth).max(1));
            rival.cell == self.castle(side.other()).cell
                || self.eyes(rules, side).any(|(cell, sight)| sees(cell, sight))
        })
    }

    pub(super) fn conclude(&mut self, outcome: Outcome, on_event: OnEvent<'_>) {
        Side::BOTH.into_iter().for_each(|side| self.close_week(side));
        (self.phase, self.outcome) = (Phase::Over, Some(outcome));
        on_event(Event::Ended { outcome });
    }
}
