//! What a lord hears of the living map.

use super::bounty::{Ending, QuitReason};
use super::walker::WalkerLabel;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;

/// A bounty goes by its lord's `number` for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SimulationEvent {
    /// `is_granted` means by the map.
    Posted {
        number: u32,
        kind: BountyKind,
        at: Spot,
        reward: i64,
        is_granted: bool,
    },
    Taken {
        number: u32,
        by: WalkerLabel,
    },
    Quit {
        number: u32,
        by: WalkerLabel,
        reason: QuitReason,
    },
    /// An expedition left its rally.
    SetOut {
        number: u32,
        party: u32,
    },
    Earned {
        number: u32,
        by: WalkerLabel,
        gold: i64,
        experience: i64,
    },
    Closed {
        number: u32,
        kind: BountyKind,
        ending: Ending,
        paid: i64,
        refunded: i64,
    },
    /// An adventurer came to the castle.
    Arrived {
        who: WalkerLabel,
    },
    GainedLevel {
        who: WalkerLabel,
        level: i64,
    },
    /// One of the lord's people died, with the gold that it bore for the lord.
    Died {
        who: WalkerLabel,
        at: Spot,
        by: WalkerLabel,
        gold: i64,
    },
    /// One of them killed, and the lord got its share of the spoils.
    Killed {
        who: WalkerLabel,
        at: Spot,
        by: WalkerLabel,
        gold: i64,
    },
    Delivered {
        by: WalkerLabel,
        gold: i64,
        goods: i64,
    },
    /// Raiders plundered a building, for about so much gold's worth.
    Sacked {
        at: Spot,
        by: WalkerLabel,
        worth: i64,
    },
}
