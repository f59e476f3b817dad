//! Whose turn comes next, under turns by speed.

use std::cmp::Reverse;

use super::field::Field;
use super::lineup::{PieceId, PieceSet};
use crate::core::game::Side;

impl<'a> Field<'a> {
    /// The piece whose turn it is, and those to follow in this round as things stand. Under turns by sides, none.
    pub(crate) fn turn_order(self) -> impl Iterator<Item = PieceId> + 'a {
        let mut left = self.position.alive - self.position.turn.acted;
        let first = self.position.active().filter(|_| self.position.outcome.is_none());
        std::iter::successors(first, move |&last| {
            left.remove(last);
            self.next_to_act(left, self.side(last))
        })
    }

    /// The fastest of `pieces`, or when only waiting ones are left, the slowest. A tie goes against `last_side`.
    pub(super) fn next_to_act(self, pieces: PieceSet, last_side: Side) -> Option<PieceId> {
        let prompt = pieces - self.position.round_state.waiting;
        let is_repeat = |id| self.side(id) == last_side;
        if prompt.is_empty() {
            pieces.min_by_key(|&id| (self.stamina(id), is_repeat(id)))
        } else {
            prompt.min_by_key(|&id| (Reverse(self.stamina(id)), is_repeat(id)))
        }
    }
}
