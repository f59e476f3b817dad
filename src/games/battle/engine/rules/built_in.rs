//! The abilities and effects that the engine has rules of its own for, which are quicker than the language.

use std::sync::LazyLock;

use super::Abilities;
use crate::games::battle::engine::language::tag::TagKey;

pub(crate) const BUILT_IN_ABILITIES: [&str; 9] =
    ["splash", "pierce", "poison", "volley", "double_strike", "resurrect", "death_blast", "swap", "flying"];
pub(crate) const BUILT_IN_EFFECTS: [&str; 7] = ["damage", "freeze", "stun", "shield", "burst", "heal", "poison"];

/// In the order of [`BUILT_IN_ABILITIES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BuiltInAbility {
    Splash,
    Pierce,
    Poison,
    Volley,
    DoubleStrike,
    Resurrect,
    DeathBlast,
    Swap,
    Flying,
}

impl BuiltInAbility {
    pub(crate) const ALL: [Self; 9] = [
        Self::Splash,
        Self::Pierce,
        Self::Poison,
        Self::Volley,
        Self::DoubleStrike,
        Self::Resurrect,
        Self::DeathBlast,
        Self::Swap,
        Self::Flying,
    ];

    pub(crate) fn name(self) -> &'static str {
        BUILT_IN_ABILITIES[self as usize]
    }

    /// The one whose name is this tag.
    pub(crate) fn with_tag(tag: TagKey) -> Option<Self> {
        static TAGS: LazyLock<[TagKey; BUILT_IN_ABILITIES.len()]> =
            LazyLock::new(|| BUILT_IN_ABILITIES.map(TagKey::of));
        TAGS.iter().position(|&own| own == tag).map(|index| Self::ALL[index])
    }

    pub(crate) fn is_among(self, abilities: Abilities) -> bool {
        self.taken_from(abilities) != abilities
    }

    pub(crate) fn taken_from(self, mut abilities: Abilities) -> Abilities {
        match self {
            Self::Splash => abilities.splash = None,
            Self::Pierce => abilities.pierce = None,
            Self::Poison => abilities.poison = None,
            Self::Volley => abilities.volley = false,
            Self::DoubleStrike => abilities.double_strike = None,
            Self::Resurrect => abilities.resurrect = false,
            Self::DeathBlast => abilities.death_blast = None,
            Self::Swap => abilities.swap = false,
            Self::Flying => abilities.flying = false,
        }
        abilities
    }
}
