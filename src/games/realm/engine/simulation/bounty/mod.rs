//! Bounties: gold that a lord leaves with a flag, for adventurers to earn. `docs/bounties.md` has the rules.

pub(crate) mod choice;
mod danger;
pub(crate) mod demands;
pub(crate) mod orders;
mod payment;
mod spelling;
mod work;

use super::walker::{WalkerId, WalkerLabel};
use crate::core::game::Side;
use crate::games::realm::engine::ids::list_index;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::BountyKind;

list_index! {
    /// A bounty's position among all that were ever posted. Players go by its `number` instead.
    BountyId
}

/// What a bounty is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BountyTarget {
    /// A place or a building, under the flag.
    Ground,
    /// The flag follows it.
    Walker(WalkerLabel),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Completed,
    Expired,
    Cancelled,
    /// Its target is gone or out of reach, and there is nobody to pay.
    Vanished,
}

/// Why an adventurer gave a bounty up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuitReason {
    Wounds,
    Odds,
    /// Nobody else came to the rally.
    Alone,
    Warned,
}

/// What an adventurer who gave a bounty up holds against it. Without these it would take and quit it for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lesson {
    /// It hoped for a party that did not come.
    LetDown,
    /// At this level.
    Beaten(i64),
    /// By the Warning of this number.
    CalledOff(u32),
}

/// Where a party gathers against a stronghold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rally {
    pub(crate) cell: CellId,
    /// It sets out when so many are there.
    pub(crate) party: usize,
    /// Or else at this tick, which is set when the first takes it.
    pub(crate) leaves_at: Option<u32>,
    pub(crate) has_set_out: bool,
}

/// `deposited` is always `paid` + `refunded` + `fee` + `held`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Escrow {
    pub(crate) deposited: i64,
    pub(crate) paid: i64,
    pub(crate) refunded: i64,
    /// What goes to nobody: a Warning's price, and whatever is left that the lord has no claim to.
    pub(crate) fee: i64,
    /// The reward.
    pub(crate) held: i64,
    /// The part of the deposit that the map gave.
    pub(crate) granted: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounty {
    pub(crate) side: Side,
    /// From 1, among its lord's.
    pub(crate) number: u32,
    pub(crate) kind: BountyKind,
    pub(crate) target: BountyTarget,
    /// The flag.
    pub(crate) at: Spot,
    pub(crate) escrow: Escrow,
    /// The ticks of its posting, of its deadline, of its first taking and of its end.
    pub(crate) posted: u32,
    pub(crate) expires: Option<u32>,
    pub(crate) first_taken: Option<u32>,
    pub(crate) ended: Option<(u32, Ending)>,
    pub(crate) takers: Vec<WalkerId>,
    lessons: Vec<(WalkerId, Lesson)>,
    /// The last tick when a Rescue's carrier was on its way, or else that of the posting.
    stirred: u32,
    /// The ticks of watch or of escort so far.
    pub(crate) progress: u32,
    /// Whether it has taken the real work that earns fame and experience.
    pub(crate) earns_fame: bool,
    pub(crate) rally: Option<Rally>,
}

impl Bounty {
    fn times_taught(&self, id: WalkerId, lesson: Lesson) -> i64 {
        self.lessons.iter().filter(|&&taught| taught == (id, lesson)).count() as i64
    }
}

impl Ending {
    pub(crate) fn name(self) -> &'static str {
        ["completed", "expired", "cancelled", "vanished"][self as usize]
    }
}

impl QuitReason {
    pub(crate) fn name(self) -> &'static str {
        ["wounds", "odds", "alone", "warned"][self as usize]
    }
}

impl Escrow {
    /// The most that could go back to the lord.
    pub(crate) fn own(&self) -> i64 {
        (self.held - self.granted).max(0)
    }
}
