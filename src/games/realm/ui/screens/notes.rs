//! What a lord has gathered on the map: keys, clues, and word of the enemy.

use super::wording::{heading, labelled};
use crate::core::input::text::listed;
use crate::games::realm::engine::event::{Gain, VisitResult};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::COLOURS;
use crate::games::realm::engine::{Event, View};

pub(super) fn area_text([first, last]: [Spot; 2]) -> String {
    if first == last { format!("at {first}") } else { format!("between {first} and {last}") }
}

fn report(view: View<'_>) -> Option<String> {
    let enemy = view.intelligence()?;
    let secrets = enemy.secrets.map(|secrets| {
        format!(
            " It has {}, and gains {} gold a day. Its best hero is of level {}, and its strongest army is {}.",
            secrets.stock,
            secrets.daily_gold,
            secrets.highest_level,
            listed(secrets.strongest_army, "and")
        )
    });
    Some(format!(
        "The enemy on day {}: gold {}, army {}, worth {}, heroes {}, mines {}, buildings {}.{}",
        enemy.day,
        enemy.gold,
        enemy.army_worth,
        enemy.worth,
        enemy.heroes,
        enemy.mines,
        enemy.buildings,
        secrets.unwrap_or_default()
    ))
}

pub(crate) fn notes(view: View<'_>) -> String {
    let lord = view.lord();
    let keys: Vec<&str> = (0..).zip(COLOURS).filter(|key| lord.discoveries.has_key(key.0)).map(|key| key.1).collect();
    let clue = lord.discoveries.dig_area.map(|area| match lord.discoveries.has_dug_there {
        true => "You have dug in the right place.".into(),
        false => format!("Something is buried {}, marked ? on the map. Dig takes a whole day.", area_text(area)),
    });
    let rumour = lord.discoveries.rumour.and_then(|cell| {
        let name = view.rules().objects.name(view.site(cell)?.kind?);
        Some(format!("The tavern talks of the {name} at {}.", view.grid().spot(cell)))
    });
    let keys = (!keys.is_empty()).then(|| listed(keys, "and"));
    let rows = [("Keys", keys), ("Clues", clue), ("Thieves", report(view)), ("Rumour", rumour)];
    heading("Notes") + &labelled(rows.map(|(label, text)| (label.into(), text.unwrap_or("none".into()))))
}

/// What a player at the prompt is told beyond an event's sentence.
pub(crate) fn follow_up(view: View<'_>, event: Event) -> Option<String> {
    let is_water = |spot: Spot| view.rules().is_water(view.lord().fog[view.grid().cell_at(spot)]);
    match event {
        Event::Travelled { from, to, .. } if is_water(to) && !is_water(from) => {
            Some("The hero is aboard; Go to any shore lands it.".into())
        }
        Event::Gained { gain: Gain::Report, .. } => report(view),
        Event::Gained { gain: Gain::Clue(_), .. } => Some("Notes keeps the clue.".into()),
        Event::Visited { at, visit_result: VisitResult::Denied, .. } => Some(format!("Look {at} tells why.")),
        _ => None,
    }
}
