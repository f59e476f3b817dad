//! The transposition table: what the search has learnt of the positions met during one decision.

use super::Window;
use crate::games::battle::engine::Command;
use crate::games::battle::engine::position::Position;

const FEWEST_SLOTS: u32 = 64;
const MOST_SLOTS: u32 = 1 << 18;
const NODES_FOR_A_SLOT: u32 = 4;

/// How a stored score relates to the position's true one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScoreBound {
    Exact,
    AtLeast,
    AtMost,
}

impl ScoreBound {
    /// Of a score that was found by a search within `window`.
    pub(super) fn of(score: f32, window: Window) -> Self {
        if score >= window.ceiling {
            Self::AtLeast
        } else if score <= window.floor {
            Self::AtMost
        } else {
            Self::Exact
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Transposition {
    pub(super) key: u64,
    pub(super) best_order: Command,
    pub(super) score: f32,
    pub(super) depth: u8,
    pub(super) bound: ScoreBound,
}

impl Transposition {
    /// The score, if it already answers a search of this depth and window.
    pub(super) fn answer(self, depth: usize, window: Window) -> Option<f32> {
        let is_decisive = match self.bound {
            ScoreBound::Exact => true,
            ScoreBound::AtLeast => self.score >= window.ceiling,
            ScoreBound::AtMost => self.score <= window.floor,
        };
        (is_decisive && usize::from(self.depth) >= depth).then_some(self.score)
    }
}

pub(super) struct TranspositionTable {
    /// Their number is a power of two.
    slots: Vec<Option<Transposition>>,
}

impl TranspositionTable {
    pub(super) fn new(node_budget: u32) -> Self {
        let slots = (node_budget / NODES_FOR_A_SLOT).clamp(FEWEST_SLOTS, MOST_SLOTS).next_power_of_two();
        Self { slots: vec![None; slots as usize] }
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(None);
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }

    pub(super) fn get(&self, key: u64) -> Option<Transposition> {
        self.slots[self.slot(key)].filter(|stored| stored.key == key)
    }

    /// Another position in the slot gives way only to a search that is at least as deep.
    pub(super) fn store(&mut self, new: Transposition) {
        let slot = self.slot(new.key);
        if self.slots[slot].is_none_or(|old| old.key == new.key || old.depth <= new.depth) {
            self.slots[slot] = Some(new);
        }
    }
}

/// A hash of a position. Changing it changes which positions share a slot, and so how the bot plays.
#[inline(never)]
pub(super) fn position_key(position: &Position) -> u64 {
    let turn = &position.turn;
    let clock = u64::from(turn.round << 8 | turn.orders_left << 1 | turn.side as u32);
    let mut key = mix(clock, (position.mana[0] as u64) << 32);
    key = mix(key, position.mana[1] as u64);
    key = mix(key, u64::from(turn.moved.bits()) << 32 | u64::from(turn.acted.bits()));
    for id in position.alive {
        let piece = &position.pieces[id];
        key = key.wrapping_add(mix(piece.health as u64, ((id.index() << 8 | piece.cell.index()) as u64) << 48));
    }
    for id in position.afflicted {
        let piece = &position.pieces[id];
        let mut conditions = id.index() as u64;
        for turns in [piece.frozen, piece.stunned, piece.shield, piece.poison_turns] {
            conditions = conditions << 14 ^ u64::from(turns);
        }
        key = mix(key, piece.poison as u64);
        key = mix(key, conditions);
    }
    if position.has_extras() {
        position.for_each_extras_word(|word| key = mix(key, word));
    }
    key
}

/// Multiplies by the golden ratio in 128 bits, and folds the two halves together.
#[inline]
fn mix(key: u64, word: u64) -> u64 {
    let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
