//! Checking the `[army]` table of a bot's file.

use std::sync::Arc;

use super::trial::Trials;
use super::{HeroPick, Recruiter, Strategy, UnitPick};
use crate::core::game::words::split_first;
use crate::core::input::fields::Fields;
use crate::core::input::names::{fold, unknown};
use crate::core::input::text::quoted;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{Rules, Stack, Unit, UnitId};

/// Each strategy with its keys.
const STRATEGIES: [(&str, &[&str]); 4] = [
    ("random", &["min_stacks", "max_stacks"]),
    ("fixed", &["units"]),
    ("shares", &["shares"]),
    ("trial", &["candidates", "battles", "keep"]),
];

type Measure = fn(&Unit) -> i64;

/// What `best` can pick by. Figures that gold buys more of are taken for each gold.
const MEASURES: [(&str, Measure); 7] = [
    ("range", |unit| unit.stats.range.into()),
    ("stamina", |unit| unit.stats.stamina.into()),
    ("attack", |unit| 1_000_000 * unit.stats.attack / unit.price),
    ("health", |unit| 1_000_000 * unit.stats.health / unit.price),
    ("armor", |unit| 1_000_000 * unit.stats.armor / unit.price),
    ("price", |unit| unit.price),
    ("numbers", |unit| -unit.price),
];

impl Recruiter {
    pub(crate) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>) -> Self {
        let race = fields.optional_name("race").filter(|name| fold(name) != "random");
        let mut race = race.and_then(|name| rules.race_named(name).map_err(|error| fields.fault("race", error.0)).ok());
        let hero = fields.optional_name("hero").map_or(HeroPick::Random, |name| {
            match (rules.hero_named(name), &*fold(name)) {
                (_, "random") => HeroPick::Random,
                (Ok(hero), _) => HeroPick::Named(hero),
                (_, "caster") => HeroPick::Caster,
                (_, "fighter") => HeroPick::Fighter,
                (Err(error), _) => {
                    fields.fault("hero", error.0);
                    HeroPick::Random
                }
            }
        });
        let chosen = fields.optional_choice("strategy", &STRATEGIES.map(|(name, _)| name)).unwrap_or("random");
        for (other, keys) in STRATEGIES.into_iter().filter(|&(name, _)| name != chosen) {
            fields.not_applicable(keys, "strategy", other);
        }
        let (strategy, key, named): (_, _, Vec<UnitId>) = match chosen {
            "fixed" => {
                let army = read_fixed(fields, rules);
                (Strategy::Fixed(army.clone()), "units", army.iter().map(|stack| stack.unit).collect())
            }
            "shares" => {
                let shares = read_list(fields, "shares", "60% Archer", |name| read_pick(rules, name));
                let named = shares
                    .iter()
                    .filter_map(|&(pick, _)| if let UnitPick::Named(unit) = pick { Some(unit) } else { None });
                (
                    Strategy::Shares(shares.iter().map(|&(pick, share)| (pick, share.into())).collect()),
                    "shares",
                    named.collect(),
                )
            }
            "trial" => (Strategy::Trial(Arc::new(Trials::read(fields, rules))), "", Vec::new()),
            _ => {
                let most = fields.optional_number("max_stacks", 1..=MOST_STACKS as u32).unwrap_or(MOST_STACKS as u32);
                (
                    Strategy::Random(fields.optional_number("min_stacks", 1..=MOST_STACKS as u32).unwrap_or(1), most),
                    "",
                    Vec::new(),
                )
            }
        };
        for (index, &unit) in named.iter().enumerate() {
            let (name, race) = (&rules[unit].name, *race.get_or_insert(rules[unit].race));
            if rules[unit].race != race {
                fields.fault(key, format!("{name} is not of the army's race, {}", rules.race_name(race)));
            } else if named[..index].contains(&unit) {
                fields.fault(key, format!("{name} is listed twice"));
            }
        }
        Self { race, hero, strategy }
    }
}

fn read_fixed(fields: &mut Fields<'_>, rules: &Rules) -> Vec<Stack> {
    let units = read_list(fields, "units", "40 Archer", |name| rules.unit_named(name).map_err(|error| error.0));
    units.into_iter().map(|(unit, count)| Stack { unit, count }).collect()
}

fn read_pick(rules: &Rules, name: &str) -> Result<UnitPick, String> {
    rules.unit_named(name).map(UnitPick::Named).or_else(|error| match split_first(name) {
        (best, wanted) if best.eq_ignore_ascii_case("best") => {
            let measure = MEASURES.iter().find(|(measure, _)| *measure == fold(wanted));
            measure
                .map(|&(_, measure)| UnitPick::Best(measure))
                .ok_or_else(|| unknown("measure", wanted, MEASURES.map(|(name, _)| name)))
        }
        _ => Err(error.0),
    })
}

/// A list of entries that each have a number and then a name.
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
    let read = |entry: &str| {
        let (number, name) = split_first(entry);
        let number = number.trim_end_matches('%').parse().ok().filter(|number| (1..=1_000_000).contains(number));
        let number = number
            .ok_or_else(|| format!("{} must be a number from 1 and a name, as in \"{example}\"", quoted(entry)))?;
        Ok((find(name.trim())?, number))
    };
    entries
        .into_iter()
        .filter_map(|(entry, place)| read(entry).map_err(|fault: String| fields.fault_at(place, fault)).ok())
        .collect()
}
