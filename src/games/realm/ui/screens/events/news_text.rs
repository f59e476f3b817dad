//! The simulation's events in sentences. Events on one topic share a sentence, so that a day's news stays short.

use crate::core::prose::{counted, listed};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{QuitReason, SimulationEvent, WalkerKind, WalkerLabel};
use crate::games::realm::ui::screens::simulation::bounty_text::ending_text;

/// A list has at most this many items. The last then counts those that are not named.
const MOST_LISTED: usize = 4;

#[derive(PartialEq)]
enum NewsTopic {
    BountyTaken { number: u32 },
    BountyQuit { number: u32, reason: QuitReason },
    BountyClosed { number: u32 },
    Arrivals,
    Levels,
    Deaths,
    RaidersKilled,
    Deliveries,
    Sacks,
}

/// An event without a topic has a sentence to itself.
fn topic(event: SimulationEvent) -> Option<NewsTopic> {
    Some(match event {
        SimulationEvent::Taken { number, .. } => NewsTopic::BountyTaken { number },
        SimulationEvent::Quit { number, reason, .. } => NewsTopic::BountyQuit { number, reason },
        SimulationEvent::Closed { number, .. } | SimulationEvent::Earned { number, .. } => {
            NewsTopic::BountyClosed { number }
        }
        SimulationEvent::Arrived { .. } => NewsTopic::Arrivals,
        SimulationEvent::GainedLevel { .. } => NewsTopic::Levels,
        SimulationEvent::Died { .. } => NewsTopic::Deaths,
        SimulationEvent::Killed { who, .. } if matches!(who.kind, WalkerKind::Raider(_)) => NewsTopic::RaidersKilled,
        SimulationEvent::Delivered { .. } => NewsTopic::Deliveries,
        SimulationEvent::Sacked { .. } => NewsTopic::Sacks,
        SimulationEvent::Posted { .. } | SimulationEvent::SetOut { .. } | SimulationEvent::Killed { .. } => {
            return None;
        }
    })
}

/// The sentence for the event at `index` and all later ones on its topic. `None` if an earlier sentence covers it.
pub(super) fn sentence(rules: &PublicRules, names: [&str; 2], events: &[Event], index: usize) -> Option<String> {
    let Event::Simulation { side, event } = events[index] else { return None };
    let Some(own_topic) = topic(event) else { return group_sentence(rules, names[side], &[event]) };
    let on_same_topic = |other: &Event| match *other {
        Event::Simulation { side: lord, event } if lord == side && topic(event).as_ref() == Some(&own_topic) => {
            Some(event)
        }
        _ => None,
    };
    let (earlier, from_here) = events.split_at(index);
    if earlier.iter().rev().any(|other| on_same_topic(other).is_some()) {
        return None;
    }
    let group: Vec<SimulationEvent> = from_here.iter().filter_map(on_same_topic).collect();
    group_sentence(rules, names[side], &group)
}

/// One sentence for some events on one topic.
fn group_sentence(rules: &PublicRules, lord: &str, group: &[SimulationEvent]) -> Option<String> {
    let subjects = distinct(group.iter().filter_map(|&event| subject(event)).map(|walker| walker.name(rules)));
    let people = short_list(&subjects);
    let are_several = subjects.len() > 1;
    // The ending of a verb that has `people` as its subject.
    let s = if are_several { "" } else { "s" };
    let gold: i64 = group.iter().map(|&event| gold_involved(event)).sum();
    let gold_clause = |words: &str| if gold > 0 { format!(", {words} {gold} gold") } else { String::new() };
    let is_single = group.len() == 1;
    Some(match group[0] {
        SimulationEvent::Posted { number, kind, at, reward, is_granted } => {
            let verb = if is_granted { "is granted" } else { "posts" };
            let reward = if kind == BountyKind::Warning { String::new() } else { format!(", for {reward} gold") };
            format!("{lord} {verb} bounty {number}: {} at {at}{reward}", kind.name())
        }
        SimulationEvent::Taken { number, .. } => format!("{people} take{s} {lord}'s bounty {number}"),
        SimulationEvent::Quit { number, reason, .. } => {
            format!("{people} give{s} up {lord}'s bounty {number}: {}", quit_reason_text(reason))
        }
        SimulationEvent::SetOut { number, party } => {
            format!("A party of {party} sets out for {lord}'s bounty {number}")
        }
        SimulationEvent::Closed { number, kind, ending, paid, refunded } => {
            let payout = payout_clause(&subjects, paid, refunded);
            format!("{lord}'s bounty {number} ({}) {}{payout}", kind.name(), ending_text(kind, ending))
        }
        SimulationEvent::Earned { .. } => return None,
        SimulationEvent::Arrived { .. } => format!("{people} come{s} to {lord}'s castle"),
        SimulationEvent::GainedLevel { level, .. } if is_single => format!("{lord}'s {people} reaches level {level}"),
        SimulationEvent::GainedLevel { .. } => format!("{lord}'s {people} rise{s} in level"),
        SimulationEvent::Died { at, by, .. } if is_single => {
            format!("{lord} loses {people} to {} at {at}{}", by.name(rules), gold_clause("with"))
        }
        SimulationEvent::Died { .. } => format!("{lord} loses {people}{}", gold_clause("with")),
        SimulationEvent::Killed { who, at, by, .. } if is_single => {
            let verb = if matches!(who.kind, WalkerKind::Stronghold(_)) { "razes" } else { "kills" };
            format!("{lord}'s {} {verb} {people} at {at}{}", by.name(rules), gold_clause("which brings"))
        }
        SimulationEvent::Killed { .. } => {
            format!("{lord}'s people kill {}{}", counted(group.len(), "raider"), gold_clause("which brings"))
        }
        SimulationEvent::Delivered { .. } => format!("{people} bring{s} {lord} {}", delivery_text(group, gold)),
        SimulationEvent::Sacked { .. } => {
            format!("Raiders rob {lord} of {gold} gold's worth at {}", sacked_places(group))
        }
    })
}

/// Each item once, in the order of its first appearance.
fn distinct(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

fn short_list(items: &[String]) -> String {
    if items.len() <= MOST_LISTED {
        return listed(items, "and");
    }
    let (named, unnamed) = items.split_at(MOST_LISTED - 1);
    let rest = format!("{} more", unnamed.len());
    listed(named.iter().chain([&rest]), "and")
}

/// The walker that an event is about.
fn subject(event: SimulationEvent) -> Option<WalkerLabel> {
    match event {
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

/// The gold that was lost, won or delivered.
fn gold_involved(event: SimulationEvent) -> i64 {
    match event {
        SimulationEvent::Died { gold, .. }
        | SimulationEvent::Killed { gold, .. }
        | SimulationEvent::Delivered { gold, .. } => gold,
        SimulationEvent::Sacked { worth, .. } => worth,
        _ => 0,
    }
}

fn quit_reason_text(reason: QuitReason) -> &'static str {
    match reason {
        QuitReason::Wounds => "too badly hurt",
        QuitReason::Odds => "the odds have collapsed",
        QuitReason::Alone => "nobody else came",
        QuitReason::Warned => "it lies in a warned area",
    }
}

/// Where a closed bounty's gold went. Empty if it held none.
fn payout_clause(earners: &[String], paid: i64, refunded: i64) -> String {
    let mut parts = Vec::new();
    if paid > 0 {
        let verb = if earners.len() > 1 { "share" } else { "gets" };
        parts.push(format!("{} {verb} {paid} gold", short_list(earners)));
    }
    if refunded > 0 {
        parts.push(format!("{refunded} gold comes back"));
    }
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", and ")) }
}

fn delivery_text(deliveries: &[SimulationEvent], gold: i64) -> String {
    let mut total_goods = 0;
    for delivery in deliveries {
        if let SimulationEvent::Delivered { goods, .. } = delivery {
            total_goods += goods;
        }
    }
    let mut parts = Vec::new();
    if gold > 0 {
        parts.push(format!("{gold} gold"));
    }
    if total_goods > 0 {
        parts.push(format!("{total_goods} goods"));
    }
    listed(parts, "and")
}

fn sacked_places(sacks: &[SimulationEvent]) -> String {
    let places = sacks.iter().filter_map(|sack| match sack {
        SimulationEvent::Sacked { at, .. } => Some(at.to_string()),
        _ => None,
    });
    short_list(&distinct(places))
}
