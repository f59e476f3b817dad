//! One bounty: its target, its gold and who has taken it.

use crate::core::game::Side;
use crate::games::realm::engine::ids::list_index;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::routes::Area;
use crate::games::realm::engine::simulation::{WalkerId, WalkerLabel};

list_index! {
    /// A bounty's position among all that were ever posted. Players go by its `number` instead.
    BountyId
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounty {
    pub(crate) side: Side,
    /// Counts from 1 for each lord.
    pub(crate) number: u32,
    pub(crate) kind: BountyKind,
    pub(crate) target: BountyTarget,
    /// Where the flag stands.
    pub(crate) at: Spot,
    pub(crate) escrow: Escrow,
    /// The tick of its posting.
    pub(crate) posted: u32,
    /// The tick of its deadline.
    pub(crate) expires: Option<u32>,
    /// The tick in which an adventurer first took it.
    pub(crate) first_taken: Option<u32>,
    /// `None` while it is open.
    pub(crate) ended: Option<BountyEnd>,
    pub(crate) takers: Vec<WalkerId>,
    pub(super) setbacks: Vec<(WalkerId, Setback)>,
    /// The last tick in which a Rescue's carrier was on the road, or else that of the posting.
    pub(super) target_last_travelled: u32,
    /// The ticks of watch or of escort so far.
    pub(crate) progress: u32,
    /// Whether completing it brings fame and experience. That takes real work: a kill, new ground or an enemy.
    pub(crate) earns_fame: bool,
    /// Only an expedition has one. That is a Kill on a stronghold.
    pub(crate) rally: Option<Rally>,
}

impl Bounty {
    /// The area around the flag in which takers count as at work.
    #[inline]
    pub(in crate::games::realm::engine::simulation) fn work_area(&self, rules: &PublicRules) -> Area {
        Area { centre: self.at, radius: rules.simulation.bounty_kind(self.kind).radius }
    }

    /// The rally of an expedition that has not set out yet.
    #[inline]
    pub(crate) fn gathering_rally(&self) -> Option<Rally> {
        self.rally.filter(|rally| !rally.has_set_out)
    }

    pub(super) fn count_setbacks(&self, adventurer: WalkerId, setback: Setback) -> i64 {
        self.setbacks.iter().filter(|&&entry| entry == (adventurer, setback)).count() as i64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BountyTarget {
    /// The place or the building under the flag.
    Ground,
    /// A walker, which the flag follows.
    Walker(WalkerLabel),
}

impl BountyTarget {
    #[inline]
    pub(crate) fn walker(self) -> Option<WalkerLabel> {
        match self {
            BountyTarget::Ground => None,
            BountyTarget::Walker(walker) => Some(walker),
        }
    }
}

/// A bounty's gold. `deposited` is always `paid` + `refunded` + `fee` + `held`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Escrow {
    pub(crate) deposited: i64,
    pub(crate) paid: i64,
    pub(crate) refunded: i64,
    /// What goes to nobody: a Warning's price, and whatever is left that the lord has no claim to.
    pub(crate) fee: i64,
    /// The reward on offer.
    pub(crate) held: i64,
    /// The part of the deposit that the map gave.
    pub(crate) granted: i64,
}

impl Escrow {
    /// The most that could go back to the lord.
    pub(crate) fn own(&self) -> i64 {
        (self.held - self.granted).max(0)
    }

    pub(in crate::games::realm::engine::simulation) fn deposit(&mut self, gold: i64) {
        self.deposited += gold;
        self.held += gold;
    }

    pub(super) fn settle(&mut self, paid: i64, refunded: i64) {
        self.paid = paid;
        self.refunded = refunded;
        self.fee += self.held - paid - refunded;
        self.held = 0;
    }
}

/// Where a party gathers before it attacks a stronghold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rally {
    pub(crate) cell: CellId,
    /// The party sets out when this many are there.
    pub(crate) party: usize,
    /// The tick in which it sets out even if it is short. It is fixed when the first adventurer takes the bounty.
    pub(crate) leaves_at: Option<u32>,
    pub(crate) has_set_out: bool,
}

/// When and how a bounty ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BountyEnd {
    pub(crate) tick: u32,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Completed,
    Expired,
    Cancelled,
    /// Its target is gone or out of reach, and there is nobody to pay.
    Vanished,
}

impl Ending {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Ending::Completed => "completed",
            Ending::Expired => "expired",
            Ending::Cancelled => "cancelled",
            Ending::Vanished => "vanished",
        }
    }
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

impl QuitReason {
    pub(crate) fn name(self) -> &'static str {
        match self {
            QuitReason::Wounds => "wounds",
            QuitReason::Odds => "odds",
            QuitReason::Alone => "alone",
            QuitReason::Warned => "warned",
        }
    }
}

/// What an adventurer remembers of giving a bounty up. Without this it would take and quit the bounty for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setback {
    /// It hoped for a party that did not come.
    LetDown,
    Beaten {
        level: i64,
    },
    /// The Warning of this number kept it away.
    CalledOff {
        warning: u32,
    },
}
