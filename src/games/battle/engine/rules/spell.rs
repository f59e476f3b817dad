//! A spell, as a ruleset has it.

use crate::games::battle::engine::language::Argument;
use crate::games::battle::engine::language::tag::{Tag, TagKey};
use crate::games::battle::engine::language::vocabulary::SpellTarget;

/// A spell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spell {
    /// Its name.
    pub name: String,
    /// Other names that commands accept.
    pub aliases: Vec<String>,
    /// What it does.
    pub effect: Effect,
    /// What it costs.
    pub mana: i64,
    /// How far from its caster it reaches, if there is a limit.
    pub range: Option<u32>,
    /// As its `tags` key lists them.
    pub(crate) tags: Vec<Tag>,
    /// Those, its name's and its effect's.
    pub(crate) all_tags: Vec<TagKey>,
    /// For a defined effect.
    pub(crate) arguments: Vec<Argument>,
}

/// What a spell does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Wounds an enemy by this power, before crit.
    Damage(i64),
    /// Keeps an enemy from moving for this many of its turns.
    Freeze(u32),
    /// Strikes an enemy, and keeps it from taking orders for this many of its turns.
    Stun(u32),
    /// Protects a friendly stack for this many enemy turns.
    Shield(u32),
    /// Wounds an enemy, and each enemy next to it, by this power, before crit.
    Burst(i64),
    /// Restores this much health to a friendly stack, before crit, up to its first count.
    Heal(i64),
    /// Wounds an enemy by this power, before crit, at the start of this many of its turns.
    Poison(i64, u32),
    /// What the ruleset or the library defines.
    Defined(DefinedEffect),
}

/// An effect that is defined in the language of abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefinedEffect {
    /// Among the ruleset's effects.
    pub(crate) index: u8,
    pub(crate) aim: SpellTarget,
    /// Whether its caster also names a cell to send the target to.
    pub(crate) needs_destination: bool,
    /// The two parameters that a caster's figures bear on, or 0.
    pub(crate) power: i64,
    pub(crate) turns: u32,
}

impl Effect {
    /// Whether it is cast on a friend.
    pub(crate) fn is_friendly(self) -> bool {
        matches!(
            self,
            Effect::Shield(_) | Effect::Heal(_) | Effect::Defined(DefinedEffect { aim: SpellTarget::Friend, .. })
        )
    }

    #[inline]
    pub(crate) fn needs_destination(self) -> bool {
        matches!(self, Effect::Defined(DefinedEffect { needs_destination: true, .. }))
    }

    pub(crate) fn has_power(self) -> bool {
        self.scaled(|_| 0, |turns| turns) != self
    }

    /// The same effect with its power and its duration changed, as far as it has those.
    pub(crate) fn scaled(self, power: impl Fn(i64) -> i64, turns: impl Fn(u32) -> u32) -> Effect {
        match self {
            Effect::Damage(amount) => Effect::Damage(power(amount)),
            Effect::Freeze(count) => Effect::Freeze(turns(count)),
            Effect::Stun(count) => Effect::Stun(turns(count)),
            Effect::Shield(count) => Effect::Shield(turns(count)),
            Effect::Burst(amount) => Effect::Burst(power(amount)),
            Effect::Heal(amount) => Effect::Heal(power(amount)),
            Effect::Poison(amount, count) => Effect::Poison(power(amount), turns(count)),
            Effect::Defined(effect) => {
                Effect::Defined(DefinedEffect { power: power(effect.power), turns: turns(effect.turns), ..effect })
            }
        }
    }
}
