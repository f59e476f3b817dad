//! Fitting a network to samples, by the method known as Adam.

use rayon::prelude::*;

use super::gradient::{FitErrors, Gradient};
use super::sample::Sample;
use crate::core::game::Dice;
use crate::games::battle::bots::expert::network::Network;
use crate::games::battle::bots::expert::position_inputs::STRENGTH_LEAD;
use crate::games::battle::bots::expert::vectors::{InstructionSet, vectorized};
use crate::games::battle::bots::floats::{random_share, smaller};

/// A step's samples are split into this many parts, however many threads there are, so that sums come out the same.
const PARTS: usize = 4;
const SAMPLES_IN_A_STEP: usize = 512;
/// How often each sample is gone through.
const PASSES: usize = 2;
/// The steps grow for this long at first, while the means that Adam divides by are rough.
const WARM_UP_STEPS: f32 = 15.0;
/// What is kept, at each step, of the running means of the gradient and of its square.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.99;
/// Each step takes this share of its size off every weight, so that what no sample asks for fades away.
const DECAY: f32 = 0.02;
/// Keeps a weight that few samples use from leaping.
const LEAST_SPREAD: f32 = 1e-3;

/// A network that knows only that a lead in strength is good.
pub(super) fn untrained(dice: &mut Dice) -> Network {
    const LARGEST_WEIGHT: f32 = 0.2;
    const WEIGHT_OF_THE_LEAD: f32 = 1.5;
    let mut network = Network::default();
    for weight in network.rows_mut().into_iter().flatten() {
        *weight = LARGEST_WEIGHT * (2.0 * random_share(dice) - 1.0);
    }
    network.value_from_hidden.fill(0.0);
    network.value_from_position.fill(0.0);
    network.value_from_position[STRENGTH_LEAD] = WEIGHT_OF_THE_LEAD;
    network
}

/// Goes through the samples several times, in steps that shrink from `learning_rate` to nothing.
///
/// Returns the errors of the first time through, when each sample was still new to the network.
pub(super) fn fit(
    network: &mut Network,
    samples: &mut [&Sample],
    learning_rate: f32,
    instructions: InstructionSet,
    dice: &mut Dice,
) -> FitErrors {
    let steps = (PASSES * samples.len().div_ceil(SAMPLES_IN_A_STEP)) as f32;
    let mut parts: Vec<Box<Gradient>> = (0..PARTS).map(|_| Box::default()).collect();
    let mut adam = Box::<Adam>::default();
    let mut first_errors = FitErrors::default();
    for pass in 0..PASSES {
        dice.shuffle(samples);
        for batch in samples.chunks(SAMPLES_IN_A_STEP) {
            let current = &*network;
            parts.par_iter_mut().zip(batch.par_chunks(SAMPLES_IN_A_STEP / PARTS)).for_each(|(gradient, samples)| {
                vectorized!(instructions, simd => for sample in samples {
                    gradient.add(simd, current, sample);
                });
            });
            let schedule = smaller((adam.steps + 1.0) / WARM_UP_STEPS, 1.0) * (1.0 - adam.steps / steps);
            adam.step(network, &mut parts, learning_rate * schedule);
        }
        if pass == 0 {
            first_errors = parts.iter().map(|part| part.errors).sum();
        }
    }
    first_errors
}

/// Running means for each weight, in that weight's place.
#[derive(Default)]
struct Adam {
    means: Network,
    squares: Network,
    steps: f32,
    /// The share of the mean square that is made of gradients, and not of the 0 that it began as.
    filled: f32,
}

impl Adam {
    /// Moves the network against the sum of the gradients, and clears them.
    fn step(&mut self, network: &mut Network, parts: &mut [Box<Gradient>], size: f32) {
        self.steps += 1.0;
        self.filled += (1.0 - SQUARE_KEPT) * (1.0 - self.filled);
        let (total, others) = parts.split_first_mut().expect("there are parts");
        let mut gradients = total.by_weights.rows_mut();
        for other in others {
            for (sums, row) in gradients.iter_mut().zip(other.by_weights.rows_mut()) {
                for (sum, gradient) in sums.iter_mut().zip(row) {
                    *sum += std::mem::take(gradient);
                }
            }
        }
        let per_filled = 1.0 / self.filled;
        let kept = 1.0 - size * DECAY;
        let moments = self.means.rows_mut().into_iter().zip(self.squares.rows_mut());
        for ((weights, gradients), (means, squares)) in network.rows_mut().into_iter().zip(gradients).zip(moments) {
            for ((weight, gradient), (mean, square)) in
                weights.iter_mut().zip(gradients).zip(means.iter_mut().zip(squares))
            {
                let gradient = std::mem::take(gradient);
                *mean += (1.0 - MEAN_KEPT) * (gradient - *mean);
                *square += (1.0 - SQUARE_KEPT) * (gradient * gradient - *square);
                *weight = kept * *weight - size * *mean / ((*square * per_filled).sqrt() + LEAST_SPREAD);
            }
        }
    }
}
