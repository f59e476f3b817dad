//! One dense layer of a network.

use fearless_simd::prelude::*;

use super::vectors::Floats;

/// Inputs are taken this many at a time, so that the additions need not wait for each other.
const GROUP: usize = 4;

/// A row of weights for each input. It has no bias: where one is needed, an input is always 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    pub(crate) rows: [Floats<OUTPUTS>; INPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Default for Layer<INPUTS, OUTPUTS> {
    fn default() -> Self {
        Self { rows: [Floats::ZERO; INPUTS] }
    }
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    /// `start` plus the layer's outputs.
    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, simd: S, start: Floats<OUTPUTS>, inputs: &[f32; INPUTS]) -> Floats<OUTPUTS> {
        self.apply_with(
            simd,
            start,
            #[inline(always)]
            |index| inputs[index],
        )
    }

    /// As [`Layer::apply`], for inputs that do not lie side by side.
    #[inline(always)]
    pub(crate) fn apply_with<S: Simd>(
        &self,
        simd: S,
        start: Floats<OUTPUTS>,
        input_at: impl Fn(usize) -> f32,
    ) -> Floats<OUTPUTS> {
        const { assert!(INPUTS.is_multiple_of(GROUP)) };
        let mut sum = start;
        for (group, [a, b, c, d]) in self.rows.as_chunks::<GROUP>().0.iter().enumerate() {
            let first = GROUP * group;
            for index in 0..Floats::<OUTPUTS>::VECTORS {
                let early = a.vector(simd, index) * input_at(first) + b.vector(simd, index) * input_at(first + 1);
                let late = c.vector(simd, index) * input_at(first + 2) + d.vector(simd, index) * input_at(first + 3);
                sum.set_vector(index, sum.vector(simd, index) + (early + late));
            }
        }
        sum
    }
}
