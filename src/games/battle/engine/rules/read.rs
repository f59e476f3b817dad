//! Checking a ruleset's file, all but its creatures, its spells and its definitions.

use super::read_abilities::read_abilities;
use super::read_spells::{SpellList, read_spells};
use super::read_units::read_units;
use super::{
    Abilities, BattleSettings, Formula, HeroClass, HeroId, MOST_GOLD, MOST_PERCENT, MOST_STAT, NameIndexes,
    ProgressSettings, Rules, Stats,
};
use crate::core::error::Result;
use crate::core::input::catalog::{FILE_KEYS, default_name};
use crate::core::input::fields::{self, Fields};
use crate::core::input::names::NameIndex;
use crate::core::input::node::{Node, Place};
use crate::core::input::text::quoted;
use crate::games::battle::engine::language::library;
use crate::games::battle::engine::language::read::{NamedThings, read_definitions};
use crate::games::battle::engine::language::read_usage::UsageReader;
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::resolve::MORALE_DIE;

const MOST_HEROES: usize = 256;
const MOST_ALIASES: usize = 16;
const MOST_ROUNDS: u32 = 10_000;
pub(super) const MOST_COUNT: u32 = MOST_STAT as u32;
const USUAL_LIMIT_MARGIN_PERCENT: i64 = 10;
const USUAL_PROGRESS: ProgressSettings = ProgressSettings {
    win_gold: 500,
    loss_gold: 200,
    first_level_experience: 50,
    level_growth_percent: 150,
    crit_per_point: 5,
    mana_per_point: 10,
};

/// What has been read of a ruleset before its creatures and heroes.
#[derive(Clone, Copy)]
pub(super) struct PieceContext<'a> {
    pub(super) formula: Formula,
    pub(super) usages: UsageReader<'a>,
    pub(super) spells: SpellList<'a>,
}

/// How the players come by their armies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Armies {
    Bought,
    /// The caller places them, so the purse need buy nothing.
    Placed,
}

impl Rules {
    /// Checks a ruleset whose `extends` and overrides have been applied.
    pub(crate) fn read(node: &Node) -> Result<Self> {
        Self::read_for(node, Armies::Bought)
    }

    /// As [`Rules::read`], for battles whose armies come about in this way.
    pub(crate) fn read_for(node: &Node, armies: Armies) -> Result<Self> {
        let node = &mut node.clone();
        library::complete(node);
        let things = &NamedThings::of(node);
        fields::read(node, "the ruleset", |fields| {
            fields.ignore_keys(&FILE_KEYS);
            let name = fields.optional_name("name").map_or_else(|| default_name(node), str::to_owned);
            let (battle, gold_place) = fields.table("battle", read_battle).unwrap_or_default();
            let progress = fields.optional_table("progress", read_progress).unwrap_or(USUAL_PROGRESS);
            let definitions = read_definitions(fields, things, battle.formula);
            let usages = UsageReader { definitions: &definitions, things };
            let mut names = NameIndexes::default();
            let spells = read_spells(fields, &mut names.spells, usages);
            let spell_names = names.spells.clone();
            let context = PieceContext {
                formula: battle.formula,
                usages,
                spells: SpellList { spells: &spells, names: &spell_names },
            };
            let (races, units) = read_units(fields, &mut names, context);
            let heroes = read_heroes(fields, &mut names.heroes, context);
            if heroes.is_empty() && armies == Armies::Placed {
                fields.fault("heroes", "the ruleset needs at least one [[heroes]] entry");
            }
            names.hold_hashes = names.races.any_name_holds('#')
                || names.units.any_name_holds('#')
                || names.heroes.any_name_holds('#')
                || names.spells.any_name_holds('#');
            let rules = Rules { name, battle, progress, races, units, heroes, spells, definitions, names };
            if let Some(place) = gold_place.as_ref().filter(|_| armies == Armies::Bought) {
                check_purse(fields, &rules, place);
            }
            rules
        })
    }
}

/// A new player must be able to buy something in every race.
fn check_purse(fields: &Fields<'_>, rules: &Rules, place: &Place) {
    let gold = rules.battle.gold;
    for race in rules.races() {
        let price = rules.least_price(race);
        if price > gold {
            let name = rules.race_name(race);
            fields.fault_at(place, format!("{gold} gold buys nothing in {name}, whose cheapest costs {price}"));
        }
    }
}

/// The settings, and the place of `gold` in the file, unless that is missing or faulty.
fn read_battle(fields: &mut Fields<'_>) -> (BattleSettings, Option<Place>) {
    let gold = fields.sound_number("gold", 0..=MOST_GOLD);
    let mut settings = BattleSettings {
        width: fields.number("width", 5..=16),
        height: fields.number("height", 8..=16),
        gold: gold.unwrap_or(0),
        orders_per_turn: fields.optional_number("orders_per_turn", 1..=16).unwrap_or(1),
        first_turn_orders: fields.optional_number("first_turn_orders", 1..=16),
        first_mana_percent: fields.optional_number("first_mana_percent", 0..=100),
        max_rounds: fields.number("max_rounds", 1..=MOST_ROUNDS),
        limit_margin_percent: fields
            .optional_number("limit_margin_percent", 0..=MOST_PERCENT)
            .unwrap_or(USUAL_LIMIT_MARGIN_PERCENT),
        friendly_fire: fields.optional_flag("friendly_fire").unwrap_or(true),
        ..BattleSettings::default()
    };
    settings.read_optional_rules(fields);
    (settings, gold.map(|_| fields.place("gold").clone()))
}

fn read_progress(fields: &mut Fields<'_>) -> ProgressSettings {
    let usual = USUAL_PROGRESS;
    let mut figure = |key, limits, usual| fields.optional_number(key, limits).unwrap_or(usual);
    ProgressSettings {
        win_gold: figure("win_gold", 0..=MOST_GOLD, usual.win_gold),
        loss_gold: figure("loss_gold", 0..=MOST_GOLD, usual.loss_gold),
        first_level_experience: figure("first_level_experience", 1..=MOST_GOLD, usual.first_level_experience),
        level_growth_percent: figure("level_growth_percent", 100..=MOST_PERCENT, usual.level_growth_percent),
        crit_per_point: figure("crit_per_point", 0..=MOST_STAT, usual.crit_per_point),
        mana_per_point: figure("mana_per_point", 0..=MOST_STAT, usual.mana_per_point),
    }
}

/// The other formula's figures are allowed too, so that one key can switch between the two.
pub(super) fn read_stats(fields: &mut Fields<'_>, formula: Formula) -> Stats {
    const MOST_POINTS: i8 = MORALE_DIE as i8;
    let required: &[&'static str] = if formula == Formula::Skill { &["defence", "damage"] } else { &["armor"] };
    let health = fields.number("health", 1..=MOST_STAT);
    let attack = fields.number("attack", 0..=MOST_STAT);
    for key in required {
        fields.require_value(key);
    }
    Stats {
        health,
        attack,
        armor: fields.optional_number("armor", 0..=MOST_STAT).unwrap_or(0),
        range: fields.number("range", 1..=MOST_COUNT),
        stamina: fields.number("stamina", 1..=MOST_COUNT),
        defence: fields.optional_number("defence", 0..=MOST_COUNT).unwrap_or(0),
        damage: read_damage(fields).unwrap_or_default(),
        shots: fields.optional_number("shots", 0..=MOST_COUNT),
        morale: fields.optional_number("morale", -MOST_POINTS..=MOST_POINTS).unwrap_or(0),
        luck: fields.optional_number("luck", 0..=MOST_POINTS).unwrap_or(0),
    }
}

/// `[1, 3]`, or one number for both.
fn read_damage(fields: &mut Fields<'_>) -> Option<[u32; 2]> {
    let node = fields.optional("damage")?;
    let ends = match node.pair() {
        Some(pair) => pair.each_ref(),
        None if node.is_integer() => [node; 2],
        None => {
            let fault = format!("damage must be its least and its most, such as [1, 3], not {}", node.described());
            fields.refuse("damage", fault);
            return None;
        }
    };
    let [least, most] = ends.map(|end| fields.as_number("damage", end, 0..=MOST_COUNT));
    let (least, most) = least.zip(most)?;
    if least > most {
        fields.fault("damage", format!("damage runs from {least} down to {most}; the least goes first"));
    }
    Some([least, most])
}

/// Reads the names of one list's entries, and refuses two that would answer to the same typed name.
pub(super) struct NameReader<'n, Id> {
    index: &'n mut NameIndex<Id>,
    new_id: fn(u16) -> Id,
    /// The entries so far, with their names.
    entries: Vec<(Id, String)>,
}

impl<'n, Id: Copy + PartialEq> NameReader<'n, Id> {
    pub(super) fn new(index: &'n mut NameIndex<Id>, new_id: fn(u16) -> Id) -> Self {
        Self { index, new_id, entries: Vec::new() }
    }

    /// The next entry's name and aliases.
    pub(super) fn read_next(&mut self, fields: &mut Fields<'_>) -> (String, Vec<String>) {
        let id = (self.new_id)(self.entries.len() as u16);
        // Removals were done when the files were merged, but `remove = false` may be left.
        fields.optional_flag("remove");
        let name = fields.name("name");
        let aliases = fields.names("aliases", MOST_ALIASES);
        for (spelling, place) in name.map(|name| (name, fields.place("name"))).into_iter().chain(aliases.clone()) {
            let rival = self.index.matches(spelling).find(|&other| other != id);
            if let Some((_, rival)) = self.entries.iter().find(|(owner, _)| Some(*owner) == rival) {
                let message = format!(
                    "{} would also mean {rival}, since names ignore case, blanks and a plural s",
                    quoted(spelling)
                );
                fields.fault_at(place, message);
            }
            self.index.insert(spelling, id);
        }
        let name = name.unwrap_or_default().to_owned();
        self.entries.push((id, name.clone()));
        (name, aliases.into_iter().map(|(alias, _)| alias.to_owned()).collect())
    }
}

fn read_heroes(fields: &mut Fields<'_>, names: &mut NameIndex<HeroId>, context: PieceContext<'_>) -> Vec<HeroClass> {
    let mut name_reader = NameReader::new(names, HeroId);
    fields.tables("heroes", "hero", MOST_HEROES, |fields| {
        let (name, aliases) = name_reader.read_next(fields);
        let (built_in, mut kit) = read_abilities(fields, context.usages);
        if built_in != Abilities::default() {
            fields.fault("abilities", "a hero takes only the library's abilities and your own, and no built-in one");
        }
        kit.names.push(TagKey::of(&name));
        HeroClass {
            name,
            aliases,
            stats: read_stats(fields, context.formula),
            mana: fields.number("mana", 0..=MOST_STAT),
            mana_regen_percent: fields.number("mana_regen_percent", 0..=MOST_PERCENT),
            crit_percent: fields.number("crit_percent", 0..=MOST_PERCENT),
            spells: context.spells.read_known(fields),
            kit,
        }
    })
}
