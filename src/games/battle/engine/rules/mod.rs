//! A checked ruleset: the numbers and content that battles are played by.

mod combat;
mod document;
pub(crate) mod read;
mod read_abilities;
mod read_spells;
mod read_units;

use std::ops::Index;

pub use self::combat::Turns;
pub(crate) use self::combat::{FarShot, Formula, SkillScale};
use super::language::tag::{Tag, TagKey};
use super::language::vocabulary::Aim;
use super::language::{Argument, Definitions, Kit};
use super::lineup::KnownSpell;
use super::obstacles::Obstacles;
use super::{Grid, PieceKind};
use crate::core::game::{Dice, Side};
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

/// The abilities and effects that the engine has rules of its own for, which are quicker than the language.
pub(crate) const BUILT_IN_ABILITIES: [&str; 9] =
    ["splash", "pierce", "poison", "volley", "double_strike", "resurrect", "death_blast", "swap", "flying"];
pub(crate) const BUILT_IN_EFFECTS: [&str; 7] = ["damage", "freeze", "stun", "shield", "burst", "heal", "poison"];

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

/// The `[battle]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BattleSettings {
    /// Columns of the board.
    pub width: u8,
    /// Rows of the board.
    pub height: u8,
    /// The purse of a new player, a guest or a bot.
    pub gold: i64,
    /// The most orders in one turn.
    pub orders_per_turn: u32,
    /// The most orders in player 1's first turn, if that turn has a limit of its own.
    pub first_turn_orders: Option<u32>,
    /// The share of its full mana that player 1's hero starts with, if not all.
    pub first_mana_percent: Option<i64>,
    /// The round after which the armies' worth decides.
    pub max_rounds: u32,
    /// By how much one army must then be worth more than the other.
    pub limit_margin_percent: i64,
    /// Whether splash, volley and pierce hit the attacker's side.
    pub friendly_fire: bool,
    /// Whether the players take turns, or the pieces.
    pub turns: Turns,
    /// The shape of the cells.
    pub grid: Grid,
    /// How often in a round a piece hits back.
    pub retaliations: u32,
    pub(crate) formula: Formula,
    pub(crate) skill: SkillScale,
    pub(crate) far_shot: Option<FarShot>,
    /// With this, a shooter cannot shoot while an enemy is beside it, and deals this share of its damage in melee.
    pub(crate) close_shot_percent: Option<u16>,
    pub(crate) obstacles: Obstacles,
}

impl BattleSettings {
    /// The most orders in a side's turn of a round.
    #[inline]
    pub(crate) fn orders_in(&self, side: Side, round: u32) -> u32 {
        match self.first_turn_orders {
            Some(limit) if round == 1 && side == Side::One => limit.min(self.orders_per_turn),
            _ => self.orders_per_turn,
        }
    }

    /// What a side's hero starts a battle with.
    pub(crate) fn starting_mana(&self, side: Side, full_mana: i64) -> i64 {
        match self.first_mana_percent {
            Some(percent) if side == Side::One => full_mana * percent / 100,
            _ => full_mana,
        }
    }
}

/// The `[progress]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProgressSettings {
    /// The winner's reward.
    pub win_gold: i64,
    /// The reward for a loss or a draw.
    pub loss_gold: i64,
    /// The experience that level 2 needs.
    pub first_level_experience: i64,
    /// Each level's need, as a percentage of the one before.
    pub level_growth_percent: i64,
    /// The crit that a point adds.
    pub crit_per_point: i64,
    /// The full mana that a point adds.
    pub mana_per_point: i64,
}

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
    /// Its attack, or under the skill formula its middling damage, rounded up.
    #[inline]
    pub(crate) fn force(&self, formula: Formula) -> i64 {
        match formula {
            Formula::Armor => self.attack,
            Formula::Skill => (i64::from(self.damage[0]) + i64::from(self.damage[1]) + 1) / 2,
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

#[derive(Clone, Debug, PartialEq, Eq)]
struct RaceRoster {
    name: String,
    units: Vec<UnitId>,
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
    /// Its built-in abilities. [`Rules::defined_abilities`] gives the others.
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
    pub(crate) place: u8,
    pub(crate) aim: Aim,
    /// Whether its caster also names a cell to send the target to.
    pub(crate) needs_destination: bool,
    /// The two parameters that a caster's figures bear on, or 0.
    pub(crate) power: i64,
    pub(crate) turns: u32,
}

impl Effect {
    /// Whether it is cast on a friend.
    pub(crate) fn is_friendly(self) -> bool {
        matches!(self, Effect::Shield(_) | Effect::Heal(_) | Effect::Defined(DefinedEffect { aim: Aim::Friend, .. }))
    }

    #[inline]
    pub(crate) fn needs_destination(self) -> bool {
        matches!(self, Effect::Defined(DefinedEffect { needs_destination: true, .. }))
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
