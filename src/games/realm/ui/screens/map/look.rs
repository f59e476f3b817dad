//! All that a lord knows of one place.

use super::site_interest::{is_kept, is_worth_a_visit};
use super::site_list::{Odds, TRIALS, arrival, defenders, keepers_odds, odds};
use crate::core::input::text::listed;
use crate::core::prose::paragraph;
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::{CellId, terrain_id};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::Object;
use crate::games::realm::engine::rules::script::Effect;
use crate::games::realm::ui::screens::hero_screen::sheet;
use crate::games::realm::ui::screens::objects::object_card::{ground_text, kind_rows, script_rows};
use crate::games::realm::ui::screens::objects::visit::panel;
use crate::games::realm::ui::screens::reference::entries::artifact_text;
use crate::games::realm::ui::screens::wording::{
    Row, army_text, heading, keepers_text, labelled, site_name, terrain_text, without_keepers,
};
use crate::ui::table::Table;

pub(crate) fn look(view: View<'_>, cell: CellId, room: usize) -> String {
    let (rules, lord, site) = (view.rules(), view.lord(), view.site(cell));
    let own = lord.heroes.index_on(cell).map(|own| &lord.heroes[own]);
    let land = terrain_id(lord.fog[cell]).map(|id| terrain_text(rules.terrains.name(id), &rules.terrains[id]));
    let mut text = heading(&format!("{}: {}.", view.grid().spot(cell), land.unwrap_or("unexplored".into())));
    if let Some(around) = view.ground(cell).filter(|around| around.cell != cell) {
        let ground = around.object(rules).and_then(|object| object.ground.as_ref());
        let name = site_name(rules, around);
        text.extend(ground.map(|ground| paragraph(&format!("It lies in the {name}: {}.", ground_text(ground)))));
    }
    if view.boats().any(|boat| boat == cell) {
        text += &paragraph("An empty boat lies here. A hero boards it by going there, and lands by going to a shore.");
    }
    let panel = own.map(|hero| panel(view, hero, true)).unwrap_or_default();
    text.extend(site.map(|site| site_text(view, site, own.or(lord.heroes.current()), !panel.is_empty())));
    if let Some((rival, figures)) = view.rivals().find(|(rival, _)| rival.cell == cell) {
        let (class, health) = (&rules.battle[rival.class].name, figures.health(rules) - rival.wounds);
        let army = army_text(rules, &rival.army);
        text += &paragraph(&format!("An enemy {class} of level {}, with {health} health and {army}.", rival.level));
    }
    text += &defenders_table(view, cell);
    text += &crate::games::realm::ui::screens::simulation::npcs::at(view, cell);
    match (own, lord.heroes.current()) {
        (Some(hero), _) if site.is_some_and(|site| site.kind.is_some()) => text + &prospects(view, hero, cell) + &panel,
        (Some(hero), _) => {
            let sheet = sheet(view, hero, room.saturating_sub(text.lines().count()));
            text + &sheet
        }
        (None, Some(hero)) => text + &journey(view, hero, cell) + &prospects(view, hero, cell),
        (None, None) => text,
    }
}

/// `has_panel` says that its offers are listed elsewhere.
fn site_text(view: View<'_>, site: &Site, hero: Option<&Hero>, has_panel: bool) -> String {
    let (rules, side) = (view.rules(), view.side());
    let guard =
        if site.guard.is_empty() { String::new() } else { format!(" Guarded by {}.", army_text(rules, &site.guard)) };
    let Some(object) = site.object(rules) else {
        let whose = if site.owner == Some(side) { "Your castle" } else { "The enemy castle: take it to win" };
        return paragraph(&format!("{whose}.{}", if guard.is_empty() { " Unguarded." } else { &guard }));
    };
    let owner = site.owner.map_or("", |owner| if owner == side { ", yours" } else { ", the enemy's" });
    let title = format!("{}{owner}.{guard}{}", site_name(rules, site), history(view, site, object, hero));
    let mut script = view.script(site).clone();
    if view.keepers(site).is_some() {
        script = without_keepers(&script);
    }
    if has_panel {
        script.offers.clear();
    }
    let is_over = |row: &Row| row.0 == "Fight" && !is_kept(view, site);
    let kind = kind_rows(rules, object).into_iter().filter(|row| !is_over(row));
    paragraph(&title) + &labelled(script_rows(rules, &script).into_iter().chain(known_rows(view, site)).chain(kind))
}

fn history(view: View<'_>, site: &Site, object: &Object, hero: Option<&Hero>) -> String {
    if !object.can_be_visited() {
        return String::new();
    }
    let visit = match view.last_visit(site) {
        None => "You have not been here".into(),
        Some(day) if day == view.day() => "You were here today".into(),
        Some(day) => format!("You were here on day {day}"),
    };
    let state = match hero {
        Some(hero) if !site.is_fresh(view.rules(), view.side(), hero, view.day()) => "; it is spent for this hero",
        Some(hero) if object.is_barrier && view.script_context(hero, site).meets(&view.script(site).when) => "",
        Some(_) if object.is_barrier => "; this hero lacks what it needs",
        Some(hero) if site.owner.is_none() && !is_worth_a_visit(view, hero, site) => {
            "; it has nothing that this hero can take"
        }
        _ => "",
    };
    format!(" {visit}{state}.")
}

/// What the lord has found out about this one site.
fn known_rows(view: View<'_>, site: &Site) -> Vec<Row> {
    let rules = view.rules();
    let keepers = view.keepers(site).filter(|keepers| !keepers.is_empty()).map(|keepers| keepers_text(rules, keepers));
    let stock = view.stock(site).iter().map(|&(unit, left)| format!("{left} {}", rules.battle[unit].name));
    let artifacts = view.script(site).effects.iter().filter_map(|effect| match effect {
        Effect::Artifact { pool, .. } if pool.len() == 1 => Some(("Its power", Some(artifact_text(rules, pool[0])))),
        _ => None,
    });
    let rows = [
        ("Keepers", keepers),
        ("In stock", (!view.stock(site).is_empty()).then(|| listed(stock, "and"))),
        ("Locked", site.is_locked.then(|| "no troops can be taken out of it".into())),
    ];
    artifacts.chain(rows).filter_map(|(label, text)| Some((label.into(), text?))).collect()
}

fn defenders_table(view: View<'_>, cell: CellId) -> String {
    let defenders = defenders(view, cell);
    let mut table = Table::new([">Count", "Creature", ">Health", ">Attack", ">Armor", ">Range", ">Stamina", ">Worth"]);
    for troop in defenders.iter().flat_map(|army| &army.troops) {
        let (kind, count) = (&view.rules().battle[troop.unit], i64::from(troop.count));
        let stats = kind.stats;
        let figures =
            [stats.health, stats.attack, stats.armor, stats.range.into(), stats.stamina.into(), count * kind.price];
        table.row([count.to_string(), kind.name.clone()].into_iter().chain(figures.map(|figure| figure.to_string())));
    }
    if defenders.is_empty() { String::new() } else { table.to_string() }
}

fn journey(view: View<'_>, hero: &Hero, cell: CellId) -> String {
    let (chart, grid) = (view.pathfinder(hero), view.grid());
    let (from, to) = (grid.spot(hero.cell), grid.spot(cell));
    let route = (from.level == to.level).then(|| chart.route(hero.cell, cell)).flatten();
    paragraph(&route.map_or(format!("No way leads there from {from}."), |mut route| {
        route.push(hero.cell);
        let cost: u32 = route.windows(2).filter_map(|step| chart.step(step[1], step[0])).sum();
        format!("From {from} it is {cost} movement, and the hero has {}: {}.", hero.movement, arrival(hero, cost))
    }))
}

/// The odds against whoever bars a cell, and against the keepers inside.
fn prospects(view: View<'_>, hero: &Hero, cell: CellId) -> String {
    let told = |odds: Odds, whom: &str| {
        let worth = hero.army.worth(view.rules());
        odds.map(|(wins, losses)| paragraph(&format!(
            "Left to Auto, this hero wins {wins} of {TRIALS} imagined attacks{whom}, and loses about {losses} of an army worth {worth} gold."
        )))
    };
    let outside = (!defenders(view, cell).is_empty()).then(|| odds(view, hero, cell)).flatten();
    let inside = view.site(cell).and_then(|site| keepers_odds(view, hero, site));
    told(outside, "").into_iter().chain(told(inside, " on the keepers")).collect()
}
