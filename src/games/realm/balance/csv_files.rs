//! A realm report as CSV.

use super::economy::TaxProjection;
use super::{RealmReport, WEEKS_OWNED};
use crate::core::error::Result;
use crate::harness::lab::csv_table::table;

pub(crate) const FILES: [&str; 4] = ["units.csv", "income.csv", "buildings.csv", "tax.csv"];

const UNIT_COLUMNS: &str = "unit,race,price,fair_price,fair_low,fair_high,verdict,cause,\
                            upkeep,cost_1_week,cost_4_weeks,cost_8_weeks,value_for_money";

/// The contents of [`FILES`].
pub(crate) fn contents(report: &RealmReport) -> Result<[Vec<u8>; 4]> {
    Ok([units(report)?, incomes(report)?, buildings(report)?, taxes(&report.taxes)?])
}

fn units(report: &RealmReport) -> Result<Vec<u8>> {
    let battle = &*report.rules.battle;
    table(UNIT_COLUMNS, &report.creatures, |row, creature| {
        let price = &creature.price;
        let unit = &battle[price.unit];
        row.text(&unit.name).text(battle.race_name(unit.race)).number(price.listed).estimate(price.fair());
        row.text(price.verdict.name()).text(&price.doubt).decimal(creature.weekly_upkeep, 4);
        for weeks in WEEKS_OWNED {
            row.decimal(creature.cost_over(weeks), 4);
        }
        row.decimal(creature.value_for_money, 4);
    })
}

fn incomes(report: &RealmReport) -> Result<Vec<u8>> {
    let battle = &*report.rules.battle;
    table("race,weekly_income,army_worth,weeks_of_recruits,army", &report.sustainable_armies, |row, army| {
        row.text(battle.race_name(army.race)).number(army.weekly_income).number(army.worth);
        row.decimal(army.weeks_of_recruits, 2).text(&army.text(battle));
    })
}

fn buildings(report: &RealmReport) -> Result<Vec<u8>> {
    table("building,cost,weekly_gain,payback_weeks", &report.paybacks, |row, payback| {
        row.text(report.rules.projects.name(payback.project));
        row.number(payback.cost).number(payback.weekly_gain).decimal(payback.weeks(), 2);
    })
}

fn taxes(taxes: &TaxProjection) -> Result<Vec<u8>> {
    let rows = taxes.rates.iter().flat_map(|rate| (0..taxes.horizons.len()).map(move |horizon| (rate, horizon)));
    table("tax,weeks,collected,best", rows, |row, (rate, horizon)| {
        row.number(rate.rate).number(taxes.horizons[horizon]).number(rate.collected[horizon]);
        row.flag(taxes.best(horizon).rate == rate.rate);
    })
}
