//! Tags: the words by which a clause tells pieces, spells and statuses apart.

use crate::core::input::names::fold;

/// A tag as a battle compares it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TagKey(u64);

impl TagKey {
    pub(crate) const ALL: Self = Self::of_folded("all");
    pub(crate) const STUN: Self = Self::of_folded("stun");
    pub(crate) const FREEZE: Self = Self::of_folded("freeze");
    pub(crate) const SHIELD: Self = Self::of_folded("shield");
    pub(crate) const POISON: Self = Self::of_folded("poison");
    pub(crate) const SPELL: Self = Self::of_folded("spell");

    /// Every status and condition has one of these two.
    pub(crate) fn of_harm(is_harmful: bool) -> Self {
        if is_harmful { const { Self::of_folded("harmful") } } else { const { Self::of_folded("helpful") } }
    }

    /// Tags ignore letter case, blanks, hyphens, underscores and a plural s.
    pub(crate) fn of(text: &str) -> Self {
        let folded = fold(text).replace(['_', '-'], "");
        Self::of_folded(folded.strip_suffix('s').unwrap_or(&folded))
    }

    /// The hash known as FNV-1a, which a constant can use.
    const fn of_folded(text: &str) -> Self {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut index = 0;
        while index < text.len() {
            hash = (hash ^ text.as_bytes()[index] as u64).wrapping_mul(0x100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tag {
    /// As it was written.
    pub(crate) text: String,
    pub(crate) key: TagKey,
}

impl Tag {
    pub(crate) fn new(text: &str) -> Self {
        Self { text: text.to_owned(), key: TagKey::of(text) }
    }
}
