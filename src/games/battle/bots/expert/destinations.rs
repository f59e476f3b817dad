//! Which of a piece's cells to try, and in what order.
//!
//! A network scores every legal cell. Neighbours tend to score alike and to lead to the same, so the best cell of
//! each signature comes before the second best of any.

use fearless_simd::prelude::*;

use super::appraisal::Appraisal;
use super::cell_inputs::{CELL_INPUTS, Surroundings};
use super::lineup_traits::LineupTraits;
use super::network::Network;
use super::row_slant::shifted_x;
use super::vectors::{Floats, LANES, Vector};
use crate::core::game::Dice;
use crate::games::battle::bots::floats::random_share;
use crate::games::battle::engine::Cell;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;

const MOST_CELLS: usize = (Cell::LONGEST_EDGE * Cell::LONGEST_EDGE) as usize;
/// The score of a cell that has been picked, or of a lane without a cell.
const TAKEN: f32 = -1e30;
/// What a cell's logit loses for each better cell with its signature.
const REPEAT_PENALTY: f32 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub(crate) cell: Cell,
    pub(crate) logit: f32,
    /// What has been taken off its logit, for the cells with its signature that came before it.
    pub(crate) penalty: f32,
}

/// The scored cells of one piece. It is kept, so that scoring allocates nothing.
#[derive(Default)]
pub(crate) struct Destinations {
    x: Floats<MOST_CELLS>,
    y: Floats<MOST_CELLS>,
    /// The network's own scores.
    logits: Floats<MOST_CELLS>,
    /// What the next pick goes by.
    ranks: Floats<MOST_CELLS>,
    signatures: Floats<MOST_CELLS>,
    /// For each cell, the picks so far with its signature.
    repeats: Floats<MOST_CELLS>,
    count: usize,
}

impl Network {
    /// How much each input of a cell counts for a piece.
    #[inline(always)]
    pub(crate) fn preferences<S: Simd>(&self, simd: S, appraisal: &Appraisal, id: PieceId) -> Floats<CELL_INPUTS> {
        let of_the_position = self.preference_from_summary.apply(simd, self.preference_bias, &appraisal.summary);
        self.preference_from_piece.apply(simd, of_the_position, &appraisal.pieces[id])
    }
}

impl Destinations {
    /// How many cells were scored.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(super) fn score<S: Simd>(
        &mut self,
        simd: S,
        field: Field<'_>,
        network: &Network,
        traits: &LineupTraits,
        appraisal: &Appraisal,
        id: PieceId,
    ) {
        let mut count = 0;
        for cell in field.destinations(id).cells() {
            self.x[count % MOST_CELLS] = shifted_x(cell, traits.slant);
            self.y[count % MOST_CELLS] = cell.y().into();
            count += 1;
        }
        self.count = count;
        let preferences = network.preferences(simd, appraisal, id);
        let surroundings = Surroundings::new(field, traits, &appraisal.readings, id);
        for block in 0..count.div_ceil(LANES) {
            let cells = surroundings.inputs(simd, self.x.vector(simd, block), self.y.vector(simd, block));
            let logits = cells.logits(&preferences);
            let holds_a_cell = lane_numbers(simd).simd_lt((count - block * LANES) as f32);
            self.logits.set_vector(block, logits);
            self.ranks.set_vector(block, holds_a_cell.select(logits, Vector::splat(simd, TAKEN)));
            self.signatures.set_vector(block, cells.signatures);
            self.repeats.set_vector(block, Vector::splat(simd, 0.0));
        }
    }

    /// Lets chance add up to `most` to each cell's rank, so that the same cell of a signature is not always picked.
    pub(super) fn shake(&mut self, most: f32, dice: &mut Dice) {
        for rank in &mut self.ranks[..self.count] {
            *rank += most * random_share(dice);
        }
    }

    /// The best cell that is left. There must be one.
    #[inline(always)]
    pub(super) fn pick<S: Simd>(&mut self, simd: S) -> Destination {
        let blocks = self.count.div_ceil(LANES);
        let mut best_ranks = self.ranks.vector(simd, 0);
        for block in 1..blocks {
            best_ranks = best_ranks.max(self.ranks.vector(simd, block));
        }
        let best_rank = best_ranks.reduce_max();
        let mut place = 0;
        for block in 0..blocks {
            let lanes = self.ranks.vector(simd, block).simd_eq(best_rank).to_bitmask();
            place = if lanes == 0 { place } else { block * LANES + lanes.trailing_zeros() as usize };
        }
        let penalty = REPEAT_PENALTY * self.repeats[place];
        let signature = self.signatures[place];
        for block in 0..blocks {
            let is_alike = self.signatures.vector(simd, block).simd_eq(signature);
            let is_picked = lane_numbers(simd).simd_eq(place as f32 - (block * LANES) as f32);
            let ranks = self.ranks.vector(simd, block);
            let lowered = is_alike.select(ranks - REPEAT_PENALTY, ranks);
            self.ranks.set_vector(block, is_picked.select(Vector::splat(simd, TAKEN), lowered));
            let counted = self.repeats.vector(simd, block);
            self.repeats.set_vector(block, is_alike.select(counted + 1.0, counted));
        }
        let cell = Cell::at(self.x[place] as u8, self.y[place] as u8);
        Destination { cell, logit: self.logits[place] - penalty, penalty }
    }
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> Vector<S> {
    Vector::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0])
}
