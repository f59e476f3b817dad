//! The living map: the walkers that act on their own in a day's ticks, and the bounties that steer them. Walkers
//! stay on the surface and ignore heroes. `docs/bounties.md` has the rules.
//!
//! Start at [`TickContext`]. It gives each walker a turn, in the file named for its kind, and then updates the
//! bounties. A lord's commands pass through [`SimulationChecks`] and [`SimulationOrderContext`].

mod adventurer_plans;
mod adventurers;
mod bounty;
mod carriers;
mod checks;
mod combat;
mod enemies;
mod event;
mod guards;
mod morning;
mod orders;
mod outposts;
mod placement;
mod raiders;
mod refusal;
mod rest_sites;
mod routes;
mod sight;
mod state;
mod strongholds;
mod tick;
mod view;
mod walker;
mod walker_context;

pub(crate) use bounty::{
    Appeal, Bounty, BountyEnd, BountyId, BountyRequest, BountyTarget, Demands, Ending, Opinion, QuitReason, Rally,
    Stance, TargetRef, Wish,
};
pub(super) use bounty::{OpinionContext, Sponsor};
pub(super) use checks::SimulationChecks;
#[cfg(test)]
pub(super) use combat::CombatContext;
pub(super) use enemies::TickIndex;
pub(crate) use event::SimulationEvent;
pub(super) use morning::MorningContext;
pub(crate) use orders::Quote;
pub(super) use orders::{CheckedBountyOrder, SimulationOrderContext};
pub(crate) use outposts::{Building, Outposts, Village};
pub(crate) use refusal::SimulationRefusal;
pub(super) use sight::SightContext;
pub(crate) use state::Simulation;
pub(super) use tick::TickContext;
pub(crate) use walker::{Activity, Walker, WalkerId, WalkerIndex, WalkerKind, WalkerLabel};
