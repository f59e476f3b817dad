//! A player as JSON: in full for that player, and only as far as it is known for the rival.

use serde::Serialize;

use super::heroes::{OwnHeroJson, VisibleHeroJson, own_hero_json, visible_hero_json};
use super::values::{NamedNumbers, SpotJson};
use crate::core::game::Side;
use crate::games::realm::engine::View;
use crate::games::realm::engine::economy::{Economy, Expense, Income};
use crate::games::realm::engine::objects::Intelligence;
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::world::World;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum RealmPlayerJson<'a> {
    Own(Box<LordJson<'a>>),
    Rival { heroes: Vec<VisibleHeroJson<'a>>, intelligence: Option<Intelligence> },
}

#[derive(Serialize)]
pub(super) struct LordJson<'a> {
    #[serde(flatten)]
    stock: NamedNumbers<'a>,
    race: Option<&'a str>,
    heroes: Vec<OwnHeroJson<'a>>,
    buildings: Vec<&'a str>,
    recruits: NamedNumbers<'a>,
    keys: Vec<&'static str>,
    dig_area: Option<[SpotJson; 2]>,
    tax: i64,
    people: i64,
    mood: i64,
    reputation: i64,
    source: ManaSourceJson,
    owed: i64,
    next_bill: BillJson,
    next_takings: WeeklyIncomeJson,
    ledger: LedgerJson,
    army_worth: i64,
    worth: i64,
}

#[derive(Serialize)]
struct ManaSourceJson {
    store: i64,
    percent: i64,
}

#[derive(Serialize)]
struct BillJson {
    repair: i64,
    wages: i64,
    food: i64,
}

#[derive(Serialize)]
struct WeeklyIncomeJson {
    gold: i64,
    goods: i64,
}

/// The current week's.
#[derive(Serialize)]
struct LedgerJson {
    gold_start: i64,
    income: NamedNumbers<'static>,
    expenses: NamedNumbers<'static>,
}

/// The player of `side`, as `view` knows it. Without a view, both players are shown in full.
pub(super) fn player_json<'a>(world: &'a World, view: Option<View<'a>>, side: Side) -> RealmPlayerJson<'a> {
    match view {
        Some(view) if view.side() != side => RealmPlayerJson::Rival {
            heroes: view.rivals().map(|(hero, stats)| visible_hero_json(view, hero, &stats)).collect(),
            intelligence: view.intelligence(),
        },
        _ => RealmPlayerJson::Own(Box::new(lord_json(View::new(world, side)))),
    }
}

fn lord_json(view: View<'_>) -> LordJson<'_> {
    let rules = view.rules();
    let lord = view.lord();
    let economy = lord.economy;
    let bill = view.bill();
    let weekly_income = view.weekly_income();
    let recruitable = rules.battle.units().filter(|&unit| economy.can_recruit(rules, unit));
    LordJson {
        stock: Resource::ALL.into_iter().map(|resource| (resource.key(), economy.stock[resource])).collect(),
        race: economy.race.map(|race| rules.battle.race_name(race)),
        heroes: lord.heroes.iter().map(|hero| own_hero_json(view, hero)).collect(),
        buildings: economy.projects.iter().map(|&project| rules.projects.name(project)).collect(),
        recruits: recruitable.map(|unit| (&*rules.battle[unit].name, economy.recruits_waiting(rules, unit))).collect(),
        keys: lord.discoveries.key_colours(),
        dig_area: lord.discoveries.dig_area.map(|corners| corners.map(SpotJson::from)),
        tax: economy.population.tax,
        people: economy.population.people(),
        mood: economy.population.mood,
        reputation: economy.population.reputation,
        source: ManaSourceJson { store: economy.source.store, percent: economy.source.percent },
        owed: economy.arrears.owed(),
        next_bill: BillJson { repair: bill.repair, wages: bill.wages, food: bill.food },
        next_takings: WeeklyIncomeJson { gold: weekly_income.gold(), goods: weekly_income.goods },
        ledger: ledger_json(economy),
        army_worth: view.army_worth(),
        worth: view.worth(),
    }
}

fn ledger_json(economy: &Economy) -> LedgerJson {
    let week = economy.ledger.last().copied().unwrap_or_default();
    LedgerJson {
        gold_start: week.gold_start,
        income: Income::NAMES.into_iter().zip(week.income).collect(),
        expenses: Expense::NAMES.into_iter().zip(week.expenses).collect(),
    }
}
