//! A realm report as CSV.

use super::{RealmReport, WEEKS_OWNED};
use crate::core::error::Result;
use crate::harness::lab::csv_table::table;

pub(crate) const FILES: [&str; 4] = ["units.csv", "income.csv", "buildings.csv", "tax.csv"];

/// The contents of [`FILES`].
pub(crate) fn contents(report: &RealmReport) -> Result<[Vec<u8>; 4]> {
    let (rules, battle_rules, taxes) = (&*report.rules, &*report.rules.battle, &report.taxes);
    let columns = "unit,race,price,fair_price,fair_low,fair_high,verdict,cause,upkeep,cost_1_week,cost_4_weeks,cost_8_weeks,value_for_money";
    let units = table(columns, &report.creatures, |row, creature| {
        let (price, unit) = (&creature.price, &battle_rules[creature.price.unit]);
        row.text(&unit.name).text(battle_rules.race_name(unit.race)).number(price.listed).estimate(price.fair());
        row.text(price.verdict.name()).text(&price.doubt).decimal(creature.weekly_upkeep, 4);
        WEEKS_OWNED.into_iter().for_each(|weeks| _ = row.decimal(creature.cost_over(weeks), 4));
        row.decimal(creature.value_for_money, 4);
    })?;
    let incomes =
        table("race,weekly_income,army_worth,weeks_of_recruits,army", &report.sustainable_armies, |row, keep| {
            row.text(battle_rules.race_name(keep.race))
                .number(keep.weekly_income)
                .number(keep.worth)
                .decimal(keep.weeks_of_recruits, 2);
            row.text(&keep.text(battle_rules));
        })?;
    let buildings = table("building,cost,weekly_gain,payback_weeks", &report.paybacks, |row, payback| {
        row.text(rules.projects.name(payback.project))
            .number(payback.cost)
            .number(payback.weekly_gain)
            .decimal(payback.weeks(), 2);
    })?;
    let cells = taxes.rates.iter().flat_map(|rate| (0..taxes.horizons.len()).map(move |horizon| (rate, horizon)));
    let tax = table("tax,weeks,collected,best", cells, |row, (rate, horizon)| {
        row.number(rate.rate)
            .number(taxes.horizons[horizon])
            .number(rate.collected[horizon])
            .flag(taxes.best(horizon).rate == rate.rate);
    })?;
    Ok([units, incomes, buildings, tax])
}
