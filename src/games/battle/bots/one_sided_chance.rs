//! Dice for looking ahead, which stand for all rolls with a lucky and an unlucky one.

use crate::games::battle::engine::resolve::{Chance, TypicalChance};

/// Chance that gives only its high outcomes or only its low ones, and notes how likely that is.
pub(super) struct OneSidedChance {
    is_high: bool,
    /// `None` until something is rolled.
    pub(super) likelihood: Option<f32>,
}

impl OneSidedChance {
    pub(super) const LOW: Self = Self { is_high: false, likelihood: None };
    pub(super) const HIGH: Self = Self { is_high: true, likelihood: None };
}

impl Chance for OneSidedChance {
    fn succeeds(&mut self, percent: u16) -> bool {
        if percent == 0 || percent >= 100 {
            return percent > 0;
        }
        self.likelihood = Some(f32::from(if self.is_high { percent } else { 100 - percent }) / 100.0);
        self.is_high
    }

    /// Rolls of damage even out, so a search takes their middle.
    fn roll_times(&mut self, greatest: u32, count: i64) -> i64 {
        TypicalChance.roll_times(greatest, count)
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        self.likelihood.get_or_insert(0.5);
        if self.is_high { killed - killed / 4 } else { killed / 4 }
    }

    /// A search does not count on morale, luck or endurance.
    fn happens(&mut self, _chances: u8, _out_of: u32) -> bool {
        false
    }
}
