//! One fight for an object, outside any game: a new lord's first hero against its keepers or its guard.

use std::sync::Arc;

use super::fights::{Forecast, StandIn};
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::RaceId;
use crate::games::realm::engine::heroes::{Army, HeroIndex};
use crate::games::realm::engine::map::{Grid, Map, Placement, Spot};
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Career, RealmRules};

pub(crate) enum Defenders {
    Keepers(Army),
    Guard(Army),
}

/// The rules for a trial. The simulation has no part in a fight, and takes long to set up.
pub(crate) fn without_simulation(rules: &PublicRules) -> Arc<PublicRules> {
    let mut rules = rules.clone();
    rules.simulation.is_on = false;
    Arc::new(rules)
}

/// The autopilot leads the defenders, and without a stand-in the `attacker` too. The dice draw the hero's class, and
/// the terrain by the generator's weights.
pub(crate) fn fight_for(
    rules: &Arc<PublicRules>,
    kind: ObjectId,
    defenders: Defenders,
    race: RaceId,
    army: &Army,
    attacker: Option<StandIn>,
    dice: &mut Dice,
) -> Forecast {
    let (guard, keepers) = match defenders {
        Defenders::Keepers(keepers) => (Army::default(), Some(keepers)),
        Defenders::Guard(guard) => (guard, None),
    };
    let map = one_row_map(rules, kind, guard, dice);
    let side = Side::One;
    let home = map.castles[side];
    let target = map.objects[0].cell;
    let realm_rules = RealmRules { public: Arc::clone(rules), map: Some(Arc::new(map)), is_drawn: false };
    let mut world = World::new(Arc::new(realm_rules), dice.seed(), [Career { gold: 0, level: 1 }; 2]);

    let class = rules.battle.draw_hero(dice).expect("a realm has heroes");
    let hero = HeroIndex::FIRST;
    world.economies[side].race = Some(race);
    world.castle_context(side, dice, &mut |_| {}).enlist(class, home);
    world.heroes[side][hero].army = army.clone();

    let fights = world.fight_context();
    let matchup = match keepers.zip(world.objects.id_at(target)) {
        Some((keepers, site)) => fights.attack_on_keepers(side, hero, site, &keepers),
        None => fights.attack_on(side, hero, target),
    };
    fights.forecast(matchup, dice.seed(), attacker)
}

/// A row of one terrain, with the object between the two castles.
fn one_row_map(rules: &PublicRules, kind: ObjectId, guard: Army, dice: &mut Dice) -> Map {
    let object = &rules.objects[kind];
    let weights = rules.terrains.ids().map(|id| {
        let terrain = &rules.terrains[id];
        if object.is_afloat && terrain.sail.is_some() {
            1
        } else if !object.is_afloat && terrain.cost.is_some() {
            terrain.weight
        } else {
            0
        }
    });
    let terrain = dice.weighted(weights).unwrap_or(rules.generator.home.index());
    let grid = Grid { width: object.cells as u16 + 2, height: 1, levels: 1 };
    let first = grid.cell_at(Spot::default());
    let mut map = Map::blank(String::new(), grid);
    map.terrain.row_mut(&first.span(grid.width.into())).fill(terrain as u8);
    map.castles = [first, first.east(object.cells + 1)];
    map.objects.push(Placement { kind, cell: first.east(1), guard, ..Placement::default() });
    map
}
