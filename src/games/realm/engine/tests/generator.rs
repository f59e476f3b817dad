//! Generated maps.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::test_game::rules;
use crate::core::game::Dice;
use crate::core::input::node::{Node, Place};
use crate::core::input::toml_out::to_toml;
use crate::games::realm;
use crate::games::realm::engine::RealmRules;
use crate::games::realm::engine::map::{CellId, CellMap, Map, Placement, Spot, guard_for};
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::games::shipped::RULESETS;

fn shipped() -> Arc<RealmRules> {
    rules::<&str>("", &[]).unwrap()
}

fn extended(text: &str) -> Arc<RealmRules> {
    let node = Node::parse(&format!("format = 1\nextends = 'realm'\n{text}"), &Place::start_of("own")).unwrap();
    realm::LISTING.check_rules(RULESETS.resolve(node).unwrap()).unwrap()
}

fn object_on(map: &Map, cell: CellId) -> Option<&Placement> {
    map.objects.binary_search_by_key(&cell, |object| object.cell).ok().map(|index| &map.objects[index])
}

fn has(rules: &PublicRules, object: &Placement, effect: &ScriptEffect) -> bool {
    rules.objects[object.kind].script.has_effect(&|own| own == effect)
}

fn is_door(rules: &PublicRules, object: &Placement) -> bool {
    let kind = &rules.objects[object.kind];
    kind.is_barrier || (kind.has_garrison && !kind.is_mine)
}

fn assert_symmetric(map: &Map, rules: &PublicRules) {
    let grid = map.grid;
    let turned = |cell: CellId| {
        let spot = grid.spot(cell);
        grid.cell_at(Spot { x: grid.width - 1 - spot.x, y: grid.height - 1 - spot.y, ..spot })
    };
    assert_eq!(turned(map.castles[0]), map.castles[1]);
    let mut cells = (0..grid.levels).flat_map(|level| grid.rows(level)).flatten();
    assert!(cells.all(|cell| map.terrain[cell] == map.terrain[turned(cell)]));
    assert!(map.boats.iter().all(|&boat| map.boats.contains(&turned(boat))));
    for object in &map.objects {
        let twin = object_on(map, turned(object.cell.east(rules.objects[object.kind].cells - 1))).unwrap();
        assert_eq!((twin.kind, &twin.guard, twin.colour / 2), (object.kind, &object.guard, object.colour / 2));
    }
}

/// From the first castle, on foot and through gates, and by boat if it `sails`. A door is reached but not passed.
fn reached(map: &Map, rules: &PublicRules, sails: bool) -> CellMap<bool> {
    let mut reached = map.grid.filled(false);
    let mut open = vec![map.castles[0]];
    while let Some(cell) = open.pop() {
        let object = object_on(map, cell);
        if std::mem::replace(&mut reached[cell], true) || object.is_some_and(|object| is_door(rules, object)) {
            continue;
        }
        let is_afloat = rules.is_water(map.terrain[cell]);
        let has_boat = is_afloat || object.is_some_and(|object| has(rules, object, &ScriptEffect::Boat));
        let is_open = |&next: &CellId| match rules.is_water(map.terrain[next]) {
            true => sails && (has_boat || map.boats.contains(&next)),
            false => !is_afloat && map.is_walked(rules, next),
        };
        open.extend(map.grid.around(cell).into_iter().filter(|&next| !reached[next]).filter(is_open));
        open.extend(map.grid.opposite(cell).filter(|_| object.is_some_and(|gate| rules.objects[gate.kind].is_passage)));
    }
    reached
}

/// All is reached but one prize behind each door, and each object has what it calls for.
fn assert_playable(map: &Map, rules: &PublicRules) {
    assert!(reached(map, rules, false)[map.castles[1]]);
    let reached = reached(map, rules, true);
    // The other lord's lake is the image of the first's.
    let is_reached = |cell: CellId| reached[cell] || reached[map.grid.turned(cell)];
    let mut shut: Vec<&Placement> = map.objects.iter().filter(|object| !is_reached(object.cell)).collect();
    for object in &map.objects {
        let fellows = || map.objects.iter().filter(|other| other.cell != object.cell);
        let kind = &rules.objects[object.kind];
        if is_door(rules, object) {
            let around = map.grid.around(object.cell);
            let prize = shut.remove(shut.iter().position(|prize| around.contains(&prize.cell)).expect("a prize"));
            assert!(rules.placed_worth(prize.kind) >= rules.generator.placement.prize_worth);
        }
        if kind.script.when.iter().any(|condition| condition.has_key) {
            assert_eq!(
                fellows().filter(|key| key.colour == object.colour && has(rules, key, &ScriptEffect::Key)).count(),
                1
            );
        }
        for effect in kind.script.all_effects() {
            match *effect {
                ScriptEffect::Teleports { to, .. } => {
                    assert_eq!(fellows().filter(|exit| (exit.kind, exit.colour) == (to, object.colour)).count(), 1);
                }
                ScriptEffect::Reveals { around: Some(kind), .. } => assert!(fellows().any(|other| other.kind == kind)),
                ScriptEffect::Key => {
                    assert!(fellows().any(|door| door.colour == object.colour && is_door(rules, door)))
                }
                ScriptEffect::Clue => assert!(
                    fellows().filter(|other| other.kind == object.kind).count() as i64 + 1
                        == 2 * rules.generator.placement.clues
                ),
                _ => {}
            }
        }
        let radius = |object: &Placement| rules.objects[object.kind].ground.as_ref().map_or(0, |ground| ground.radius);
        if radius(object) > 0 {
            let sees = |other: &Placement| map.grid.spot(object.cell).sees(map.grid.spot(other.cell), radius(object));
            assert!(!fellows().any(|other| radius(other) > 0 && sees(other)));
        }
    }
    assert!(shut.is_empty(), "{shut:?}");
}

fn assert_sound(rules: &RealmRules, seeds: u64) {
    for map in (0..seeds).map(|seed| rules.map_for(seed)) {
        assert_symmetric(&map, &rules.public);
        assert_playable(&map, &rules.public);
        let document = Node::parse(&to_toml(&map.document(&rules.public)), &Place::start_of("map")).unwrap();
        assert!(Map::read(&document, &mut (*rules.public).clone()).unwrap().0 == *map);
    }
}

#[test]
fn maps_of_any_figures_are_symmetric_playable_and_read_back() {
    let rough = "obstacle_percent=50 cave_percent=80 region=4 lake_percent=40";
    let packed = "budget=1000000000 least_worth=1 rich_worth=1 far_percent=90 clues=20 lookouts=20 guard_percent=1000";
    let odd = "least_worth=1000000 least_guards=1000000 most_guards=1 guarded_worth=0 prize_worth=0 below_percent=100";
    for (width, height, figures, seeds) in [
        (16, 16, "", 25),
        (17, 23, rough, 25),
        (16, 90, "cave_percent=0 region=512 lake_percent=0 obstacle_percent=0", 5),
        (61, 16, rough, 10),
        (16, 16, packed, 10),
        (45, 45, packed, 5),
        (40, 40, "budget=1000000", 15),
        (30, 30, odd, 5),
        (30, 30, "budget=0 usual_weight=0", 2),
        (72, 72, "", 5),
    ] {
        let figures = format!("width={width} height={height} {figures}");
        let changes: Vec<String> = figures.split_whitespace().map(|figure| format!("generator.{figure}")).collect();
        let rules = rules("", &changes).unwrap();
        assert!(rules.map_for(0) == rules.map_for(0) && rules.map_for(0) != rules.map_for(1));
        assert_sound(&rules, seeds);
    }
    let bare = ["Grass", "Dirt", "Lava", "Rough", "Snow", "Swamp", "Forest", "Mountain"];
    assert_sound(&rules("", &bare.map(|name| format!("terrains.{name}.weight=0"))).unwrap(), 3);
}

#[test]
fn every_kind_appears_and_the_rich_lie_farther_off() {
    const SEEDS: usize = 200;
    let realm_rules = shipped();
    let rules = &realm_rules.public;
    let mut missing = realm_rules.public.objects.ids().collect::<BTreeSet<ObjectId>>();
    let worths: Vec<i64> = rules.objects.ids().map(|kind| rules.placed_worth(kind)).collect();
    // For the poor and the rich: how many lie on the surface, their steps from a castle, and how many lie below.
    let mut tallies = [[0; 3]; 2];
    let mut all = 0;
    for seed in 0..SEEDS {
        let map = realm_rules.map_for(seed as u64);
        if seed < 40 {
            assert_playable(&map, rules);
        }
        all += map.objects.len();
        for object in &map.objects {
            missing.remove(&object.kind);
            let spot = map.grid.spot(object.cell);
            let is_rich = worths[object.kind.index()] >= 7000;
            let steps = map.castles.map(|castle| map.grid.spot(castle).distance(spot)).into_iter().min().unwrap();
            let tally = &mut tallies[usize::from(is_rich)];
            *tally = if spot.level == 0 {
                [tally[0] + 1, tally[1] + steps, tally[2]]
            } else {
                [tally[0], tally[1], tally[2] + 1]
            };
        }
    }
    assert_eq!(missing.iter().map(|&kind| rules.objects.name(kind)).collect::<Vec<_>>(), [""; 0]);
    assert!((105..=115).contains(&(all / SEEDS / 2)), "{} a side", all / SEEDS / 2);
    let [poor, rich] = tallies.map(|[above, steps, below]| (steps / above, 100 * below / (above + below)));
    assert!(rich.0 >= poor.0 + 5 && rich.1 >= poor.1 + 10, "{poor:?} {rich:?}");
}

#[test]
fn a_guard_follows_from_worth_less_keepers() {
    let hoard = |name: &str, gold: u32, more: &str| {
        format!("[[objects]]\nname = '{name}'\nsymbol = 'p'\ngives = {{ gold = {gold} }}\n{more}\n")
    };
    let hoards = [
        hoard("Purse", 1999, ""),
        hoard("Coffer", 5000, ""),
        hoard("Vault", 20_000, ""),
        hoard("Lair", 20_000, "keepers = ['50 Wolf']"),
        hoard("Prized", 1, "placed = { worth = 10000 }"),
        hoard("Watched", 1, "placed = { guard = 777 }"),
    ];
    let rules = extended(&format!("generator = {{ guard_percent = 40, guarded_worth = 2000 }}\n{}", hoards.concat()))
        .public
        .clone();
    let wolves = 50 * rules.battle[rules.battle.unit_named("Wolf").unwrap()].price;
    let guards = ["Purse", "Coffer", "Vault", "Lair", "Prized", "Watched"];
    let guards = guards.map(|name| rules.guard_worth(rules.objects.find(name).unwrap()));
    assert_eq!(guards, [0, 2000, 8000, (20_000 - wolves) * 40 / 100, 4000, 777]);
    let mut dice = Dice::new(1);
    assert!(guard_for(&rules, 0, &mut dice).is_empty() && !guard_for(&rules, i64::MAX, &mut dice).is_empty());
    for gold in [800, 2000, 8000, 30_000].into_iter().flat_map(|gold| [gold; 20]) {
        let guard = guard_for(&rules, gold, &mut dice);
        assert!((gold * 7 / 8..=gold).contains(&guard.worth(&rules)), "{gold}: {:?}", guard.texts(&rules));
        assert!(
            (7..=61).contains(&guard.troops.iter().map(|troop| troop.count).sum::<u32>()),
            "{:?}",
            guard.texts(&rules)
        );
    }
}

#[test]
fn a_designers_objects_are_placed_by_their_data() {
    let rules = extended(
        "objects = [
            { name = 'Hermit', symbol = 'p', experience = 100 },
            { name = 'Reef', symbol = 'p', afloat = true, cells = 3, experience = 100, placed = { count = 2 } },
            { name = 'Stair', symbol = 'p', passage = true, cells = 2, placed = { weight = 50 } },
            { name = 'Trapdoor', symbol = 'p', teleports = 'Cellar', placed = { count = 1 } },
            { name = 'Cellar', symbol = 'p', teleports = 'Trapdoor', placed = { weight = 1 } },
            { name = 'Sluice', symbol = 'p', passage = true, afloat = true, placed = { count = 1 } },
            { name = 'Hatch', symbol = 'p', passage = true, barrier = true, placed = { count = 1 } },
            { name = 'Shipyard', placed = { weight = 0 } },
        ]",
    );
    assert_sound(&rules, 6);
    let maps: Vec<_> = (0..30).map(|seed| rules.map_for(seed)).collect();
    let with = |name: &str| {
        let kind = rules.public.objects.find(name).unwrap();
        maps.iter().filter(|map| map.objects.iter().any(|object| object.kind == kind)).count()
    };
    assert!(with("Hermit") > 0 && with("Stair") > 0);
    assert_eq!(["Reef", "Cellar", "Shipyard"].map(with), [30, 30, 0]);
    assert!(maps.iter().all(|map| map.boats.len() == 2));
}

#[test]
fn a_visit_is_enough_to_take_a_dwelling_of_the_first_four_tiers() {
    let rules = extended("");
    let kinds = [1, 2, 3, 4].map(|tier| rules.public.objects.named(&format!("Dwelling {tier}")).unwrap());
    let maps = (0..20).map(|seed| rules.map_for(seed));
    let dwellings: Vec<Placement> =
        maps.flat_map(|map| map.objects.clone()).filter(|object| kinds.contains(&object.kind)).collect();
    assert!(kinds.iter().all(|&kind| dwellings.iter().any(|dwelling| dwelling.kind == kind)));
    assert!(dwellings.iter().all(|dwelling| dwelling.guard.is_empty()));
}
