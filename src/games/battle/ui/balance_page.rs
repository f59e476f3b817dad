//! A balance report as one page.

use maud::{Markup, html};

use super::balance_tables::extras::extra_tables;
use super::balance_tables::kinds::{best_army_table, extremes_table, glossary_table, performance_table};
use super::balance_tables::pilot::pilot_notices;
use super::balance_tables::report::{doubts, heading, health_table, prices_table, scores_table, verdict};
use super::replay_page::{VIEWER_SCRIPT, VIEWER_STYLE, game_data};
use super::report_page::{MOST_LOG_LINES, OPENER_SCRIPT};
use crate::core::error::Result;
use crate::games::battle::balance::examples::IllustratedReport;
use crate::games::battle::balance::report::BalanceReport;
use crate::harness::lab::Lab;
use crate::ui::html::charts::{HeatCell, HeatLabel, heat_legend, heat_map};
use crate::ui::html::embedded_json;
use crate::ui::lab::numbers::{rounded_percent, share_text};
use crate::ui::lab::page::{EmbeddedReplays, card, card_with_links, lab_page_with_replays};
use crate::ui::report::{games, section};

pub(crate) fn report_page(illustrated: &IllustratedReport, lab: &Lab) -> Result<String> {
    let link = |example: usize| {
        html! {
            @if is_embedded(illustrated, example) {
                button type="button" data-game=(example) aria-pressed="false" { "Watch" }
            } @else {
                a href=(illustrated.examples[example].path) { "Log" }
            }
        }
    };
    let report = &illustrated.report;
    let notices = pilot_notices(&report.pilot_weaknesses, report.rules(), lab);
    let findings = html! {
        ol { @for (finding, example) in report.findings.iter().zip(&illustrated.finding_examples) {
            li { span { (finding.text) } @if let Some(example) = example { " " (link(*example)) } }
        } }
        @for doubt in doubts(report) { p.conclusion { (doubt) } }
    };
    let summary = &report.summary;
    let content = html! {
        @if !notices.is_empty() { (card(&notices)) }
        (section("findings", "Verdict", &verdict(report), findings))
        (card(&prices_table(report)))
        (card(&scores_table(report)))
        @if report.best_army.is_some() { (card_with_links(&best_army_table(illustrated, lab), &link)) }
        (card(&performance_table(report)))
        @if report.matchups.kinds.len() > 1 { (card(&extremes_table(report))) (matchups(report)) }
        (card_with_links(&health_table(illustrated), &link))
        (games::overview(&summary.health.overview, "round"))
        @for table in &extra_tables(illustrated) { (card_with_links(table, &link)) }
        @if !report.rules().definitions().is_empty() { (card(&glossary_table(report.rules()))) }
    };
    Ok(lab_page_with_replays("report", &heading(summary, lab), content, &embedded_replays(illustrated)?))
}

/// A longer game is a link to its log.
fn is_embedded(report: &IllustratedReport, example: usize) -> bool {
    report.examples[example].game.log.lines().nth(MOST_LOG_LINES).is_none()
}

fn embedded_replays(report: &IllustratedReport) -> Result<EmbeddedReplays> {
    let mut games = Vec::new();
    for (index, example) in report.examples.iter().enumerate() {
        if is_embedded(report, index) {
            let log = &example.game.log;
            games.push(embedded_json(&format!("game-{index}"), &game_data(&log.header, &log.replay())?)?);
        }
    }
    Ok(EmbeddedReplays { games, viewer_style: VIEWER_STYLE, scripts: &[VIEWER_SCRIPT, OPENER_SCRIPT] })
}

fn matchups(report: &BalanceReport) -> Markup {
    let rules = report.rules();
    let matchups = &report.matchups;
    let labels: Vec<HeatLabel> = (1..)
        .zip(&matchups.kinds)
        .map(|(number, &unit)| HeatLabel { key: format!("{number}"), name: &rules[unit].name })
        .collect();
    let cell = |row: usize, column: usize| {
        matchups.score(row, column).map(|score| HeatCell {
            heat: 2.0 * score.value - 1.0,
            figure: rounded_percent(score.value),
            detail: String::new(),
            tooltip: format!("{} against {}: {}", labels[row].name, labels[column].name, share_text(score)),
        })
    };
    let mut remark = format!(
        "The row's score, one stack a side, at equal gold and with the same hero. A cell has {} games; \
         balance duel says more about a pair.",
        matchups.games
    );
    if labels.len() < rules.units().len() {
        remark += &format!(" These are the {} kinds most in question.", labels.len());
    }
    let map = html! { (heat_map(&labels, &labels, cell, &[])) (heat_legend("The row loses", "The row wins")) };
    section("matchups", "Creature against creature", &remark, map)
}
