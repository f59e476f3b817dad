//! Positions that the search has met during one decision.

use crate::games::battle::engine::Command;
use crate::games::battle::engine::position::Position;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(super) struct Remembered {
    pub(super) key: u64,
    pub(super) order: Command,
    pub(super) score: f32,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

impl Remembered {
    /// The score, if it already answers a search of this depth and window.
    pub(super) fn settles(self, depth: usize, floor: f32, ceiling: f32) -> Option<f32> {
        let decisive = match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.score >= ceiling,
            Bound::AtMost => self.score <= floor,
        };
        (decisive && usize::from(self.depth) >= depth).then_some(self.score)
    }
}

pub(super) struct Memory(Vec<Option<Remembered>>);

impl Memory {
    pub(super) fn new(budget: u32) -> Self {
        Self(vec![None; (budget / 4).clamp(64, 1 << 18).next_power_of_two() as usize])
    }

    /// A decision must not depend on earlier ones, or a resumed game would go differently.
    pub(super) fn forget(&mut self) {
        self.0.fill(None);
    }

    pub(super) fn key(&self, position: &Position) -> u64 {
        let mix = |key: u64, word: u64| {
            let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let turn = &position.turn;
        let mut key = mix(
            u64::from(turn.round << 8 | turn.orders_left << 1 | turn.side as u32),
            position.mana[0] as u64 * 0x1_0000_0000,
        );
        key = mix(mix(key, position.mana[1] as u64), u64::from(turn.moved.0) << 32 | u64::from(turn.acted.0));
        for id in position.alive {
            let piece = &position.pieces[id];
            key = key.wrapping_add(mix(piece.health as u64, ((id << 8 | piece.cell.index()) as u64) << 48));
        }
        for id in position.afflicted {
            let piece = &position.pieces[id];
            let turns = [piece.frozen, piece.stunned, piece.shield, piece.poison_turns];
            key = mix(
                mix(key, piece.poison as u64),
                turns.into_iter().fold(id as u64, |word, turns| word << 14 ^ u64::from(turns)),
            );
        }
        key
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub(super) fn recall(&self, key: u64) -> Option<Remembered> {
        self.0[self.slot(key)].filter(|remembered| remembered.key == key)
    }

    pub(super) fn store(&mut self, new: Remembered) {
        let slot = self.slot(new.key);
        if self.0[slot].is_none_or(|old| old.key == new.key || old.depth <= new.depth) {
            self.0[slot] = Some(new);
        }
    }
}
