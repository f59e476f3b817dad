//! A map with every kind of object, and the objects' figures with the ends of their ranges, for random play.

use super::{SHIPPED, entry};
use crate::games::realm::engine::rules::Bonus;

#[rustfmt::skip]
pub(in crate::games::realm::engine::tests) const OBJECT_FIGURES: &[(&str, i64, i64)] = &[
    ("objects.Oasis.movement", 1, 100_000), ("objects.Learning Stone.experience", 1, 1_000_000_000),
    ("objects.Magic Spring.mana_percent", 1, 1000), ("objects.Sirens.lures", 1, 100), ("objects.Whirlpool.drowns", 1, 100),
    ("objects.Trading Post.market.gems", 0, 1_000_000_000), ("objects.Dwelling 7.kept_by_weeks", 0, 100),
    ("objects.Temple.blesses.morale", 1, 10_000), ("objects.Lighthouse.grants.sea_movement", 0, 10_000),
    ("objects.Freelancer's Guild.buys_troops.percent", 1, 100), ("objects.Cover of Darkness.shrouds", 1, 100),
    ("units.Imp.altar", 0, 1_000_000), ("units.Imp.wild_growth", 1, 1_000_000), ("units.Azure Dragon.price", 1, 1_000_000),
    ("units.Azure Dragon.health", 1, 1_000_000), ("battle.height", 8, 16), ("realm.most_heroes", 1, 8),
    ("travel.boarding", 0, 10_000), ("growth.most_level", 1, 99),
];

/// Every kind of object on land or on a lake with boats, and a Sign that does all it can at the ends of its ranges.
pub(in crate::games::realm::engine::tests) fn map_of_all_objects() -> String {
    let objects = &SHIPPED.public.objects;
    let row = |tile: &str| tile.repeat(18) + "\n";
    let land = row(".").repeat(9);
    let lake = row("~").repeat(2);
    let caves = row("_").repeat(11);
    let mut map = format!("surface = '''\n{lake}{land}'''\nunderground = '''\n{caves}'''\n");
    map += "castles = ['0 10', '17 10']\nboats = ['0 1', '8 1', '17 1']\n";
    let twins = ["Whirlpool", "Two-way Monolith", "Obelisk"].map(|name| objects.named(name).unwrap());
    let mut next = [36, 0];
    for kind in objects.ids().chain(twins) {
        let place = &mut next[usize::from(objects[kind].is_afloat)];
        *place += usize::from(*place % 18 + objects[kind].cells > 18);
        let at = format!("{} {}", *place % 18, *place / 18);
        map += &entry(objects.name(kind), &at, "");
        map.extend(objects[kind].is_passage.then(|| entry(objects.name(kind), &format!("{at} Below"), "")));
        *place += objects[kind].cells;
    }
    let blessing = Bonus::ALL.map(|bonus| format!("{} = 10000", bonus.key())).join(", ");
    let gifts = "gives.gold = [0, 1000000000], joins = ['1000000 Imp'], spell = 'any', frees = 'any', clue = true";
    map + &entry("Sign", "8 10", &format!("does = {{ {gifts}, until = 'week', blesses = {{ {blessing} }} }}"))
}
