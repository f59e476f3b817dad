//! A hero's spells as the experts see them: the best one for each use.

use super::lineup_traits::{MOST_POISON_TURNS, NOWHERE, USUAL_DISTANCE};
use crate::games::battle::bots::floats::{one_if, smaller};
use crate::games::battle::engine::lineup::{Caster, KnownSpell};
use crate::games::battle::engine::{Cell, Effect};

/// What a spell is good for. A defined one counts as harm or as healing, by the side that it is cast on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpellUse {
    Harm,
    Freeze,
    Stun,
    Shield,
    Heal,
}

impl SpellUse {
    pub(super) const ALL: [Self; 5] = [Self::Harm, Self::Freeze, Self::Stun, Self::Shield, Self::Heal];

    #[inline]
    pub(super) fn of(effect: Effect) -> Self {
        match effect {
            Effect::Damage(_) | Effect::Burst(_) | Effect::Poison(..) => Self::Harm,
            Effect::Freeze(_) => Self::Freeze,
            Effect::Stun(_) => Self::Stun,
            Effect::Shield(_) => Self::Shield,
            Effect::Heal(_) => Self::Heal,
            Effect::Defined(_) if effect.is_friendly() => Self::Heal,
            Effect::Defined(_) => Self::Harm,
        }
    }
}

/// The health that a spell takes or restores, or else the turns that it lasts.
#[inline]
pub(super) fn potency(effect: Effect) -> f32 {
    match effect {
        Effect::Damage(power) | Effect::Burst(power) | Effect::Heal(power) => power as f32,
        Effect::Poison(power, turns) => power as f32 * turns.min(MOST_POISON_TURNS) as f32,
        Effect::Freeze(turns) | Effect::Stun(turns) | Effect::Shield(turns) => turns as f32,
        Effect::Defined(effect) => effect.power.max(1) as f32,
    }
}

#[derive(Clone, Copy)]
pub(super) struct BestSpell {
    pub(super) mana: f32,
    pub(super) potency: f32,
    range: f32,
    /// The share of turns in which the hero's regained mana pays for it.
    frequency: f32,
}

impl BestSpell {
    /// For a use that the hero has no spell for. No mana is enough for it.
    const NONE: Self = Self { mana: 1e20, potency: 0.0, range: 0.0, frequency: 0.0 };

    /// How far it can be cast with this mana.
    #[inline(always)]
    pub(super) fn range_with(&self, mana: f32) -> f32 {
        if self.mana <= mana { self.range } else { NOWHERE }
    }

    fn new(caster: &Caster, spell: &KnownSpell) -> Self {
        let frequency = if spell.mana > caster.mana_regen { caster.mana_regen as f32 / spell.mana as f32 } else { 1.0 };
        Self {
            mana: spell.mana as f32,
            potency: potency(spell.effect),
            range: spell.range.min(Cell::LONGEST_EDGE) as f32,
            frequency: smaller(frequency, 1.0 / f32::from(spell.cooldown.max(1))),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct SpellBook {
    best: [BestSpell; SpellUse::ALL.len()],
    /// About what its spells take from the enemy, or give back, in a turn.
    pub(super) force: f32,
}

impl Default for SpellBook {
    fn default() -> Self {
        Self { best: [BestSpell::NONE; SpellUse::ALL.len()], force: 0.0 }
    }
}

impl SpellBook {
    pub(super) fn new(caster: Option<&Caster>) -> Self {
        /// The mana that a hero starts with is as good as casting in this share of turns.
        const FREQUENCY_FROM_FULL_MANA: f32 = 0.2;
        let mut book = Self::default();
        let Some(caster) = caster else { return book };
        let merit = |spell: &BestSpell| spell.potency * (spell.frequency + FREQUENCY_FROM_FULL_MANA);
        for spell in caster.spells.iter().filter(|spell| spell.mana <= caster.full_mana) {
            let candidate = BestSpell::new(caster, spell);
            let best = &mut book.best[SpellUse::of(spell.effect) as usize];
            if merit(&candidate) > merit(best) {
                *best = candidate;
            }
        }
        book.force = merit(book.best(SpellUse::Harm)) + merit(book.best(SpellUse::Heal));
        book
    }

    #[inline(always)]
    pub(super) fn best(&self, spell_use: SpellUse) -> &BestSpell {
        &self.best[spell_use as usize]
    }

    /// Four inputs for each use, given the sums of the enemy's stacks.
    pub(super) fn fixed_inputs(&self, enemy_health: f32, enemy_force: f32) -> Vec<f32> {
        /// A spell that takes this share of the enemy's health, or lasts so many turns, gives an input of a half.
        const USUAL_HARM: f32 = 0.2;
        const USUAL_TURNS: f32 = 2.0;
        let inputs = |spell_use: SpellUse| {
            let spell = self.best(spell_use);
            let usual = match spell_use {
                SpellUse::Harm => USUAL_HARM * enemy_health,
                SpellUse::Heal => USUAL_HARM * enemy_force + 1.0,
                SpellUse::Freeze | SpellUse::Stun | SpellUse::Shield => USUAL_TURNS,
            };
            let is_known = spell.potency > 0.0;
            [
                one_if(is_known),
                spell.potency / (spell.potency + usual),
                spell.frequency,
                spell.range / USUAL_DISTANCE / 2.0,
            ]
        };
        SpellUse::ALL.into_iter().flat_map(inputs).collect()
    }
}
