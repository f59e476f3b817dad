//! Checking the `[army]` table of a bot's file.

use std::sync::Arc;

use super::equilibrium::EquilibriumArmies;
use super::trial::ArmyTrials;
use super::{ANY_NUMBER_OF_STACKS, ArmyPlanner, ArmyStrategy, HeroPick, UnitMeasure, UnitPick, WeightedPick};
use crate::core::game::words::split_first;
use crate::core::input::fields::Fields;
use crate::core::input::names::{fold, unknown};
use crate::core::input::text::quoted;
use crate::core::input::unused::UnusedKey;
use crate::games::battle::bots::Tactics;
use crate::games::battle::engine::rules::Formula;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{RaceId, Rules, Stack, Unit, UnitId};

/// Each strategy with its keys.
const STRATEGIES: [(&str, &[&str]); 5] = [
    ("random", &["min_stacks", "max_stacks"]),
    ("fixed", &["units"]),
    ("shares", &["shares"]),
    ("trial", &["candidates", "battles", "keep"]),
    ("equilibrium", &[]),
];

/// The largest count or share in a list.
const MOST_IN_AN_ENTRY: u32 = 1_000_000;

/// What `best` can pick by. Attack, health and armor add up over a stack, so they are taken per gold. Under the skill
/// formula, damage and defence stand in for attack and armor.
const MEASURES: [(&str, UnitMeasure); 7] = [
    ("range", |unit, _| unit.stats.range.into()),
    ("stamina", |unit, _| unit.stats.stamina.into()),
    ("attack", |unit, formula| per_gold(unit.stats.force(formula), unit)),
    ("health", |unit, _| per_gold(unit.stats.health, unit)),
    ("armor", |unit, formula| match formula {
        Formula::Armor => per_gold(unit.stats.armor, unit),
        Formula::Skill => unit.stats.defence.into(),
    }),
    ("price", |unit, _| unit.price),
    ("numbers", |unit, _| -unit.price),
];

/// In millionths, so that the division loses little.
fn per_gold(stat: i64, unit: &Unit) -> i64 {
    1_000_000 * stat / unit.price
}

impl ArmyPlanner {
    pub(crate) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>, tactics: &Tactics) -> Self {
        let mut race = read_race(fields, rules);
        let hero = read_hero(fields, rules);
        let strategy = read_strategy(fields, rules, tactics);
        match &strategy {
            ArmyStrategy::Fixed(stacks) => {
                check_named_kinds(fields, "units", rules, stacks.iter().map(|stack| stack.unit), &mut race);
            }
            ArmyStrategy::Shares(picks) => {
                let named = picks.iter().filter_map(|weighted| match weighted.pick {
                    UnitPick::Named(unit) => Some(unit),
                    UnitPick::Best(_) => None,
                });
                check_named_kinds(fields, "shares", rules, named, &mut race);
            }
            ArmyStrategy::Random(_) | ArmyStrategy::Trial(_) | ArmyStrategy::Equilibrium(_) => {}
        }
        Self { race, hero, strategy }
    }

    /// The keys that a bot with this purse cannot follow.
    pub(crate) fn unused_keys(&self, rules: &Rules, purse: i64) -> Vec<UnusedKey> {
        let mut keys = Vec::new();
        if let Some(race) = self.race.filter(|&race| rules.least_price(race) > purse) {
            let reason = format!("{purse} gold buys nothing in {}", rules.race_name(race));
            keys.extend(UnusedKey::all(&["army.race", "army.units", "army.shares"], &reason));
        }
        if let ArmyStrategy::Random(stacks) = &self.strategy
            && stacks.is_empty()
        {
            keys.extend(UnusedKey::all(&["army.min_stacks"], &format!("army.max_stacks is {}", stacks.end())));
        }
        keys
    }
}

fn read_race(fields: &mut Fields<'_>, rules: &Rules) -> Option<RaceId> {
    let name = fields.optional_name("race").filter(|name| fold(name) != "random")?;
    rules.race_named(name).inspect_err(|error| fields.fault("race", error.to_string())).ok()
}

fn read_hero(fields: &mut Fields<'_>, rules: &Rules) -> HeroPick {
    let Some(name) = fields.optional_name("hero") else { return HeroPick::Random };
    match (rules.hero_named(name), &*fold(name)) {
        (_, "random") => HeroPick::Random,
        (Ok(hero), _) => HeroPick::Named(hero),
        (_, "caster") => HeroPick::Caster,
        (_, "fighter") => HeroPick::Fighter,
        (Err(error), _) => {
            fields.fault("hero", error.to_string());
            HeroPick::Random
        }
    }
}

fn read_strategy(fields: &mut Fields<'_>, rules: &Arc<Rules>, tactics: &Tactics) -> ArmyStrategy {
    let chosen = fields.optional_choice("strategy", &STRATEGIES.map(|(name, _)| name)).unwrap_or("random");
    for (other, keys) in STRATEGIES.into_iter().filter(|&(name, _)| name != chosen) {
        if fields.are_sound(&["strategy"]) {
            fields.not_applicable(keys, "strategy", &[other]);
        } else {
            fields.ignore_keys(keys);
        }
    }
    match chosen {
        "fixed" => {
            let find = |name: &str| rules.unit_named(name).map_err(|error| error.to_string());
            let stacks = read_list(fields, "units", "40 Archer", find);
            ArmyStrategy::Fixed(stacks.into_iter().map(|(unit, count)| Stack { unit, count }).collect())
        }
        "shares" => {
            let picks = read_list(fields, "shares", "60% Archer", |name| read_pick(rules, name));
            ArmyStrategy::Shares(
                picks.into_iter().map(|(pick, share)| WeightedPick { pick, weight: share.into() }).collect(),
            )
        }
        "trial" => ArmyStrategy::Trial(Arc::new(ArmyTrials::read(fields, rules))),
        "equilibrium" => ArmyStrategy::Equilibrium(Arc::new(EquilibriumArmies::new(rules, tactics.learned_weights()))),
        _ => {
            let most = fields.optional_number("max_stacks", ANY_NUMBER_OF_STACKS).unwrap_or(MOST_STACKS as u32);
            let least = fields.optional_number("min_stacks", ANY_NUMBER_OF_STACKS).unwrap_or(1);
            ArmyStrategy::Random(least..=most)
        }
    }
}

/// The kinds that a list names must differ, and be of the army's race. The first sets that race, if none is given.
fn check_named_kinds(
    fields: &Fields<'_>,
    key: &str,
    rules: &Rules,
    kinds: impl Iterator<Item = UnitId>,
    race: &mut Option<RaceId>,
) {
    let mut earlier = Vec::new();
    for unit in kinds {
        let name = &rules[unit].name;
        let race = *race.get_or_insert(rules[unit].race);
        if rules[unit].race != race {
            fields.fault(key, format!("{name} is not of the army's race, {}", rules.race_name(race)));
        } else if earlier.contains(&unit) {
            fields.fault(key, format!("{name} is listed twice"));
        }
        earlier.push(unit);
    }
}

/// A kind's name, or `best` and a measure.
fn read_pick(rules: &Rules, name: &str) -> Result<UnitPick, String> {
    let error = match rules.unit_named(name) {
        Ok(unit) => return Ok(UnitPick::Named(unit)),
        Err(error) => error,
    };
    let (first_word, wanted) = split_first(name);
    if !first_word.eq_ignore_ascii_case("best") {
        return Err(error.to_string());
    }
    match MEASURES.into_iter().find(|&(name, _)| name == fold(wanted)) {
        Some((_, measure)) => Ok(UnitPick::Best(measure)),
        None => Err(unknown("measure", wanted, MEASURES.map(|(name, _)| name))),
    }
}

/// A list of entries that each have a number and then a name, which `find` looks up.
fn read_list<T>(
    fields: &mut Fields<'_>,
    key: &'static str,
    example: &str,
    find: impl Fn(&str) -> Result<T, String>,
) -> Vec<(T, u32)> {
    let entries = fields.names(key, MOST_STACKS);
    if entries.is_empty() {
        fields.fault(key, format!("this strategy needs a list, such as {key} = [\"{example}\"]"));
    }
    let mut list = Vec::new();
    for (entry, place) in entries {
        let (number, name) = split_first(entry);
        let number = number.trim_end_matches('%').parse().ok().filter(|number| (1..=MOST_IN_AN_ENTRY).contains(number));
        let Some(number) = number else {
            fields
                .fault_at(place, format!("{} must be a number from 1 and a name, as in \"{example}\"", quoted(entry)));
            continue;
        };
        match find(name.trim()) {
            Ok(found) => list.push((found, number)),
            Err(fault) => fields.fault_at(place, fault),
        }
    }
    list
}
