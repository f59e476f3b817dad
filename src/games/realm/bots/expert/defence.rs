//! How strong a castle is, and how much of the expert's army must stay in its own.

use super::projection::with_gear;
use super::strength::{army_strength, quality};
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::rules::{Bonus, Bonuses, PublicRules};

/// The main hero always keeps some troops.
const MOST_GARRISON_PERCENT: i64 = 80;

/// `bonuses` are those of the hero in the castle, or else the lord's.
fn behind_walls(rules: &PublicRules, economy: &Economy, mut bonuses: Bonuses) -> Bonuses {
    bonuses[Bonus::Defence] += economy.walls(rules);
    bonuses
}

/// A garrison's strength for each coin of its price, without a hero.
pub(super) fn garrison_quality(rules: &PublicRules, economy: &Economy) -> f64 {
    quality(rules, &behind_walls(rules, economy, economy.project_bonuses(rules)), false)
}

pub(super) fn defenders_strength(rules: &PublicRules, economy: &Economy, army: &Army, bonuses: Bonuses) -> f64 {
    let bonuses = behind_walls(rules, economy, bonuses);
    army_strength(rules, army, |unit| with_gear(rules, economy, unit, bonuses))
}

/// The share of all troops at which the garrison has `caution` times the strength of the rest, led by a hero who gets
/// `field_quality` out of them. The rival is taken to have as many troops, and as good a hero.
pub(super) fn garrison_percent(garrison_quality: f64, field_quality: f64, caution: f64) -> i64 {
    let threat = caution * field_quality;
    ((100.0 * threat / (garrison_quality + threat)) as i64).min(MOST_GARRISON_PERCENT)
}
