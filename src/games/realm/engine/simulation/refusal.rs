//! Why the simulation refuses a command.

use std::fmt;

use super::WalkerId;
use crate::core::prose::listed;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SimulationRefusal {
    #[error("this ruleset has no adventurers")]
    SimulationOff,
    #[error("adventurers keep to the surface")]
    Underground,
    #[error("{at} is off the map")]
    OffMap { at: Spot },
    #[error("no adventurer can walk to {at}")]
    Unreachable { at: Spot },

    #[error("{id} is not {wanted} in sight")]
    NoSuchTarget { id: WalkerId, wanted: WantedTarget },
    #[error("{at} is not at or beside {wanted} in sight")]
    NoTargetAt { at: Spot, wanted: WantedTarget },
    #[error("{at} may mean {}; say which, as in On {first}", listed(.names.iter(), "or"))]
    AmbiguousTarget { at: Spot, names: Vec<String>, first: WalkerId },
    #[error("{} takes a place, as in At 3 4", .kind.name())]
    NeedsPlace { kind: BountyKind },
    #[error("you have no building at {at}")]
    NothingToDefend { at: Spot },

    #[error("a lord has at most {most} bounties open")]
    TooManyBounties { most: i64 },
    #[error("a Warning has no reward, only its fee of {fee}")]
    RewardOnWarning { fee: i64 },
    #[error("a reward is from 1 to {MOST_GOLD} gold")]
    RewardOutOfRange,
    #[error("this ruleset has no deadlines")]
    NoDeadlines,
    #[error("a deadline is {} days", alternatives(.allowed))]
    NoSuchDeadline { allowed: Vec<u32> },
    #[error("the watch alone takes {watch_ticks} ticks, so it needs a later deadline")]
    DeadlineWithinWatch { watch_ticks: i64 },

    #[error("you have no open bounty {number}")]
    NoSuchBounty { number: u32 },
    #[error("a Warning has no reward to raise")]
    RaiseOnWarning,
    #[error("this ruleset has no raises")]
    NoRaises,
    #[error("a reward is raised by {}", alternatives(.allowed))]
    NoSuchRaise { allowed: Vec<u32> },

    #[error("{at} is unexplored")]
    Unexplored { at: Spot },
    #[error("something stands at {at} already")]
    Occupied { at: Spot },
    #[error("a lord has at most {most} wayside taverns")]
    TooManyTaverns { most: i64 },
}

fn alternatives(numbers: &[u32]) -> String {
    listed(numbers.iter().map(u32::to_string), "or")
}

/// The sort of walker that a command must name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WantedTarget {
    Enemy,
    OwnCarrier,
    OwnAdventurer { spell: String },
}

impl fmt::Display for WantedTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WantedTarget::Enemy => f.write_str("a monster, a stronghold or an enemy carrier"),
            WantedTarget::OwnCarrier => f.write_str("a tax collector or caravan of yours"),
            WantedTarget::OwnAdventurer { spell } => write!(f, "an adventurer of yours with a use for {spell}"),
        }
    }
}
