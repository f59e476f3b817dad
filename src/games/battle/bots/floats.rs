//! Arithmetic that the searching bots share. It gives the same bits on every machine.

use crate::core::game::Dice;

/// From 0 to just under 1.
#[inline]
pub(crate) fn random_share(dice: &mut Dice) -> f32 {
    const STEPS: u32 = 1 << 20;
    dice.roll(STEPS) as f32 / STEPS as f32
}

/// Unlike `f32::max`, this is one instruction, since it does not mind NaN.
#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// 1 or 0, as an input of a network.
#[inline(always)]
pub(crate) fn one_if(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

/// Turns logits into shares that sum to 1.
#[inline]
pub(crate) fn softmax(logits: &mut [f32]) {
    let mut largest = f32::MIN;
    for &logit in &*logits {
        largest = larger(largest, logit);
    }
    let mut sum = 0.0;
    for logit in &mut *logits {
        *logit = decay(largest - *logit);
        sum += *logit;
    }
    let scale = 1.0 / sum;
    for share in logits {
        *share *= scale;
    }
}

/// Close to e^-x, for x from 0. The system's `exp` is slower, and differs between machines.
#[inline(always)]
fn decay(x: f32) -> f32 {
    const SQUARINGS: u32 = 8;
    /// No share is ever 0, so a search that is long enough tries everything.
    const LARGEST_X: f32 = 14.0;
    let mut power = 1.0 - smaller(x, LARGEST_X) / (1 << SQUARINGS) as f32;
    for _ in 0..SQUARINGS {
        power *= power;
    }
    power
}
