//! What the rules leave to chance, and the two simplest ways to settle it.

use crate::core::game::Dice;

/// Morale and luck are chances out of this many.
pub(crate) const MORALE_DIE: u32 = 24;

pub(crate) trait Chance {
    /// Whether a double strike or a clause comes about, or a spell is resisted.
    fn succeeds(&mut self, percent: u16) -> bool;
    /// A number from 0 to `greatest`, which is above 0, multiplied by `count`.
    fn roll_times(&mut self, greatest: u32, count: i64) -> i64;
    /// How many of `killed` creatures return.
    fn resurrected(&mut self, killed: u32) -> u32;
    /// Whether a piece's morale, luck or endurance comes into play. `chances` is above 0.
    fn happens(&mut self, chances: u8, out_of: u32) -> bool;
}

impl Chance for Dice {
    fn succeeds(&mut self, percent: u16) -> bool {
        self.roll(100) < percent.into()
    }

    fn roll_times(&mut self, greatest: u32, count: i64) -> i64 {
        count * i64::from(self.roll(greatest + 1))
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        self.roll(killed + 1)
    }

    fn happens(&mut self, chances: u8, out_of: u32) -> bool {
        self.roll(out_of) < chances.into()
    }
}

/// Chance that always gives the middle outcome, and leaves out morale, luck and endurance.
pub(crate) struct TypicalChance;

impl Chance for TypicalChance {
    fn succeeds(&mut self, percent: u16) -> bool {
        percent >= 50
    }

    fn roll_times(&mut self, greatest: u32, count: i64) -> i64 {
        count * i64::from(greatest) / 2
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        killed / 2
    }

    fn happens(&mut self, _chances: u8, _out_of: u32) -> bool {
        false
    }
}
