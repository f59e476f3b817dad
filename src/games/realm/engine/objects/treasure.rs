//! The buried artifact: where it lies, the clues to it, and digging.

use super::refusal::ObjectRefusal;
use super::site::Site;
use super::state::Objects;
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::event::{Gain, OnEvent};
use crate::games::realm::engine::heroes::{HeroContext, HeroIndex, Roster};
use crate::games::realm::engine::map::{CellId, Grid, Map, Spot};
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::rules::{ArtifactId, PublicRules};
use crate::games::realm::engine::{Event, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Treasure {
    artifact: ArtifactId,
    pub(crate) cell: CellId,
    is_found: bool,
    /// Decides where the clues' areas lie around it.
    seed: u64,
}

fn gives_clue(site: &Site) -> bool {
    site.script.has_effect(&|effect| *effect == ScriptEffect::Clue)
}

impl Treasure {
    /// It lies where the map says. If the map does not say, there is one only if some object gives clues.
    pub(super) fn bury(rules: &PublicRules, map: &Map, objects: &Objects, seed: u64) -> Option<Self> {
        let artifact = rules.artifacts.ids().find(|&id| rules.artifacts[id].builds.is_some())?;
        let mut dice = Dice::new(derive_seed(seed, "buried", 0));
        let cell = match map.buried {
            Some(cell) => cell,
            None if objects.sites().any(gives_clue) => *dice.pick(&fairest_cells(rules, map, objects))?,
            None => return None,
        };
        Some(Self { artifact, cell, is_found: false, seed: dice.seed() })
    }
}

/// The open cells of the surface that are most nearly as far from one castle as from the other.
fn fairest_cells(rules: &PublicRules, map: &Map, objects: &Objects) -> Vec<CellId> {
    let reachable = map.reachable(rules);
    let castles = map.castles.map(|cell| map.grid.spot(cell));
    let unfairness = |cell: CellId| {
        let [first, second] = castles.map(|castle| castle.distance(map.grid.spot(cell)));
        first.abs_diff(second) / 2
    };
    let is_open = |&cell: &CellId| reachable[cell] && map.is_walked(rules, cell) && objects.site(cell).is_none();
    let open: Vec<(CellId, u32)> =
        map.grid.rows(0).flatten().filter(is_open).map(|cell| (cell, unfairness(cell))).collect();
    let least = open.iter().map(|&(_, unfairness)| unfairness).min();
    open.into_iter().filter(|&(_, unfairness)| Some(unfairness) == least).map(|(cell, _)| cell).collect()
}

/// Along one axis: a random stretch, `length` beyond its start, that holds `target` and lies within `[first, last]`.
fn narrow_down(target: u16, [first, last]: [u16; 2], length: u16, dice: &mut Dice) -> [u16; 2] {
    let length = length.min(last - first);
    let earliest = target.saturating_sub(length).max(first);
    let latest = target.min(last - length);
    let start = earliest + dice.roll(u32::from(latest - earliest) + 1) as u16;
    [start, start + length]
}

pub(crate) fn check_dig(digger: HeroContext<'_>) -> Result<(), Refusal> {
    let hero = digger.hero;
    if hero.is_afloat || digger.site_id().is_some() {
        return Err(ObjectRefusal::CannotDigHere.into());
    }
    if hero.movement < hero.days_movement {
        return Err(ObjectRefusal::TooLateToDig.into());
    }
    hero.check_pack_room(digger.rules())
}

impl Objects {
    /// Returns the corners of the lord's new area. Each clue takes the same share of the map's width and height off
    /// it, and the last leaves one cell.
    pub(super) fn give_clue(&mut self, grid: Grid, side: Side) -> Option<[Spot; 2]> {
        let treasure = self.treasure?;
        let at = grid.spot(treasure.cell);
        let all_clues = self.all_sites().iter().filter(|site| gives_clue(site)).count().max(1) as u32;
        let found = &mut self.discoveries[side];
        found.clues += 1;
        let missing_clues = all_clues.saturating_sub(found.clues);
        let length = |edge: u16| (u32::from(edge) * missing_clues / all_clues) as u16;

        let mut dice = Dice::new(derive_seed(treasure.seed, "clue", found.clues.into()));
        let whole_level = [Spot { x: 0, y: 0, ..at }, Spot { x: grid.width - 1, y: grid.height - 1, ..at }];
        let old_area = found.dig_area.unwrap_or(whole_level);
        let [left, right] = narrow_down(at.x, old_area.map(|corner| corner.x), length(grid.width), &mut dice);
        let [top, bottom] = narrow_down(at.y, old_area.map(|corner| corner.y), length(grid.height), &mut dice);
        found.dig_area = Some([Spot { x: left, y: top, ..at }, Spot { x: right, y: bottom, ..at }]);
        found.dig_area
    }

    pub(crate) fn dig(&mut self, rules: &PublicRules, heroes: &mut Roster, hero: HeroIndex, on_event: OnEvent<'_>) {
        let side = heroes.side;
        heroes[hero].movement = 0;
        if let Some(treasure) = &mut self.treasure
            && treasure.cell == heroes[hero].cell
        {
            self.discoveries[side].has_dug_there = true;
            if !treasure.is_found {
                treasure.is_found = true;
                return heroes.give_artifact(rules, hero, treasure.artifact, on_event);
            }
        }
        on_event(Event::Gained { side, gain: Gain::Nothing });
    }
}
