//! A balance report's verdict and its main tables.

use std::path::Path;

use super::extras::extra_tables;
use crate::core::input::text::printable;
use crate::core::prose::{counted, indented, paragraph};
use crate::core::rows::decimal;
use crate::games::battle::balance::compare::PriceSummary;
use crate::games::battle::balance::examples::IllustratedReport;
use crate::games::battle::balance::health::HealthMeasure;
use crate::games::battle::balance::prices::{FairPrice, PriceVerdict};
use crate::games::battle::balance::scores::ScoreVerdict;
use crate::harness::lab::Lab;
use crate::ui::lab::numbers::{amount_cells, gap_text, rounded_percent, share_cells};
use crate::ui::result_table::ResultTable;
use crate::ui::table::BOLD;

// The terminal leaves the rest to the files.
const MOST_FINDINGS: usize = 12;
const MOST_PRICES: usize = 32;
/// A median gap beyond this is pointed out, since it makes many sound prices look wrong.
const NOTABLE_MEDIAN_GAP: f64 = 0.03;

/// "classic: 3600 games by search-fast, seed 1"
pub(crate) fn heading(summary: &PriceSummary, lab: &Lab) -> String {
    let games = counted(summary.experiment.games.len(), "game");
    format!("{}: {games} by {}, seed {}", summary.experiment.rules.name(), lab.pilot, lab.seed)
}

pub(crate) fn verdict(report: &IllustratedReport) -> String {
    match report.findings.len() {
        0 => "Nothing is out of bounds or unsure.".into(),
        1 => "One finding:".into(),
        count => format!("{count} findings, the worst first:"),
    }
}

/// The report for the terminal. `folder` is where its files are.
pub(crate) fn report_text(illustrated: &IllustratedReport, lab: &Lab, folder: &Path) -> String {
    let summary = &illustrated.report.summary;
    let mut prices = prices_table(summary);
    if prices.lines.len() > MOST_PRICES {
        let rest = prices.lines.len() - MOST_PRICES;
        prices.lines.truncate(MOST_PRICES);
        prices.conclusions.push(format!("units.csv has {rest} more, whose gaps are smaller."));
    }
    let mut tables = vec![prices, scores_table(summary), health_table(illustrated)];
    tables.extend(extra_tables(illustrated));
    let tables: String = tables.iter().map(ResultTable::text).collect();
    let heading = printable(&heading(summary, lab));
    format!("{BOLD}{heading}{BOLD:#}\n\n{}\n{tables}", findings_text(illustrated, folder))
}

fn findings_text(report: &IllustratedReport, folder: &Path) -> String {
    let mut text = paragraph(&verdict(report));
    for (number, shown) in (1..).zip(&report.findings).take(MOST_FINDINGS) {
        text += &indented(&shown.finding.text, &format!("{number:>2}. "), "    ");
        if let Some(example) = shown.example {
            text += &printable(&format!("    {}\n", folder.join(&report.examples[example].path).display()));
        }
    }
    if report.findings.len() > MOST_FINDINGS {
        text += &format!("    and {} more, in findings.csv\n", report.findings.len() - MOST_FINDINGS);
    }
    text
}

pub(crate) fn health_table(illustrated: &IllustratedReport) -> ResultTable {
    let health = &illustrated.report.summary.health;
    let headings = ["Health", ">Share", ">95% interval", "Bound"];
    let mut table = ResultTable::new("health", "The game's health", HealthMeasure::definitions(), &headings);
    for (reading, &example) in health.readings.iter().zip(&illustrated.health_examples) {
        let measure = reading.measure;
        let [share, interval] = share_cells(reading.share);
        let direction = if measure.is_floor() { "at least" } else { "at most" };
        let bound = format!("{direction} {}", rounded_percent(measure.bound()));
        let line = table.line([measure.title().into(), share, interval, bound]);
        line.is_flagged = !reading.is_within_bound;
        line.replay = example;
    }
    let half = health.rounds_of(0.5);
    let most = health.rounds_of(0.9);
    let drawn = decimal(100.0 * health.overview.draws() as f64 / health.overview.games() as f64, 1);
    table
        .conclusions
        .push(format!("Half the games are over by round {half}, 90% by round {most}; {drawn}% are drawn."));
    table
}

pub(crate) fn prices_table(summary: &PriceSummary) -> ResultTable {
    let rules = &*summary.experiment.rules;
    let scale = match summary.experiment.only {
        Some(race) => format!("the races other than {} are priced right on average", rules.race_name(race)),
        None => "the mean ratio of fair to listed price is 1".into(),
    };
    let remark = format!(
        "Scaled so that {scale}. The chart has the gap in percent: to the right of 0, a creature is worth more than it \
         costs."
    );
    let headings = ["Creature", "Race", ">Price", ">Fair", ">95% interval", ">Gap", "Verdict"];
    let mut table = ResultTable::new("prices", "Fair prices", remark, &headings);
    let mut prices: Vec<&FairPrice> = summary.prices.iter().filter(|price| !price.is_anchor).collect();
    prices.sort_by(|a, b| a.ratio.value.total_cmp(&b.ratio.value));
    let median = prices[prices.len() / 2].ratio.value;
    if summary.experiment.only.is_none() && prices.len() > 4 && (median - 1.0).abs() > NOTABLE_MEDIAN_GAP {
        table.conclusions.push(format!(
            "Gaps average 0, so the worst prices push the typical one to {}. Mend those first, and report again.",
            gap_text(median)
        ));
    }
    prices.sort_by(|a, b| b.gap_size().total_cmp(&a.gap_size()));
    let gold = rules.battle().gold;
    for price in prices {
        let unit = &rules[price.unit];
        let listed = price.listed.to_string();
        let [fair, interval] = amount_cells(price.fair());
        let gap = gap_text(price.ratio.value);
        table
            .line([&*unit.name, rules.race_name(unit.race), &listed, &fair, &interval, &gap, price.verdict.name()])
            .draw(price.ratio.map(|ratio| 100.0 * (ratio - 1.0)))
            .flag(price.verdict != PriceVerdict::Fair);
        if price.listed > gold {
            table.conclusions.push(format!("A new player's {gold} gold cannot buy one {}.", unit.name));
        }
    }
    table
}

pub(crate) fn scores_table(summary: &PriceSummary) -> ResultTable {
    let remark = "With random armies of equal gold: a race against the others, a hero against the others. The chart \
                  has the points above or below 50%.";
    let headings = ["At equal gold", ">Score", ">95% interval", "Verdict"];
    let mut table = ResultTable::new("scores", "Races, heroes and the first seat", remark, &headings);
    for score in &summary.scores {
        let [value, interval] = share_cells(score.score);
        table
            .line([score.contender.name(&summary.experiment.rules), &value, &interval, score.verdict().name()])
            .draw(score.score.map(|score| 100.0 * (score - 0.5)))
            .flag(score.verdict() != ScoreVerdict::Even);
    }
    table
}
