//! Tactics that the engine's caller supplies, to fight for a side in place of the autopilot.

use crate::core::game::{Dice, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::field::Field;

/// Chooses one side's legal orders in one battle. The dice that it gets are not the game's.
pub(crate) type StandIn = Box<dyn FnMut(Field<'_>, &mut Dice) -> battle::Command>;

/// For each lord whose `Auto` is not the autopilot, what makes a stand-in for a battle.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct LordStandIns([Option<fn() -> StandIn>; 2]);

impl LordStandIns {
    pub(crate) fn appoint(&mut self, lord: Side, new_stand_in: fn() -> StandIn) {
        self.0[lord] = Some(new_stand_in);
    }

    /// For the sides of a battle, which these `lords` lead.
    pub(super) fn for_battle(self, lords: [Option<Side>; 2]) -> [Option<StandIn>; 2] {
        lords.map(|lord| self.0[lord?].map(|new_stand_in| new_stand_in()))
    }
}

/// They belong to the players and not to the game, which is the same as its replay that has none.
impl PartialEq for LordStandIns {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
