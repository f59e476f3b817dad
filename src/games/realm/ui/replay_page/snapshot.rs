//! The world at one moment: both lords whole, and of the map only what has changed.

use std::collections::BTreeMap;

use serde::Serialize;

use super::static_map::{cells, does, place};
use crate::core::game::Side;
use crate::games::realm::engine::heroes::HeroNumber;
use crate::games::realm::engine::rules::{COLOURS, Resource};
use crate::games::realm::engine::world::World;
use crate::games::realm::ui::screens::objects::object_card::is_coloured;

#[derive(Serialize)]
pub(super) struct Survey {
    lords: [Lord; 2],
    /// By place. `None` is a site that has vanished.
    sites: Vec<(usize, Option<Site>)>,
    /// The places of the empty ones.
    boats: Vec<usize>,
    /// For each lord, the places from and up to which it has newly explored, or lost again to the fog.
    fog: [Vec<usize>; 2],
}

#[derive(Serialize)]
struct Lord {
    race: Option<String>,
    gold: i64,
    income: i64,
    army: i64,
    worth: i64,
    stores: String,
    heroes: Vec<Hero>,
}

#[derive(Serialize)]
struct Hero {
    number: HeroNumber,
    class: String,
    level: u32,
    place: usize,
    army: String,
    afloat: bool,
    /// Whether the other lord sees it.
    seen: bool,
}

/// Its kind, which a castle lacks; its owner's number or 0; its guard; its colour, if that matters; and what it
/// does, if anyone can see more of that than its kind tells.
#[derive(Clone, PartialEq, Serialize)]
struct Site(Option<usize>, u8, String, Option<&'static str>, Option<String>);

/// Remembers what the page has been told.
#[derive(Default)]
pub(super) struct Surveyor {
    sites: BTreeMap<usize, Site>,
    explored: [Vec<bool>; 2],
}

impl Surveyor {
    pub(super) fn survey(&mut self, world: &World) -> Survey {
        Survey {
            lords: Side::BOTH.map(|side| lord(world, side)),
            sites: self.changed_sites(world),
            boats: world.map.boats.iter().map(|&boat| place(world.map.grid, world.map.grid.spot(boat))).collect(),
            fog: Side::BOTH.map(|side| self.changed_fog(world, side)),
        }
    }

    fn changed_sites(&mut self, world: &World) -> Vec<(usize, Option<Site>)> {
        let rules = world.rules();
        let coloured: Vec<bool> = rules.objects.ids().map(|kind| is_coloured(rules, kind)).collect();
        let sites = world.objects.sites().map(|site| {
            let (kind, guard) = (site.kind.map(|kind| kind.index()), site.guard.texts(rules).join(", "));
            let colour = kind.filter(|&kind| coloured[kind]).map(|_| COLOURS[usize::from(site.colour)]);
            let shown = site.object(rules).filter(|object| object.is_shown);
            let shown = shown.map(|object| does(rules, object, site.known_script(rules, Side::One)));
            let owner = site.owner.map_or(0, Side::number);
            (place(world.map.grid, world.map.grid.spot(site.cell)), Site(kind, owner, guard, colour, shown))
        });
        let before = std::mem::replace(&mut self.sites, sites.collect());
        let vanished = before.keys().filter(|place| !self.sites.contains_key(place)).map(|&place| (place, None));
        let changed = self.sites.iter().filter(|&(place, site)| before.get(place) != Some(site));
        vanished.chain(changed.map(|(&place, site)| (place, Some(site.clone())))).collect()
    }

    fn changed_fog(&mut self, world: &World, side: Side) -> Vec<usize> {
        let now: Vec<bool> = cells(world.map.grid).map(|cell| world.map.fog[side].is_explored(cell)).collect();
        let (before, mut edges) = (&mut self.explored[side], Vec::new());
        before.resize(now.len(), false);
        for place in 0..=now.len() {
            let is_within_stretch = edges.len() % 2 == 1;
            if (now.get(place) != before.get(place)) != is_within_stretch {
                edges.push(place);
            }
        }
        *before = now;
        edges
    }
}

fn lord(world: &World, side: Side) -> Lord {
    let (rules, lord) = (world.rules(), world.lord(side));
    let seen: Vec<HeroNumber> = world.surroundings().rivals_in_sight(side.other()).map(|hero| hero.number).collect();
    let heroes = lord.heroes.iter().map(|hero| Hero {
        number: hero.number,
        class: rules.battle[hero.class].name.clone(),
        level: hero.level,
        place: place(world.map.grid, world.map.grid.spot(hero.cell)),
        army: hero.army.texts(rules).join(", "),
        afloat: hero.is_afloat,
        seen: seen.contains(&hero.number),
    });
    let stores = lord.economy.stock.entries().filter(|&(ware, _)| ware != Resource::Gold);
    Lord {
        race: lord.economy.race.map(|race| rules.battle.race_name(race).to_owned()),
        gold: lord.economy.gold(),
        income: world.accounts(side).daily_income().gold(),
        army: world.accounts(side).army_worth(),
        worth: world.worth(side),
        stores: stores.map(|(ware, amount)| format!("{amount} {}", ware.key())).collect::<Vec<_>>().join(", "),
        heroes: heroes.collect(),
    }
}
