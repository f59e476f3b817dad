//! The buried artifact: where it lies, the clues to it, and digging.

use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::event::{Gain, OnEvent};
use crate::games::realm::engine::hero::Hero;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::script::Effect;
use crate::games::realm::engine::rules::{ArtifactId, PublicRules};
use crate::games::realm::engine::site::Site;
use crate::games::realm::engine::state::require;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Event, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::realm::engine) struct Treasure {
    artifact: ArtifactId,
    pub(in crate::games::realm::engine) cell: usize,
    is_found: bool,
    /// Places the clues.
    seed: u64,
}

fn gives_clue(site: &&Site) -> bool {
    site.script.has(&|effect| *effect == Effect::Clue)
}

impl World {
    /// Where the map says, or else, if anything gives clues, about as far from one castle as from the other.
    pub(in crate::games::realm::engine) fn bury(&self, rules: &PublicRules, seed: u64) -> Option<Treasure> {
        let artifact = rules.artifacts.ids().find(|&id| rules.artifacts[id].builds.is_some())?;
        let mut dice = Dice::new(derive_seed(seed, "buried", 0));
        let cell = self.map.buried.or_else(|| {
            self.sites().find(gives_clue)?;
            let (reachable, castles) = (self.map.reachable(rules), self.map.castles.map(|cell| self.grid.spot(cell)));
            let lean = |cell: usize| {
                let [first, second] = castles.map(|castle| castle.distance(self.grid.spot(cell)));
                first.abs_diff(second) / 2
            };
            let is_open =
                |&cell: &usize| reachable[cell] && self.map.is_walked(rules, cell) && self.site(cell).is_none();
            let open: Vec<(usize, u32)> =
                self.grid.rows(0).flatten().filter(is_open).map(|cell| (cell, lean(cell))).collect();
            let least = open.iter().map(|cell| cell.1).min()?;
            dice.pick(&open.into_iter().filter(|cell| cell.1 == least).collect::<Vec<_>>()).map(|cell| cell.0)
        })?;
        Some(Treasure { artifact, cell, is_found: false, seed: dice.seed() })
    }

    /// Each clue narrows the area down by the same share of the map, and the last to one cell.
    pub(super) fn give_clue(&mut self, side: Side, on_event: OnEvent<'_>) {
        let Some(treasure) = self.treasure else { return };
        let all = self.sites.iter().filter(gives_clue).count().max(1) as u32;
        let (lord, at) = (&mut self.lords[side], self.grid.spot(treasure.cell));
        lord.clues += 1;
        let mut dice = Dice::new(derive_seed(treasure.seed, "clue", lord.clues.into()));
        let mut narrowed = |at: u16, [first, last]: [u16; 2], edge: u16| {
            let spare = ((u32::from(edge) * all.saturating_sub(lord.clues) / all) as u16).min(last - first);
            let (least, most) = (at.saturating_sub(spare).max(first), at.min(last - spare));
            let start = least + dice.roll(u32::from(most - least) + 1) as u16;
            [start, start + spare]
        };
        let whole = [Spot { x: 0, y: 0, ..at }, Spot { x: self.grid.width - 1, y: self.grid.height - 1, ..at }];
        let before = lord.dig_area.unwrap_or(whole);
        let across = narrowed(at.x, before.map(|corner| corner.x), self.grid.width);
        let down = narrowed(at.y, before.map(|corner| corner.y), self.grid.height);
        let area = [0, 1].map(|end| Spot { x: across[end], y: down[end], ..at });
        lord.dig_area = Some(area);
        on_event(Event::Gained { side, gain: Gain::Clue(area) });
    }

    pub(in crate::games::realm::engine) fn check_dig(&self, hero: &Hero) -> Result<(), Refusal> {
        require!(!hero.is_afloat && self.site(hero.cell).is_none(), "a hero can dig only on open land");
        require!(hero.movement >= hero.days_movement, "digging takes a whole day");
        require!(hero.has_room(self.rules()), "the hero's pack is full");
        Ok(())
    }

    pub(in crate::games::realm::engine) fn dig(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        on_event: OnEvent<'_>,
    ) {
        let digger = &mut self.lords[side].heroes[hero];
        digger.movement = 0;
        match self.treasure.as_mut().filter(|treasure| treasure.cell == digger.cell) {
            Some(treasure) if !treasure.is_found => {
                let artifact = treasure.artifact;
                treasure.is_found = true;
                self.lords[side].has_dug_there = true;
                self.give_artifact(rules, side, hero, artifact, on_event);
            }
            hole => {
                self.lords[side].has_dug_there |= hole.is_some();
                on_event(Event::Gained { side, gain: Gain::Nothing });
            }
        }
    }

    /// What a hero brings to its castle to be built.
    pub(in crate::games::realm::engine) fn raise_finds(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        on_event: OnEvent<'_>,
    ) {
        for artifact in self.lords[side].heroes[hero].pack.clone() {
            if let Some(project) = rules.artifacts[artifact].builds.filter(|&project| !self.lords[side].has(project)) {
                self.lords[side].heroes[hero].give_up(artifact);
                on_event(Event::GotBuilding { side, project });
                self.finish_project(rules, side, project, on_event);
            }
        }
    }
}
