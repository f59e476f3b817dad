//! The sentences that tell a person at the prompt what has happened.

use crate::core::game::Side;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::{Event, Realm};
use crate::games::realm::ui::screens::events::narration::{narrate, narrate_battle};
use crate::harness::logs::transcript::Entry;
use crate::harness::play::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NewsDetail {
    /// Of a battle, only its start and its result.
    MapOnly,
    /// Every move of a battle too.
    WithBattles,
}

/// What `side` has learnt since it last had the prompt.
pub(super) fn news_for_player(session: &Session<Realm>, side: Side, detail: NewsDetail) -> Vec<String> {
    let rules = session.game().world.rules();
    let mut news = Vec::new();
    for step in session.steps_since(side) {
        let known: Vec<Event> = step.events.iter().copied().filter(|event| event.is_known_to(side)).collect();
        news.extend(step_sentences(rules, session.header.names(), &step.entry, &known, detail));
    }
    news
}

/// The sentences for one entry of the log and the events that it caused.
pub(super) fn step_sentences(
    rules: &PublicRules,
    names: [&str; 2],
    entry: &Entry<Realm>,
    events: &[Event],
    detail: NewsDetail,
) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Entry::Forfeit(cause) = entry {
        sentences.push(format!("Forfeit: {cause}."));
    }
    let is_in_battle = |event: &Event| matches!(event, Event::Battle { .. });
    for run in events.chunk_by(|first, second| is_in_battle(first) == is_in_battle(second)) {
        if !is_in_battle(&run[0]) {
            sentences.extend(narrate(rules, names, run));
        } else if detail == NewsDetail::WithBattles {
            sentences.extend(narrate_battle(rules, names, run));
        }
    }
    sentences
}
