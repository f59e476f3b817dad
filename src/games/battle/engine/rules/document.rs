//! A ruleset in the shape of its file, from which its TOML, JSON and fingerprint are made.
//!
//! The fingerprint covers the keys and their order, so neither may change.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::read::MOST_COUNT;
use super::{
    Abilities, BattleSettings, Effect, FORMAT, FarShot, Formula, HeroClass, Poison, ProgressSettings, Rules,
    SkillScale, Spell, SpellId, Stats, TurnRule, Unit,
};
use crate::games::battle::engine::Grid;
use crate::games::battle::engine::language::tag::Tag;
use crate::games::battle::engine::language::{Argument, Definition, Kit};
use crate::games::battle::engine::obstacles::Obstacles;

/// Some keys of a table, in order.
type Keys = Map<String, Value>;

#[derive(Serialize)]
struct RulesEntry<'a> {
    format: i64,
    name: &'a str,
    battle: Keys,
    #[serde(with = "ProgressEntry")]
    progress: ProgressSettings,
    units: Vec<UnitEntry<'a>>,
    heroes: Vec<HeroEntry<'a>>,
    spells: Vec<SpellEntry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    abilities: Vec<&'a Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    statuses: Vec<&'a Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    effects: Vec<&'a Value>,
}

/// This describes a public type to serde, which keeps `Serialize` out of the crate's API.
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
    #[serde(flatten)]
    stats: Keys,
    #[serde(skip_serializing_if = "Option::is_none")]
    mana: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spells: Vec<&'a str>,
    #[serde(flatten)]
    kit: Keys,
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
    #[serde(flatten)]
    stats: Keys,
    mana: i64,
    mana_regen_percent: i64,
    crit_percent: i64,
    spells: Vec<&'a str>,
    #[serde(flatten)]
    kit: Keys,
}

#[derive(Serialize)]
struct SpellEntry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    aliases: &'a [String],
    effect: &'a str,
    mana: i64,
    #[serde(flatten)]
    figures: Keys,
}

impl Rules {
    pub(crate) fn document(&self) -> serde_json::Value {
        let entry = RulesEntry {
            format: FORMAT as i64,
            name: &self.name,
            battle: battle_keys(&self.battle),
            progress: self.progress,
            units: self.units.iter().map(|unit| unit_entry(self, unit)).collect(),
            heroes: self.heroes.iter().map(|hero| hero_entry(self, hero)).collect(),
            spells: self.spells.iter().map(|spell| spell_entry(self, spell)).collect(),
            abilities: self.definitions.abilities.iter().map(|ability| &ability.document).collect(),
            statuses: self.definitions.statuses.iter().map(|status| &status.definition.document).collect(),
            effects: self.definitions.effects.iter().map(|effect| &effect.definition.document).collect(),
        };
        serde_json::to_value(entry).expect("a ruleset holds nothing that JSON cannot")
    }
}

/// Leaves out the keys without a value.
fn keys<const N: usize>(entries: [(&str, Value); N]) -> Keys {
    entries.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect()
}

/// No value where it is the usual one.
fn unless<T: PartialEq + Into<Value>>(usual: T, value: T) -> Value {
    if value == usual { Value::Null } else { value.into() }
}

fn battle_keys(battle: &BattleSettings) -> Keys {
    let usual = SkillScale::default();
    let obstacles = match battle.obstacles {
        Obstacles::None => Value::Null,
        Obstacles::Listed(cells) => cells.cells().map(|cell| json!([cell.x(), cell.y()])).collect(),
        Obstacles::Drawn(count) => count.into(),
    };
    let far_shot = battle.far_shot.map(|FarShot { beyond, percent }| json!({ "beyond": beyond, "percent": percent }));
    keys([
        ("width", battle.width.into()),
        ("height", battle.height.into()),
        ("gold", battle.gold.into()),
        ("orders_per_turn", battle.orders_per_turn.into()),
        ("first_turn_orders", battle.first_turn_orders.into()),
        ("first_mana_percent", battle.first_mana_percent.into()),
        ("max_rounds", battle.max_rounds.into()),
        ("limit_margin_percent", battle.limit_margin_percent.into()),
        ("friendly_fire", battle.friendly_fire.into()),
        ("turns", (battle.turns == TurnRule::Speed).then_some("speed").into()),
        ("grid", (battle.grid == Grid::Hex).then_some("hex").into()),
        ("formula", unless(Formula::Armor.name(), battle.formula.name())),
        ("attack_permille", unless(usual.attack_permille, battle.skill.attack_permille)),
        ("most_attack_percent", unless(usual.most_attack_percent, battle.skill.most_attack_percent)),
        ("defence_permille", unless(usual.defence_permille, battle.skill.defence_permille)),
        ("most_defence_percent", unless(usual.most_defence_percent, battle.skill.most_defence_percent)),
        ("retaliations", unless(0, battle.retaliations)),
        ("far_shot", far_shot.into()),
        ("close_shot", battle.close_shot_percent.map(|percent| json!({ "percent": percent })).into()),
        ("obstacles", obstacles),
    ])
}

fn stats_keys(stats: Stats, formula: Formula) -> Keys {
    let is_by_skill = formula == Formula::Skill;
    keys([
        ("health", stats.health.into()),
        ("attack", stats.attack.into()),
        ("defence", (is_by_skill || stats.defence > 0).then_some(stats.defence).into()),
        ("damage", (is_by_skill || stats.damage != [0; 2]).then_some(stats.damage.as_slice()).into()),
        ("armor", (!is_by_skill || stats.armor > 0).then_some(stats.armor).into()),
        ("range", stats.range.into()),
        ("stamina", stats.stamina.into()),
        ("shots", stats.shots.into()),
        ("morale", unless(0, stats.morale)),
        ("luck", unless(0, stats.luck)),
    ])
}

fn kit_keys(rules: &Rules, built_in: Abilities, kit: &Kit) -> Keys {
    let mut abilities: Vec<Value> = ability_entries(built_in).iter().map(|entry| json!(entry)).collect();
    for ability in &kit.abilities {
        let definition = rules.definitions.ability(ability.id);
        let mut entry = keys([("kind", definition.name.as_str().into())]);
        entry.extend(argument_keys(definition, &ability.arguments));
        abilities.push(entry.into());
    }
    keys([("tags", tags_value(&kit.tags)), ("abilities", unless(Vec::new(), abilities))])
}

fn tags_value(tags: &[Tag]) -> Value {
    unless(Vec::new(), tags.iter().map(|tag| tag.text.as_str()).collect())
}

fn argument_keys(definition: &Definition, arguments: &[Argument]) -> Keys {
    let values = arguments.iter().map(|argument| match argument {
        Argument::Number(number) => Value::from(*number),
        Argument::Word(word) => word.tag.text.as_str().into(),
    });
    definition.parameters.iter().map(|parameter| parameter.name.clone()).zip(values).collect()
}

fn spell_names<'a>(rules: &'a Rules, spells: &[SpellId]) -> Vec<&'a str> {
    spells.iter().map(|&spell| rules[spell].name.as_str()).collect()
}

fn unit_entry<'a>(rules: &'a Rules, unit: &'a Unit) -> UnitEntry<'a> {
    UnitEntry {
        name: &unit.name,
        aliases: &unit.aliases,
        race: rules.race_name(unit.race),
        upgrade_of: unit.upgrade_of.map(|base| rules[base].name.as_str()),
        price: unit.price,
        stock: (unit.stock != MOST_COUNT).then_some(unit.stock),
        stats: stats_keys(unit.stats, rules.battle.formula),
        mana: (unit.mana > 0 || !unit.spells.is_empty()).then_some(unit.mana),
        spells: spell_names(rules, &unit.spells),
        kit: kit_keys(rules, unit.abilities, &unit.kit),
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
        stats: stats_keys(hero.stats, rules.battle.formula),
        mana: hero.mana,
        mana_regen_percent: hero.mana_regen_percent,
        crit_percent: hero.crit_percent,
        spells: spell_names(rules, &hero.spells),
        kit: kit_keys(rules, Abilities::default(), &hero.kit),
    }
}

fn spell_entry<'a>(rules: &'a Rules, spell: &'a Spell) -> SpellEntry<'a> {
    let powered = |power: i64| keys([("power", power.into())]);
    let lasting = |turns: u32| keys([("turns", turns.into())]);
    let (effect, mut figures) = match spell.effect {
        Effect::Damage(power) => ("damage", powered(power)),
        Effect::Freeze(turns) => ("freeze", lasting(turns)),
        Effect::Stun(turns) => ("stun", lasting(turns)),
        Effect::Shield(turns) => ("shield", lasting(turns)),
        Effect::Burst(power) => ("burst", powered(power)),
        Effect::Heal(power) => ("heal", powered(power)),
        Effect::Poison(power, turns) => ("poison", keys([("power", power.into()), ("turns", turns.into())])),
        Effect::Defined(effect) => {
            let definition = &rules.definitions.effect(effect).definition;
            (definition.name.as_str(), argument_keys(definition, &spell.arguments))
        }
    };
    figures.extend(keys([("range", spell.range.into()), ("tags", tags_value(&spell.tags))]));
    SpellEntry { name: &spell.name, aliases: &spell.aliases, effect, mana: spell.mana, figures }
}
