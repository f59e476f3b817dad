//! What a lord hears of the living map.

use super::{Ending, QuitReason, WalkerLabel};
use crate::core::game::Side;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;

/// `number` is always a bounty's number among its lord's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SimulationEvent {
    /// The lord posted a bounty, or the map granted it one.
    Posted { number: u32, kind: BountyKind, at: Spot, reward: i64, is_granted: bool },
    /// An adventurer took a bounty.
    Taken { number: u32, by: WalkerLabel },
    /// An adventurer gave a bounty up.
    Quit { number: u32, by: WalkerLabel, reason: QuitReason },
    /// An expedition of `party` adventurers left its rally.
    SetOut { number: u32, party: u32 },
    /// An adventurer was paid its share of a reward.
    Earned { number: u32, by: WalkerLabel, gold: i64, experience: i64 },
    /// A bounty ended.
    Closed { number: u32, kind: BountyKind, ending: Ending, paid: i64, refunded: i64 },
    /// A new adventurer came to the castle.
    Arrived { who: WalkerLabel },
    /// An adventurer reached a level.
    GainedLevel { who: WalkerLabel, level: i64 },
    /// One of the lord's walkers died. `gold` is what it was carrying for the lord.
    Died { who: WalkerLabel, at: Spot, by: WalkerLabel, gold: i64 },
    /// One of the lord's walkers killed `who`. `gold` is the lord's share of the spoils.
    Killed { who: WalkerLabel, at: Spot, by: WalkerLabel, gold: i64 },
    /// A carrier's load reached the treasury.
    Delivered { by: WalkerLabel, gold: i64, goods: i64 },
    /// A raider plundered a building. `worth` values the loot in gold.
    Sacked { at: Spot, by: WalkerLabel, worth: i64 },
}

impl SimulationEvent {
    pub(super) fn told_to(self, side: Side) -> Event {
        Event::Simulation { side, event: self }
    }
}
