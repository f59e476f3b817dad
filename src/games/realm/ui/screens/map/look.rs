//! What `Look X Y` says: all that a lord knows of one place.

use super::destinations::arrival_text;
use super::odds::{AttackOdds, TRIALS, defenders, odds_against_defenders, odds_against_keepers};
use super::site_interest::{is_worth_a_visit, may_have_keepers};
use crate::core::prose::{listed, paragraph};
use crate::games::battle::ui::screens::setup_screen::{stat_cells, stat_headings};
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::{CellId, terrain_id};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::Object;
use crate::games::realm::engine::rules::script::{Script, ScriptEffect};
use crate::games::realm::ui::screens::hero_screen::hero_screen;
use crate::games::realm::ui::screens::layout::{LabelledRow, Verbosity, heading, labelled, lines_left, row};
use crate::games::realm::ui::screens::objects::object_card::{
    FIGHT_LABEL, ground_text, property_rows, script_rows, without_keepers,
};
use crate::games::realm::ui::screens::objects::visit::visit_panel;
use crate::games::realm::ui::screens::reference::entries::artifact_text;
use crate::games::realm::ui::screens::simulation::look::simulation_at;
use crate::games::realm::ui::screens::wording::{army_text, keepers_text, owner_suffix, site_name, terrain_text};
use crate::ui::table::Table;

pub(crate) fn look_screen(view: View<'_>, cell: CellId, max_lines: usize) -> String {
    let heroes = view.lord().heroes;
    let site = view.site(cell);
    let hero_here = heroes.hero_on(cell);
    let panel = hero_here.and_then(|hero| visit_panel(view, hero, Verbosity::Full));

    let mut text = terrain_lines(view, cell);
    if let Some(site) = site {
        let mut script = unresolved_script(view, site);
        if panel.is_some() {
            // The panel lists them.
            script.offers.clear();
        }
        text += &site_text(view, site, &script, hero_here.or(heroes.current()));
    }
    text += &rival_text(view, cell);
    text += &defenders_table(view, cell);
    text += &simulation_at(view, cell);

    if let Some(hero) = hero_here {
        if site.is_some_and(|site| site.kind.is_some()) {
            text += &attack_forecasts(view, hero, cell);
            text += &panel.unwrap_or_default();
        } else {
            text += &hero_screen(view, hero, lines_left(max_lines, &text));
        }
    } else if let Some(hero) = heroes.current() {
        text += &paragraph(&journey_text(view, hero, cell));
        text += &attack_forecasts(view, hero, cell);
    }
    text
}

/// The heading, and any special ground or empty boat.
fn terrain_lines(view: View<'_>, cell: CellId) -> String {
    let rules = view.rules();
    let terrain = terrain_id(view.lord().fog[cell]).map_or("unexplored".into(), |id| terrain_text(rules, id));
    let mut text = heading(&format!("{}: {terrain}.", view.grid().spot(cell)));
    if let Some(centre) = view.ground(cell)
        && centre.cell != cell
        && let Some(ground) = centre.object(rules).and_then(|object| object.ground.as_ref())
    {
        text += &paragraph(&format!("It lies in the {}: {}.", site_name(rules, centre), ground_text(ground)));
    }
    if view.boats().any(|boat| boat == cell) {
        text += &paragraph("An empty boat lies here. A hero boards it by going there, and lands by going to a shore.");
    }
    text
}

/// A site's known script, without its guess at the keepers once they have been counted.
fn unresolved_script(view: View<'_>, site: &Site) -> Script {
    let script = view.script(site);
    if view.keepers(site).is_some() { without_keepers(script) } else { script.clone() }
}

fn site_text(view: View<'_>, site: &Site, script: &Script, hero: Option<&Hero>) -> String {
    let rules = view.rules();
    let guard = (!site.guard.is_empty()).then(|| format!(" Guarded by {}.", army_text(rules, &site.guard)));
    let Some(object) = site.object(rules) else {
        let castle = if site.owner == Some(view.side()) { "Your castle" } else { "The enemy castle: take it to win" };
        return paragraph(&format!("{castle}.{}", guard.as_deref().unwrap_or(" Unguarded.")));
    };

    let mut title =
        format!("{}{}.{}", site_name(rules, site), owner_suffix(view, site.owner), guard.unwrap_or_default());
    if object.can_be_visited() {
        let usefulness = hero.map_or("", |hero| usefulness_suffix(view, hero, site, object));
        title += &format!(" {}{usefulness}.", last_visit_text(view, site));
    }

    let mut rows = script_rows(rules, script);
    rows.extend(discovered_rows(view, site));
    let has_a_fight = may_have_keepers(view, site);
    rows.extend(property_rows(rules, object).into_iter().filter(|row| has_a_fight || row.label != FIGHT_LABEL));
    paragraph(&title) + &labelled(rows)
}

fn last_visit_text(view: View<'_>, site: &Site) -> String {
    match view.last_visit(site) {
        None => "You have not been here".into(),
        Some(day) if day == view.day() => "You were here today".into(),
        Some(day) => format!("You were here on day {day}"),
    }
}

/// Why the hero would gain nothing here. Empty if it would.
fn usefulness_suffix(view: View<'_>, hero: &Hero, site: &Site, object: &Object) -> &'static str {
    if !site.is_fresh(view.rules(), view.side(), hero, view.day()) {
        "; it is spent for this hero"
    } else if object.is_barrier {
        let may_pass = view.script_context(hero, site).meets(&view.script(site).when);
        if may_pass { "" } else { "; this hero lacks what it needs" }
    } else if site.owner.is_none() && !is_worth_a_visit(view, hero, site) {
        "; it has nothing that this hero can take"
    } else {
        ""
    }
}

/// What the lord has found out about this one site.
fn discovered_rows(view: View<'_>, site: &Site) -> Vec<LabelledRow> {
    let rules = view.rules();
    let mut rows = Vec::new();
    for effect in &view.script(site).effects {
        if let ScriptEffect::Artifact { pool, .. } = effect
            && let [artifact] = pool[..]
        {
            rows.push(row("Its power", artifact_text(rules, artifact)));
        }
    }
    if let Some(keepers) = view.keepers(site)
        && !keepers.is_empty()
    {
        rows.push(row("Keepers", keepers_text(rules, keepers)));
    }
    let stock = view.stock(site);
    if !stock.is_empty() {
        let recruits = stock.iter().map(|stock| format!("{} {}", stock.left, rules.battle[stock.unit].name));
        rows.push(row("In stock", listed(recruits, "and")));
    }
    if site.is_locked {
        rows.push(row("Locked", "no troops can be taken out of it"));
    }
    rows
}

/// Empty if no enemy hero is seen on the cell.
fn rival_text(view: View<'_>, cell: CellId) -> String {
    let rules = view.rules();
    let Some((rival, stats)) = view.rivals().find(|(rival, _)| rival.cell == cell) else { return String::new() };
    let class = &rules.battle[rival.class].name;
    let health = stats.health(rules) - rival.wounds;
    let army = army_text(rules, &rival.army);
    paragraph(&format!("An enemy {class} of level {}, with {health} health and {army}.", rival.level))
}

/// Empty if nobody defends the cell.
fn defenders_table(view: View<'_>, cell: CellId) -> String {
    let defenders = defenders(view, cell);
    if defenders.is_empty() {
        return String::new();
    }
    let rules = &view.rules().battle;
    let mut table = Table::new([">Count", "Creature"].into_iter().chain(stat_headings(rules)).chain([">Worth"]));
    for troop in defenders.iter().flat_map(|army| &army.troops) {
        let unit = &rules[troop.unit];
        let worth = (i64::from(troop.count) * unit.price).to_string();
        let stack = [troop.count.to_string(), unit.name.clone()];
        table.row(stack.into_iter().chain(stat_cells(rules, unit.stats)).chain([worth]));
    }
    table.to_string()
}

fn journey_text(view: View<'_>, hero: &Hero, cell: CellId) -> String {
    let from = view.grid().spot(hero.cell);
    match journey_cost(view, hero, cell) {
        Some(cost) => {
            let arrival = arrival_text(hero, cost);
            format!("From {from} it is {cost} movement, and the hero has {}: {arrival}.", hero.movement)
        }
        None => format!("No way leads there from {from}."),
    }
}

/// In movement points.
fn journey_cost(view: View<'_>, hero: &Hero, goal: CellId) -> Option<u32> {
    if view.grid().spot(hero.cell).level != view.grid().spot(goal).level {
        return None;
    }
    let pathfinder = view.pathfinder(hero);
    // A route runs backwards from the goal, and leaves out the start.
    let mut cells = pathfinder.route(hero.cell, goal)?;
    cells.push(hero.cell);
    cells.reverse();
    Some(cells.windows(2).filter_map(|step| pathfinder.step(step[0], step[1])).sum())
}

/// The odds against whoever defends a cell, and against the keepers inside.
fn attack_forecasts(view: View<'_>, hero: &Hero, cell: CellId) -> String {
    let worth = hero.army.worth(view.rules());
    let sentence = |AttackOdds { wins, mean_losses }: AttackOdds, on_whom: &str| {
        paragraph(&format!(
            "Left to Auto, this hero wins {wins} of {TRIALS} imagined attacks{on_whom}, and loses about \
             {mean_losses} of an army worth {worth} gold."
        ))
    };
    let mut text = String::new();
    if !defenders(view, cell).is_empty()
        && let Some(odds) = odds_against_defenders(view, hero, cell)
    {
        text += &sentence(odds, "");
    }
    if let Some(site) = view.site(cell)
        && let Some(odds) = odds_against_keepers(view, hero, site)
    {
        text += &sentence(odds, " on the keepers");
    }
    text
}
