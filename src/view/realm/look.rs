//! All that a lord knows of one place.

use super::hero_sheet::sheet;
use super::sites::{TRIALS, arrival, defenders, odds};
use super::wording::{army_text, heading, object_text};
use crate::realm::View;
use crate::realm::hero::Hero;
use crate::realm::map::terrain_id;
use crate::realm::site::Site;
use crate::view::prose::paragraph;
use crate::view::table::Table;

pub(crate) fn look(view: View<'_>, cell: usize) -> String {
    let (laws, lord, spot) = (view.laws(), view.lord(), view.grid().spot(cell));
    let ground = terrain_id(lord.known[cell]).map_or("unexplored".into(), |id| match laws.terrains[id].cost {
        Some(cost) => format!("{}, {cost} movement a step", laws.terrains.name(id)),
        None => format!("{}, which cannot be walked", laws.terrains.name(id)),
    });
    let mut text = heading(&format!("{spot}: {ground}."));
    text.extend(view.site(cell).map(|site| paragraph(&site_text(view, site))));
    if let Some((rival, figures)) = view.rivals().find(|(rival, _)| rival.cell == cell) {
        let (class, health) = (&laws.battle[rival.class].name, figures.health(laws) - rival.wounds);
        let army = army_text(laws, &rival.army);
        text += &paragraph(&format!("An enemy {class} of level {}, with {health} health and {army}.", rival.level));
    }
    text += &defenders_table(view, cell);
    match (lord.hero_on(cell), lord.current()) {
        (Some(own), _) => text + "\n" + &sheet(view, &lord.heroes[own]),
        (None, Some(hero)) => text + &journey(view, hero, cell),
        (None, None) => text,
    }
}

fn site_text(view: View<'_>, site: &Site) -> String {
    let (laws, side) = (view.laws(), view.side());
    let guard =
        if site.guard.is_empty() { "Unguarded".into() } else { format!("Guarded by {}", army_text(laws, &site.guard)) };
    let Some(kind) = site.kind else {
        let whose = if site.owner == Some(side) { "Your castle" } else { "The enemy castle: take it to win" };
        return format!("{whose}. {guard}.");
    };
    let (object, name) = (&laws.objects[kind], laws.objects.name(kind));
    let owner = site.owner.map_or("", |owner| if owner == side { ", yours" } else { ", the enemy's" });
    let is_spent = |hero: &Hero| object.can_be_visited() && !site.is_fresh(laws, side, hero, view.day());
    let spent = if view.lord().current().is_some_and(is_spent) { " It has nothing for this hero now." } else { "" };
    format!("{name}{owner}: {}.{spent} {guard}.", object_text(laws, object, false))
}

fn defenders_table(view: View<'_>, cell: usize) -> String {
    let defenders = defenders(view, cell);
    let mut table = Table::new([">Count", "Creature", ">Health", ">Attack", ">Armor", ">Range", ">Stamina", ">Worth"]);
    for troop in defenders.iter().flat_map(|army| &army.0) {
        let (kind, count) = (&view.laws().battle[troop.unit], i64::from(troop.count));
        let stats = kind.stats;
        let figures =
            [stats.health, stats.attack, stats.armor, stats.range.into(), stats.stamina.into(), count * kind.price];
        table.row([count.to_string(), kind.name.clone()].into_iter().chain(figures.map(|figure| figure.to_string())));
    }
    if defenders.is_empty() { String::new() } else { table.to_string() }
}

fn journey(view: View<'_>, hero: &Hero, cell: usize) -> String {
    let (chart, grid) = (view.chart(hero), view.grid());
    let (from, to) = (grid.spot(hero.cell), grid.spot(cell));
    let route = (from.level == to.level).then(|| chart.route(hero.cell, cell)).flatten();
    let mut text = paragraph(&route.map_or(format!("No way leads there from {from}."), |mut route| {
        route.push(hero.cell);
        let cost: u32 = route.windows(2).filter_map(|step| chart.step(step[1], step[0])).sum();
        format!("From {from} it is {cost} movement, and the hero has {}: {}.", hero.movement, arrival(hero, cost))
    }));
    if let Some((wins, losses)) = (!defenders(view, cell).is_empty()).then(|| odds(view, hero, cell)).flatten() {
        text += &paragraph(&format!(
            "Left to Auto, this hero wins {wins} of {TRIALS} imagined attacks, and loses about {losses} of an army worth {} gold.",
            hero.army.worth(view.laws())
        ));
    }
    text
}
