//! What stays fixed through one battle: who fights, and with what figures.

use super::cell_set::CellSet;
pub(crate) use super::piece_set::{MOST_PIECES, MOST_PIECES_A_SIDE, PieceId, PieceSet};
use super::setup::MOST_STACKS;
use super::{Abilities, BattleSettings, Cell, Effect, HeroId, Rules, SpellId, Stats, UnitId};
use crate::core::game::Side;

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceKind {
    /// A stack of creatures.
    Stack(UnitId),
    /// A hero.
    Hero(HeroId),
}

impl PieceKind {
    /// The name of the kind or class.
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            PieceKind::Stack(unit) => &rules[unit].name,
            PieceKind::Hero(hero) => &rules[hero].name,
        }
    }
}

/// A piece's chance of each [`Sway`](super::Sway), from its morale, luck and endurance. Only the realm sets these. The
/// default rolls no dice and changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SwayChances {
    /// The chances, in 24ths, of a second attack, of a lost turn and of double force.
    pub(crate) second_attack: u8,
    pub(crate) lost_turn: u8,
    pub(crate) double_force: u8,
    /// The chance, in percent, of shrugging off a stun.
    pub(crate) stun_resistance: u8,
}

/// What never changes about one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fighter {
    pub(crate) side: Side,
    pub(crate) kind: PieceKind,
    /// A hero's `attack` has its crit worked in, so every piece's force is count × attack.
    pub(crate) stats: Stats,
    pub(crate) abilities: Abilities,
    /// 0 for a hero.
    pub(crate) price: i64,
    /// Its count when the battle began.
    pub(crate) first_count: u32,
    pub(crate) sway_chances: SwayChances,
}

impl Fighter {
    /// How far away it can hurt an enemy. A volley also hits the cells around its aim.
    #[inline]
    pub(crate) fn striking_range(&self) -> u32 {
        self.stats.range.min(Cell::LONGEST_EDGE) + u32::from(self.abilities.volley)
    }

    /// How many creatures are alive while the piece has this much health.
    #[inline]
    pub(super) fn count_at(&self, health: i64) -> u32 {
        health.unsigned_abs().div_ceil(self.stats.health.unsigned_abs()) as u32
    }
}

/// A spell as one piece casts it, with crit worked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KnownSpell {
    pub(crate) id: SpellId,
    pub(crate) effect: Effect,
    pub(crate) mana: i64,
    pub(crate) range: u32,
    /// The rounds from a cast to the caster's next.
    pub(crate) cooldown: u16,
}

/// A side's hero, as a spell-caster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Caster {
    pub(crate) piece: PieceId,
    pub(crate) crit_percent: i64,
    pub(crate) full_mana: i64,
    pub(crate) mana_regen: i64,
    pub(crate) spells: Vec<KnownSpell>,
}

impl Caster {
    pub(crate) fn spell(&self, id: SpellId) -> Option<&KnownSpell> {
        self.spells.iter().find(|spell| spell.id == id)
    }
}

/// A stack that casts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conjurer {
    pub(crate) piece: PieceId,
    /// Its only spell. The power is that of each creature.
    pub(crate) spell: KnownSpell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub(crate) settings: BattleSettings,
    pub(crate) board: CellSet,
    pub(crate) fighters: Vec<Fighter>,
    pub(crate) casters: [Option<Caster>; 2],
    pub(crate) sides: [PieceSet; 2],
    /// The pieces that are not heroes.
    pub(crate) stacks: PieceSet,
    /// The pieces whose morale may cost them a turn.
    pub(crate) low_morale: PieceSet,
    pub(crate) conjurers: Vec<Conjurer>,
}

impl Lineup {
    pub(crate) fn empty(rules: &Rules) -> Self {
        let settings = *rules.battle();
        Self {
            settings,
            board: CellSet::board(settings.width, settings.height),
            fighters: Vec::with_capacity(2 * (MOST_STACKS + 1)),
            casters: [None, None],
            sides: Default::default(),
            stacks: PieceSet::default(),
            low_morale: PieceSet::default(),
            conjurers: Vec::new(),
        }
    }

    pub(crate) fn spell_of(&self, stack: PieceId) -> Option<&KnownSpell> {
        self.conjurers.iter().find(|conjurer| conjurer.piece == stack).map(|conjurer| &conjurer.spell)
    }
}
