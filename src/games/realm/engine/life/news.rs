//! What a lord hears of the living map.

use super::walker::Figure;
use crate::games::realm::engine::bounty::{Ending, Excuse};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::life::Task;

/// A bounty goes by its lord's `number` for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum News {
    /// `is_granted` means by the map.
    Posted {
        number: u32,
        task: Task,
        at: Spot,
        reward: i64,
        is_granted: bool,
    },
    Taken {
        number: u32,
        by: Figure,
    },
    Quit {
        number: u32,
        by: Figure,
        excuse: Excuse,
    },
    /// An expedition left its rally.
    SetOut {
        number: u32,
        party: u32,
    },
    Earned {
        number: u32,
        by: Figure,
        gold: i64,
        experience: i64,
    },
    Closed {
        number: u32,
        task: Task,
        ending: Ending,
        paid: i64,
        refunded: i64,
    },
    /// An adventurer came to the castle.
    Came {
        who: Figure,
    },
    Rose {
        who: Figure,
        level: i64,
    },
    /// One of the lord's people died, with the gold that it bore for the lord.
    Fell {
        who: Figure,
        at: Spot,
        by: Figure,
        gold: i64,
    },
    /// One of them killed, and the lord got its share of the spoils.
    Slew {
        who: Figure,
        at: Spot,
        by: Figure,
        gold: i64,
    },
    Delivered {
        by: Figure,
        gold: i64,
        goods: i64,
    },
    /// Raiders plundered a building, for about so much gold's worth.
    Sacked {
        at: Spot,
        by: Figure,
        worth: i64,
    },
}
