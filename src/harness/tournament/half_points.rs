//! Scores in half points, so that a draw is a whole number.

use crate::core::game::Side;

pub(crate) const LOSS: u8 = 0;
pub(crate) const DRAW: u8 = 1;
pub(crate) const WIN: u8 = 2;

/// What `side` scored in a game.
pub(crate) fn scored_by(side: Side, winner: Option<Side>) -> u8 {
    match winner {
        Some(winner) if winner == side => WIN,
        Some(_) => LOSS,
        None => DRAW,
    }
}

/// A score for each game of a run, in so few bits that a billion fit in memory.
#[derive(Default)]
pub(super) struct PackedScores {
    words: Vec<u64>,
    count: u64,
}

impl PackedScores {
    const BITS: u64 = 2;
    const MASK: u64 = (1 << Self::BITS) - 1;
    const PER_WORD: u64 = u64::BITS as u64 / Self::BITS;

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn push(&mut self, half_points: u8) {
        let word = (self.count / Self::PER_WORD) as usize;
        let shift = self.count % Self::PER_WORD * Self::BITS;
        self.words.resize(word + 1, 0);
        self.words[word] |= u64::from(half_points) << shift;
        self.count += 1;
    }

    pub(super) fn get(&self, index: u64) -> u8 {
        let word = self.words[(index / Self::PER_WORD) as usize];
        let shift = index % Self::PER_WORD * Self::BITS;
        (word >> shift & Self::MASK) as u8
    }
}
