//! The news of the living map in sentences. Like news of one day shares a sentence, so that a day stays short.

use crate::core::game::Side;
use crate::core::input::text::{counted, listed};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{QuitReason, SimulationEvent, WalkerKind, WalkerLabel};
use crate::games::realm::ui::screens::simulation::bounties::ending_text;

/// More than these are counted, not named.
const MOST_NAMED: usize = 4;

#[derive(PartialEq)]
enum Topic {
    Taking(u32),
    Quitting(u32, QuitReason),
    Closing(u32),
    Arrivals,
    Levels,
    Deaths,
    Kills,
    Deliveries,
    Sacks,
}

/// News without one has a sentence to itself.
fn topic(news: SimulationEvent) -> Option<Topic> {
    Some(match news {
        SimulationEvent::Taken { number, .. } => Topic::Taking(number),
        SimulationEvent::Quit { number, reason, .. } => Topic::Quitting(number, reason),
        SimulationEvent::Closed { number, .. } | SimulationEvent::Earned { number, .. } => Topic::Closing(number),
        SimulationEvent::Arrived { .. } => Topic::Arrivals,
        SimulationEvent::GainedLevel { .. } => Topic::Levels,
        SimulationEvent::Died { .. } => Topic::Deaths,
        SimulationEvent::Killed { who: WalkerLabel { kind: WalkerKind::Raider(_), .. }, .. } => Topic::Kills,
        SimulationEvent::Delivered { .. } => Topic::Deliveries,
        SimulationEvent::Sacked { .. } => Topic::Sacks,
        _ => return None,
    })
}

/// Each once, and whether they are several.
fn some_of(items: impl Iterator<Item = String>) -> (String, bool) {
    let mut named: Vec<String> = Vec::new();
    for item in items {
        if !named.contains(&item) {
            named.push(item);
        }
    }
    let count = named.len();
    if count > MOST_NAMED {
        named.truncate(MOST_NAMED - 1);
        named.push(format!("{} more", count - named.len()));
    }
    (listed(named, "and"), count > 1)
}

fn subject(news: SimulationEvent) -> Option<WalkerLabel> {
    match news {
        SimulationEvent::Taken { by, .. }
        | SimulationEvent::Quit { by, .. }
        | SimulationEvent::Earned { by, .. }
        | SimulationEvent::Delivered { by, .. } => Some(by),
        SimulationEvent::Arrived { who }
        | SimulationEvent::GainedLevel { who, .. }
        | SimulationEvent::Died { who, .. }
        | SimulationEvent::Killed { who, .. } => Some(who),
        _ => None,
    }
}

fn gold_of(news: &SimulationEvent) -> i64 {
    match *news {
        SimulationEvent::Died { gold, .. }
        | SimulationEvent::Killed { gold, .. }
        | SimulationEvent::Delivered { gold, .. } => gold,
        SimulationEvent::Sacked { worth, .. } => worth,
        _ => 0,
    }
}

fn excuse_text(reason: QuitReason) -> &'static str {
    match reason {
        QuitReason::Wounds => "too badly hurt",
        QuitReason::Odds => "the odds have collapsed",
        QuitReason::Alone => "nobody else came",
        QuitReason::Warned => "it lies in a warned area",
    }
}

/// The sentence for the event at `place`, unless an earlier one has told it.
pub(crate) fn sentence(rules: &PublicRules, names: [&str; 2], events: &[Event], place: usize) -> Option<String> {
    let Event::Simulation { side, event: news } = events[place] else { return None };
    let alike = |event: &Event| match *event {
        Event::Simulation { side: own, event: other } if own == side && topic(other) == topic(news) => Some(other),
        _ => None,
    };
    match topic(news) {
        None => told(rules, names, side, &[news]),
        Some(_) if events[..place].iter().rev().any(|event| alike(event).is_some()) => None,
        Some(_) => told(rules, names, side, &events[place..].iter().filter_map(alike).collect::<Vec<_>>()),
    }
}

fn told(rules: &PublicRules, names: [&str; 2], side: Side, all: &[SimulationEvent]) -> Option<String> {
    let (lord, gold) = (names[side], all.iter().map(gold_of).sum::<i64>());
    let (people, are_several) = some_of(all.iter().filter_map(|&news| subject(news)).map(|who| who.name(rules)));
    let s = if are_several { "" } else { "s" };
    let with_gold = |words: &str| if gold > 0 { format!(", {words} {gold} gold") } else { String::new() };
    Some(match all[0] {
        SimulationEvent::Posted { number, kind, at, reward, is_granted } => {
            let verb = if is_granted { "is granted" } else { "posts" };
            let reward = if kind == BountyKind::Warning { String::new() } else { format!(", for {reward} gold") };
            format!("{lord} {verb} bounty {number}: {} at {at}{reward}", kind.name())
        }
        SimulationEvent::Taken { number, .. } => format!("{people} take{s} {lord}'s bounty {number}"),
        SimulationEvent::Quit { number, reason, .. } => {
            format!("{people} give{s} up {lord}'s bounty {number}: {}", excuse_text(reason))
        }
        SimulationEvent::SetOut { number, party } => {
            format!("A party of {party} sets out for {lord}'s bounty {number}")
        }
        SimulationEvent::Closed { number, kind, ending, paid, refunded } => {
            let end = ending_text(kind, ending);
            let paid =
                (paid > 0).then(|| format!("{people} {} {paid} gold", if are_several { "share" } else { "gets" }));
            let gold: Vec<_> =
                paid.into_iter().chain((refunded > 0).then(|| format!("{refunded} gold comes back"))).collect();
            let colon = if gold.is_empty() { "" } else { ": " };
            format!("{lord}'s bounty {number} ({}) {end}{colon}{}", kind.name(), gold.join(", and "))
        }
        SimulationEvent::Earned { .. } => return None,
        SimulationEvent::Arrived { .. } => format!("{people} come{s} to {lord}'s castle"),
        SimulationEvent::GainedLevel { level, .. } if all.len() == 1 => {
            format!("{lord}'s {people} reaches level {level}")
        }
        SimulationEvent::GainedLevel { .. } => format!("{lord}'s {people} rise{s} in level"),
        SimulationEvent::Died { at, by, .. } if all.len() == 1 => {
            format!("{lord} loses {people} to {} at {at}{}", by.name(rules), with_gold("with"))
        }
        SimulationEvent::Died { .. } => format!("{lord} loses {people}{}", with_gold("with")),
        SimulationEvent::Killed { who, at, by, .. } if all.len() == 1 => {
            let verb = if matches!(who.kind, WalkerKind::Stronghold(_)) { "razes" } else { "kills" };
            format!("{lord}'s {} {verb} {people} at {at}{}", by.name(rules), with_gold("which brings"))
        }
        SimulationEvent::Killed { .. } => {
            format!("{lord}'s people kill {}{}", counted(all.len(), "raider"), with_gold("which brings"))
        }
        SimulationEvent::Delivered { .. } => {
            let goods: i64 = all
                .iter()
                .map(|news| if let SimulationEvent::Delivered { goods, .. } = news { *goods } else { 0 })
                .sum();
            let load = [(gold, "gold"), (goods, "goods")].into_iter().filter(|part| part.0 > 0);
            format!("{people} bring{s} {lord} {}", listed(load.map(|(amount, ware)| format!("{amount} {ware}")), "and"))
        }
        SimulationEvent::Sacked { .. } => {
            let spot = |news: &SimulationEvent| {
                if let SimulationEvent::Sacked { at, .. } = news { Some(at.to_string()) } else { None }
            };
            format!("Raiders rob {lord} of {gold} gold's worth at {}", some_of(all.iter().filter_map(spot)).0)
        }
    })
}
