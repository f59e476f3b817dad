//! The realm's events as JSON.

use serde::{Serialize, Serializer};

use super::gains::{GainJson, gain_json};
use super::simulation_events::{SimulationEventJson, simulation_event_json};
use super::values::{SpotJson, lord_numbers};
use crate::core::game::{Side, Winner};
use crate::games::battle::engine as battle;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::rules::PublicRules;

/// A variant's name is the event's `type`.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[rustfmt::skip]
enum RealmEventJson<'a> {
    Order { side: u8, command: String, gold: i64 },
    Turn { side: u8, day: u32 },
    Travel { side: u8, from: SpotJson, to: SpotJson },
    Visit { side: u8, name: &'a str, at: SpotJson, welcome: &'static str },
    Use { side: u8, name: &'a str, at: SpotJson },
    Pay { side: u8, name: &'static str, amount: i64 },
    Gate { side: u8, at: SpotJson, to: Option<SpotJson> },
    Claim { side: u8, name: &'a str, at: SpotJson, from: Option<u8> },
    Find { side: u8, name: &'static str, amount: i64 },
    Attribute { side: u8, name: &'static str, points: i64 },
    Artifact { side: u8, name: &'a str, kept: bool },
    Building { side: u8, name: &'a str },
    Experience { side: u8, amount: i64, levels: u32 },
    Skill { side: u8, name: &'a str, grade: u32 },
    Fight { lords: [Option<u8>; 2], at: SpotJson },
    Disobey { side: u8, name: &'a str, count: u32 },
    Battle { lords: [Option<u8>; 2], event: NestedBattleEvent<'a> },
    FightEnd { lords: [Option<u8>; 2], winner: Winner, reason: &'static str, losses: [i64; 2] },
    HeroLost { side: u8, at: SpotJson },
    Takings { side: u8, gold: i64, goods: i64 },
    Bill { side: u8, due: i64, paid: i64 },
    Plunder { side: u8, people: i64 },
    Desert { side: u8, name: &'a str, count: u64 },
    Flight { side: u8, people: i64 },
    Ruin { side: u8, settlements: u32 },
    Rumour { side: u8, name: &'a str, at: SpotJson },
    End { winner: Winner, reason: &'static str },
    // These two name their own `type`.
    #[serde(untagged)]
    Gain(GainJson<'a>),
    #[serde(untagged)]
    Simulation(SimulationEventJson<'a>),
}

/// Written as the battle writes its own events.
struct NestedBattleEvent<'a> {
    rules: &'a battle::Rules,
    event: battle::Event,
}

impl Serialize for NestedBattleEvent<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        battle::json::event(self.rules, self.event).serialize(serializer)
    }
}

pub(crate) fn event(rules: &PublicRules, event: Event) -> impl Serialize {
    use RealmEventJson as Json;
    match event {
        Event::Ordered { side, command, gold } => {
            Json::Order { side: side.number(), command: command.text(rules), gold }
        }
        Event::TurnBegan { side, day } => Json::Turn { side: side.number(), day },
        Event::Travelled { side, from, to } => Json::Travel { side: side.number(), from: from.into(), to: to.into() },
        Event::Visited { side, object, at, visit_result } => Json::Visit {
            side: side.number(),
            name: rules.objects.name(object),
            at: at.into(),
            welcome: visit_result.name(),
        },
        Event::Used { side, object, at } => {
            Json::Use { side: side.number(), name: rules.objects.name(object), at: at.into() }
        }
        Event::Paid { side, resource, amount } => Json::Pay { side: side.number(), name: resource.key(), amount },
        Event::Gained { side, gain } => Json::Gain(gain_json(rules, side, gain)),
        Event::Passed { side, at, to } => Json::Gate { side: side.number(), at: at.into(), to: to.map(SpotJson::from) },
        Event::Claimed { side, object, at, from } => Json::Claim {
            side: side.number(),
            name: rules.objects.name(object),
            at: at.into(),
            from: from.map(Side::number),
        },
        Event::Found { side, resource, amount } => Json::Find { side: side.number(), name: resource.key(), amount },
        Event::Taught { side, attribute, points } => {
            Json::Attribute { side: side.number(), name: attribute.key(), points }
        }
        Event::GotArtifact { side, artifact, is_kept } => {
            Json::Artifact { side: side.number(), name: rules.artifacts.name(artifact), kept: is_kept }
        }
        Event::GotBuilding { side, project } => {
            Json::Building { side: side.number(), name: rules.projects.name(project) }
        }
        Event::Experienced { side, amount, levels } => Json::Experience { side: side.number(), amount, levels },
        Event::Learnt { side, skill, grade } => {
            Json::Skill { side: side.number(), name: rules.skills.name(skill), grade }
        }
        Event::FightBegan { lords, at } => Json::Fight { lords: lord_numbers(lords), at: at.into() },
        Event::Disobeyed { side, unit, count } => {
            Json::Disobey { side: side.number(), name: &rules.battle[unit].name, count }
        }
        Event::Battle { lords, event } => {
            Json::Battle { lords: lord_numbers(lords), event: NestedBattleEvent { rules: &rules.battle, event } }
        }
        Event::FightEnded { lords, outcome, losses } => Json::FightEnd {
            lords: lord_numbers(lords),
            winner: Winner(outcome.winner),
            reason: outcome.reason.name(),
            losses,
        },
        Event::HeroLost { side, at } => Json::HeroLost { side: side.number(), at: at.into() },
        Event::Collected { side, gold, goods } => Json::Takings { side: side.number(), gold, goods },
        Event::Billed { side, due, paid } => Json::Bill { side: side.number(), due, paid },
        Event::Plundered { side, people } => Json::Plunder { side: side.number(), people },
        Event::Deserted { side, unit, count } => {
            Json::Desert { side: side.number(), name: &rules.battle[unit].name, count }
        }
        Event::Fled { side, people } => Json::Flight { side: side.number(), people },
        Event::Ruined { side, settlements } => Json::Ruin { side: side.number(), settlements },
        Event::Rumoured { side, object, at } => {
            Json::Rumour { side: side.number(), name: rules.objects.name(object), at: at.into() }
        }
        Event::Simulation { side, event } => Json::Simulation(simulation_event_json(rules, side, event)),
        Event::Ended { outcome } => Json::End { winner: Winner(outcome.winner), reason: outcome.reason.name() },
    }
}
