//! What each operation of a reaction needs, and what sort of thing it does.

use super::tag::TagKey;
use super::vocabulary::Operation;

/// Whether an operation takes a key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    No,
    Optional,
    Required,
}

impl Operation {
    pub(super) fn takes_amount(self) -> Takes {
        match self {
            Self::Strike | Self::Apply => Takes::Optional,
            Self::Remove | Self::Stun | Self::Freeze | Self::Shield => Takes::No,
            Self::Return | Self::Teleport | Self::ExtraTurn => Takes::No,
            _ => Takes::Required,
        }
    }

    pub(super) fn takes_turns(self) -> Takes {
        match self {
            Self::Stun | Self::Freeze | Self::Shield | Self::Poison => Takes::Required,
            Self::Apply => Takes::Optional,
            _ => Takes::No,
        }
    }

    /// The key that names its [`Reaction::subject`](super::Reaction::subject).
    pub(super) fn subject_key(self) -> Option<&'static str> {
        match self {
            Self::Apply | Self::Remove => Some("status"),
            Self::Summon => Some("kind"),
            _ => None,
        }
    }

    /// Whether it acts on its owner, unless a clause says otherwise.
    pub(super) fn is_for_self(self) -> bool {
        matches!(self, Self::Adjust | Self::Revive | Self::Summon | Self::Return | Self::ExtraTurn)
    }

    /// Whether it takes health, and so may be friendly fire.
    pub(crate) fn wounds(self) -> bool {
        matches!(self, Self::Damage | Self::Strike | Self::Kill | Self::Poison)
    }

    /// The `amount` of a clause that gives none.
    pub(crate) fn usual_amount(self) -> i64 {
        if self == Self::Strike { 100 } else { 0 }
    }

    /// Whether its target may have fallen. A summoned stack then appears where that stood.
    pub(crate) fn suits_the_fallen(self) -> bool {
        matches!(self, Self::Revive | Self::Summon)
    }

    /// The tags of the condition that it gives, if it gives one.
    pub(crate) fn condition_tags(self) -> &'static [TagKey] {
        match self {
            Self::Stun => &[TagKey::STUN],
            Self::Freeze => &[TagKey::FREEZE],
            Self::Poison => &[TagKey::POISON],
            _ => &[],
        }
    }
}
