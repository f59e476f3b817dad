//! The realm as bots and tournaments see it.

use serde::Serialize;

use super::engine::{Career, Command, Event, Phase, Realm, RealmRules, View, json};
use super::statistics::RealmStatistics;
use crate::core::game::{Game, Side};
use crate::harness::Contest;
use crate::harness::bots::Handicap;

impl Contest for Realm {
    type Statistics = RealmStatistics;

    const ROUND_NAME: &'static str = "day";

    fn round_number(&self) -> u32 {
        self.world.day
    }

    fn offered_commands(view: View<'_>) -> Vec<Command> {
        view.legal_commands()
    }

    fn view_json(view: Self::View<'_>) -> impl Serialize {
        json::known_state(view)
    }

    fn event_json(rules: &RealmRules, event: Event) -> impl Serialize {
        json::event(&rules.public, event)
    }

    fn accepts(view: View<'_>, command: Command) -> bool {
        view.accepts(command)
    }

    fn reveals(event: Event, side: Side) -> bool {
        event.is_known_to(side)
    }

    fn public_rules(rules: &RealmRules) -> serde_json::Value {
        rules.public_document()
    }

    fn in_setup(&self) -> bool {
        self.world.phase < Phase::Map
    }

    fn career_with(rules: &RealmRules, handicap: Handicap) -> Option<Career> {
        let usual = Self::new_career(rules);
        Some(Career { gold: handicap.gold.unwrap_or(usual.gold), level: handicap.level.unwrap_or(usual.level) })
    }
}
