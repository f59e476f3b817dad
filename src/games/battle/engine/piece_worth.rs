//! What pieces are worth to the autopilot. It comes from their figures and not their prices, so that a
//! wrong price does not change how it fights.

use super::field::Field;
use super::lineup::{Lineup, MOST_PIECES, PieceId};
use super::rules::MOST_STAT;

#[derive(Clone, Copy)]
pub(super) struct PieceWorth {
    /// The worth of one point of each piece's health, in 1,024ths.
    per_health: [i64; MOST_PIECES],
}

impl PieceWorth {
    /// A creature is worth √(health × attack), which is its weight in Lanchester's square law.
    pub(super) fn new(lineup: &Lineup) -> Self {
        let mut per_health = [0; MOST_PIECES];
        for (worth, fighter) in per_health.iter_mut().zip(&lineup.fighters) {
            *worth = ((fighter.stats.attack.clamp(1, MOST_STAT) << 20) / fighter.stats.health).isqrt().max(1);
        }
        Self { per_health }
    }

    #[inline]
    pub(super) fn of_health(&self, id: PieceId, health: i64) -> i64 {
        health * self.per_health[id]
    }

    /// The worth that a plain strike would take from its target; 0 if it would backlash.
    #[inline]
    pub(super) fn of_strike(&self, field: Field<'_>, attacker: PieceId, target: PieceId) -> i64 {
        let damage = (field.force(attacker) - field.armor(target)).clamp(0, field.position.pieces[target].health);
        self.of_health(target, damage)
    }
}
