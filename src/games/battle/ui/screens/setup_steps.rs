//! The numbered steps that lead to a battle at the prompt.

use crate::core::game::Side;
use crate::games::battle::engine::Rules;

pub(crate) fn setup_steps(rules: &Rules) -> u8 {
    if rules.has_heroes() { SetupTask::ChooseHero } else { SetupTask::BuyArmy }.step(Side::Two)
}

#[derive(Clone, Copy)]
pub(crate) enum SetupTask {
    GiveName,
    LoadProfile,
    ChooseRace,
    BuyArmy,
    ChooseHero,
}

impl SetupTask {
    /// Player 1 does the first two tasks, and then player 2. After that they take each task in turn.
    pub(crate) fn step(self, side: Side) -> u8 {
        let steps = match self {
            Self::GiveName => [1, 3],
            Self::LoadProfile => [2, 4],
            Self::ChooseRace => [5, 6],
            Self::BuyArmy => [7, 8],
            Self::ChooseHero => [9, 10],
        };
        steps[side]
    }

    /// "Step 5 of 10."
    pub(crate) fn heading(self, rules: &Rules, side: Side) -> String {
        format!("Step {} of {}.", self.step(side), setup_steps(rules))
    }
}
