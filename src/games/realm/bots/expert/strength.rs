//! What bonuses do for troops in a battle, by the ruleset's figures.
//!
//! An army's strength is the price of the neutral army that it is a match for. Both force and health grow with an
//! army's size, so doubling either is as good as √2 times the troops.

use super::weights::share;
use crate::games::battle::engine::UnitId;
use crate::games::battle::engine::resolve::MORALE_DIE;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::rules::{Bonus, Bonuses, PublicRules};

// The force that a step more, a cell of range, or a column of tactics is as good as.
const FORCE_PER_STEP: f64 = 0.05;
const FORCE_PER_CELL_OF_RANGE: f64 = 0.06;
const FORCE_PER_COLUMN: f64 = 0.02;
/// The share of an enemy's harm that is done by spells, and so can be warded off.
const SPELL_SHARE_OF_HARM: f64 = 0.15;

/// A stack's strength for each coin of its price.
pub(super) fn quality(rules: &PublicRules, bonuses: &Bonuses, is_shooter: bool) -> f64 {
    let fights = &rules.fights;
    let chance = |points: i64, most: i64, each: i64| (points.clamp(0, most) * each) as f64 / f64::from(MORALE_DIE);
    let morale = bonuses[Bonus::Morale];
    let sway = chance(morale + bonuses[Bonus::Dread], fights.most_morale, fights.second_attack_chance)
        - chance(-morale, fights.most_morale, fights.lost_turn_chance)
        + chance(bonuses[Bonus::Luck], fights.most_luck, fights.double_force_chance);
    let reach = if is_shooter {
        FORCE_PER_CELL_OF_RANGE * bonuses[Bonus::Range] as f64
    } else {
        FORCE_PER_STEP * bonuses[Bonus::Stamina] as f64 + FORCE_PER_COLUMN * bonuses[Bonus::Tactics] as f64
    };
    let force = (1.0 + share(rules.added_force_percent(bonuses, is_shooter))) * (1.0 + sway + reach).max(0.0);
    let warded = SPELL_SHARE_OF_HARM * share(bonuses[Bonus::SpellWard].min(100));
    let health = 1.0 + share(rules.added_health_percent(bonuses)) + warded;
    (force * health).sqrt()
}

/// `bonuses` gives those of each kind.
pub(super) fn army_strength(rules: &PublicRules, army: &Army, bonuses: impl Fn(UnitId) -> Bonuses) -> f64 {
    let strengths = army.troops.iter().map(|troop| {
        let price = i64::from(troop.count) * rules.battle[troop.unit].price;
        price as f64 * quality(rules, &bonuses(troop.unit), rules.battle[troop.unit].stats.is_shooter())
    });
    strengths.sum()
}
