//! What stays fixed through one battle: who fights, and with what figures.

use super::cell_set::CellSet;
use super::{Abilities, BattleSettings, Effect, HeroId, Rules, SpellId, Stats, UnitId};
use crate::core::game::Side;

pub(crate) const MOST_PIECES_A_SIDE: usize = 12;
pub(crate) const MOST_PIECES: usize = 2 * MOST_PIECES_A_SIDE;

/// A piece's number, which indexes the lineup and the position.
pub(crate) type PieceId = usize;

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

/// A set of pieces, which iterates in order of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceSet(pub(crate) u32);

impl PieceSet {
    pub(crate) fn contains(self, id: PieceId) -> bool {
        self.0 >> id & 1 != 0
    }

    pub(crate) fn insert(&mut self, id: PieceId) {
        self.0 |= 1 << id;
    }

    pub(crate) fn remove(&mut self, id: PieceId) {
        self.0 &= !(1 << id);
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl std::ops::BitAnd for PieceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::Sub for PieceSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for PieceSet {
    type Item = PieceId;

    fn next(&mut self) -> Option<PieceId> {
        let id = (self.0 != 0).then(|| self.0.trailing_zeros() as PieceId);
        self.0 &= self.0.wrapping_sub(1);
        id
    }

    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// What a wider game can add to a piece. At its default it draws no dice and changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spirit {
    /// The chances, in 24ths, of a second attack, of a lost turn and of double force.
    pub(crate) second_attack: u8,
    pub(crate) lost_turn: u8,
    pub(crate) double_force: u8,
    /// The chance, in percent, of shrugging off a stun.
    pub(crate) stun_resistance: u8,
}

/// The fixed side of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fighter {
    pub(crate) side: Side,
    pub(crate) kind: PieceKind,
    /// A hero's `attack` has its crit worked in, so every piece's force is count × attack.
    pub(crate) stats: Stats,
    pub(crate) abilities: Abilities,
    /// 0 for a hero.
    pub(crate) price: i64,
    pub(crate) first_count: u32,
    pub(crate) spirit: Spirit,
}

/// A spell as one hero casts it, with crit worked in.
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub(crate) settings: BattleSettings,
    pub(crate) board: CellSet,
    pub(crate) fighters: Vec<Fighter>,
    pub(crate) casters: [Option<Caster>; 2],
    pub(crate) sides: [PieceSet; 2],
    pub(crate) stacks: PieceSet,
    /// The pieces that may lose a turn.
    pub(crate) wavering: PieceSet,
    /// The stacks that cast, each with its one spell, whose power is for each creature.
    pub(crate) conjurers: Vec<(PieceId, KnownSpell)>,
}

impl Lineup {
    pub(crate) fn empty(rules: &Rules) -> Self {
        let settings = *rules.battle();
        Self {
            settings,
            board: CellSet::board(settings.width, settings.height),
            fighters: Vec::with_capacity(16),
            casters: [None, None],
            sides: Default::default(),
            stacks: PieceSet::default(),
            wavering: PieceSet::default(),
            conjurers: Vec::new(),
        }
    }

    pub(crate) fn spell_of(&self, stack: PieceId) -> Option<&KnownSpell> {
        self.conjurers.iter().find(|(id, _)| *id == stack).map(|(_, spell)| spell)
    }
}
