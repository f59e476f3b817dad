//! A balance report of the realm.

use crate::core::input::text::{counted, listed};
use crate::core::rows::decimal;
use crate::games::realm::balance::{RealmReport, WEEKS_OWNED};
use crate::games::realm::engine::calendar::week_of;
use crate::stats::estimate::Estimate;
use crate::ui::lab::numbers::amount_text;
use crate::ui::lab::numbers::{amount_cells, gap_text};
use crate::ui::result_table::ResultTable;

/// A longer table of rates shows only round ones and the best.
const MOST_RATES: usize = 12;

pub(crate) fn sheets(report: &RealmReport) -> [ResultTable; 4] {
    [ownership(report), sustainable_armies(report), paybacks(report), taxes(report)]
}

fn ownership(report: &RealmReport) -> ResultTable {
    let rules = &*report.rules.battle;
    let remark = "A creature's price with its upkeep, beside its fair price in battle. Value, which the chart has too, \
                  is its fighting worth for what eight weeks of it cost, against the mean.";
    let mut sheet = ResultTable::new("ownership", "What a creature costs to own", remark, &["Creature", ">Price"]);
    sheet.headings.extend(WEEKS_OWNED.map(|weeks| format!(">{}", counted(weeks, "week"))));
    sheet.headings.extend([">Worth", ">95% interval", ">Value"].map(String::from));
    let mut creatures: Vec<_> = report.creatures.iter().filter(|creature| !creature.price.is_anchor).collect();
    creatures.sort_by(|a, b| b.value_for_money.total_cmp(&a.value_for_money));
    for creature in creatures {
        let (price, value) = (&creature.price, creature.value_for_money);
        let cells = [rules[price.unit].name.clone(), price.listed.to_string()].into_iter();
        let cells = cells
            .chain(WEEKS_OWNED.map(|weeks| amount_text(creature.cost_over(weeks))))
            .chain(amount_cells(price.fair()));
        sheet
            .line(cells.chain([gap_text(value)]))
            .draw(price.ratio.map(|ratio| 100.0 * (value * ratio / price.ratio.value - 1.0)));
    }
    sheet.conclusions.push(format!(
        "Worth is the fair price in armies of {} gold. Value is worth for what eight weeks cost, against the mean.",
        report.army_gold
    ));
    sheet
}

fn sustainable_armies(report: &RealmReport) -> ResultTable {
    let rules = &*report.rules.battle;
    let remark = "The army whose upkeep takes the whole of a week's income, in the proportions that a castle recruits.";
    let headings = ["Race", ">A week's income", ">Keeps, in gold", "Which is"];
    let mut sheet = ResultTable::new("keeps", "The army that an income can keep", remark, &headings);
    for keep in &report.sustainable_armies {
        sheet.line([
            rules.race_name(keep.race).into(),
            keep.weekly_income.to_string(),
            keep.worth.to_string(),
            keep.text(rules),
        ]);
    }
    sheet
}

fn paybacks(report: &RealmReport) -> ResultTable {
    let (rules, paydays) = (&*report.rules, f64::from(week_of(report.rules.general.max_days as u32) - 1));
    let remark =
        "With the first week's people, no garrison, and resources at a market's best price. The chart has the weeks.";
    let headings = ["Building", ">Cost", ">A week's gain", ">Weeks to pay back"];
    let mut sheet = ResultTable::new("paybacks", "When a building has paid for itself", remark, &headings);
    for payback in &report.paybacks {
        let cells = [payback.cost.to_string(), payback.weekly_gain.to_string(), decimal(payback.weeks(), 1)];
        let line = sheet.line([rules.projects.name(payback.project).to_owned()].into_iter().chain(cells));
        line.draw(Estimate::normal(payback.weeks(), 0.0)).flag(payback.weeks() > paydays);
    }
    let slow: Vec<&str> = report
        .paybacks
        .iter()
        .filter(|payback| payback.weeks() > paydays)
        .map(|payback| rules.projects.name(payback.project))
        .collect();
    sheet
        .conclusions
        .extend((!slow.is_empty()).then(|| format!("A game is too short to pay for {}.", listed(slow, "or"))));
    sheet
}

fn taxes(report: &RealmReport) -> ResultTable {
    let taxes = &report.taxes;
    let remark = "The tax collected if one rate is kept from the start, and the people when a game ends. \
                  The chart has a game's tax, in percent of the best.";
    let mut sheet = ResultTable::new("taxes", "The best tax rate", remark, &[">Tax"]);
    sheet.headings.extend(taxes.horizons.iter().map(|&weeks| format!(">{}", counted(weeks, "week"))));
    sheet.headings.extend([">People", ">Mood", ">Reputation"].map(String::from));
    let best: Vec<i64> = (0..taxes.horizons.len()).map(|horizon| taxes.best(horizon).rate).collect();
    let step = crate::stats::round_step(taxes.rates.len() as f64 / MOST_RATES as f64) as i64;
    for rate in taxes.rates.iter().filter(|rate| rate.rate % step == 0 || best.contains(&rate.rate)) {
        let people = [rate.population.people(), rate.population.mood, rate.population.reputation];
        let share = rate.collected[taxes.game_horizon] as f64
            / taxes.best(taxes.game_horizon).collected[taxes.game_horizon].max(1) as f64;
        let cells = [rate.rate].into_iter().chain(rate.collected.iter().copied()).chain(people);
        sheet.line(cells.map(|figure| figure.to_string())).draw(Estimate::normal(100.0 * share, 0.0));
    }
    let bests =
        best.iter().zip(&taxes.horizons).map(|(rate, &weeks)| format!("{rate} over {}", counted(weeks, "week")));
    sheet.conclusions.push(format!(
        "The best steady tax is {}. A game has {}.",
        listed(bests, "and"),
        counted(taxes.horizons[taxes.game_horizon], "collection")
    ));
    sheet
}
