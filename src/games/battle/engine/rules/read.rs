//! Checking a ruleset's file, all but its creatures.

use super::read_units::read_units;
use super::{
    BattleSettings, Effect, HeroClass, HeroId, MOST_GOLD, MOST_PERCENT, MOST_STAT, NameIndexes, ProgressSettings,
    Rules, Spell, SpellId, Stats,
};
use crate::core::error::Result;
use crate::core::input::catalog::{FILE_KEYS, default_name};
use crate::core::input::fields::{self, Fields};
use crate::core::input::names::{NameIndex, unknown};
use crate::core::input::node::{Node, Place};
use crate::core::input::text::quoted;

const MOST_HEROES: usize = 256;
const MOST_SPELLS: usize = 256;
const MOST_ALIASES: usize = 16;
const MOST_ROUNDS: u32 = 10_000;
pub(super) const MOST_COUNT: u32 = MOST_STAT as u32;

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
        fields::read(node, "the ruleset", |fields| {
            fields.ignore_keys(&FILE_KEYS);
            let name = fields.optional_name("name").map_or_else(|| default_name(node), str::to_owned);
            let (battle, gold_place) = fields.table("battle", read_battle).unwrap_or_default();
            let progress = fields.table("progress", read_progress).unwrap_or_default();
            let mut names = NameIndexes::default();
            let (races, units) = read_units(fields, &mut names);
            let spells = read_spells(fields, &mut names);
            let heroes = read_heroes(fields, &mut names, &spells);
            names.hold_hashes = names.races.any_name_holds('#')
                || names.units.any_name_holds('#')
                || names.heroes.any_name_holds('#')
                || names.spells.any_name_holds('#');
            let rules = Rules { name, battle, progress, races, units, heroes, spells, names };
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
    let settings = BattleSettings {
        width: fields.number("width", 5..=16),
        height: fields.number("height", 8..=16),
        gold: gold.unwrap_or(0),
        orders_per_turn: fields.number("orders_per_turn", 1..=16),
        first_turn_orders: fields.optional_number("first_turn_orders", 1..=16),
        first_mana_percent: fields.optional_number("first_mana_percent", 0..=100),
        max_rounds: fields.number("max_rounds", 1..=MOST_ROUNDS),
        limit_margin_percent: fields.number("limit_margin_percent", 0..=MOST_PERCENT),
        friendly_fire: fields.flag("friendly_fire"),
    };
    (settings, gold.map(|_| fields.place("gold").clone()))
}

fn read_progress(fields: &mut Fields<'_>) -> ProgressSettings {
    ProgressSettings {
        win_gold: fields.number("win_gold", 0..=MOST_GOLD),
        loss_gold: fields.number("loss_gold", 0..=MOST_GOLD),
        first_level_experience: fields.number("first_level_experience", 1..=MOST_GOLD),
        level_growth_percent: fields.number("level_growth_percent", 100..=MOST_PERCENT),
        crit_per_point: fields.number("crit_per_point", 0..=MOST_STAT),
        mana_per_point: fields.number("mana_per_point", 0..=MOST_STAT),
    }
}

pub(super) fn read_stats(fields: &mut Fields<'_>) -> Stats {
    Stats {
        health: fields.number("health", 1..=MOST_STAT),
        attack: fields.number("attack", 0..=MOST_STAT),
        armor: fields.number("armor", 0..=MOST_STAT),
        range: fields.number("range", 1..=MOST_COUNT),
        stamina: fields.number("stamina", 1..=MOST_COUNT),
    }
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

fn read_spells(fields: &mut Fields<'_>, names: &mut NameIndexes) -> Vec<Spell> {
    let mut name_reader = NameReader::new(&mut names.spells, SpellId);
    fields.tables("spells", "spell", MOST_SPELLS, |fields| {
        let (name, aliases) = name_reader.read_next(fields);
        Spell {
            name,
            aliases,
            effect: read_effect(fields),
            mana: fields.number("mana", 0..=MOST_STAT),
            range: fields.optional_number("range", 1..=MOST_COUNT),
        }
    })
}

fn read_effect(fields: &mut Fields<'_>) -> Effect {
    let Some(effect) = fields.choice("effect", &["damage", "freeze", "stun", "shield", "burst", "heal", "poison"])
    else {
        fields.ignore_keys(&["power", "turns"]);
        return Effect::Damage(0);
    };
    let unused = match effect {
        "damage" | "burst" | "heal" => Some("turns"),
        "poison" => None,
        _ => Some("power"),
    };
    if let Some(unused) = unused
        && fields.optional(unused).is_some()
    {
        fields.fault(unused, format!("a {effect} spell takes no {unused}; drop the key, or set it to false"));
    }
    let power = |fields: &mut Fields<'_>| fields.number("power", 0..=MOST_STAT);
    let turns = |fields: &mut Fields<'_>| fields.number("turns", 1..=MOST_COUNT);
    match effect {
        "damage" => Effect::Damage(power(fields)),
        "freeze" => Effect::Freeze(turns(fields)),
        "stun" => Effect::Stun(turns(fields)),
        "shield" => Effect::Shield(turns(fields)),
        "burst" => Effect::Burst(power(fields)),
        "heal" => Effect::Heal(power(fields)),
        "poison" => Effect::Poison(power(fields), turns(fields)),
        _ => unreachable!("{effect} is among the effects, but has no reader"),
    }
}

fn read_heroes(fields: &mut Fields<'_>, names: &mut NameIndexes, spells: &[Spell]) -> Vec<HeroClass> {
    let mut name_reader = NameReader::new(&mut names.heroes, HeroId);
    let heroes = fields.tables("heroes", "hero", MOST_HEROES, |fields| {
        let (name, aliases) = name_reader.read_next(fields);
        let mut known = Vec::new();
        for (spell, place) in fields.names("spells", MOST_SPELLS) {
            match names.spells.find(spell) {
                Some(spell) if known.contains(&spell) => {}
                Some(spell) => known.push(spell),
                None => fields.fault_at(place, unknown("spell", spell, spells.iter().map(|spell| &*spell.name))),
            }
        }
        HeroClass {
            name,
            aliases,
            stats: read_stats(fields),
            mana: fields.number("mana", 0..=MOST_STAT),
            mana_regen_percent: fields.number("mana_regen_percent", 0..=MOST_PERCENT),
            crit_percent: fields.number("crit_percent", 0..=MOST_PERCENT),
            spells: known,
        }
    });
    if heroes.is_empty() {
        fields.fault("heroes", "the ruleset needs at least one [[heroes]] entry");
    }
    heroes
}
