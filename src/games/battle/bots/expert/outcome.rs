//! What the end of a battle is worth to an expert.

use super::lineup_traits::LineupTraits;
use crate::core::game::{Outcome, Side};
use crate::games::battle::engine::field::Field;

/// What is left of a value for each step that it lies ahead. It makes a sooner victory the better one.
pub(crate) const DISCOUNT: f32 = 0.998;
/// This much of a victory's value depends on what is left of the army, so that a side that is sure to win or to lose
/// still plays well.
const SHARE_FOR_SURVIVORS: f32 = 0.15;

/// What turns player 1's values into this side's.
#[inline]
pub(crate) fn sign_of(side: Side) -> f32 {
    if side == Side::One { 1.0 } else { -1.0 }
}

/// For player 1, from -1 to 1.
pub(crate) fn outcome_value(field: Field<'_>, traits: &LineupTraits, outcome: Outcome) -> f32 {
    let Some(winner) = outcome.winner else { return 0.0 };
    let share_left = |side| {
        let strength = |id| {
            let piece = &field.position.pieces[id];
            traits.strength(id, piece.count as f32, piece.health as f32)
        };
        (field.living(side) & field.lineup.stacks).map(strength).sum::<f32>() / traits.first_strength[side]
    };
    let margin = (share_left(winner) - share_left(winner.other())).clamp(0.0, 1.0);
    sign_of(winner) * (1.0 - SHARE_FOR_SURVIVORS * (1.0 - margin))
}
