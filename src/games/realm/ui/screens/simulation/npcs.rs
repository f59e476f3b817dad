//! Those who walk the living map, the buildings there, and the gold that is on its way.

use super::bounties::{offer, standing};
use super::opinions::verdict;
use crate::core::game::Side;
use crate::core::input::names::fold;
use crate::core::input::text::counted;
use crate::core::prose::{paragraph, sentence};
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::rules::{Resource, Resources};
use crate::games::realm::engine::simulation::{Activity, Building, Walker, WalkerId, WalkerKind};
use crate::games::realm::ui::screens::wording::{Row, heading, item, labelled};
use crate::ui::table::Table;

pub(crate) fn figures(walker: &Walker) -> String {
    let body = walker.stats;
    format!("health {}/{}, attack {}, armor {}", walker.health, body.health, body.attack, body.armor)
}

/// Only for a lord's own.
pub(crate) fn doing(view: View<'_>, walker: &Walker) -> String {
    let job = view.bounties().find(|bounty| bounty.takers.contains(&walker.id));
    let named = |id| {
        let foe = view.walkers().find(|foe| foe.id == id);
        foe.map_or("an enemy".into(), |foe| foe.label().name(view.rules()))
    };
    match (job, walker.activity) {
        (Some(bounty), _) => format!("on bounty {}", bounty.number),
        (_, Activity::Rest(_)) if walker.is_indoors => "resting".into(),
        (_, Activity::Rest(_)) if walker.health == walker.stats.health => "heading back".into(),
        (_, Activity::Rest(_)) => "going to rest".into(),
        (_, Activity::Shop { .. }) => "shopping".into(),
        (_, Activity::Chase { enemy: id, .. }) => format!("chasing {}", named(id)),
        (_, Activity::Assault(id)) => format!("raiding {}", named(id)),
        (_, Activity::Roam(_)) if walker.is_adventurer() => "strolling".into(),
        (_, Activity::Roam(_)) => "on patrol".into(),
        (_, Activity::Outward(cell)) => format!("bound for {}", view.grid().spot(cell)),
        (_, Activity::Homeward) => "going home".into(),
        (_, Activity::Stay(_)) => "making a stop".into(),
        (_, Activity::Idle) => "idle".into(),
    }
}

pub(crate) fn adventurers(view: View<'_>) -> String {
    let rules = view.rules();
    let mut table = Table::new(["Who", ">Level", "Nature", ">Health", ">Gold", ">Potions", "At", "Now"]);
    for one in view.adventurers() {
        // The card has the rest of a long phrase.
        let now =
            if matches!(one.activity, Activity::Chase { .. } | Activity::Assault(_)) && one.profile.bounty.is_none() {
                doing(view, one).split(' ').take(1).collect()
            } else {
                doing(view, one)
            };
        table.row([
            one.label().name(rules),
            one.profile.level.to_string(),
            rules.simulation.personalities.name(one.profile.personality).into(),
            format!("{}%", one.health_percent()),
            one.gold.to_string(),
            one.profile.potions.to_string(),
            one.at.to_string(),
            now,
        ]);
    }
    let others = view.walkers().filter(|walker| !(walker.is_adventurer() && walker.lord == Some(view.side())));
    let others: String = others.map(|walker| item(&brief(view, walker, true))).collect();
    let others = if others.is_empty() { others } else { heading("Others in sight") + &others };
    heading(&format!("Adventurers: {}, with room for {}", view.adventurers().count(), view.adventurer_capacity()))
        + &table.to_string()
        + &others
        + &paragraph("Look On N tells more of one. They take no orders: Post a bounty.")
}

fn whose(view: View<'_>, lord: Option<Side>) -> &'static str {
    lord.map_or("", |lord| if lord == view.side() { ", yours" } else { ", the enemy's" })
}

fn brief(view: View<'_>, walker: &Walker, with_place: bool) -> String {
    let at = if with_place { format!(", at {}", walker.at) } else { String::new() };
    let state = match walker.lord == Some(view.side()) {
        true if walker.load != Resources::default() => format!("{}, with {}", doing(view, walker), walker.load.text()),
        true => doing(view, walker),
        false => figures(walker),
    };
    format!("{}{}{at}: {state}", walker.label().name(view.rules()), whose(view, walker.lord))
}

fn mind_rows(view: View<'_>, one: &Walker) -> Vec<Row> {
    let (simulation, profile) = (&view.rules().simulation, &one.profile);
    let gear: Vec<&str> =
        simulation.outfits.ids().take(profile.outfits).map(|id| simulation.outfits.name(id)).collect();
    let gear = gear.iter().map(|name| format!(", {name}")).collect::<String>();
    let next = simulation.adventurers.level_experience * profile.level;
    let nature =
        crate::games::realm::ui::screens::reference::simulation_entries::temper_text(view.rules(), profile.personality);
    let rows = [
        (
            "Level",
            format!("{}, with {} of {next} experience, and {} fame", profile.level, profile.experience, profile.fame),
        ),
        ("Nature", format!("{}: {nature}", simulation.personalities.name(profile.personality))),
        ("Has", format!("{} gold, {}{gear}", one.gold, counted(profile.potions, "potion"))),
    ];
    let opinions = view.bounties().map(|bounty| (format!("Bounty {}", bounty.number), verdict(view, one, bounty)));
    rows.into_iter().map(|(label, text)| (label.into(), text)).chain(opinions).collect()
}

fn card(view: View<'_>, walker: &Walker) -> String {
    let (rules, is_own) = (view.rules(), walker.lord == Some(view.side()));
    let shield = if walker.shield > 0 { format!(", shield {}", walker.shield) } else { String::new() };
    let mut rows: Vec<Row> =
        vec![("Body".into(), format!("{}, range {}{shield}", figures(walker), walker.stats.range))];
    rows.extend(is_own.then(|| ("Now".into(), doing(view, walker))));
    rows.extend((is_own && walker.load != Resources::default()).then(|| ("Bears".into(), walker.load.text())));
    match walker.kind {
        WalkerKind::Adventurer(_) if is_own => rows.extend(mind_rows(view, walker)),
        WalkerKind::Stronghold(lair) => {
            rows.extend(crate::games::realm::ui::screens::reference::simulation_entries::lair_rows(rules, lair))
        }
        _ => {}
    }
    if walker.lord.is_none() || walker.is_carrier() {
        rows.push(("Try".into(), format!("Post {} On {}", if is_own { "Rescue" } else { "Kill" }, walker.id)));
    }
    heading(&format!("{}{}, at {}", walker.label().name(rules), whose(view, walker.lord), walker.at)) + &labelled(rows)
}

/// The card for "Ranger 7" or "On 7". `None` if the name is not of that form.
pub(crate) fn named(view: View<'_>, name: &str) -> Option<Result<String, String>> {
    let (kind, id) = name.rsplit_once(char::is_whitespace)?;
    let (kind, id) = (fold(kind.trim()), WalkerId(id.parse().ok()?));
    let is_meant =
        |walker: &&Walker| walker.id == id && [fold("On"), fold(walker.kind.name(view.rules()))].contains(&kind);
    let card = view.walkers().find(is_meant).map(|walker| card(view, walker));
    (card.is_some() || kind == fold("On"))
        .then(|| card.ok_or_else(|| format!("nobody in sight has the number {id}; Adventurers lists them")))
}

fn building_text(view: View<'_>, cell: CellId, side: Side, building: Building) -> Option<String> {
    let (estate, is_own) = (view.outposts(), side == view.side());
    let does = match building {
        Building::Castle | Building::Holding => return None,
        _ if !is_own => String::new(),
        Building::Village => {
            let place = estate.villages.iter().position(|village| village.cell == cell)?;
            let (village, coffer) =
                (view.lord().economy.population.settlements.get(place + 1)?, estate.villages[place].coffer);
            let tax =
                if coffer == Resources::default() { "No tax".into() } else { format!("A tax of {}", coffer.text()) };
            format!(" {} people, wealth {}%. {tax} waits for the collector.", village.people, village.wealth)
        }
        Building::Post => " Your exports are paid for when the caravan brings them here.".into(),
        Building::Tavern => " Your adventurers rest and shop here.".into(),
    };
    Some(paragraph(&format!("{}{}.{does}", building.name(), whose(view, Some(side)))))
}

/// All of the living map that is on a cell.
pub(crate) fn at(view: View<'_>, cell: CellId) -> String {
    let (spot, mut text) = (view.grid().spot(cell), String::new());
    for side in Side::BOTH {
        let here = view.buildings(side).filter(|building| building.0 == cell);
        text.extend(here.filter_map(|(_, building)| building_text(view, cell, side, building)));
    }
    match view.walkers().filter(|walker| walker.cell == cell).collect::<Vec<_>>()[..] {
        [] => {}
        [only] if view.site(cell).is_none() => text += &card(view, only),
        // A castle's own news must not scroll away under its guests.
        ref all if cell == view.castle().cell => {
            let names: Vec<String> = all.iter().map(|walker| walker.label().name(view.rules())).collect();
            text += &paragraph(&format!("Here: {}.", names.join(", ")));
        }
        ref all => text.extend(all.iter().map(|walker| item(&brief(view, walker, false)))),
    }
    for bounty in view.bounties() {
        let is_near =
            spot.level == 0 && i64::from(spot.distance(bounty.at)) <= view.rules().simulation.warning_radius();
        let (number, standing) = (bounty.number, sentence(&standing(view, bounty)));
        if bounty.at == spot {
            text += &paragraph(&format!("The flag of bounty {number}: {}. {standing}", offer(view, bounty)));
        } else if bounty.kind == BountyKind::Warning && is_near {
            text += &paragraph(&format!("It lies in the area of your Warning, bounty {number}."));
        } else if bounty.rally.is_some_and(|rally| rally.cell == cell && !rally.has_set_out) {
            text += &paragraph(&format!("The rally of bounty {number}. {standing}"));
        }
    }
    text
}

pub(crate) fn gold_in_transit(view: View<'_>) -> i64 {
    view.in_transit().iter().map(|part| part[Resource::Gold]).sum()
}

/// What is the lord's, but not in its treasury.
pub(crate) fn outstanding(view: View<'_>) -> Option<String> {
    let held: i64 = view.bounties().map(|bounty| bounty.escrow.own()).sum();
    let places = ["in the villages", "waiting for the caravan", "on the road"];
    let parts = places.into_iter().zip(view.in_transit()).filter(|part| part.1 != Resources::default());
    let parts: Vec<String> = parts.map(|(place, wares)| format!("{} {place}", wares.text())).collect();
    let transit = if parts.is_empty() { "nothing".into() } else { parts.join("; ") };
    view.rules().simulation.is_on.then(|| format!("Held in bounties: {held} gold. In transit: {transit}."))
}
