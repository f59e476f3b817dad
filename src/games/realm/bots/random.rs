//! The strategy that picks uniformly among the commands that a program is offered, `Pass` being one.

use super::MapStrategy;
use crate::core::game::Dice;
use crate::games::realm::engine::{Command, View};

pub(super) struct RandomStrategy;

impl MapStrategy for RandomStrategy {
    fn command(&mut self, view: View<'_>, dice: &mut Dice) -> Command {
        let mut candidates = view.candidates();
        for remaining in (1..=candidates.len() as u32).rev() {
            let drawn = candidates.swap_remove(dice.roll(remaining) as usize);
            if view.accepts(drawn) {
                return drawn;
            }
        }
        Command::Pass
    }
}
