//! Who and what stands where, and who can see it.

use super::{CellId, MapState, Spot};
use crate::core::game::Side;
use crate::games::realm::engine::heroes::{Hero, Roster};
use crate::games::realm::engine::objects::{Objects, SiteId};
use crate::games::realm::engine::rules::PublicRules;

/// Reads the map with the objects and the heroes on it.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) map: &'a MapState,
    pub(crate) objects: &'a Objects,
    pub(crate) heroes: &'a [Roster; 2],
}

impl<'a> Surroundings<'a> {
    /// Whether a hero of either lord stands on a cell.
    pub(crate) fn has_hero(self, cell: CellId) -> bool {
        self.heroes.iter().any(|roster| roster.hero_on(cell).is_some())
    }

    /// Whether a hero of `side` who entered the cell would have to fight, or would take a castle.
    pub(super) fn is_hostile(self, side: Side, cell: CellId) -> bool {
        self.heroes[side.other()].hero_on(cell).is_some()
            || cell == self.objects.castle(side.other()).cell
            || self.is_guarded_against(side, cell)
    }

    fn is_guarded_against(self, side: Side, cell: CellId) -> bool {
        self.objects.site(cell).is_some_and(|site| site.is_defended_against(side))
    }

    /// Whether a hero stands there who cannot be attacked.
    pub(super) fn is_sheltered(self, cell: CellId) -> bool {
        self.has_hero(cell) && self.objects.site(cell).is_some_and(|site| site.is(self.rules, |object| object.shelters))
    }

    /// Whether a hero of `side` can come out of a gate or a teleporter there.
    pub(crate) fn is_open_exit(self, side: Side, cell: CellId) -> bool {
        !self.has_hero(cell) && !self.is_guarded_against(side, cell)
    }

    /// Where a hero on land can step aside to. It prefers the cell that it came from.
    pub(crate) fn room_beside(self, side: Side, hero: &Hero) -> Option<CellId> {
        if hero.is_afloat {
            return None;
        }
        let around = self.map.grid.around(hero.cell);
        let way_back = hero.came_from.filter(|cell| around.contains(cell));
        way_back.into_iter().chain(around).find(|&cell| {
            self.map.layout.is_walked(self.rules, cell)
                && !self.has_hero(cell)
                && !self.objects.site(cell).is_some_and(|site| site.bars_way(self.rules, side))
        })
    }

    /// Free water beside a cell for a new boat, unless a boat lies beside that cell already.
    pub(crate) fn water_for_boat(self, cell: CellId) -> Option<CellId> {
        let around = self.map.grid.around(cell);
        if around.iter().any(|near| self.map.boats.contains(near)) {
            return None;
        }
        around.into_iter().find(|&near| {
            self.map.is_water(self.rules, near) && self.objects.site(near).is_none() && !self.has_hero(near)
        })
    }

    /// The site at a place that a command names, if `side` can take its offers without a hero there.
    pub(crate) fn remote_site(self, side: Side, place: Option<Spot>) -> Option<SiteId> {
        let id = self.objects.id_at(self.map.grid.cell(place?)?)?;
        let site = &self.objects[id];
        let is_remote = site.owner == Some(side)
            && site.keepers.is_empty()
            && site.is(self.rules, |object| object.is_remote)
            && self.heroes[side].hero_on(site.cell).is_none();
        is_remote.then_some(id)
    }

    /// The cells of a lord's heroes and holdings, each with the radius of its sight.
    pub(crate) fn lookouts(self, side: Side) -> impl Iterator<Item = (CellId, i64)> {
        let rules = self.rules;
        let roster = &self.heroes[side];
        let heroes = roster.iter().map(move |hero| (hero.cell, roster.stats(rules, hero).sight(rules)));
        let holdings = self.objects.held_by(side).map(move |site| {
            (site.cell, if site.is_castle() { rules.travel.castle_sight } else { rules.travel.site_sight })
        });
        heroes.chain(holdings)
    }

    /// The other lord's heroes that `side` sees: those near its heroes and holdings, or in a castle that it has found.
    pub(crate) fn rivals_in_sight(self, side: Side) -> impl Iterator<Item = &'a Hero> {
        let grid = self.map.grid;
        let rivals = &self.heroes[side.other()];
        rivals.iter().filter(move |rival| {
            if !self.map.fog[side].is_explored(rival.cell) {
                return false;
            }
            let at = grid.spot(rival.cell);
            let stealth = rivals.stats(self.rules, rival).stealth(self.rules);
            rival.cell == self.objects.castle(side.other()).cell
                || self.lookouts(side).any(|(cell, sight)| grid.spot(cell).sees(at, (sight - stealth).max(1)))
        })
    }
}
