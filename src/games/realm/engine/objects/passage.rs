//! Objects and spells that move a hero, or bring a hero or a boat onto the map.

use super::site::Site;
use super::visit::VisitContext;
use crate::games::battle::engine::HeroId;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::Gain;
use crate::games::realm::engine::heroes::Troop;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::{Bonus, ObjectId};

impl VisitContext<'_> {
    /// Moves the hero to an exit. Without one, it only tells that the way is barred.
    fn pass_to(&mut self, exit: Option<CellId>) {
        let grid = self.map.grid;
        let at = grid.spot(self.visitor().cell);
        (self.on_event)(Event::Passed { side: self.side, at, to: exit.map(|cell| grid.spot(cell)) });
        if let Some(exit) = exit {
            self.map.place_hero(self.rules, &mut self.heroes[self.side], self.hero, exit);
        }
    }

    /// To the same spot of the other level.
    pub(super) fn pass_gate(&mut self) {
        let Some(exit) = self.map.grid.opposite(self.visitor().cell) else { return };
        self.map.reveal(self.side, exit, 1);
        self.pass_to(self.surroundings().is_open_exit(self.side, exit).then_some(exit));
    }

    /// To a random free object of this kind and colour.
    pub(super) fn teleport(&mut self, kind: ObjectId, colour: u8, toll_percent: i64) {
        let is_exit = |site: &&Site| {
            site.kind == Some(kind)
                && site.colour == colour
                && self.map.is_water(self.rules, site.cell) == self.visitor().is_afloat
                && self.surroundings().is_open_exit(self.side, site.cell)
        };
        let exits: Vec<CellId> = self.objects.sites().filter(is_exit).map(|site| site.cell).collect();
        let exit = self.dice.pick(&exits).copied();
        if exit.is_some() && toll_percent > 0 {
            self.take_toll(toll_percent);
        }
        self.pass_to(exit);
    }

    /// Kills a share of the weakest stack. Seamanship spares the hero, and so does an army of one creature.
    fn take_toll(&mut self, percent: i64) {
        let troops = &self.visitor().army.troops;
        let creatures: u32 = troops.iter().map(|troop| troop.count).sum();
        if creatures == 1 || self.hero_context().stats().bonuses[Bonus::Seamanship] > 0 {
            return;
        }
        // A kind that an altar gives nothing for still counts by its numbers.
        let strength = |troop: &&Troop| i64::from(troop.count) * self.rules.creature(troop.unit).altar.max(1);
        if let Some(weakest) = troops.iter().min_by_key(strength) {
            self.kill_troops(weakest.unit, percent);
        }
    }

    /// To its own castle.
    pub(super) fn recall(&mut self) {
        let hero = self.hero;
        self.pass_to(Some(self.objects.castle(self.side).cell));
        self.castle_context().receive_hero(hero);
    }

    /// The visitor steps aside, and a new hero takes its cell.
    pub(super) fn enlist_here(&mut self, class: HeroId) {
        let cell = self.visitor().cell;
        if let Some(aside) = self.surroundings().room_beside(self.side, self.visitor()) {
            self.map.place_hero(self.rules, &mut self.heroes[self.side], self.hero, aside);
            self.castle_context().enlist(class, cell);
        }
    }

    pub(super) fn launch_boat(&mut self, beside: CellId) {
        if let Some(water) = self.surroundings().water_for_boat(beside) {
            self.map.boats.push(water);
            self.report_gain(Gain::Boat(self.map.grid.spot(water)));
        }
    }
}
