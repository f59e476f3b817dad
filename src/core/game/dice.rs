//! Seeded chance. Only raw PCG output is relied on, so a library update cannot change a game.

use std::hash::Hasher;

use rand::Rng;
use rand_pcg::Pcg32;
use siphasher::sip::SipHasher24;

/// A seeded generator: a game has one, and a bot makes its own from the seed it is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Pcg32);

impl Dice {
    /// PCG32 (XSH RR) from this seed, on stream 0. Its rolls are the same in every version.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A number from 0 to `sides - 1`: `(next_u32() × sides) >> 32`. With no sides, 0.
    pub fn roll(&mut self, sides: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(sides)) >> 32) as u32
    }

    /// The place of one of `weights`, each as likely as it is large. `None` if all are 0.
    pub(crate) fn weighted(&mut self, weights: impl Iterator<Item = u32> + Clone) -> Option<usize> {
        let mut rolled = self.roll(weights.clone().sum());
        for (place, weight) in weights.enumerate() {
            if rolled < weight {
                return Some(place);
            }
            rolled -= weight;
        }
        None
    }

    /// Unlike `rand`'s own, it gives the same order in every version.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(last as u32 + 1) as usize);
        }
    }

    /// A seed for other dice, which says nothing of these.
    pub(crate) fn seed(&mut self) -> u64 {
        let high = u64::from(self.0.next_u32());
        let low = u64::from(self.0.next_u32());
        derive_seed(high << 32 | low, "dice", 0)
    }

    /// One of `choices`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.roll(choices.len() as u32) as usize)
    }
}

/// A seed for one purpose, from which `parent` cannot be worked out.
///
/// It has 63 bits, so that TOML and a signed column can hold it.
pub(crate) fn derive_seed(parent: u64, purpose: &str, index: u64) -> u64 {
    let mut hasher = SipHasher24::new_with_keys(parent, index);
    hasher.write(purpose.as_bytes());
    hasher.finish() >> 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_matches_the_published_pcg_vector() {
        let mut dice = Dice(Pcg32::new(42, 54));
        let drawn: Vec<u32> = (0..3).map(|_| dice.0.next_u32()).collect();
        assert_eq!(drawn, [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }

    #[test]
    fn rolls_and_derived_seeds_are_pinned() {
        let mut dice = Dice::new(7);
        assert_eq!([dice.roll(100), dice.roll(100), dice.roll(100)], [94, 49, 63]);
        assert_eq!(derive_seed(1, "game", 0), 3_285_160_929_451_459_041);
    }
}
