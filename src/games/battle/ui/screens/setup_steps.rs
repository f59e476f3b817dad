//! The numbered steps that lead to a battle at the prompt.

use crate::core::game::Side;

pub(crate) const SETUP_STEPS: u8 = 10;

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
    pub(crate) fn heading(self, side: Side) -> String {
        format!("Step {} of {SETUP_STEPS}.", self.step(side))
    }
}
