//! The realm's events in sentences.

use super::news_text;
use super::visit_text;
use crate::core::game::Side;
use crate::core::input::text::counted;
use crate::games::battle::ui::screens::narration::{self, creatures};
use crate::games::realm::engine::economy::Seller;
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::simulation::TargetRef;
use crate::games::realm::engine::{Command, Event};
use crate::games::realm::ui::screens::summary::outcome_text;

/// The names of a battle's two sides.
pub(crate) fn battle_names(lords: [Option<Side>; 2], names: [&str; 2]) -> [&str; 2] {
    lords.map(|lord| lord.map_or("The neutral army", |side| names[side]))
}

/// The sentences for the events of one command, less the blows of any battle. `names` are the players'.
pub(crate) fn narrate(rules: &PublicRules, names: [&str; 2], events: &[Event]) -> Vec<String> {
    (0..events.len()).filter_map(|place| narrate_one(rules, names, events, place)).collect()
}

/// The sentence for one of a command's events.
pub(crate) fn narrate_one(rules: &PublicRules, names: [&str; 2], events: &[Event], place: usize) -> Option<String> {
    let sentence = match events[place..] {
        [Event::Simulation { .. }, ..] => news_text::sentence(rules, names, events, place),
        [Event::Used { object, .. }] => visit_text::empty_use(rules, object),
        // The claim names the object and its place.
        [Event::Visited { .. }, Event::Claimed { .. }, ..] => None,
        _ => sentence(rules, names, events[place]),
    };
    sentence.map(|sentence| sentence + ".")
}

/// The blows that [`narrate`] leaves out.
pub(crate) fn narrate_blows(rules: &PublicRules, names: [&str; 2], events: &[Event]) -> Vec<String> {
    let blows = events
        .iter()
        .filter_map(|&event| if let Event::Battle { lords, event } = event { Some((lords, event)) } else { None });
    let (lords, blows): (Vec<_>, Vec<_>) =
        blows.filter(|(_, event)| !matches!(event, crate::games::battle::engine::Event::Ended { .. })).unzip();
    lords
        .first()
        .map(|&lords| narration::narrate(&rules.battle, battle_names(lords, names), &blows))
        .unwrap_or_default()
}

fn sentence(rules: &PublicRules, names: [&str; 2], event: Event) -> Option<String> {
    let (object, troops) = (
        |object| rules.objects.name(object),
        |count: u32, unit: crate::games::battle::engine::UnitId| creatures(count, &rules.battle[unit].name),
    );
    Some(match event {
        Event::TurnBegan { .. } | Event::Battle { .. } | Event::Simulation { .. } => return None,
        Event::Ordered { side, command, gold } => {
            let price = match gold {
                0 => String::new(),
                _ if matches!(command, Command::Raise(..)) => format!(" by {gold} gold"),
                _ if command == Command::Pay => format!(": {gold} gold"),
                _ => format!(" for {} gold", gold.abs()),
            };
            format!("{} {}{price}", names[side], deed(rules, command)?)
        }
        Event::Travelled { side, from, to } => format!("{}'s hero travels from {from} to {to}", names[side]),
        Event::Visited { side, object: kind, at, visit_result } => {
            visit_text::visit(rules, names[side], kind, at, visit_result)
        }
        Event::Used { .. } => return None,
        Event::Paid { side, resource, amount } => format!("{} pays {amount} {}", names[side], resource.key()),
        Event::Gained { side, gain } => visit_text::gain(rules, names[side], gain),
        Event::Passed { side, at, to } => visit_text::passage(names[side], at, to),
        Event::Claimed { side, object: kind, at, from } => {
            let from = from.map(|from| format!(" from {}", names[from])).unwrap_or_default();
            let yields = rules.objects[kind].yields().map(|wares| format!(": {} a day", wares.text()));
            let grants = Some(rules.objects[kind].grants.text()).filter(|grants| !grants.is_empty());
            let boon = yields.or(grants.map(|grants| format!(": {grants}"))).unwrap_or_default();
            format!("{} takes the {} at {at}{from}{boon}", names[side], object(kind))
        }
        Event::Found { side, resource, amount } => format!("{} gains {amount} {}", names[side], resource.key()),
        Event::Taught { side, attribute, points } => {
            format!("{}'s hero gains {points} {}", names[side], attribute.title())
        }
        Event::GotArtifact { side, artifact, is_kept: true } => {
            format!("{} gets the {}", names[side], rules.artifacts.name(artifact))
        }
        Event::GotArtifact { artifact, .. } => {
            format!("The pack is full, so the {} is lost", rules.artifacts.name(artifact))
        }
        Event::GotBuilding { side, project } => {
            format!("{}'s castle gains the {}", names[side], rules.projects.name(project))
        }
        Event::Experienced { side, amount, levels } => {
            let levels = if levels == 0 { String::new() } else { format!(", and rises {}", counted(levels, "level")) };
            format!("{}'s hero gains {amount} experience{levels}", names[side])
        }
        Event::Learnt { side, skill, grade } => {
            format!("{}'s hero learns {} {grade}", names[side], rules.skills.name(skill))
        }
        Event::FightBegan { lords, at } => {
            format!(
                "{} attacks {} at {at}",
                battle_names(lords, names)[0],
                lords[1].map_or("a neutral army", |side| names[side])
            )
        }
        Event::Disobeyed { side, unit, count } => {
            format!("{} of {}, long unpaid, will not fight", troops(count, unit), names[side])
        }
        Event::FightEnded { lords, outcome, losses } => {
            let result = crate::games::battle::ui::screens::summary::outcome_text(outcome, battle_names(lords, names));
            format!("{result}; the attacker lost {} gold's worth, and the defender {}", losses[0], losses[1])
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
            format!("{} loses {} to desertion", names[side], troops(count.min(u32::MAX.into()) as u32, unit))
        }
        Event::Fled { side, people } => format!("{people} people flee {}'s taxes", names[side]),
        Event::Ruined { side, settlements } => {
            format!("{}'s taxes ruin {} for good", names[side], counted(settlements, "settlement"))
        }
        Event::Rumoured { side, object: kind, at } => {
            format!("In a tavern {} hears of the {} at {at}", names[side], object(kind))
        }
        Event::Ended { outcome } => outcome_text(outcome, names),
    })
}

fn deed(rules: &PublicRules, command: Command) -> Option<String> {
    let battle_rules = &*rules.battle;
    let troops = |count: u32, unit: crate::games::battle::engine::UnitId| creatures(count, &battle_rules[unit].name);
    Some(match command {
        Command::Race(race) => format!("leads {}", battle_rules.race_name(race)),
        Command::Hero(class) => format!("picks the {}", battle_rules[class].name),
        Command::Assign(points, attribute) => format!("sets {} to {points}", attribute.title()),
        Command::Build(project) if rules.projects[project].is_knowledge => {
            format!("studies {}", rules.projects.name(project))
        }
        Command::Build(project) => format!("builds the {}", rules.projects.name(project)),
        Command::Deal(deal, _) => visit_text::deal(rules, deal),
        Command::Recruit(count, unit) => visit_text::deal(rules, Deal::Recruit(count, unit)),
        Command::Upgrade(unit) => visit_text::deal(rules, Deal::Upgrade(unit)),
        Command::Hire(class) => visit_text::deal(rules, Deal::Hire(class)),
        Command::CastOnMap(map_spell, _) => format!("casts {}", rules.map_spells.name(map_spell)),
        Command::CastOnAdventurer(map_spell, TargetRef::On(id), _) => {
            format!("casts {} on adventurer {id}", rules.map_spells.name(map_spell))
        }
        Command::CastOnAdventurer(map_spell, TargetRef::At(at), _) => {
            format!("casts {} on the adventurer at {at}", rules.map_spells.name(map_spell))
        }
        Command::Raise(number, _) => format!("raises bounty {number}"),
        Command::Lodge(at) => format!("builds a wayside tavern at {at}"),
        Command::Dig(_) => "digs for the whole day".into(),
        Command::Forge(gear, unit) => format!("fits {} to every {}", rules.gear.name(gear), battle_rules[unit].name),
        Command::Buy(amount, ware) => visit_text::deal(rules, Deal::Buy(amount, ware)),
        Command::Sell(amount, ware) => format!("sells {amount} {}", ware.key()),
        Command::Tax(rate) => format!("sets the tax to {rate} a head"),
        Command::Source(percent) => format!("sets the Source to {percent}%"),
        Command::Export(Seller::Castle) => "has the works' goods brought to the castle".into(),
        Command::Export(Seller::Steward) => "leaves the works' goods to the steward".into(),
        Command::Pay => "pays arrears".into(),
        Command::Train(attribute, hours, _) => format!("trains {} for {}", attribute.title(), counted(hours, "hour")),
        Command::Hunt(_) => "hunts for the rest of the day".into(),
        Command::Use(artifact, _) => format!("uses the {}", rules.artifacts.name(artifact)),
        Command::Drop(artifact, _) => format!("throws away the {}", rules.artifacts.name(artifact)),
        Command::Leave(count, unit, _) => format!("leaves {} as a garrison", troops(count, unit)),
        Command::Take(count, unit, _) => format!("takes {} from the garrison", troops(count, unit)),
        Command::Dismiss(count, unit, _) => format!("dismisses {}", troops(count, unit)),
        Command::Give(count, unit, _, to) => format!("hands {} to the hero at {to}", troops(count, unit)),
        _ => return None,
    })
}
