//! Looking for the best replies to a mix of armies, as the experts and the lab's strong buyer both do.

use std::ops::SubAssign;

use super::ArmyPlan;

/// An army that may be a best reply, with its points against the mix so far.
pub(crate) struct ReplyCandidate<Points> {
    pub(crate) plan: ArmyPlan,
    pub(crate) points: Points,
}

/// Moves the first candidate that differs from the leader to the second place, and says whether there was one.
/// Otherwise a race or a hero that got ahead would be the only one ever improved.
pub(crate) fn bring_forward_another<Points, T: PartialEq>(
    ranked: &mut [ReplyCandidate<Points>],
    feature: fn(&ArmyPlan) -> T,
) -> bool {
    let Some(other) = ranked.iter().position(|other| feature(&other.plan) != feature(&ranked[0].plan)) else {
        return false;
    };
    ranked[1..=other].rotate_right(1);
    true
}

/// The place of the army that `point` falls on when the shares are laid end to end.
pub(crate) fn army_at<Share: Copy + PartialOrd + SubAssign>(shares: &[Share], mut point: Share) -> usize {
    for (army, &share) in shares.iter().enumerate() {
        if point < share {
            return army;
        }
        point -= share;
    }
    0
}
