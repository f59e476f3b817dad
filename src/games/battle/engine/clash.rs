//! One piece acting on another, as clauses see it.

use super::language::tag::TagKey;
use super::lineup::PieceId;

/// How the attacker reaches the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Melee,
    Shot,
    Spell,
    /// By an ability, a status or poison.
    Indirect,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash<'a> {
    pub(crate) attacker: PieceId,
    pub(crate) defender: PieceId,
    pub(crate) manner: Manner,
    pub(crate) is_retaliation: bool,
    /// Those of the spell, ability or status that is at work.
    pub(crate) source_tags: &'a [TagKey],
    /// Those of the status or condition that it gives.
    pub(crate) result_tags: &'a [TagKey],
}

impl Clash<'_> {
    #[inline]
    pub(crate) fn new(attacker: PieceId, defender: PieceId, manner: Manner) -> Self {
        Self { attacker, defender, manner, is_retaliation: false, source_tags: &[], result_tags: &[] }
    }

    /// The strike with which the defender hits back.
    #[inline]
    pub(crate) fn retaliation(&self) -> Self {
        Self { is_retaliation: true, ..Self::new(self.defender, self.attacker, Manner::Melee) }
    }

    #[inline]
    pub(crate) fn opponent_of(&self, id: PieceId) -> PieceId {
        if id == self.attacker { self.defender } else { self.attacker }
    }
}

/// What a wound came to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WoundSize {
    pub(crate) dealt: i64,
    pub(crate) lost: i64,
    pub(crate) killed: u32,
}
