//! What a lord can learn of the map and of its rival, and how that can be taken away.

use crate::core::game::{Dice, Side};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::lord::UNEXPLORED;
use crate::games::realm::engine::map::terrain_id;
use crate::games::realm::engine::rules::{ObjectId, PublicRules, TerrainId, Ware};
use crate::games::realm::engine::world::World;

/// What thieves tell of the other lord.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Intelligence {
    pub(crate) day: u32,
    pub(crate) gold: i64,
    pub(crate) army_worth: i64,
    pub(crate) worth: i64,
    pub(crate) heroes: usize,
    pub(crate) mines: usize,
    pub(crate) buildings: usize,
    /// Only the best informed know these.
    pub(crate) secrets: Option<Secrets>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Secrets {
    pub(crate) daily_gold: i64,
    pub(crate) stock: String,
    pub(crate) highest_level: u32,
    pub(crate) strongest_army: Vec<String>,
}

impl World {
    pub(in crate::games::realm::engine) fn intelligence(&self, about: Side, is_full: bool) -> Intelligence {
        let (rules, lord) = (self.rules(), &self.lords[about]);
        Intelligence {
            day: self.day,
            gold: lord.gold(),
            army_worth: self.army_worth(about),
            worth: self.worth(about),
            heroes: lord.heroes.len(),
            mines: self
                .sites()
                .filter(|site| site.owner == Some(about) && site.is(rules, |object| object.is_mine))
                .count(),
            buildings: lord.projects.len(),
            secrets: is_full.then(|| Secrets {
                daily_gold: self.daily_income(about).iter().map(|wares| wares[Ware::Gold]).sum(),
                stock: lord.stock.text(),
                highest_level: lord.heroes.iter().map(|hero| hero.level).max().unwrap_or(0),
                strongest_army: (self.armies(about).max_by_key(|army| army.worth(rules)))
                    .map(|army| army.texts(rules))
                    .unwrap_or_default(),
            }),
        }
    }

    /// Returns the cells that it uncovers.
    fn uncovering(&mut self, side: Side, uncover: impl FnOnce(&mut Self)) -> u32 {
        let hidden = |world: &Self| world.lords[side].known.iter().filter(|&&known| known == UNEXPLORED).count();
        let before = hidden(self);
        uncover(self);
        (before - hidden(self)) as u32
    }

    pub(super) fn look_out(&mut self, side: Side, cell: usize, radius: i64, around: Option<ObjectId>) -> u32 {
        let eyes = self.sites().filter(|site| around.is_some() && site.kind == around).map(|site| site.cell);
        let centres: Vec<usize> = eyes.chain(around.is_none().then_some(cell)).collect();
        self.uncovering(side, |world| centres.into_iter().for_each(|centre| world.reveal(side, centre, radius)))
    }

    pub(super) fn chart_terrains(&mut self, side: Side, terrains: &[TerrainId]) -> u32 {
        self.uncovering(side, |world| {
            let cells = world.lords[side].known.iter_mut().zip(&world.map.terrain);
            let charted = cells.filter(|(_, terrain)| terrain_id(**terrain).is_some_and(|id| terrains.contains(&id)));
            charted.for_each(|(known, &terrain)| *known = terrain);
        })
    }

    /// The victim still sees what its heroes and its holdings see.
    pub(super) fn shroud(&mut self, rules: &PublicRules, victim: Side, cell: usize, radius: i64) {
        self.grid.disc(cell, radius).for_each(|row| self.lords[victim].known[row].fill(UNEXPLORED));
        let eyes: Vec<(usize, i64)> = self.eyes(rules, victim).collect();
        eyes.into_iter().for_each(|(cell, sight)| self.reveal(victim, cell, sight));
    }

    /// Every tavern has the same rumour all week.
    pub(in crate::games::realm::engine) fn tell_rumour(&mut self, side: Side, dice: &mut Dice, on_event: OnEvent<'_>) {
        if self.lords[side].rumour.is_none() {
            let unfound =
                self.sites().filter(|site| site.kind.is_some() && self.lords[side].known[site.cell] == UNEXPLORED);
            self.lords[side].rumour = dice.pick(&unfound.map(|site| site.cell).collect::<Vec<_>>()).copied();
        }
        if let Some((cell, object)) = self.lords[side].rumour.and_then(|cell| Some((cell, self.site(cell)?.kind?))) {
            self.reveal(side, cell, 1);
            on_event(Event::Rumoured { side, object, at: self.grid.spot(cell) });
        }
    }
}
