//! The living map: all that acts on its own in a day's ticks. It keeps to the surface, and takes no notice of heroes.

mod adventurer;
pub(crate) mod combat;
mod folk;
mod haven;
pub(super) mod json;
mod monsters;
pub(crate) mod news;
pub(crate) mod places;
mod sight;
pub(crate) mod walker;
mod ways;

use self::combat::Scene;
use self::places::Estate;
use self::walker::{Breed, Walker, WalkerId};
use self::ways::Ways;
use super::bounty::Bounty;
use super::event::OnEvent;
use super::rules::PublicRules;
use super::world::World;
use crate::core::game::{Dice, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Life {
    /// The ticks that have passed since the game began.
    pub(crate) tick: u32,
    /// In the order of their ids.
    pub(crate) walkers: Vec<Walker>,
    pub(super) walkers_had: WalkerId,
    /// Those of them, so that nobody has to look through a crowd for one.
    strongholds: Vec<WalkerId>,
    pub(crate) estates: [Estate; 2],
    /// Every one that was ever posted, and the places of the open ones among them.
    pub(crate) bounties: Vec<Bounty>,
    pub(super) open: Vec<usize>,
    /// For each of the map's triggers and each lord, whether it has fired.
    pub(super) fired: Vec<[bool; 2]>,
    /// Those who will come, or come back: the tick, whose they are, what, and where.
    pub(super) awaited: Vec<(u32, Option<Side>, Breed, usize)>,
    pub(super) ways: Ways,
    /// Decides who the adventurers are.
    seed: u64,
}

impl Life {
    pub(crate) fn index_of(&self, id: WalkerId) -> Option<usize> {
        self.walkers.binary_search_by_key(&id, |walker| walker.id).ok().filter(|&index| self.walkers[index].is_alive())
    }

    pub(crate) fn walker(&self, id: WalkerId) -> Option<&Walker> {
        self.index_of(id).map(|index| &self.walkers[index])
    }

    pub(super) fn strongholds(&self) -> impl Iterator<Item = &Walker> {
        self.strongholds.iter().filter_map(|&id| self.walker(id))
    }

    pub(crate) fn open_bounties(&self) -> impl Iterator<Item = &Bounty> + Clone {
        self.open.iter().map(|&place| &self.bounties[place])
    }
}

impl World {
    pub(super) fn run_ticks(&mut self, rules: &PublicRules, dice: &mut Dice, on_event: OnEvent<'_>) {
        let mut scene = Scene::default();
        for _ in 0..rules.life.bounties.day_ticks * i64::from(rules.life.is_on) {
            self.run_tick(rules, &mut scene, dice, on_event);
        }
    }

    /// `scene` is only room to work in.
    pub(crate) fn run_tick(&mut self, rules: &PublicRules, scene: &mut Scene, dice: &mut Dice, on_event: OnEvent<'_>) {
        self.life.tick += 1;
        let now = self.life.tick;
        while let Some(place) = self.life.awaited.iter().position(|awaited| awaited.0 <= now) {
            let (_, lord, breed, cell) = self.life.awaited.remove(place);
            self.spawn(rules, lord, breed, cell);
        }
        scene.survey(rules, &self.life.walkers, now);
        let count = self.life.walkers.len();
        // The order turns about, so that neither lord's people always strike first.
        for index in (0..count).map(|index| if now.is_multiple_of(2) { count - 1 - index } else { index }) {
            match self.life.walkers[index].breed {
                _ if !self.life.walkers[index].is_alive() => {}
                Breed::Adventurer(_) => self.live(rules, index, scene, dice, on_event),
                Breed::Guard => self.keep_watch(rules, index, scene, dice, on_event),
                Breed::Collector | Breed::Caravan => self.carry(rules, index, scene, on_event),
                Breed::Raider(_) => self.raid(rules, index, scene, on_event),
                Breed::Stronghold(lair) => self.brood(rules, index, lair, scene, dice, on_event),
            }
        }
        self.tend_bounties(rules, scene, on_event);
        self.life.walkers.retain(Walker::is_alive);
    }
}
