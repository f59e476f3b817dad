//! A network's look at one position: its activations, and from them the position's value.

use fearless_simd::prelude::*;

use super::lineup_traits::{LineupTraits, PerPiece};
use super::network::{Network, PIECE_WIDTH, ROLES, SUMMARY_WIDTH};
use super::optional_inputs::{OPTIONAL_PIECE_INPUTS, write_optional_inputs};
use super::piece_inputs::{PIECE_INPUTS, condition_inputs, write_piece_inputs};
use super::piece_readings::{PieceReadings, has_conditions};
use super::position_inputs::{POSITION_INPUTS, position_inputs};
use super::vectors::Floats;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{MOST_PIECES, PieceId, PieceSet};

/// A piece's activations are multiplied by this and by its share of the strength, so that a side's sum is near their mean.
pub(crate) const SUM_SCALE: f32 = 2.0;

/// What a piece's fixed inputs add to its activations, in each role.
pub(crate) type FixedParts = [Floats<PIECE_WIDTH>; ROLES];

/// A network, with what it works out once for a battle.
#[derive(Clone, Copy)]
pub(crate) struct Appraiser<'a> {
    pub(crate) network: &'a Network,
    pub(crate) traits: &'a LineupTraits,
    pub(crate) fixed_parts: &'a [FixedParts; MOST_PIECES],
}

/// What is kept of a position, to choose later what to try in it.
#[derive(Clone, Default)]
pub(crate) struct Appraisal {
    pub(crate) summary: Floats<SUMMARY_WIDTH>,
    pub(crate) pieces: [Floats<PIECE_WIDTH>; MOST_PIECES],
    pub(crate) readings: PieceReadings,
}

/// One side's pieces, pooled.
#[derive(Clone, Copy, Default)]
pub(crate) struct PooledPieces {
    pub(crate) sum: Floats<PIECE_WIDTH>,
    pub(crate) peak: Floats<PIECE_WIDTH>,
}

/// The steps between the position and its value, which only training reads.
#[derive(Clone, Default)]
pub(crate) struct ForwardTrace {
    pub(crate) piece_inputs: [PerPiece; PIECE_INPUTS],
    pub(crate) optional_inputs: [PerPiece; OPTIONAL_PIECE_INPUTS],
    pub(crate) position_inputs: Floats<POSITION_INPUTS>,
    pub(crate) pooled: [PooledPieces; ROLES],
    pub(crate) value_hidden: Floats<SUMMARY_WIDTH>,
}

#[inline(always)]
pub(crate) fn pieces_in_role(field: Field<'_>, role: usize) -> PieceSet {
    let mover = field.position.turn.side;
    field.living(if role == 0 { mover } else { mover.other() })
}

impl Network {
    #[inline(always)]
    pub(crate) fn fixed_part<S: Simd>(
        &self,
        simd: S,
        traits: &LineupTraits,
        id: PieceId,
        role: usize,
    ) -> Floats<PIECE_WIDTH> {
        let basic = self.sides[role].fixed.apply(simd, Floats::ZERO, &traits.fixed_inputs[id]);
        match &traits.optional {
            Some(optional) => self.sides[role].optional_fixed.apply(simd, basic, &optional.fixed_inputs[id]),
            None => basic,
        }
    }
}

impl Appraiser<'_> {
    /// The value of an undecided position for the side to move: from -1 for a sure defeat to 1 for a sure victory.
    #[inline(always)]
    pub(crate) fn appraise<S: Simd>(
        &self,
        simd: S,
        field: Field<'_>,
        appraisal: &mut Appraisal,
        trace: &mut ForwardTrace,
    ) -> f32 {
        let network = self.network;
        appraisal.readings.read(field, self.traits);
        trace.position_inputs = position_inputs(field, self.traits, &appraisal.readings);
        write_piece_inputs(simd, field, self.traits, &appraisal.readings, &mut trace.piece_inputs);
        write_optional_inputs(simd, field, self.traits, &appraisal.readings, &mut trace.optional_inputs);

        let mut summary = network.position.apply(simd, Floats::ZERO, &trace.position_inputs);
        for role in 0..ROLES {
            let mut pool = PooledPieces { sum: Floats::ZERO, peak: Floats::ZERO };
            for id in pieces_in_role(field, role) {
                let activations = self.piece_activations(simd, field, &appraisal.readings, trace, id, role);
                pool.sum.add_scaled(simd, &activations, SUM_SCALE * appraisal.readings.share(id));
                for index in 0..Floats::<PIECE_WIDTH>::VECTORS {
                    pool.peak.set_vector(index, pool.peak.vector(simd, index).max(activations.vector(simd, index)));
                }
                appraisal.pieces[id] = activations;
            }
            trace.pooled[role] = pool;
        }
        for role in 0..ROLES {
            summary = network.sides[role].from_sum.apply(simd, summary, &trace.pooled[role].sum);
            summary = network.sides[role].from_peak.apply(simd, summary, &trace.pooled[role].peak);
        }
        summary.rectify(simd);
        appraisal.summary = summary;

        let mut value_hidden = network.value_hidden.apply(simd, network.value_hidden_bias, &appraisal.summary);
        value_hidden.rectify(simd);
        trace.value_hidden = value_hidden;
        let unbounded = network.value_from_hidden.dot(simd, &value_hidden)
            + network.value_from_position.dot(simd, &trace.position_inputs);
        unbounded / (1.0 + unbounded * unbounded).sqrt()
    }

    #[inline(always)]
    fn piece_activations<S: Simd>(
        &self,
        simd: S,
        field: Field<'_>,
        readings: &PieceReadings,
        trace: &ForwardTrace,
        id: PieceId,
        role: usize,
    ) -> Floats<PIECE_WIDTH> {
        let layers = &self.network.sides[role];
        let mut activations = layers.changing.apply_with(
            simd,
            self.fixed_parts[id][role],
            #[inline(always)]
            |input| trace.piece_inputs[input][id],
        );
        if self.traits.optional.is_some() {
            activations = layers.optional_changing.apply_with(
                simd,
                activations,
                #[inline(always)]
                |input| trace.optional_inputs[input][id],
            );
        }
        if has_conditions(field, id) {
            activations = layers.conditions.apply(simd, activations, &condition_inputs(field, readings, id));
        }
        activations.rectify(simd);
        activations
    }
}
