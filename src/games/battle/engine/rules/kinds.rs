//! Kinds of creature and classes of hero, as a ruleset has them.

use super::{Formula, MOST_GOLD, RaceId, SpellId, UnitId};
use crate::games::battle::engine::language::Kit;
use crate::games::battle::engine::lineup::KnownSpell;

/// The fighting figures of one creature or hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Health of each.
    pub health: i64,
    /// Force that each adds to a strike, or under the skill formula its skill in attack.
    pub attack: i64,
    /// Force that each takes off a strike at it.
    pub armor: i64,
    /// The farthest it can attack.
    pub range: u32,
    /// The most steps in a move.
    pub stamina: u32,
    /// Its skill in defence, under the skill formula.
    pub defence: u32,
    /// The least and the most damage of each, under the skill formula.
    pub damage: [u32; 2],
    /// How often it can shoot in a battle, if there is a limit.
    pub shots: Option<u32>,
    /// Above 0, its chances in 24 of a second attack. Below, of losing its turn.
    pub morale: i8,
    /// Its chances in 24 of striking twice as hard.
    pub luck: i8,
}

impl Stats {
    #[inline]
    pub(crate) fn is_shooter(&self) -> bool {
        self.range > 1
    }

    /// Its attack, or under the skill formula its middling damage, rounded up.
    #[inline]
    pub(crate) fn force(&self, formula: Formula) -> i64 {
        match formula {
            Formula::Armor => self.attack,
            Formula::Skill => (i64::from(self.damage[0]) + i64::from(self.damage[1]) + 1) / 2,
        }
    }

    /// Changes its attack, or under the skill formula both ends of its damage.
    pub(crate) fn change_force(&mut self, formula: Formula, change: impl Fn(i64) -> i64) {
        match formula {
            Formula::Armor => self.attack = change(self.attack),
            Formula::Skill => self.damage = self.damage.map(|end| change(end.into()).clamp(0, MOST_GOLD) as u32),
        }
    }
}

/// A creature's built-in abilities. Numbers are percentages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Abilities {
    /// Wounds those next to its target, by a share of the damage.
    pub splash: Option<u16>,
    /// Wounds those behind its target, by a share of the damage.
    pub pierce: Option<u16>,
    /// Poisons its target.
    pub poison: Option<Poison>,
    /// Strikes a cell and all those around it.
    pub volley: bool,
    /// The chance of a second strike.
    pub double_strike: Option<u16>,
    /// Some of its dead return at once.
    pub resurrect: bool,
    /// Wounds adjacent enemies when it falls, by a share of its force.
    pub death_blast: Option<u16>,
    /// May trade cells with another stack.
    pub swap: bool,
    /// Moves over other pieces.
    pub flying: bool,
}

/// The figures of the `poison` ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Poison {
    /// The share of the damage that each turn repeats.
    pub percent: u16,
    /// How many of the victim's turns it lasts.
    pub turns: u32,
}

/// A kind of creature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Its name.
    pub name: String,
    /// Other names that commands accept.
    pub aliases: Vec<String>,
    /// The race that can buy it.
    pub race: RaceId,
    /// The kind that upgrades into this one.
    pub upgrade_of: Option<UnitId>,
    /// The kind that this one upgrades into.
    pub upgrade: Option<UnitId>,
    /// Gold for one.
    pub price: i64,
    /// The most that a stack can hold.
    pub stock: u32,
    /// The figures of one.
    pub stats: Stats,
    /// Its built-in abilities. [`Rules::defined_abilities`](super::Rules::defined_abilities) gives the others.
    pub abilities: Abilities,
    /// The spells that a stack of it casts.
    pub spells: Vec<SpellId>,
    /// What a stack has to cast them with.
    pub mana: u16,
    pub(crate) kit: Kit,
    /// A spell with the figures that the realm gives it. No file sets this; the realm's balance report does.
    pub(crate) own_spell: Option<UnitSpell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnitSpell {
    pub(crate) spell: KnownSpell,
    /// What a stack starts a battle with.
    pub(crate) full_mana: i64,
}

/// A class of hero.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeroClass {
    /// Its name.
    pub name: String,
    /// Other names that commands accept.
    pub aliases: Vec<String>,
    /// Its figures.
    pub stats: Stats,
    /// Full mana.
    pub mana: i64,
    /// The share of full mana regained each turn.
    pub mana_regen_percent: i64,
    /// The extra force of its strikes and power of its spells.
    pub crit_percent: i64,
    /// The spells it knows.
    pub spells: Vec<SpellId>,
    pub(crate) kit: Kit,
}
