//! Objects and spells that move a hero, or bring a hero or a boat onto the map.

use super::effects::Occasion;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::HeroId;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::{Gain, OnEvent};
use crate::games::realm::engine::hero::Hero;
use crate::games::realm::engine::rules::{Bonus, ObjectId, PublicRules};
use crate::games::realm::engine::site::Site;
use crate::games::realm::engine::world::World;

impl World {
    fn is_open_exit(&self, side: Side, cell: usize) -> bool {
        self.hero_at(cell).is_none() && !self.site(cell).is_some_and(|site| site.is_defended_against(side))
    }

    /// Without an exit it only tells that the way is barred.
    fn pass(&mut self, rules: &PublicRules, side: Side, hero: usize, exit: Option<usize>, on_event: OnEvent<'_>) {
        let at = self.grid.spot(self.lords[side].heroes[hero].cell);
        on_event(Event::Passed { side, at, to: exit.map(|cell| self.grid.spot(cell)) });
        exit.into_iter().for_each(|exit| self.place_hero(rules, side, hero, exit));
    }

    /// Through a gate, to the other level.
    pub(super) fn descend(&mut self, rules: &PublicRules, side: Side, hero: usize, on_event: OnEvent<'_>) {
        let Some(exit) = self.grid.opposite(self.lords[side].heroes[hero].cell) else { return };
        self.reveal(side, exit, 1);
        self.pass(rules, side, hero, Some(exit).filter(|&exit| self.is_open_exit(side, exit)), on_event);
    }

    pub(super) fn teleport(
        &mut self,
        rules: &PublicRules,
        at: Occasion,
        to: ObjectId,
        toll: i64,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (side, lord) = (at.side, &self.lords[at.side]);
        let (hero, colour) = (&lord.heroes[at.hero], at.site.map_or(0, |site| self.sites[site].colour));
        let is_exit = |site: &&Site| {
            site.kind == Some(to)
                && site.colour == colour
                && self.is_water(site.cell) == hero.is_afloat
                && self.is_open_exit(side, site.cell)
        };
        let exit = dice.pick(&self.sites().filter(is_exit).map(|site| site.cell).collect::<Vec<_>>()).copied();
        let is_spared = lord.figures(rules, hero).all[Bonus::Seamanship] > 0
            || hero.army.0.iter().map(|troop| troop.count).sum::<u32>() == 1;
        // A kind that an altar gives nothing for still counts by its numbers.
        let weakest =
            hero.army.0.iter().min_by_key(|troop| i64::from(troop.count) * rules.creature(troop.unit).altar.max(1));
        if let Some(troop) = weakest.filter(|_| exit.is_some() && toll > 0 && !is_spared) {
            self.cull(side, at.hero, troop.unit, toll, on_event);
        }
        self.pass(rules, side, at.hero, exit, on_event);
    }

    pub(super) fn recall(&mut self, rules: &PublicRules, side: Side, hero: usize, on_event: OnEvent<'_>) {
        self.pass(rules, side, hero, Some(self.castle(side).cell), on_event);
        self.enter_castle(rules, side, hero, on_event);
    }

    /// Where a hero on land can step aside to, by choice the way that it came.
    pub(in crate::games::realm::engine) fn room_beside(&self, side: Side, hero: &Hero) -> Option<usize> {
        let (rules, around) = (self.rules(), self.grid.around(hero.cell));
        let is_free = |&cell: &usize| {
            self.map.is_walked(rules, cell)
                && self.hero_at(cell).is_none()
                && !self.site(cell).is_some_and(|site| site.bars_way(rules, side))
        };
        hero.came_from
            .into_iter()
            .filter(|cell| around.contains(cell))
            .chain(around)
            .find(is_free)
            .filter(|_| !hero.is_afloat)
    }

    /// A new hero takes the cell of one who steps aside.
    pub(super) fn enlist_beside(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        class: HeroId,
        dice: &mut Dice,
    ) {
        let cell = self.lords[side].heroes[hero].cell;
        if let Some(aside) = self.room_beside(side, &self.lords[side].heroes[hero]) {
            self.place_hero(rules, side, hero, aside);
            self.enlist(rules, side, class, cell, dice);
        }
    }

    /// Free water beside a cell, unless a boat lies there already.
    pub(super) fn berth(&self, cell: usize) -> Option<usize> {
        let around = self.grid.around(cell);
        let is_free = |&near: &usize| self.is_water(near) && self.site(near).is_none() && self.hero_at(near).is_none();
        around.into_iter().find(is_free).filter(|_| !around.iter().any(|near| self.boats.contains(near)))
    }

    pub(super) fn launch(&mut self, side: Side, cell: usize, on_event: OnEvent<'_>) {
        if let Some(berth) = self.berth(cell) {
            self.boats.push(berth);
            on_event(Event::Gained { side, gain: Gain::Boat(self.grid.spot(berth)) });
        }
    }
}
