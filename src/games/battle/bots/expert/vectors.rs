//! Vector instructions, chosen as the program runs.
//!
//! Every set works on vectors of the same 16 lanes, and the experts use only operations that IEEE 754 fixes to the bit:
//! no fused multiply-add, and no estimates. So the choice changes their speed and nothing else.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};

pub(crate) const LANES: usize = 16;
/// The variable of the environment that asks for a slower set than the best.
const CHOICE_VARIABLE: &str = "MUSTER_SIMD";

pub(crate) type Vector<S> = f32x16<S>;

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::aarch64::Neon),
    Portable,
}

impl InstructionSet {
    /// The fastest first.
    pub(crate) fn available() -> Vec<Self> {
        let mut sets = Vec::new();
        #[cfg(target_arch = "x86_64")]
        sets.extend([Level::new().as_avx512().map(Self::Avx512), Level::new().as_avx2().map(Self::Avx2)]);
        #[cfg(target_arch = "aarch64")]
        sets.push(Level::new().as_neon().map(Self::Neon));
        sets.push(Some(Self::Portable));
        sets.into_iter().flatten().collect()
    }

    /// The one that the environment names, or else the fastest.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: LazyLock<InstructionSet> = LazyLock::new(|| {
            let sets = InstructionSet::available();
            let Ok(wanted) = std::env::var(CHOICE_VARIABLE) else { return sets[0] };
            sets.iter().copied().find(|set| set.name().eq_ignore_ascii_case(&wanted)).unwrap_or_else(|| {
                let names = crate::core::prose::listed(sets.iter().map(|set| set.name()), "or");
                crate::core::output::warn(&format!("{CHOICE_VARIABLE} is ignored: on this processor it takes {names}"));
                sets[0]
            })
        });
        *CHOSEN
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            Self::Portable => "portable",
        }
    }
}

/// Compiles `body` once for each [`InstructionSet`], and runs the one for `set`.
///
/// Only code that is inlined into the body gets the instructions, so what takes a `simd` is `#[inline(always)]`.
macro_rules! vectorized {
    ($set:expr, $simd:ident => $body:expr) => {{
        use $crate::games::battle::bots::expert::vectors::InstructionSet;
        match $set {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512($simd) => vectorized!(@with $simd, $body),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2($simd) => vectorized!(@with $simd, $body),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon($simd) => vectorized!(@with $simd, $body),
            InstructionSet::Portable => {
                let $simd = fearless_simd::Fallback::new();
                vectorized!(@with $simd, $body)
            }
        }
    }};
    (@with $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use vectorized;

/// Numbers that fill whole vectors: `N` is a multiple of [`LANES`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Floats<const N: usize>(pub(crate) [f32; N]);

impl<const N: usize> Floats<N> {
    pub(crate) const ZERO: Self = Self([0.0; N]);
    pub(crate) const VECTORS: usize = N / LANES;

    #[inline(always)]
    pub(crate) fn vector<S: Simd>(&self, simd: S, index: usize) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0.as_chunks().0[index])
    }

    #[inline(always)]
    pub(crate) fn set_vector<S: Simd>(&mut self, index: usize, vector: Vector<S>) {
        vector.store_array(&mut self.0.as_chunks_mut().0[index]);
    }

    /// Adds `other` times `factor`.
    #[inline(always)]
    pub(crate) fn add_scaled<S: Simd>(&mut self, simd: S, other: &Self, factor: f32) {
        for index in 0..Self::VECTORS {
            self.set_vector(index, self.vector(simd, index) + other.vector(simd, index) * factor);
        }
    }

    /// Raises what is below 0 to 0.
    #[inline(always)]
    pub(crate) fn rectify<S: Simd>(&mut self, simd: S) {
        for index in 0..Self::VECTORS {
            self.set_vector(index, self.vector(simd, index).max(0.0));
        }
    }

    #[inline(always)]
    pub(crate) fn dot<S: Simd>(&self, simd: S, other: &Self) -> f32 {
        let mut sum = self.vector(simd, 0) * other.vector(simd, 0);
        for index in 1..Self::VECTORS {
            sum += self.vector(simd, index) * other.vector(simd, index);
        }
        sum.reduce_sum()
    }
}

impl<const N: usize> Default for Floats<N> {
    #[inline(always)]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Deref for Floats<N> {
    type Target = [f32; N];

    #[inline(always)]
    fn deref(&self) -> &[f32; N] {
        &self.0
    }
}

impl<const N: usize> DerefMut for Floats<N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32; N] {
        &mut self.0
    }
}
