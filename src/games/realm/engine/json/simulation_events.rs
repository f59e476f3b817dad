//! The simulation's events as JSON.

use serde::Serialize;

use super::values::{SpotJson, WalkerLabelJson};
use crate::core::game::Side;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::simulation::{SimulationEvent, WalkerLabel};

/// A variant's name is the event's `type`, and `number` is a bounty's.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum SimulationEventJson<'a> {
    BountyPosted { side: u8, number: u32, kind: &'static str, at: SpotJson, reward: i64, granted: bool },
    BountyTaken { side: u8, number: u32, by: WalkerLabelJson<'a> },
    BountyQuit { side: u8, number: u32, by: WalkerLabelJson<'a>, why: &'static str },
    SetOut { side: u8, number: u32, party: u32 },
    BountyEarned { side: u8, number: u32, by: WalkerLabelJson<'a>, gold: i64, experience: i64 },
    BountyClosed { side: u8, number: u32, kind: &'static str, outcome: &'static str, paid: i64, refunded: i64 },
    Arrival { side: u8, who: WalkerLabelJson<'a> },
    Rise { side: u8, who: WalkerLabelJson<'a>, level: i64 },
    Fall { side: u8, who: WalkerLabelJson<'a>, at: SpotJson, by: WalkerLabelJson<'a>, gold: i64 },
    Kill { side: u8, who: WalkerLabelJson<'a>, at: SpotJson, by: WalkerLabelJson<'a>, gold: i64 },
    Delivery { side: u8, by: WalkerLabelJson<'a>, gold: i64, goods: i64 },
    Sack { side: u8, at: SpotJson, by: WalkerLabelJson<'a>, worth: i64 },
}

pub(super) fn simulation_event_json(
    rules: &PublicRules,
    side: Side,
    event: SimulationEvent,
) -> SimulationEventJson<'_> {
    use SimulationEventJson as Json;
    let side = side.number();
    let walker = |label: WalkerLabel| WalkerLabelJson::new(rules, label);
    match event {
        SimulationEvent::Posted { number, kind, at, reward, is_granted } => {
            Json::BountyPosted { side, number, kind: kind.name(), at: at.into(), reward, granted: is_granted }
        }
        SimulationEvent::Taken { number, by } => Json::BountyTaken { side, number, by: walker(by) },
        SimulationEvent::Quit { number, by, reason } => {
            Json::BountyQuit { side, number, by: walker(by), why: reason.name() }
        }
        SimulationEvent::SetOut { number, party } => Json::SetOut { side, number, party },
        SimulationEvent::Earned { number, by, gold, experience } => {
            Json::BountyEarned { side, number, by: walker(by), gold, experience }
        }
        SimulationEvent::Closed { number, kind, ending, paid, refunded } => {
            Json::BountyClosed { side, number, kind: kind.name(), outcome: ending.name(), paid, refunded }
        }
        SimulationEvent::Arrived { who } => Json::Arrival { side, who: walker(who) },
        SimulationEvent::GainedLevel { who, level } => Json::Rise { side, who: walker(who), level },
        SimulationEvent::Died { who, at, by, gold } => {
            Json::Fall { side, who: walker(who), at: at.into(), by: walker(by), gold }
        }
        SimulationEvent::Killed { who, at, by, gold } => {
            Json::Kill { side, who: walker(who), at: at.into(), by: walker(by), gold }
        }
        SimulationEvent::Delivered { by, gold, goods } => Json::Delivery { side, by: walker(by), gold, goods },
        SimulationEvent::Sacked { at, by, worth } => Json::Sack { side, at: at.into(), by: walker(by), worth },
    }
}
