//! The battle as a learning program meets it: positions as arrays, orders as numbers, and many battles stepped at once.
//! `docs/environments.md` describes the arrays and the numbers, which users' trained models depend on.

#![cfg_attr(not(feature = "python"), allow(dead_code, reason = "without Python, only tests use it"))]

pub(crate) mod actions;
pub(crate) mod armies;
pub(crate) mod batch;
mod board;
pub(crate) mod episode;
pub(crate) mod export;
mod figures;
pub(crate) mod observation;
#[cfg(test)]
mod tests;
mod workers;

use self::actions::ActionNumbering;
use self::observation::ObservationLayout;
use super::engine::language::vocabulary::Operation;
use super::engine::lineup::MOST_PIECES_A_SIDE;
use super::engine::setup::MOST_STACKS;
use super::engine::{Phase, Rules, View};
use crate::core::error::{Error, Result};

/// Any change to what an action or a place in an observation means takes a new version, and the old ones stay.
pub(crate) const ENCODING_VERSION: u32 = 1;
/// Of actions, and of figures in an observation.
const MOST_LENGTH: usize = 1_000_000;

/// How the battles of one ruleset become arrays and numbers.
pub(crate) struct Encoding {
    pub(crate) actions: ActionNumbering,
    pub(crate) observation: ObservationLayout,
}

impl Encoding {
    pub(crate) fn new(rules: &Rules) -> Result<Self> {
        let slots = slots_a_side(rules);
        let encoding =
            Self { actions: ActionNumbering::new(rules, slots), observation: ObservationLayout::new(rules, slots) };
        let lengths =
            [("actions", encoding.actions.count()), ("figures in an observation", encoding.observation.length())];
        match lengths.into_iter().find(|&(_, length)| length > MOST_LENGTH) {
            Some((what, length)) => Err(Error::Input(format!(
                "these rules need {length} {what}, and the limit is {MOST_LENGTH}; give each caster fewer spells"
            ))),
            None => Ok(encoding),
        }
    }

    /// Overwrites an observation and a mask. The mask of a player who has no order to give is all 0.
    #[inline]
    pub(crate) fn observe(&self, view: View<'_>, observation: &mut [f32], mask: &mut [i8]) {
        let field = view.field();
        self.observation.write(field, view.side(), observation);
        mask.fill(0);
        if view.phase() == Phase::Battle && view.side() == field.position.turn.side {
            self.actions.mark_legal(field, mask);
        }
    }
}

/// How many pieces of each side the arrays have room for. It does not depend on the creatures, so that a trained model
/// outlives a change to them.
fn slots_a_side(rules: &Rules) -> usize {
    let definitions = rules.definitions();
    let of_statuses = definitions.statuses.iter().map(|status| &status.definition);
    let of_effects = definitions.effects.iter().map(|effect| &effect.definition);
    let mut reactions =
        definitions.abilities.iter().chain(of_statuses).chain(of_effects).flat_map(|all| &all.reactions);
    if reactions.any(|reaction| reaction.operation == Operation::Summon) { MOST_PIECES_A_SIDE } else { MOST_STACKS + 1 }
}

/// Takes the first so many elements off an array.
fn split_off<'a, T>(array: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    array.split_off_mut(..length).expect("an array has all its rows")
}
