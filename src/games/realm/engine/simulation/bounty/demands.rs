//! What would persuade an adventurer. A stance names only the first thing that holds it back; this finds them all.

use super::Bounty;
use super::choice::{Stance, Wish};
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::simulation::walker::{Walker, WalkerId};
use crate::games::realm::engine::world::World;

/// No walker has this number, so it shares a reward without adding to the odds.
const NOBODY: WalkerId = WalkerId(0);

/// With all of these met, the adventurer is willing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Demands {
    /// The whole reward, if the present one is too small.
    pub(crate) reward: Option<i64>,
    pub(crate) rest: bool,
    /// The time to get over its last fright.
    pub(crate) calm: bool,
    /// Potions, a tavern or a companion.
    pub(crate) help: Option<Wish>,
}

impl World {
    /// The error is a stance that none of these would change.
    pub(in crate::games::realm::engine) fn demands(
        &self,
        adventurer: &Walker,
        bounty: &Bounty,
    ) -> Result<Demands, Stance> {
        let (mut mended, mut lavish, mut demands) = (adventurer.clone(), bounty.clone(), Demands::default());
        lavish.escrow.held = lavish.escrow.held.max(MOST_GOLD);
        demands.help = loop {
            match self.opinion(&mended, &lavish).stance {
                Stance::Resting | Stance::Wary(Wish::Rest) if !demands.rest => {
                    (demands.rest, mended.health) = (true, mended.stats.health)
                }
                Stance::Shaken if !demands.calm => (demands.calm, mended.profile.shaken_until) = (true, 0),
                Stance::Wary(wish @ (Wish::Potions { .. } | Wish::Tavern | Wish::Companion)) => break Some(wish),
                Stance::Willing => break None,
                stance => return Err(stance),
            }
        };
        lavish.takers.extend((demands.help == Some(Wish::Companion)).then_some(NOBODY));
        let least = self.opinion(&mended, &lavish).least_reward.ok_or(Stance::Unmoved)?;
        Ok(Demands { reward: (least > bounty.escrow.held).then_some(least), ..demands })
    }
}
