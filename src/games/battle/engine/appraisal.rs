//! What pieces are worth to a tactician. It comes from their figures and not their prices, so that a
//! wrong price does not change how a bot fights.

use super::field::Field;
use super::lineup::{Lineup, MOST_PIECES, PieceId};
use super::resolve::Chance;
use super::rules::MOST_STAT;

/// The worth of one point of each piece's health.
#[derive(Clone, Copy)]
pub(super) struct Appraisal(pub(super) [i64; MOST_PIECES]);

impl Appraisal {
    /// A creature is worth √(health × attack), its weight in Lanchester's square law, in 1,024ths.
    pub(super) fn new(lineup: &Lineup) -> Self {
        let mut per_health = [0; MOST_PIECES];
        for (worth, fighter) in per_health.iter_mut().zip(&lineup.fighters) {
            *worth = ((fighter.stats.attack.clamp(1, MOST_STAT) << 20) / fighter.stats.health).isqrt().max(1);
        }
        Self(per_health)
    }

    /// The worth that a plain strike would take from its target; 0 if it would backlash.
    #[inline]
    pub(super) fn blow(&self, field: Field<'_>, attacker: PieceId, target: PieceId) -> i64 {
        (field.force(attacker) - field.armor(target)).clamp(0, field.position.pieces[target].health) * self.0[target]
    }
}

/// Chance that always gives the middle outcome.
pub(crate) struct Typical;

impl Chance for Typical {
    fn strikes_again(&mut self, percent: u16) -> bool {
        percent >= 50
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        killed / 2
    }
}
