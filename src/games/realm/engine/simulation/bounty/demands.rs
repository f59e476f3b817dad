//! What would persuade an adventurer to take a bounty. A stance names only the first obstacle; this finds them all.

use super::{Bounty, OpinionContext, Stance, Wish};
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::simulation::{Walker, WalkerId};

/// The obstacles that waiting removes: wounds and fright.
const OBSTACLES_THAT_PASS: usize = 2;

/// When all of these are met, the adventurer is willing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Demands {
    /// The whole reward that it wants, if the present one is too small.
    pub(crate) reward: Option<i64>,
    /// Whether it must heal first.
    pub(crate) rest: bool,
    /// Whether it must first get over its last fright.
    pub(crate) calm: bool,
    /// Potions, a tavern or a companion.
    pub(crate) help: Option<Wish>,
}

impl OpinionContext<'_> {
    /// Removes the obstacles one by one, on copies. The error is a stance that no demand would change.
    pub(in crate::games::realm::engine) fn demands(
        self,
        adventurer: &Walker,
        bounty: &Bounty,
    ) -> Result<Demands, Stance> {
        let present_reward = bounty.escrow.held;
        let mut adventurer = adventurer.clone();
        let mut bounty = bounty.clone();
        let mut demands = Demands::default();
        bounty.escrow.held = present_reward.max(MOST_GOLD);

        let mut stance = self.opinion(&adventurer, &bounty).stance;
        for _ in 0..OBSTACLES_THAT_PASS {
            match stance {
                Stance::Resting | Stance::Wary(Wish::Rest) if !demands.rest => {
                    demands.rest = true;
                    adventurer.health = adventurer.stats.health;
                }
                Stance::Shaken if !demands.calm => {
                    demands.calm = true;
                    adventurer.profile.shaken_until = 0;
                }
                _ => break,
            }
            stance = self.opinion(&adventurer, &bounty).stance;
        }
        demands.help = match stance {
            Stance::Willing => None,
            Stance::Wary(wish @ (Wish::Potions { .. } | Wish::Tavern | Wish::Companion)) => Some(wish),
            _ => return Err(stance),
        };

        if demands.help == Some(Wish::Companion) {
            // The companion would share the reward.
            bounty.takers.push(WalkerId::NOBODY);
        }
        let least_reward = self.opinion(&adventurer, &bounty).least_reward.ok_or(Stance::Unmoved)?;
        demands.reward = (least_reward > present_reward).then_some(least_reward);
        Ok(demands)
    }
}
