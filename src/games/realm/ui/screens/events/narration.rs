//! Chooses the sentence for each of a command's events. `names` are always the two players'.

use super::command_text::command_sentence;
use super::{news_text, visit_text};
use crate::core::game::Side;
use crate::core::prose::counted;
use crate::games::battle::engine as battle;
use crate::games::battle::ui::screens::{narration as battle_narration, summary as battle_summary};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::ui::screens::summary::outcome_text;
use crate::games::realm::ui::screens::wording::troops_text;

/// The names of a battle's attacker and defender.
pub(crate) fn battle_names(lords: [Option<Side>; 2], names: [&str; 2]) -> [&str; 2] {
    lords.map(|lord| lord.map_or("The neutral army", |side| names[side]))
}

/// The sentences for the events of one command, without what happened inside a battle.
pub(crate) fn narrate(rules: &PublicRules, names: [&str; 2], events: &[Event]) -> Vec<String> {
    (0..events.len()).filter_map(|index| narrate_one(rules, names, events, index)).collect()
}

/// The sentence for one of a command's events, which may depend on the others.
pub(crate) fn narrate_one(rules: &PublicRules, names: [&str; 2], events: &[Event], index: usize) -> Option<String> {
    let sentence = match events[index..] {
        [Event::Simulation { .. }, ..] => news_text::sentence(rules, names, events, index),
        [Event::Used { object, .. }] => visit_text::fruitless_use(rules, object),
        // The claim's sentence names the object and its place.
        [Event::Visited { .. }, Event::Claimed { .. }, ..] => None,
        _ => event_sentence(rules, names, events[index]),
    };
    Some(sentence? + ".")
}

/// The sentences for what happened inside a battle, which [`narrate`] leaves out.
pub(crate) fn narrate_battle(rules: &PublicRules, names: [&str; 2], events: &[Event]) -> Vec<String> {
    let mut battle_lords = None;
    let mut battle_events = Vec::new();
    for &event in events {
        // The battle's end is told by the realm's own `FightEnded`.
        if let Event::Battle { lords, event } = event
            && !matches!(event, battle::Event::Ended { .. })
        {
            battle_lords.get_or_insert(lords);
            battle_events.push(event);
        }
    }
    match battle_lords {
        Some(lords) => battle_narration::narrate(&rules.battle, battle_names(lords, names), &battle_events),
        None => Vec::new(),
    }
}

/// Without its full stop.
fn event_sentence(rules: &PublicRules, names: [&str; 2], event: Event) -> Option<String> {
    Some(match event {
        Event::TurnBegan { .. } | Event::Used { .. } | Event::Battle { .. } | Event::Simulation { .. } => return None,
        Event::Ordered { side, command, gold } => command_sentence(rules, names[side], command, gold)?,
        Event::Travelled { side, from, to } => format!("{}'s hero travels from {from} to {to}", names[side]),
        Event::Visited { side, object, at, visit_result } => {
            visit_text::visit(rules, names[side], object, at, visit_result)
        }
        Event::Paid { side, resource, amount } => format!("{} pays {amount} {}", names[side], resource.key()),
        Event::Gained { side, gain } => visit_text::gain(rules, names[side], gain),
        Event::Passed { side, at, to } => visit_text::passage(names[side], at, to),
        Event::Claimed { side, object, at, from } => {
            visit_text::claim(rules, names[side], object, at, from.map(|from| names[from]))
        }
        Event::Found { side, resource, amount } => format!("{} gains {amount} {}", names[side], resource.key()),
        Event::Taught { side, attribute, points } => {
            format!("{}'s hero gains {points} {}", names[side], attribute.title())
        }
        Event::GotArtifact { side, artifact, is_kept: true } => {
            format!("{} gets the {}", names[side], rules.artifacts.name(artifact))
        }
        Event::GotArtifact { artifact, is_kept: false, .. } => {
            format!("The pack is full, so the {} is lost", rules.artifacts.name(artifact))
        }
        Event::GotBuilding { side, project } => {
            format!("{}'s castle gains the {}", names[side], rules.projects.name(project))
        }
        Event::Experienced { side, amount, levels: 0 } => format!("{}'s hero gains {amount} experience", names[side]),
        Event::Experienced { side, amount, levels } => {
            format!("{}'s hero gains {amount} experience, and rises {}", names[side], counted(levels, "level"))
        }
        Event::Learnt { side, skill, grade } => {
            format!("{}'s hero learns {} {grade}", names[side], rules.skills.name(skill))
        }
        Event::FightBegan { lords: lords @ [_, defender], at } => {
            let [attacker, _] = battle_names(lords, names);
            format!("{attacker} attacks {} at {at}", defender.map_or("a neutral army", |side| names[side]))
        }
        Event::Disobeyed { side, unit, count } => {
            format!("{} of {}, long unpaid, will not fight", troops_text(rules, count, unit), names[side])
        }
        Event::FightEnded { lords, outcome, losses: [attacker_losses, defender_losses] } => {
            let result = battle_summary::outcome_text(outcome, battle_names(lords, names));
            format!("{result}; the attacker lost {attacker_losses} gold's worth, and the defender {defender_losses}")
        }
        Event::HeroLost { side, at } => format!("{} loses the hero at {at}", names[side]),
        Event::Collected { side, gold, goods: 0 } => format!("A new week brings {} {gold} gold", names[side]),
        Event::Collected { side, gold, goods } => {
            format!("A new week brings {} {gold} gold, and {goods} goods to sell", names[side])
        }
        Event::Billed { side, due, paid } if paid == due => format!("{} pays {due} gold of upkeep", names[side]),
        Event::Billed { side, due, paid } => format!("{} can pay only {paid} of {due} gold of upkeep", names[side]),
        Event::Plundered { side, people } => {
            format!("{}'s starving troops plunder a village, which loses {people} people", names[side])
        }
        Event::Deserted { side, unit, count } => {
            let count = u32::try_from(count).unwrap_or(u32::MAX);
            format!("{} loses {} to desertion", names[side], troops_text(rules, count, unit))
        }
        Event::Fled { side, people } => format!("{people} people flee {}'s taxes", names[side]),
        Event::Ruined { side, settlements } => {
            format!("{}'s taxes ruin {} for good", names[side], counted(settlements, "settlement"))
        }
        Event::Rumoured { side, object, at } => {
            format!("In a tavern {} hears of the {} at {at}", names[side], rules.objects.name(object))
        }
        Event::Ended { outcome } => outcome_text(outcome, names),
    })
}
