//! How each weight should change for one sample: back-propagation through the experts' network.

// As in the experts, whose module gives the reason.
#![allow(clippy::needless_range_loop)]

use fearless_simd::prelude::*;

use super::sample::{MoveSample, Sample};
use crate::games::battle::bots::expert::actions::ActionList;
use crate::games::battle::bots::expert::appraisal::{
    Appraisal, Appraiser, FixedParts, ForwardTrace, SUM_SCALE, pieces_in_role,
};
use crate::games::battle::bots::expert::cell_inputs::{CELL_INPUTS, Surroundings};
use crate::games::battle::bots::expert::layer::Layer;
use crate::games::battle::bots::expert::network::{ACTION_WIDTH, Network, PIECE_WIDTH, ROLES, SUMMARY_WIDTH};
use crate::games::battle::bots::expert::optional_inputs::OPTIONAL_PIECE_INPUTS;
use crate::games::battle::bots::expert::piece_inputs::{PIECE_INPUTS, condition_inputs};
use crate::games::battle::bots::expert::piece_readings::has_conditions;
use crate::games::battle::bots::expert::row_slant::shifted_x;
use crate::games::battle::bots::expert::vectors::{Floats, LANES, Vector};
use crate::games::battle::bots::floats::softmax;
use crate::games::battle::engine::lineup::{MOST_PIECES, PieceId, PieceSet};

/// How much learning what to try counts, beside learning values, in the layers that serve both.
const POLICY_WEIGHT: f32 = 0.1;

/// How far a network is from some samples, as sums over them.
#[derive(Clone, Copy, Default)]
pub(super) struct FitErrors {
    pub(super) samples: f64,
    /// The squares of the errors in value.
    pub(super) value: f64,
    /// The shares that went to the wrong actions.
    pub(super) actions: f64,
}

impl std::iter::Sum for FitErrors {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            samples: sum.samples + part.samples,
            value: sum.value + part.value,
            actions: sum.actions + part.actions,
        })
    }
}

/// The sum of some samples' gradients, and the memory for working them out. A *slope* is the gradient by some activations.
#[derive(Default)]
pub(super) struct Gradient {
    /// By each weight, in that weight's place.
    pub(super) by_weights: Network,
    pub(super) errors: FitErrors,
    fixed_parts: [FixedParts; MOST_PIECES],
    appraisal: Appraisal,
    trace: ForwardTrace,
    actions: ActionList,
    shares: Vec<f32>,
    summary_slope: Floats<SUMMARY_WIDTH>,
    piece_slopes: [Floats<PIECE_WIDTH>; MOST_PIECES],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    /// For a layer that holds a gradient: adds that of one use of the layer.
    #[inline(always)]
    fn add_gradient<S: Simd>(&mut self, simd: S, inputs: &[f32; INPUTS], slope: &Floats<OUTPUTS>) {
        for input in 0..INPUTS {
            self.rows[input].add_scaled(simd, slope, inputs[input]);
        }
    }

    /// Adds the slope by the layer's inputs.
    #[inline(always)]
    fn pass_back<S: Simd>(&self, simd: S, slope: &Floats<OUTPUTS>, input_slope: &mut Floats<INPUTS>) {
        for input in 0..INPUTS {
            input_slope[input] += self.rows[input].dot(simd, slope);
        }
    }
}

/// `slope` times `factor` for the activations that are above 0, and 0 for those that were rectified.
#[inline(always)]
fn through_rectifier<S: Simd, const N: usize>(
    simd: S,
    slope: &Floats<N>,
    factor: f32,
    activations: &Floats<N>,
) -> Floats<N> {
    let mut passed = Floats::ZERO;
    for index in 0..Floats::<N>::VECTORS {
        let is_active = activations.vector(simd, index).simd_gt(0.0);
        passed.set_vector(index, is_active.select(slope.vector(simd, index) * factor, Vector::splat(simd, 0.0)));
    }
    passed
}

impl Gradient {
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, network: &Network, sample: &Sample) {
        let error = self.appraise(simd, network, sample) - sample.value;
        self.errors.samples += 1.0;
        self.errors.value += f64::from(error * error);
        self.summary_slope = Floats::ZERO;
        for id in sample.position.alive {
            self.piece_slopes[id] = Floats::ZERO;
        }
        self.add_for_value(simd, network, error);
        self.add_for_actions(simd, network, sample);
        for moves in &sample.moves {
            self.add_for_cells(simd, network, sample, moves);
        }
        self.add_for_summary_and_pieces(simd, network, sample);
    }

    #[inline(always)]
    fn appraise<S: Simd>(&mut self, simd: S, network: &Network, sample: &Sample) -> f32 {
        let field = sample.field();
        let traits = &*sample.battle.traits;
        for role in 0..ROLES {
            for id in pieces_in_role(field, role) {
                self.fixed_parts[id][role] = network.fixed_part(simd, traits, id, role);
            }
        }
        let appraiser = Appraiser { network, traits, fixed_parts: &self.fixed_parts };
        appraiser.appraise(simd, field, &mut self.appraisal, &mut self.trace)
    }

    /// The error is taken as the slope by the unbounded value, as cross-entropy would give for a logistic curve.
    #[inline(always)]
    fn add_for_value<S: Simd>(&mut self, simd: S, network: &Network, error: f32) {
        let Self { by_weights, appraisal, trace, .. } = self;
        by_weights.value_from_hidden.add_scaled(simd, &trace.value_hidden, error);
        by_weights.value_from_position.add_scaled(simd, &trace.position_inputs, error);
        let slope = through_rectifier(simd, &network.value_from_hidden, error, &trace.value_hidden);
        by_weights.value_hidden_bias.add_scaled(simd, &slope, 1.0);
        by_weights.value_hidden.add_gradient(simd, &appraisal.summary, &slope);
        network.value_hidden.pass_back(simd, &slope, &mut self.summary_slope);
    }

    #[inline(always)]
    fn add_for_actions<S: Simd>(&mut self, simd: S, network: &Network, sample: &Sample) {
        let Self { by_weights, appraisal, actions, shares, .. } = self;
        actions.relist(sample.field(), &sample.battle.traits, &appraisal.readings);
        actions.rate(simd, network, appraisal, shares);
        softmax(shares);
        let mut whole_slope = Floats::<ACTION_WIDTH>::ZERO;
        let mut actors = PieceSlopes::default();
        let mut targets = PieceSlopes::default();
        for ((action, share), wanted) in actions.list.iter().zip(shares.iter()).zip(&sample.action_shares) {
            self.errors.actions += f64::from((share - wanted).abs() / 2.0);
            let error = POLICY_WEIGHT * (share - wanted);
            let kind = action.kind.index();
            let activations = actions.activations(simd, network, action);
            by_weights.actions[kind].logit.add_scaled(simd, &activations, error);
            let slope = through_rectifier(simd, &network.actions[kind].logit, error, &activations);
            by_weights.actions[kind].inputs.add_gradient(simd, &actions.inputs(action), &slope);
            whole_slope.add_scaled(simd, &slope, 1.0);
            actors.add(simd, action.actor, &slope);
            targets.add(simd, action.target, &slope);
        }
        by_weights.action_from_summary.add_gradient(simd, &appraisal.summary, &whole_slope);
        network.action_from_summary.pass_back(simd, &whole_slope, &mut self.summary_slope);
        for (pieces, layer, by_layer) in [
            (&actors, &network.action_from_actor, &mut by_weights.action_from_actor),
            (&targets, &network.action_from_target, &mut by_weights.action_from_target),
        ] {
            for id in pieces.members {
                by_layer.add_gradient(simd, &appraisal.pieces[id], &pieces.slopes[id]);
                layer.pass_back(simd, &pieces.slopes[id], &mut self.piece_slopes[id]);
            }
        }
    }

    #[inline(always)]
    fn add_for_cells<S: Simd>(&mut self, simd: S, network: &Network, sample: &Sample, moves: &MoveSample) {
        let Self { by_weights, appraisal, .. } = self;
        let id = moves.piece;
        let cells = &moves.cells[..moves.cells.len().min(LANES)];
        let mut x = Floats::<LANES>::ZERO;
        let mut y = Floats::<LANES>::ZERO;
        let mut penalties = Floats::<LANES>::ZERO;
        for (lane, cell) in cells.iter().enumerate() {
            x[lane] = shifted_x(cell.cell, sample.battle.traits.slant);
            y[lane] = cell.cell.y().into();
            penalties[lane] = cell.penalty;
        }
        let surroundings = Surroundings::new(sample.field(), &sample.battle.traits, &appraisal.readings, id);
        let inputs = surroundings.inputs(simd, x.vector(simd, 0), y.vector(simd, 0));
        let logits = inputs.logits(&network.preferences(simd, appraisal, id)) - penalties.vector(simd, 0);
        let mut shares = Floats::<LANES>::ZERO;
        shares.set_vector(0, logits);
        softmax(&mut shares[..cells.len()]);
        let mut errors = Floats::<LANES>::ZERO;
        for (lane, cell) in cells.iter().enumerate() {
            errors[lane] = POLICY_WEIGHT * moves.weight * (shares[lane] - cell.share);
        }
        let mut slope = Floats::<CELL_INPUTS>::ZERO;
        for (by_preference, &input) in slope.iter_mut().zip(&inputs.inputs) {
            *by_preference = (input * errors.vector(simd, 0)).reduce_sum();
        }
        by_weights.preference_bias.add_scaled(simd, &slope, 1.0);
        by_weights.preference_from_summary.add_gradient(simd, &appraisal.summary, &slope);
        by_weights.preference_from_piece.add_gradient(simd, &appraisal.pieces[id], &slope);
        network.preference_from_summary.pass_back(simd, &slope, &mut self.summary_slope);
        network.preference_from_piece.pass_back(simd, &slope, &mut self.piece_slopes[id]);
    }

    #[inline(always)]
    fn add_for_summary_and_pieces<S: Simd>(&mut self, simd: S, network: &Network, sample: &Sample) {
        let Self { by_weights, appraisal, trace, .. } = self;
        let field = sample.field();
        let slope = through_rectifier(simd, &self.summary_slope, 1.0, &appraisal.summary);
        by_weights.position.add_gradient(simd, &trace.position_inputs, &slope);
        for role in 0..ROLES {
            let pool = &trace.pooled[role];
            let by_layers = &mut by_weights.sides[role];
            let mut sum_slope = Floats::ZERO;
            let mut peak_slope = Floats::ZERO;
            by_layers.from_sum.add_gradient(simd, &pool.sum, &slope);
            by_layers.from_peak.add_gradient(simd, &pool.peak, &slope);
            network.sides[role].from_sum.pass_back(simd, &slope, &mut sum_slope);
            network.sides[role].from_peak.pass_back(simd, &slope, &mut peak_slope);
            for id in pieces_in_role(field, role) {
                let activations = &appraisal.pieces[id];
                let mut piece_slope = self.piece_slopes[id];
                piece_slope.add_scaled(simd, &sum_slope, SUM_SCALE * appraisal.readings.share(id));
                for index in 0..Floats::<PIECE_WIDTH>::VECTORS {
                    let is_peak = activations.vector(simd, index).simd_eq(pool.peak.vector(simd, index));
                    let so_far = piece_slope.vector(simd, index);
                    piece_slope.set_vector(index, is_peak.select(so_far + peak_slope.vector(simd, index), so_far));
                }
                let piece_slope = through_rectifier(simd, &piece_slope, 1.0, activations);
                by_layers.fixed.add_gradient(simd, &sample.battle.traits.fixed_inputs[id], &piece_slope);
                for input in 0..PIECE_INPUTS {
                    by_layers.changing.rows[input].add_scaled(simd, &piece_slope, trace.piece_inputs[input][id]);
                }
                if let Some(optional) = &sample.battle.traits.optional {
                    by_layers.optional_fixed.add_gradient(simd, &optional.fixed_inputs[id], &piece_slope);
                    for input in 0..OPTIONAL_PIECE_INPUTS {
                        by_layers.optional_changing.rows[input].add_scaled(
                            simd,
                            &piece_slope,
                            trace.optional_inputs[input][id],
                        );
                    }
                }
                if has_conditions(field, id) {
                    let inputs = condition_inputs(field, &appraisal.readings, id);
                    by_layers.conditions.add_gradient(simd, &inputs, &piece_slope);
                }
            }
        }
    }
}

/// The slopes of actions, summed for each piece that has one part in them.
#[derive(Default)]
struct PieceSlopes {
    members: PieceSet,
    slopes: [Floats<ACTION_WIDTH>; MOST_PIECES],
}

impl PieceSlopes {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, piece: Option<PieceId>, slope: &Floats<ACTION_WIDTH>) {
        if let Some(id) = piece {
            self.members.insert(id);
            self.slopes[id].add_scaled(simd, slope, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fearless_simd::Fallback;

    use super::super::invented::invented_rules;
    use super::super::sample::CellShare;
    use super::super::self_play;
    use super::super::trainer::untrained_weights;
    use super::*;
    use crate::games::battle::bots::expert::network::TurnSort;
    use crate::games::battle::bots::expert::weights::LearnedWeights;

    /// What the gradient is meant to be the slope of, worked out by the forward pass alone.
    fn loss(network: &Network, sample: &Sample) -> f64 {
        let simd = Fallback::new();
        let field = sample.field();
        let mut pass = Box::<Gradient>::default();
        let value = f64::from(pass.appraise(simd, network, sample));
        let unbounded = value / (1.0 - value * value).sqrt();
        let mut loss = (1.0 + unbounded * unbounded).sqrt() - f64::from(sample.value) * unbounded;
        let cross_entropy = |logits: &[f32], wanted: &[f32]| {
            let whole = logits.iter().map(|&logit| f64::from(logit).exp()).sum::<f64>().ln();
            logits.iter().zip(wanted).map(|(&logit, &share)| f64::from(share) * (whole - f64::from(logit))).sum::<f64>()
        };
        pass.actions.relist(field, &sample.battle.traits, &pass.appraisal.readings);
        pass.actions.rate(simd, network, &pass.appraisal, &mut pass.shares);
        loss += f64::from(POLICY_WEIGHT) * cross_entropy(&pass.shares, &sample.action_shares);
        for moves in &sample.moves {
            let surroundings = Surroundings::new(field, &sample.battle.traits, &pass.appraisal.readings, moves.piece);
            let preferences = network.preferences(simd, &pass.appraisal, moves.piece);
            let logit = |to: &CellShare| {
                let [x, y] = [shifted_x(to.cell, sample.battle.traits.slant), to.cell.y().into()]
                    .map(|at| Vector::splat(simd, at));
                surroundings.inputs(simd, x, y).logits(&preferences)[0] - to.penalty
            };
            let logits: Vec<f32> = moves.cells.iter().map(logit).collect();
            let wanted: Vec<f32> = moves.cells.iter().map(|to| to.share).collect();
            loss += f64::from(POLICY_WEIGHT * moves.weight) * cross_entropy(&logits, &wanted);
        }
        loss
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss_in_every_part_of_the_network() {
        const NUDGE: f32 = 0.002;
        const ROWS_AT_A_TIME: usize = 16;
        let weights = Arc::new(untrained_weights(1));
        let rules = Arc::new(invented_rules(3));
        let samples = self_play::play(&rules, &LearnedWeights::shipped(), 1);
        let samples: Vec<&Sample> = samples.iter().step_by(samples.len().div_ceil(8)).collect();
        let mut network = Network::clone(weights.network(TurnSort::OneOrder));
        network.value_from_hidden.fill(0.3);
        let mut gradient = Box::<Gradient>::default();
        for sample in &samples {
            gradient.add(Fallback::new(), &network, sample);
        }
        let slopes = gradient.by_weights.rows_mut();
        let mut parts_checked = 0;
        for (part, rows) in slopes.chunks(ROWS_AT_A_TIME).enumerate() {
            let length = rows.iter().flat_map(|row| row.iter()).map(|slope| slope * slope).sum::<f32>().sqrt();
            if length < 0.02 {
                continue;
            }
            // A step along the part's own gradient must change the loss by that gradient's length.
            let loss_after = |step: f32| {
                let mut moved = network.clone();
                for (weights, slopes) in moved.rows_mut().into_iter().skip(part * ROWS_AT_A_TIME).zip(rows) {
                    weights.iter_mut().zip(slopes.iter()).for_each(|(weight, slope)| *weight += step * slope / length);
                }
                samples.iter().map(|sample| loss(&moved, sample)).sum::<f64>()
            };
            let measured = (loss_after(NUDGE) - loss_after(-NUDGE)) as f32 / (2.0 * NUDGE);
            assert!((measured / length - 1.0).abs() < 0.1, "part {part}: {measured} for {length}");
            parts_checked += 1;
        }
        assert!(parts_checked > slopes.len() / ROWS_AT_A_TIME * 2 / 3, "{parts_checked}");
    }
}
