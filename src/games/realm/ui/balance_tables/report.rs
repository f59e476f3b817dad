//! The realm's balance report as tables.

use crate::core::prose::{counted, listed};
use crate::core::rows::decimal;
use crate::games::realm::balance::{RealmReport, WEEKS_OWNED};
use crate::games::realm::engine::calendar::week_of;
use crate::stats::estimate::Estimate;
use crate::stats::round_step;
use crate::ui::lab::numbers::{amount_cells, amount_text, gap_text};
use crate::ui::result_table::ResultTable;

/// With more tax rates than this, the table shows only round ones and the best.
const MOST_RATES: usize = 12;

pub(crate) fn report_tables(report: &RealmReport) -> [ResultTable; 4] {
    [ownership_costs(report), sustainable_armies(report), paybacks(report), tax_rates(report)]
}

fn weeks_heading(weeks: i64) -> String {
    format!(">{}", counted(weeks, "week"))
}

fn ownership_costs(report: &RealmReport) -> ResultTable {
    let remark = "A creature's price with its upkeep, beside its fair price in battle. Value, which the chart has too, \
                  is its fighting worth for what eight weeks of it cost, against the mean.";
    let mut table = ResultTable::new("ownership", "What a creature costs to own", remark, &["Creature", ">Price"]);
    table.headings.extend(WEEKS_OWNED.map(weeks_heading));
    table.headings.extend([">Worth", ">95% interval", ">Value"].map(String::from));
    let mut creatures: Vec<_> = report.creatures.iter().filter(|creature| !creature.price.is_anchor).collect();
    creatures.sort_by(|a, b| b.value_for_money.total_cmp(&a.value_for_money));
    for creature in creatures {
        let price = &creature.price;
        let value = creature.value_for_money;
        let mut cells = vec![report.rules.battle[price.unit].name.clone(), price.listed.to_string()];
        cells.extend(WEEKS_OWNED.map(|weeks| amount_text(creature.cost_over(weeks))));
        cells.extend(amount_cells(price.fair()));
        cells.push(gap_text(value));
        // The value is as uncertain as the fair price that it rests on.
        let percent_above_mean = price.ratio.map(|ratio| 100.0 * (value * ratio / price.ratio.value - 1.0));
        table.line(cells).draw(percent_above_mean);
    }
    table.conclusions.push(format!(
        "Worth is the fair price in armies of {} gold. Value is worth for what eight weeks cost, against the mean.",
        report.army_gold
    ));
    table
}

fn sustainable_armies(report: &RealmReport) -> ResultTable {
    let rules = &*report.rules.battle;
    let remark = "The army whose upkeep takes the whole of a week's income, in the proportions that a castle recruits.";
    let headings = ["Race", ">A week's income", ">Keeps, in gold", "Which is"];
    let mut table = ResultTable::new("keeps", "The army that an income can keep", remark, &headings);
    for army in &report.sustainable_armies {
        table.line([
            rules.race_name(army.race).into(),
            army.weekly_income.to_string(),
            army.worth.to_string(),
            army.text(rules),
        ]);
    }
    table
}

fn paybacks(report: &RealmReport) -> ResultTable {
    let rules = &*report.rules;
    // The first week brings no weekly income.
    let paying_weeks = f64::from(week_of(rules.general.max_days as u32) - 1);
    let remark =
        "With the first week's people, no garrison, and resources at a market's best price. The chart has the weeks.";
    let headings = ["Building", ">Cost", ">A week's gain", ">Weeks to pay back"];
    let mut table = ResultTable::new("paybacks", "When a building has paid for itself", remark, &headings);
    let mut too_slow = Vec::new();
    for payback in &report.paybacks {
        let name = rules.projects.name(payback.project);
        let weeks = payback.weeks();
        let is_too_slow = weeks > paying_weeks;
        let cells = [name.to_owned(), payback.cost.to_string(), payback.weekly_gain.to_string(), decimal(weeks, 1)];
        table.line(cells).draw(Estimate::exact(weeks)).flag(is_too_slow);
        if is_too_slow {
            too_slow.push(name);
        }
    }
    if !too_slow.is_empty() {
        table.conclusions.push(format!("A game is too short to pay for {}.", listed(too_slow, "or")));
    }
    table
}

fn tax_rates(report: &RealmReport) -> ResultTable {
    let taxes = &report.taxes;
    let remark = "The tax collected if one rate is kept from the start, and the people when a game ends. \
                  The chart has a game's tax, in percent of the best.";
    let mut table = ResultTable::new("taxes", "The best tax rate", remark, &[">Tax"]);
    table.headings.extend(taxes.horizons.iter().map(|&weeks| weeks_heading(weeks.into())));
    table.headings.extend([">People", ">Mood", ">Reputation"].map(String::from));

    let best_rates: Vec<i64> = (0..taxes.horizons.len()).map(|horizon| taxes.best(horizon).rate).collect();
    let most_in_a_game = taxes.best(taxes.game_horizon).collected[taxes.game_horizon].max(1);
    let step = round_step(taxes.rates.len() as f64 / MOST_RATES as f64) as i64;
    for tax in taxes.rates.iter().filter(|tax| tax.rate % step == 0 || best_rates.contains(&tax.rate)) {
        let mut numbers = vec![tax.rate];
        numbers.extend(&tax.collected);
        numbers.extend([tax.population.people(), tax.population.mood, tax.population.reputation]);
        let share_of_best = tax.collected[taxes.game_horizon] as f64 / most_in_a_game as f64;
        table.line(numbers.iter().map(i64::to_string)).draw(Estimate::exact(100.0 * share_of_best));
    }

    let best_by_horizon =
        best_rates.iter().zip(&taxes.horizons).map(|(rate, &weeks)| format!("{rate} over {}", counted(weeks, "week")));
    table.conclusions.push(format!(
        "The best steady tax is {}. A game has {}.",
        listed(best_by_horizon, "and"),
        counted(taxes.horizons[taxes.game_horizon], "collection")
    ));
    table
}
