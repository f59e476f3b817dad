//! A network's look at one position: its units, and from them the position's value.

use fearless_simd::prelude::*;

use super::figures::{BattleFigures, PerPiece};
use super::network::{Network, PIECE_UNITS, ROLES, SUMMARY_UNITS};
use super::piece_inputs::{PIECE_INPUTS, condition_inputs, write_piece_inputs};
use super::position_inputs::{POSITION_INPUTS, position_inputs};
use super::standing::{Standing, has_conditions};
use super::vectors::Floats;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{MOST_PIECES, PieceId, PieceSet};

/// A piece's units are multiplied by this and by its share of the strength, so that a side's sum is near their mean.
pub(crate) const SUM_SCALE: f32 = 2.0;

/// What a piece's fixed inputs add to its units, in each role.
pub(crate) type FixedParts = [Floats<PIECE_UNITS>; ROLES];

/// A network, with what it works out once for a battle.
#[derive(Clone, Copy)]
pub(crate) struct Appraiser<'a> {
    pub(crate) network: &'a Network,
    pub(crate) figures: &'a BattleFigures,
    pub(crate) fixed_parts: &'a [FixedParts; MOST_PIECES],
}

/// What is kept of a position, to choose later what to try in it.
#[derive(Clone, Default)]
pub(crate) struct Appraisal {
    pub(crate) summary: Floats<SUMMARY_UNITS>,
    pub(crate) pieces: [Floats<PIECE_UNITS>; MOST_PIECES],
    pub(crate) standing: Standing,
}

/// One side's pieces, pooled.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pool {
    pub(crate) sum: Floats<PIECE_UNITS>,
    pub(crate) peak: Floats<PIECE_UNITS>,
}

/// The steps between the position and its value, which only training reads.
#[derive(Clone, Default)]
pub(crate) struct Workings {
    pub(crate) piece_inputs: [PerPiece; PIECE_INPUTS],
    pub(crate) position_inputs: Floats<POSITION_INPUTS>,
    pub(crate) pools: [Pool; ROLES],
    pub(crate) verdict: Floats<SUMMARY_UNITS>,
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
        figures: &BattleFigures,
        id: PieceId,
        role: usize,
    ) -> Floats<PIECE_UNITS> {
        self.sides[role].fixed.apply(simd, Floats::ZERO, &figures.fixed_inputs[id])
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
        workings: &mut Workings,
    ) -> f32 {
        let network = self.network;
        appraisal.standing.read(field, self.figures);
        workings.position_inputs = position_inputs(field, self.figures, &appraisal.standing);
        write_piece_inputs(simd, field, self.figures, &appraisal.standing, &mut workings.piece_inputs);

        let mut summary = network.position.apply(simd, Floats::ZERO, &workings.position_inputs);
        for role in 0..ROLES {
            let mut pool = Pool { sum: Floats::ZERO, peak: Floats::ZERO };
            for id in pieces_in_role(field, role) {
                let units = self.piece_units(simd, field, &appraisal.standing, &workings.piece_inputs, id, role);
                pool.sum.add_scaled(simd, &units, SUM_SCALE * appraisal.standing.share(id));
                for index in 0..Floats::<PIECE_UNITS>::VECTORS {
                    pool.peak.set_vector(index, pool.peak.vector(simd, index).max(units.vector(simd, index)));
                }
                appraisal.pieces[id] = units;
            }
            workings.pools[role] = pool;
        }
        for role in 0..ROLES {
            summary = network.sides[role].from_sum.apply(simd, summary, &workings.pools[role].sum);
            summary = network.sides[role].from_peak.apply(simd, summary, &workings.pools[role].peak);
        }
        summary.rectify(simd);
        appraisal.summary = summary;

        let mut verdict = network.verdict.apply(simd, network.verdict_bias, &appraisal.summary);
        verdict.rectify(simd);
        workings.verdict = verdict;
        let unbounded = network.value_from_verdict.dot(simd, &verdict)
            + network.value_from_position.dot(simd, &workings.position_inputs);
        unbounded / (1.0 + unbounded * unbounded).sqrt()
    }

    #[inline(always)]
    fn piece_units<S: Simd>(
        &self,
        simd: S,
        field: Field<'_>,
        standing: &Standing,
        inputs: &[PerPiece; PIECE_INPUTS],
        id: PieceId,
        role: usize,
    ) -> Floats<PIECE_UNITS> {
        let layers = &self.network.sides[role];
        let mut units = layers.changing.apply_with(
            simd,
            self.fixed_parts[id][role],
            #[inline(always)]
            |input| inputs[input][id],
        );
        if has_conditions(field, id) {
            units = layers.conditions.apply(simd, units, &condition_inputs(field, standing, id));
        }
        units.rectify(simd);
        units
    }
}
