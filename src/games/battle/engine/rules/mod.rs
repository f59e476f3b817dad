//! A checked ruleset: the numbers and content that battles are played by.

mod built_in;
mod combat;
mod document;
mod kinds;
pub(crate) mod read;
mod read_abilities;
mod read_spells;
mod read_units;
mod settings;
mod spell;

use std::ops::Index;

pub(crate) use self::built_in::{BUILT_IN_ABILITIES, BUILT_IN_EFFECTS, BuiltInAbility};
pub use self::combat::TurnRule;
pub(crate) use self::combat::{FarShot, Formula, SkillScale};
pub(crate) use self::kinds::UnitSpell;
pub use self::kinds::{Abilities, HeroClass, Poison, Stats, Unit};
pub use self::settings::{BattleSettings, ProgressSettings};
pub use self::spell::{DefinedEffect, Effect, Spell};
use super::PieceKind;
use super::language::{Definitions, Kit};
use crate::core::game::Dice;
use crate::core::input::names::NameIndex;

/// The newest version of the ruleset format.
pub(crate) const FORMAT: i128 = 1;
/// No purse holds more.
pub(crate) const MOST_GOLD: i64 = 1_000_000_000;
/// The limit on prices, stats, counts and durations. The product of two and a percentage fits in 63 bits.
pub(crate) const MOST_STAT: i64 = 1_000_000;
pub(crate) const MOST_PERCENT: i64 = 1_000;
/// Under the optional rules no blow is larger, so that any percentage of one still fits.
pub(crate) const MOST_DAMAGE: i64 = 1_000_000_000_000_000;

/// A valid ruleset. Index it with an id: `rules[unit].price`.
///
/// An id is a position in the ruleset that gave it. Looking up one that is past the end of another ruleset panics;
/// a game refuses a command that holds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    name: String,
    battle: BattleSettings,
    progress: ProgressSettings,
    races: Vec<RaceRoster>,
    units: Vec<Unit>,
    heroes: Vec<HeroClass>,
    spells: Vec<Spell>,
    definitions: Definitions,
    names: NameIndexes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct NameIndexes {
    races: NameIndex<RaceId>,
    units: NameIndex<UnitId>,
    heroes: NameIndex<HeroId>,
    spells: NameIndex<SpellId>,
    /// Whether any name holds a `#`, which otherwise starts a comment in a command.
    hold_hashes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct RaceRoster {
    name: String,
    units: Vec<UnitId>,
}

macro_rules! id {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) u16);

        impl $id {
            /// Its position in the ruleset, from 0.
            pub fn index(self) -> usize {
                self.0.into()
            }
        }
    };
}

id!(
    /// A race of one ruleset.
    RaceId
);
id!(
    /// A kind of creature of one ruleset.
    UnitId
);
id!(
    /// A hero class of one ruleset.
    HeroId
);
id!(
    /// A spell of one ruleset.
    SpellId
);
id!(
    /// An ability that one ruleset defines, or takes from the library.
    AbilityId
);
id!(
    /// A status of one ruleset.
    StatusId
);

impl Rules {
    /// The ruleset's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `[battle]` table.
    pub fn battle(&self) -> &BattleSettings {
        &self.battle
    }

    /// The `[progress]` table.
    pub fn progress(&self) -> &ProgressSettings {
        &self.progress
    }

    /// All races, in the order of the file.
    pub fn races(&self) -> impl ExactSizeIterator<Item = RaceId> + Clone + use<> {
        (0..self.races.len() as u16).map(RaceId)
    }

    /// All kinds of creature, in the order of the file.
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    /// All hero classes, in the order of the file.
    pub fn heroes(&self) -> impl ExactSizeIterator<Item = HeroId> + Clone + use<> {
        (0..self.heroes.len() as u16).map(HeroId)
    }

    /// Every kind, and then every class.
    pub(crate) fn piece_kinds(&self) -> impl Iterator<Item = PieceKind> + use<> {
        self.units().map(PieceKind::Stack).chain(self.heroes().map(PieceKind::Hero))
    }

    /// All spells, in the order of the file.
    pub fn spells(&self) -> impl ExactSizeIterator<Item = SpellId> + Clone + use<> {
        (0..self.spells.len() as u16).map(SpellId)
    }

    /// The name of a race.
    pub fn race_name(&self, race: RaceId) -> &str {
        &self.races[race.index()].name
    }

    /// The kinds that a race can buy.
    pub fn units_of(&self, race: RaceId) -> &[UnitId] {
        &self.races[race.index()].units
    }

    /// The price of a race's cheapest creature.
    pub(crate) fn least_price(&self, race: RaceId) -> i64 {
        self.units_of(race).iter().map(|&unit| self[unit].price).min().unwrap_or(i64::MAX)
    }

    /// The abilities of a kind or a class that are not built in.
    pub fn defined_abilities(&self, kind: PieceKind) -> impl Iterator<Item = AbilityId> {
        self.kit(kind).abilities.iter().map(|ability| ability.id)
    }

    /// The name of a defined ability.
    pub fn ability_name(&self, ability: AbilityId) -> &str {
        &self.definitions.ability(ability).name
    }

    /// The name of a status.
    pub fn status_name(&self, status: StatusId) -> &str {
        &self.definitions.status(status).definition.name
    }

    #[inline]
    pub(crate) fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    #[inline]
    pub(crate) fn kit(&self, kind: PieceKind) -> &Kit {
        match kind {
            PieceKind::Stack(unit) => &self[unit].kit,
            PieceKind::Hero(hero) => &self[hero].kit,
        }
    }

    pub(crate) fn spells_of(&self, kind: PieceKind) -> &[SpellId] {
        match kind {
            PieceKind::Stack(unit) => &self[unit].spells,
            PieceKind::Hero(hero) => &self[hero].spells,
        }
    }

    /// A hero has none.
    pub(crate) fn built_in_abilities(&self, kind: PieceKind) -> Abilities {
        if let PieceKind::Stack(unit) = kind { self[unit].abilities } else { Abilities::default() }
    }

    /// For experiments, which may take abilities away.
    pub(crate) fn kit_mut(&mut self, kind: PieceKind) -> &mut Kit {
        match kind {
            PieceKind::Stack(unit) => &mut self.unit_mut(unit).kit,
            PieceKind::Hero(hero) => &mut self.hero_mut(hero).kit,
        }
    }

    /// Whether all its battles need [`Extras`](super::extras::Extras). Those with ammunition do in any case.
    pub(crate) fn has_optional_rules(&self) -> bool {
        self.battle.has_optional_rules() || !self.definitions.is_empty()
    }

    pub(crate) fn has_heroes(&self) -> bool {
        !self.heroes.is_empty()
    }

    /// Any hero class, each as likely, if there are heroes.
    pub(crate) fn draw_hero(&self, dice: &mut Dice) -> Option<HeroId> {
        self.has_heroes().then(|| HeroId(dice.roll(self.heroes.len() as u32) as u16))
    }

    /// The race that a typed name means.
    pub fn find_race(&self, name: &str) -> Option<RaceId> {
        self.names.races.find(name)
    }

    /// The kind that a typed name means.
    pub fn find_unit(&self, name: &str) -> Option<UnitId> {
        self.names.units.find(name)
    }

    /// The hero class that a typed name means.
    pub fn find_hero(&self, name: &str) -> Option<HeroId> {
        self.names.heroes.find(name)
    }

    /// The spell that a typed name means.
    pub fn find_spell(&self, name: &str) -> Option<SpellId> {
        self.names.spells.find(name)
    }

    /// For experiments, which must keep the numbers within a ruleset's limits and leave the names alone.
    pub(crate) fn unit_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit.index()]
    }

    pub(crate) fn hero_mut(&mut self, hero: HeroId) -> &mut HeroClass {
        &mut self.heroes[hero.index()]
    }

    /// Its name must be new.
    pub(crate) fn add_hero(&mut self, class: HeroClass) -> HeroId {
        let hero = HeroId(self.heroes.len() as u16);
        self.names.heroes.insert(&class.name, hero);
        self.heroes.push(class);
        hero
    }

    pub(crate) fn battle_mut(&mut self) -> &mut BattleSettings {
        &mut self.battle
    }

    pub(crate) fn names_hold_hashes(&self) -> bool {
        self.names.hold_hashes
    }
}

impl Index<UnitId> for Rules {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }
}

impl Index<HeroId> for Rules {
    type Output = HeroClass;

    fn index(&self, hero: HeroId) -> &HeroClass {
        &self.heroes[hero.index()]
    }
}

impl Index<SpellId> for Rules {
    type Output = Spell;

    fn index(&self, spell: SpellId) -> &Spell {
        &self.spells[spell.index()]
    }
}
