//! What stays fixed through one battle: who fights, and with what figures.

use std::sync::Arc;

use super::cell_set::CellSet;
use super::language::Kit;
use super::language::vocabulary::{Figure, Hooks};
pub(crate) use super::piece_set::{MOST_PIECES, MOST_PIECES_A_SIDE, PieceId, PieceSet};
use super::resolve::MORALE_DIE;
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

/// A piece's chance of each [`Sway`](super::Sway), from its morale, luck and endurance. The default
/// rolls no dice and changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SwayChances {
    /// The chances, in 24ths, of a second attack, of a lost turn and of double force.
    pub(crate) second_attack: u8,
    pub(crate) lost_turn: u8,
    pub(crate) double_force: u8,
    /// The chance, in percent, of shrugging off a stun.
    pub(crate) stun_resistance: u8,
}

impl SwayChances {
    pub(crate) fn morale(self) -> i64 {
        i64::from(self.second_attack) - i64::from(self.lost_turn)
    }

    pub(super) fn with_morale_and_luck(self, morale: i64, luck: i64) -> Self {
        let chances = |points: i64| points.clamp(0, MORALE_DIE.into()) as u8;
        Self { second_attack: chances(morale), lost_turn: chances(-morale), double_force: chances(luck), ..self }
    }
}

/// What never changes about one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fighter {
    pub(crate) side: Side,
    pub(crate) kind: PieceKind,
    /// A hero's crit is worked into its `attack`, or under the skill formula into its `damage`.
    pub(crate) stats: Stats,
    pub(crate) abilities: Abilities,
    /// 0 for a hero, and for a summoned stack.
    pub(crate) price: i64,
    /// Its count when the battle began; 0 for a stack that has to be summoned.
    pub(crate) first_count: u32,
    pub(crate) sway_chances: SwayChances,
    /// Those of its abilities, and of the auras that could reach it.
    pub(crate) hooks: Hooks,
}

impl Fighter {
    /// How far away it can hurt an enemy. A volley also hits the cells around its aim.
    #[inline]
    pub(crate) fn striking_range(&self) -> u32 {
        self.stats.range.min(Cell::LONGEST_EDGE) + u32::from(self.abilities.volley)
    }

    #[inline]
    pub(crate) fn is_shooter(&self) -> bool {
        self.stats.is_shooter()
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

/// A stack that casts, with one of its spells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conjurer {
    pub(crate) piece: PieceId,
    /// The power is that of each creature.
    pub(crate) spell: KnownSpell,
}

/// A modifier by which a piece changes a figure of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Aura {
    /// The pieces that it could reach.
    pub(super) group: PieceSet,
    pub(super) figure: Figure,
    pub(super) owner: PieceId,
    /// Its places among the owner's abilities, and among that one's modifiers.
    pub(super) ability: usize,
    pub(super) modifier: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub(crate) rules: Arc<Rules>,
    pub(crate) settings: BattleSettings,
    /// The cells that a piece can stand on.
    pub(crate) board: CellSet,
    pub(crate) obstacles: CellSet,
    pub(crate) fighters: Vec<Fighter>,
    pub(crate) casters: [Option<Caster>; 2],
    pub(crate) sides: [PieceSet; 2],
    /// The pieces that are not heroes.
    pub(crate) stacks: PieceSet,
    /// The pieces whose morale may cost them a turn.
    pub(crate) low_morale: PieceSet,
    pub(crate) conjurers: Vec<Conjurer>,
    /// Whether its positions have [`Extras`](super::extras::Extras).
    pub(crate) needs_extras: bool,
    /// The stacks that are off the board until something summons them.
    pub(crate) summoned: PieceSet,
    pub(super) auras: Vec<Aura>,
    /// All that any piece has or could get.
    pub(crate) hooks: Hooks,
}

impl Lineup {
    pub(super) fn empty(rules: Arc<Rules>, seed: u64) -> Self {
        let settings = *rules.battle();
        let obstacles = settings.obstacles_of_game(seed);
        Self {
            rules,
            settings,
            board: CellSet::board(settings.width, settings.height) - obstacles,
            obstacles,
            fighters: Vec::with_capacity(2 * (MOST_STACKS + 1)),
            casters: [None, None],
            sides: Default::default(),
            stacks: PieceSet::default(),
            low_morale: PieceSet::default(),
            conjurers: Vec::new(),
            needs_extras: false,
            summoned: PieceSet::default(),
            auras: Vec::new(),
            hooks: Hooks::default(),
        }
    }

    /// The spells of a hero or a stack.
    pub(crate) fn spells_of(&self, id: PieceId) -> impl Iterator<Item = &KnownSpell> {
        let as_hero = self.casters.iter().flatten().filter(move |caster| caster.piece == id);
        let as_stack = self.conjurers.iter().filter(move |conjurer| conjurer.piece == id);
        as_hero.flat_map(|caster| &caster.spells).chain(as_stack.map(|conjurer| &conjurer.spell))
    }

    #[inline]
    pub(crate) fn has_auras(&self) -> bool {
        !self.auras.is_empty()
    }

    pub(crate) fn is_conjurer(&self, id: PieceId) -> bool {
        self.conjurers.iter().any(|conjurer| conjurer.piece == id)
    }

    /// A spell as this hero or stack knows it, if it does.
    #[inline]
    pub(crate) fn spell_of(&self, id: PieceId, spell: SpellId) -> Option<&KnownSpell> {
        self.spells_of(id).find(|known| known.id == spell)
    }

    /// One creature's attack, or under the skill formula its middling damage.
    #[inline]
    pub(crate) fn force_of_each(&self, id: PieceId) -> i64 {
        self.fighters[id].stats.force(self.settings.formula)
    }

    /// The stacks that a side began with.
    pub(crate) fn army(&self, side: Side) -> PieceSet {
        (self.sides[side] & self.stacks) - self.summoned
    }

    #[inline]
    pub(crate) fn kit(&self, id: PieceId) -> &Kit {
        self.rules.kit(self.fighters[id].kind)
    }
}
