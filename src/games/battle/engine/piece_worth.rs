//! What pieces are worth to the autopilot. It comes from their figures and not their prices, so that a
//! wrong price does not change how it fights.

use super::field::Field;
use super::lineup::{Lineup, MOST_PIECES, PieceId};
use super::rules::{Formula, MOST_STAT};
use super::{BattleSettings, Stats};

#[derive(Clone, Copy)]
pub(crate) struct PieceWorth {
    /// The worth of one point of each piece's health, in 1,024ths.
    per_health: [i64; MOST_PIECES],
}

impl PieceWorth {
    /// A creature is worth √(health × attack), which is its weight in Lanchester's square law.
    pub(crate) fn new(lineup: &Lineup) -> Self {
        let mut per_health = [0; MOST_PIECES];
        for (worth, fighter) in per_health.iter_mut().zip(&lineup.fighters) {
            *worth = ((might(&fighter.stats, &lineup.settings).clamp(1, MOST_STAT) << 20) / fighter.stats.health)
                .isqrt()
                .max(1);
        }
        Self { per_health }
    }

    #[inline]
    pub(crate) fn of_health(&self, id: PieceId, health: i64) -> i64 {
        health * self.per_health[id]
    }

    /// As [`PieceWorth::of_health`], for as much of the damage as the piece can take.
    #[inline]
    pub(crate) fn of_damage(&self, field: Field<'_>, id: PieceId, damage: i64) -> i64 {
        self.of_health(id, damage.min(field.position.pieces[id].health).max(0))
    }

    /// Of all the pieces on the board.
    pub(crate) fn of_all(&self, field: Field<'_>) -> i64 {
        field.position.alive.map(|id| self.of_health(id, field.position.pieces[id].health)).sum()
    }

    /// The worth that a plain strike would take from its target; 0 if it would backlash.
    #[inline]
    pub(crate) fn of_strike(&self, field: Field<'_>, attacker: PieceId, target: PieceId) -> i64 {
        self.of_damage(field, target, field.force(attacker) - field.armor(target))
    }
}

/// A creature's attack. Under the skill formula, its damage raised by both its skills.
fn might(stats: &Stats, settings: &BattleSettings) -> i64 {
    let force = stats.force(settings.formula);
    match settings.formula {
        Formula::Armor => force,
        Formula::Skill => {
            force * settings.skill.permille(stats.attack) * settings.skill.permille(stats.defence.into()) / 1_000_000
        }
    }
}
