//! The ruler that picks uniformly among the commands that a program is offered, `Pass` being one.

use super::Ruler;
use crate::core::game::Dice;
use crate::games::realm::engine::{Command, View};

pub(super) struct Random;

impl Ruler for Random {
    fn command(&mut self, view: View<'_>, dice: &mut Dice) -> Command {
        let mut candidates = view.candidates();
        while !candidates.is_empty() {
            let drawn = candidates.swap_remove(dice.roll(candidates.len() as u32) as usize);
            if view.accepts(drawn) {
                return drawn;
            }
        }
        Command::Pass
    }
}
