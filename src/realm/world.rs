//! All of a realm game but its dice.

use std::sync::Arc;

use super::army::Army;
use super::event::{Event, OnEvent};
use super::fight::Fight;
use super::hero::Hero;
use super::lord::{Lord, UNEXPLORED};
use super::map::{Grid, Map, OUTSIDE};
use super::rules::{Laws, RealmRules};
use super::site::Site;
use super::state::Career;
use crate::game::{Outcome, Side};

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
    /// The battle under way, or else the last one.
    pub(crate) fight: Option<Box<Fight>>,
    pub(crate) outcome: Option<Outcome>,
}

impl World {
    pub(super) fn new(rules: Arc<RealmRules>, seed: u64, careers: [Career; 2]) -> Self {
        let (map, laws) = (rules.map_for(seed), &*rules.laws);
        let castles = Side::BOTH.map(|side| Site::new(map.castles[side], None, Some(side), Army::default()));
        let objects =
            map.objects.iter().map(|object| Site::new(object.cell, Some(object.kind), None, object.guard.clone()));
        let sites: Vec<Site> = castles.into_iter().chain(objects).collect();
        let mut site_at = vec![0; map.grid.size()];
        (1..).zip(&sites).for_each(|(number, site)| site_at[site.cell] = number);
        let known: Vec<u8> =
            map.terrain.iter().map(|&terrain| if terrain == OUTSIDE { OUTSIDE } else { UNEXPLORED }).collect();
        Self {
            grid: map.grid,
            terrains_present: (0..laws.terrains.ids().len() as u8)
                .filter(|terrain| map.terrain.contains(terrain))
                .collect(),
            phase: Phase::Race,
            day: 0,
            turn: Side::One,
            lords: careers.map(|career| Lord::new(laws, career.gold, known.clone())),
            first_levels: careers.map(|career| career.level),
            sites,
            site_at,
            fight: None,
            outcome: None,
            map,
            rules,
        }
    }

    pub(crate) fn laws(&self) -> &Laws {
        &self.rules.laws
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
        self.armies(side).map(|army| army.worth(self.laws())).sum()
    }

    /// What decides at the day limit: stores, armies, buildings and knowledge, less debts.
    pub(crate) fn worth(&self, side: Side) -> i64 {
        let (laws, lord) = (self.laws(), &self.lords[side]);
        let built = lord.finished(laws).map(|project| laws.worth_of(&project.cost)).fold(0, i64::saturating_add);
        (laws.worth_of(&lord.stock) + self.army_worth(side) + built - lord.arrears.owed()).max(0)
    }

    pub(super) fn reveal(&mut self, side: Side, cell: usize, radius: i64) {
        for row in self.grid.disc(cell, radius) {
            self.lords[side].known[row.clone()].copy_from_slice(&self.map.terrain[row]);
        }
    }

    pub(super) fn place_hero(&mut self, laws: &Laws, side: Side, hero: usize, cell: usize) {
        self.lords[side].heroes[hero].cell = cell;
        let sight = self.lords[side].figures(laws, &self.lords[side].heroes[hero]).sight(laws);
        self.reveal(side, cell, sight);
    }

    /// The other lord's heroes that `side` sees: those near its heroes and sites, or in a castle that it has found.
    pub(crate) fn rivals_in_sight(&self, side: Side) -> impl Iterator<Item = &Hero> {
        let (laws, lord, other) = (self.laws(), &self.lords[side], &self.lords[side.other()]);
        other.heroes.iter().filter(move |rival| {
            if lord.known[rival.cell] == UNEXPLORED {
                return false;
            }
            let (at, stealth) = (self.grid.spot(rival.cell), other.figures(laws, rival).stealth(laws));
            let sees = |cell: usize, sight: i64| self.grid.spot(cell).sees(at, (sight - stealth).max(1));
            let sight_of =
                |site: &Site| if site.kind.is_none() { laws.travel.castle_sight } else { laws.travel.site_sight };
            rival.cell == self.castle(side.other()).cell
                || lord.heroes.iter().any(|hero| sees(hero.cell, lord.figures(laws, hero).sight(laws)))
                || self.sites.iter().any(|site| site.owner == Some(side) && sees(site.cell, sight_of(site)))
        })
    }

    pub(super) fn conclude(&mut self, outcome: Outcome, on_event: OnEvent<'_>) {
        Side::BOTH.into_iter().for_each(|side| self.close_week(side));
        (self.phase, self.outcome) = (Phase::Over, Some(outcome));
        on_event(Event::Ended { outcome });
    }
}
