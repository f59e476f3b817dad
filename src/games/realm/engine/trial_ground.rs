//! One fight for an object, outside any game: a new lord's first hero against its keepers or its guard.

use std::sync::Arc;

use super::army::Army;
use super::fight::Forecast;
use super::map::{Grid, Map, Placement, Spot};
use super::rules::{ObjectId, PublicRules};
use super::world::World;
use super::{Career, RealmRules};
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::{HeroId, RaceId};

pub(crate) enum Defenders {
    Keepers(Army),
    Guard(Army),
}

/// The rules to fight by. The living map has no part in a fight, and takes long to set up.
pub(crate) fn lifeless(rules: &PublicRules) -> Arc<PublicRules> {
    let mut rules = rules.clone();
    rules.life.is_on = false;
    Arc::new(rules)
}

/// `Auto` plays both sides. The dice draw the hero's class, and the terrain by the generator's weights.
pub(crate) fn fight_for(
    rules: &Arc<PublicRules>,
    kind: ObjectId,
    defenders: Defenders,
    (race, army): (RaceId, &Army),
    dice: &mut Dice,
) -> Forecast {
    let (guard, keepers) = match defenders {
        Defenders::Keepers(keepers) => (Army::default(), Some(keepers)),
        Defenders::Guard(guard) => (guard, None),
    };
    let map = strip(rules, kind, guard, dice);
    let (home, cell) = (map.castles[0], map.objects[0].cell);
    let realm_rules = RealmRules { public: Arc::clone(rules), map: Some(Arc::new(map)), is_drawn: false };
    let mut world = World::new(Arc::new(realm_rules), dice.seed(), [Career { gold: 0, level: 1 }; 2]);
    let (side, class) = (Side::One, HeroId(dice.roll(rules.battle.heroes().len() as u32) as u16));
    world.lords[side].race = Some(race);
    world.enlist(rules, side, class, home, dice);
    world.lords[side].heroes[0].army = army.clone();
    let clash = match keepers.zip(world.site_index(cell)) {
        Some((keepers, site)) => world.clash_inside(side, 0, site, &keepers),
        None => world.clash(side, 0, cell, false),
    };
    world.forecast(&clash, dice.seed())
}

/// A row of one terrain, with the object between the two castles.
fn strip(rules: &PublicRules, kind: ObjectId, guard: Army, dice: &mut Dice) -> Map {
    let object = &rules.objects[kind];
    let weights = rules.terrains.ids().map(|terrain| &rules.terrains[terrain]).map(|terrain| {
        if object.is_afloat { terrain.sail.is_some().into() } else { terrain.cost.map_or(0, |_| terrain.weight) }
    });
    let drawn = dice.weighted(weights).unwrap_or(rules.generator.home.index());
    let grid = Grid { width: object.cells as u16 + 2, height: 1, levels: 1 };
    let (cell, mut map) = (|x: u16| grid.cell_at(Spot { level: 0, y: 0, x }), Map::blank(String::new(), grid));
    map.castles = [cell(0), cell(grid.width - 1)];
    map.terrain[map.castles[0]..=map.castles[1]].fill(drawn as u8);
    map.objects.push(Placement { kind, cell: cell(1), guard, ..Placement::default() });
    map
}
