//! What a lord has found out on the map: keys, clues, rumours, and reports on the enemy.

use super::layout::{heading, labelled, row};
use super::wording::area_text;
use crate::core::prose::listed;
use crate::games::realm::engine::event::{Gain, VisitResult};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::{Event, View};

pub(crate) fn notes_screen(view: View<'_>) -> String {
    let notes = [
        ("Keys", keys_text(view)),
        ("Clues", clue_text(view)),
        ("Thieves", enemy_report(view)),
        ("Rumour", rumour_text(view)),
    ];
    heading("Notes") + &labelled(notes.map(|(label, text)| row(label, text.unwrap_or("none".into()))))
}

fn keys_text(view: View<'_>) -> Option<String> {
    let colours = view.lord().discoveries.key_colours();
    (!colours.is_empty()).then(|| listed(colours, "and"))
}

fn clue_text(view: View<'_>) -> Option<String> {
    let discoveries = view.lord().discoveries;
    let area = discoveries.dig_area?;
    if discoveries.has_dug_there {
        return Some("You have dug in the right place.".into());
    }
    Some(format!("Something is buried {}, marked ? on the map. Dig takes a whole day.", area_text(area)))
}

fn rumour_text(view: View<'_>) -> Option<String> {
    let cell = view.lord().discoveries.rumour?;
    let kind = view.site(cell)?.kind?;
    Some(format!("The tavern talks of the {} at {}.", view.rules().objects.name(kind), view.grid().spot(cell)))
}

fn enemy_report(view: View<'_>) -> Option<String> {
    let enemy = view.intelligence()?;
    let mut report = format!(
        "The enemy on day {}: gold {}, army {}, worth {}, heroes {}, mines {}, buildings {}.",
        enemy.day, enemy.gold, enemy.army_worth, enemy.worth, enemy.heroes, enemy.mines, enemy.buildings
    );
    if let Some(secrets) = enemy.secrets {
        report += &format!(
            " It has {}, and gains {} gold a day. Its best hero is of level {}, and its strongest army is {}.",
            secrets.stock,
            secrets.daily_gold,
            secrets.highest_level,
            listed(secrets.strongest_army, "and")
        );
    }
    Some(report)
}

/// What a player at the prompt is told beyond an event's own sentence.
pub(crate) fn follow_up(view: View<'_>, event: Event) -> Option<String> {
    let is_water = |spot: Spot| view.rules().is_water(view.lord().fog[view.grid().cell_at(spot)]);
    match event {
        Event::Travelled { from, to, .. } if is_water(to) && !is_water(from) => {
            Some("The hero is aboard; Go to any shore lands it.".into())
        }
        Event::Gained { gain: Gain::Report, .. } => enemy_report(view),
        Event::Gained { gain: Gain::Clue(_), .. } => Some("Notes keeps the clue.".into()),
        Event::Visited { at, visit_result: VisitResult::Denied, .. } => Some(format!("Look {at} tells why.")),
        _ => None,
    }
}
