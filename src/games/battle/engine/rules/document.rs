//! A ruleset in the shape of its file, from which its TOML, JSON and fingerprint are made.
//!
//! The fingerprint covers the keys and their order, so neither may change.

use serde::Serialize;

use super::read::MOST_COUNT;
use super::{
    Abilities, BattleSettings, Effect, FORMAT, HeroClass, Poison, ProgressSettings, Rules, Spell, Stats, Unit,
};

#[derive(Serialize)]
struct RulesEntry<'a> {
    format: i64,
    name: &'a str,
    #[serde(with = "BattleEntry")]
    battle: BattleSettings,
    #[serde(with = "ProgressEntry")]
    progress: ProgressSettings,
    units: Vec<UnitEntry<'a>>,
    heroes: Vec<HeroEntry<'a>>,
    spells: Vec<SpellEntry<'a>>,
}

// These three describe public types to serde, which keeps `Serialize` out of the crate's API.

#[derive(Serialize)]
#[serde(remote = "BattleSettings")]
struct BattleEntry {
    width: u8,
    height: u8,
    gold: i64,
    orders_per_turn: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_turn_orders: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_mana_percent: Option<i64>,
    max_rounds: u32,
    limit_margin_percent: i64,
    friendly_fire: bool,
}

#[derive(Serialize)]
#[serde(remote = "ProgressSettings")]
struct ProgressEntry {
    win_gold: i64,
    loss_gold: i64,
    first_level_experience: i64,
    level_growth_percent: i64,
    crit_per_point: i64,
    mana_per_point: i64,
}

#[derive(Serialize)]
#[serde(remote = "Stats")]
struct StatsEntry {
    health: i64,
    attack: i64,
    armor: i64,
    range: u32,
    stamina: u32,
}

#[derive(Serialize)]
struct UnitEntry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    aliases: &'a [String],
    race: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    upgrade_of: Option<&'a str>,
    price: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<u32>,
    #[serde(flatten, with = "StatsEntry")]
    stats: Stats,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    abilities: Vec<AbilityEntry>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum AbilityEntry {
    Resurrect,
    Splash { percent: u16 },
    Pierce { percent: u16 },
    Poison { percent: u16, turns: u32 },
    Volley,
    DoubleStrike { percent: u16 },
    DeathBlast { percent: u16 },
    Swap,
    Flying,
}

#[derive(Serialize)]
struct HeroEntry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    aliases: &'a [String],
    #[serde(flatten, with = "StatsEntry")]
    stats: Stats,
    mana: i64,
    mana_regen_percent: i64,
    crit_percent: i64,
    spells: Vec<&'a str>,
}

#[derive(Serialize)]
struct SpellEntry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    aliases: &'a [String],
    effect: &'static str,
    mana: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    power: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<u32>,
}

impl Rules {
    pub(crate) fn document(&self) -> serde_json::Value {
        let entry = RulesEntry {
            format: FORMAT as i64,
            name: &self.name,
            battle: self.battle,
            progress: self.progress,
            units: self.units.iter().map(|unit| unit_entry(self, unit)).collect(),
            heroes: self.heroes.iter().map(|hero| hero_entry(self, hero)).collect(),
            spells: self.spells.iter().map(spell_entry).collect(),
        };
        serde_json::to_value(entry).expect("a ruleset holds nothing that JSON cannot")
    }
}

fn unit_entry<'a>(rules: &'a Rules, unit: &'a Unit) -> UnitEntry<'a> {
    UnitEntry {
        name: &unit.name,
        aliases: &unit.aliases,
        race: rules.race_name(unit.race),
        upgrade_of: unit.upgrade_of.map(|base| rules[base].name.as_str()),
        price: unit.price,
        stock: (unit.stock != MOST_COUNT).then_some(unit.stock),
        stats: unit.stats,
        abilities: ability_entries(unit.abilities),
    }
}

fn ability_entries(abilities: Abilities) -> Vec<AbilityEntry> {
    let entries = [
        abilities.resurrect.then_some(AbilityEntry::Resurrect),
        abilities.splash.map(|percent| AbilityEntry::Splash { percent }),
        abilities.pierce.map(|percent| AbilityEntry::Pierce { percent }),
        abilities.poison.map(|Poison { percent, turns }| AbilityEntry::Poison { percent, turns }),
        abilities.volley.then_some(AbilityEntry::Volley),
        abilities.double_strike.map(|percent| AbilityEntry::DoubleStrike { percent }),
        abilities.death_blast.map(|percent| AbilityEntry::DeathBlast { percent }),
        abilities.swap.then_some(AbilityEntry::Swap),
        abilities.flying.then_some(AbilityEntry::Flying),
    ];
    entries.into_iter().flatten().collect()
}

fn hero_entry<'a>(rules: &'a Rules, hero: &'a HeroClass) -> HeroEntry<'a> {
    HeroEntry {
        name: &hero.name,
        aliases: &hero.aliases,
        stats: hero.stats,
        mana: hero.mana,
        mana_regen_percent: hero.mana_regen_percent,
        crit_percent: hero.crit_percent,
        spells: hero.spells.iter().map(|&spell| rules[spell].name.as_str()).collect(),
    }
}

fn spell_entry(spell: &Spell) -> SpellEntry<'_> {
    let (effect, power, turns) = match spell.effect {
        Effect::Damage(power) => ("damage", Some(power), None),
        Effect::Freeze(turns) => ("freeze", None, Some(turns)),
        Effect::Stun(turns) => ("stun", None, Some(turns)),
        Effect::Shield(turns) => ("shield", None, Some(turns)),
        Effect::Burst(power) => ("burst", Some(power), None),
        Effect::Heal(power) => ("heal", Some(power), None),
        Effect::Poison(power, turns) => ("poison", Some(power), Some(turns)),
    };
    SpellEntry {
        name: &spell.name,
        aliases: &spell.aliases,
        effect,
        mana: spell.mana,
        power,
        turns,
        range: spell.range,
    }
}
