//! What each piece and each point of mana is worth, which is worked out once for a battle.

use super::{MOST_POISON_TURNS, SearchWeights};
use crate::games::battle::bots::fighting_form::{FightingForm, StrikeFactors};
use crate::games::battle::bots::floats::larger;
use crate::games::battle::engine::lineup::{Caster, Fighter, PieceId};
use crate::games::battle::engine::{Cell, Effect, PieceKind};

/// What stays the same about a piece.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceValues {
    /// Half a creature's worth is in its being alive, and half in its health.
    pub(super) per_creature: f32,
    pub(super) per_health: f32,
    /// The worth lost for each point of damage.
    pub(super) per_damage: f32,
    pub(super) health: f32,
    pub(super) attack: f32,
    pub(super) armor: f32,
    /// What its abilities multiply its damage by, roughly.
    pub(super) damage_factor: f32,
    pub(super) range: f32,
    pub(super) stamina: f32,
}

impl PieceValues {
    pub(super) fn new(
        fighter: &Fighter,
        id: PieceId,
        factors: Option<&StrikeFactors>,
        weights: &SearchWeights,
    ) -> Self {
        const RESURRECTION_LIVES: f32 = 1.8;
        const HEALTH_PER_ARMOR: f32 = 3.0;
        /// Even a piece that cannot strike is in the way, so it counts as having an attack of its health over this.
        const HEALTH_PER_LEAST_ATTACK: f32 = 50.0;
        const LEAST_MEAN_FACTOR: f32 = 0.1;
        const WORTH_PER_RANGE: f32 = 0.11;
        const MOST_USEFUL_RANGE: f32 = 8.0;
        /// A hero strikes at full force until it falls, and casts.
        const HERO_WORTH: f32 = 2.7;
        /// For the same reason, a wound that does not kill a hero matters less.
        const HERO_WOUND_SHARE: f32 = 0.7;

        let is_hero = matches!(fighter.kind, PieceKind::Hero(_));
        let health = fighter.stats.health as f32;
        let FightingForm { force: attack, armor, frailty } =
            factors.map_or(FightingForm::plain(&fighter.stats), |all| all.usual_form[id]);
        let range = fighter.striking_range() as f32;
        let damage_factor = damage_factor(fighter);
        let mean_factor = damage_factor * factors.map_or(1.0, |all| all.mean_factor[id].max(LEAST_MEAN_FACTOR));
        let lives = if fighter.abilities.resurrect { RESURRECTION_LIVES } else { 1.0 };
        let toughness = health * lives / frailty + HEALTH_PER_ARMOR * armor;
        let range_factor = 1.0 + WORTH_PER_RANGE * weights.shooters * (range.min(MOST_USEFUL_RANGE) - 1.0);
        let hero_factor = if is_hero { HERO_WORTH * weights.hero } else { 1.0 };
        let worth = (toughness * attack.max(health / HEALTH_PER_LEAST_ATTACK) * mean_factor).sqrt()
            * range_factor
            * hero_factor;
        let wound_share = if is_hero { HERO_WOUND_SHARE } else { 1.0 };
        Self {
            per_creature: worth / 2.0,
            per_health: worth / 2.0 / health,
            per_damage: worth / health / lives * wound_share,
            health,
            attack,
            armor,
            damage_factor,
            range,
            stamina: fighter.stats.stamina.min(Cell::LONGEST_EDGE) as f32,
        }
    }
}

fn damage_factor(fighter: &Fighter) -> f32 {
    const POISON_SHARE: f32 = 0.6;
    /// Splash, pierce and volley need a second enemy in the right place.
    const AREA_SHARE: f32 = 0.15;
    let abilities = fighter.abilities;
    let share = |percent: Option<u16>| f32::from(percent.unwrap_or(0)) / 100.0;
    let poison =
        abilities.poison.map_or(0.0, |poison| share(Some(poison.percent)) * poison.turns.min(MOST_POISON_TURNS) as f32);
    let volley = if abilities.volley { 1.0 } else { 0.0 };
    let area = share(abilities.splash) + share(abilities.pierce) + volley;
    1.0 + share(abilities.double_strike).min(1.0) + POISON_SHARE * poison + AREA_SHARE * area
}

/// What a point of a hero's unspent mana is worth, by its best spell.
pub(super) fn mana_worth(caster: &Caster, starting_worth: f32) -> f32 {
    const WORTH_PER_POWER: f32 = 0.6;
    // Whatever the spells, full mana is taken to be worth between these shares of both armies.
    const LEAST_SHARE: f32 = 0.03;
    const MOST_SHARE: f32 = 0.2;
    /// Mana that is kept is worth less than mana that is used, or it would never be spent.
    const UNSPENT_SHARE: f32 = 0.45;
    let per_mana = caster.spells.iter().map(|spell| {
        let power = match spell.effect {
            Effect::Damage(power) | Effect::Burst(power) | Effect::Heal(power) => power as f32,
            Effect::Poison(power, turns) => power as f32 * turns.min(MOST_POISON_TURNS) as f32,
            Effect::Defined(effect) => effect.power as f32,
            Effect::Freeze(_) | Effect::Stun(_) | Effect::Shield(_) => 0.0,
        };
        power * WORTH_PER_POWER / spell.mana.max(1) as f32
    });
    let full_mana = caster.full_mana.max(1) as f32;
    let least = LEAST_SHARE * starting_worth / full_mana;
    let most = MOST_SHARE * starting_worth / full_mana;
    UNSPENT_SHARE * per_mana.fold(0.0, larger).clamp(least, most)
}
