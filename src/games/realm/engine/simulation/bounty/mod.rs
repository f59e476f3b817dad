//! Bounties: gold that a lord leaves with a flag, for its adventurers to earn.

mod danger;
mod demands;
mod opinion;
mod payment;
mod posting;
mod progress;
mod request;
mod state;
mod takers;
mod warnings;

pub(crate) use demands::Demands;
pub(in crate::games::realm::engine) use opinion::OpinionContext;
pub(crate) use opinion::{Appeal, Opinion, Stance, Wish};
pub(in crate::games::realm::engine) use posting::Sponsor;
pub(super) use progress::BountyProgressContext;
pub(crate) use request::{BountyRequest, TargetRef};
pub(crate) use state::{Bounty, BountyEnd, BountyId, BountyTarget, Ending, QuitReason, Rally};
