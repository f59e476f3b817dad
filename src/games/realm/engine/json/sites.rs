//! A castle or a map object as JSON.

use serde::Serialize;

use super::values::{SpotJson, TroopJson, army_json};
use crate::core::game::Side;
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::HeroNumber;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::COLOURS;
use crate::games::realm::engine::world::World;

#[derive(Serialize)]
pub(super) struct SiteJson<'a> {
    #[serde(flatten)]
    at: SpotJson,
    name: &'a str,
    owner: Option<u8>,
    guard: Vec<TroopJson<'a>>,
    colour: &'static str,
    keepers: Option<Vec<TroopJson<'a>>>,
    visited: Option<u32>,
    does: Option<String>,
    stock: Vec<TroopJson<'a>>,
    spent_for: Option<Vec<HeroNumber>>,
}

/// Without a `view`, it shows what no lord has found out yet.
pub(super) fn site_json<'a>(world: &'a World, view: Option<View<'a>>, site: &'a Site) -> SiteJson<'a> {
    let rules = world.rules();
    let is_object = site.kind.is_some();
    let keepers = view.map_or(Some(&site.keepers), |view| view.keepers(site));
    let script = view.map_or(&**site.rolled, |view| view.script(site));
    let stock = view.map_or(&site.stock[..], |view| view.stock(site));
    SiteJson {
        at: world.map.grid.spot(site.cell).into(),
        name: site.kind.map_or("Castle", |kind| rules.objects.name(kind)),
        owner: site.owner.map(Side::number),
        guard: army_json(rules, &site.guard),
        colour: COLOURS[usize::from(site.colour)],
        keepers: keepers.map(|keepers| army_json(rules, keepers)),
        visited: view.and_then(|view| view.last_visit(site)),
        does: is_object.then(|| script.text(rules)),
        stock: stock.iter().map(|stock| TroopJson::new(rules, stock.unit, stock.left)).collect(),
        spent_for: view.filter(|_| is_object).map(|view| heroes_it_is_spent_for(view, site)),
    }
}

fn heroes_it_is_spent_for(view: View<'_>, site: &Site) -> Vec<HeroNumber> {
    let heroes = view.lord().heroes.iter();
    heroes.filter(|hero| !site.is_fresh(view.rules(), view.side(), hero, view.day())).map(|hero| hero.number).collect()
}
