//! A balance report's verdict and its main tables.

use std::path::Path;

use super::extras::extra_tables;
use super::kinds::{best_army_table, extremes_table, performance_table};
use super::pilot::pilot_notices;
use crate::core::input::text::printable;
use crate::core::prose::{counted, indented, paragraph};
use crate::core::rows::decimal;
use crate::games::battle::balance::confirmation::Confirmation;
use crate::games::battle::balance::examples::IllustratedReport;
use crate::games::battle::balance::health::{HealthMeasure, HealthVerdict};
use crate::games::battle::balance::prices::{FairPrice, PriceVerdict};
use crate::games::battle::balance::question::Subject;
use crate::games::battle::balance::report::BalanceReport;
use crate::games::battle::balance::scores::ScoreVerdict;
use crate::games::battle::balance::summary::PriceSummary;
use crate::harness::lab::Lab;
use crate::ui::lab::numbers::{amount_cells, gap_text, rounded_percent, share_cells};
use crate::ui::result_table::ResultTable;
use crate::ui::table::BOLD;

// The terminal leaves the rest to the files.
const MOST_FINDINGS: usize = 12;
const MOST_DOUBTS: usize = 4;
const MOST_KINDS: usize = 32;
/// A median gap beyond this is pointed out, since it makes many sound prices look wrong.
const NOTABLE_MEDIAN_GAP: f64 = 0.03;

/// "classic: 3600 games by expert-fast, seed 1"
pub(crate) fn heading(summary: &PriceSummary, lab: &Lab) -> String {
    let games = counted(summary.experiment.games.len(), "game");
    format!("{}: {games} {}", summary.experiment.rules.name(), lab.attribution())
}

pub(crate) fn verdict(report: &BalanceReport) -> String {
    match report.findings.len() {
        0 if report.doubts.is_empty() => "Nothing is out of bounds or unsure.".into(),
        0 => "Nothing is shown to be out of bounds.".into(),
        1 => "One finding:".into(),
        count => format!("{count} findings, the surest and worst first:"),
    }
}

/// The first few, and how many more there are.
pub(crate) fn doubts(report: &BalanceReport) -> Vec<String> {
    let mut doubts: Vec<String> = report.doubts.iter().take(MOST_DOUBTS).cloned().collect();
    if report.doubts.len() > MOST_DOUBTS {
        doubts.push(format!("The tables have {} more like these.", report.doubts.len() - MOST_DOUBTS));
    }
    doubts
}

/// The report for the terminal. `folder` is where its files are.
pub(crate) fn report_text(illustrated: &IllustratedReport, lab: &Lab, folder: &Path) -> String {
    let report = &illustrated.report;
    let mut tables = vec![
        shortened(prices_table(report), "units.csv"),
        scores_table(report),
        health_table(illustrated),
        shortened(performance_table(report), "performance.csv"),
        extremes_table(report),
        best_army_table(illustrated, lab),
    ];
    tables.extend(extra_tables(illustrated));
    let tables: String = tables.iter().map(ResultTable::text).collect();
    let heading = printable(&heading(&report.summary, lab));
    let notices = pilot_notices(&report.pilot_weaknesses, report.rules(), lab).text();
    format!("{BOLD}{heading}{BOLD:#}\n\n{notices}{}\n{tables}", findings_text(illustrated, folder))
}

/// `file` has the whole table.
fn shortened(mut table: ResultTable, file: &str) -> ResultTable {
    if table.lines.len() > MOST_KINDS {
        table.conclusions.push(format!("{file} has {} more.", table.lines.len() - MOST_KINDS));
        table.lines.truncate(MOST_KINDS);
    }
    table
}

fn findings_text(illustrated: &IllustratedReport, folder: &Path) -> String {
    let report = &illustrated.report;
    let mut text = paragraph(&verdict(report));
    for (index, finding) in report.findings.iter().enumerate().take(MOST_FINDINGS) {
        text += &indented(&finding.text, &format!("{:>2}. ", index + 1), "    ");
        if let Some(path) = illustrated.path_of(illustrated.finding_examples[index]) {
            text += &printable(&format!("    {}\n", folder.join(path).display()));
        }
    }
    if report.findings.len() > MOST_FINDINGS {
        text += &format!("    and {} more, in findings.csv\n", report.findings.len() - MOST_FINDINGS);
    }
    for doubt in doubts(report) {
        text += &indented(&doubt, "  ? ", "    ");
    }
    text
}

/// A verdict that the stronger pilot does not share has a question mark.
fn qualified(verdict: &str, subject: Subject, report: &BalanceReport) -> String {
    let confirmation = report.finding_on(subject).map(|finding| finding.answer.confirmation());
    if confirmation == Some(Confirmation::DependsOnThePilot) { format!("{verdict}?") } else { verdict.into() }
}

pub(crate) fn health_table(illustrated: &IllustratedReport) -> ResultTable {
    let health = &illustrated.report.summary.health;
    let headings = ["Health", ">Share", ">95% interval", "Bound", "Verdict"];
    let mut table = ResultTable::new("health", "The game's health", HealthMeasure::definitions(), &headings);
    for (reading, &example) in health.readings.iter().zip(&illustrated.health_examples) {
        let measure = reading.measure;
        let [share, interval] = share_cells(reading.share);
        let direction = if measure.is_floor() { "≥" } else { "≤" };
        let bound = format!("{direction} {}", rounded_percent(measure.bound()));
        let verdict = qualified(reading.verdict.name(), Subject::Health(measure), &illustrated.report);
        let line = table.line([measure.title().into(), share, interval, bound, verdict]);
        line.is_flagged = reading.verdict != HealthVerdict::Ok;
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

pub(crate) fn prices_table(report: &BalanceReport) -> ResultTable {
    let summary = &report.summary;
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
    let mut prices: Vec<&FairPrice> = summary.studied_prices().collect();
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
        let verdict = qualified(price.verdict.name(), Subject::Price(price.unit), report);
        table
            .line([&*unit.name, rules.race_name(unit.race), &listed, &fair, &interval, &gap, &verdict])
            .draw(price.ratio.map(|ratio| 100.0 * (ratio - 1.0)))
            .flag(price.verdict != PriceVerdict::Fair);
        if price.listed > gold {
            table.conclusions.push(format!("A new player's {gold} gold cannot buy one {}.", unit.name));
        }
    }
    table
}

pub(crate) fn scores_table(report: &BalanceReport) -> ResultTable {
    let remark = "With random armies of equal gold: a race against the others, a hero against the others. The chart \
                  has the points above or below 50%.";
    let headings = ["At equal gold", ">Score", ">95% interval", "Verdict"];
    let mut table = ResultTable::new("scores", "Races, heroes and the first seat", remark, &headings);
    for score in &report.summary.scores {
        let verdict = qualified(score.verdict.name(), Subject::Score(score.contender), report);
        let [value, interval] = share_cells(score.score);
        table
            .line([score.contender.name(report.rules()), &value, &interval, &verdict])
            .draw(score.score.map(|score| 100.0 * (score - 0.5)))
            .flag(score.verdict != ScoreVerdict::Even);
    }
    table
}
