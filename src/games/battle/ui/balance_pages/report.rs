//! A balance report as one page.

use maud::{Markup, html};

use super::{card, lab_page};
use crate::core::error::Result;
use crate::core::rows::decimal;
use crate::games::battle::balance::findings::share_text;
use crate::games::battle::balance::lab::Lab;
use crate::games::battle::balance::report::Report;
use crate::games::battle::ui::balance_tables::report::{Presented, heading};
use crate::games::battle::ui::replay_page::game_data;
use crate::games::battle::ui::report_page::MOST_LOG_LINES;
use crate::ui::html::charts::{HeatCell, Label, heat_legend, heat_map};
use crate::ui::html::embedded_json;
use crate::ui::report::{games, section};

/// Further replays are links to their logs.
const MOST_EMBEDDED: usize = 40;

pub(crate) fn report_page(presented: &Presented, lab: &Lab) -> Result<String> {
    let is_embedded =
        |replay: usize| replay < MOST_EMBEDDED && presented.replays[replay].1.log.lines().nth(MOST_LOG_LINES).is_none();
    let embedded = (0..presented.replays.len()).filter(|&replay| is_embedded(replay)).map(|replay| {
        let log = &presented.replays[replay].1.log;
        embedded_json(&format!("game-{replay}"), &game_data(&log.header, &log.replay())?)
    });
    let link = |replay: usize| {
        html! {
            @if is_embedded(replay) { button type="button" data-game=(replay) aria-pressed="false" { "Watch" } }
            @else { a href=(presented.replays[replay].0) { "Log" } }
        }
    };
    let findings = html! {
        ol { @for (finding, replay) in &presented.findings {
            li { span { (finding.text) } @if let Some(replay) = replay { " " (link(*replay)) } }
        } }
    };
    let (summary, sheets) = (&presented.report.summary, presented.sheets());
    let health = &summary.health;
    let content = html! {
        (section("findings", "Verdict", &presented.verdict(), findings))
        @for sheet in &sheets[..2] { (card(sheet, &link)) }
        (matchups(&presented.report))
        (card(&sheets[2], &link))
        (games::overview(&health.overview, "round"))
        @for sheet in &sheets[3..] { (card(sheet, &link)) }
    };
    Ok(lab_page("report", &heading(summary, lab), content, &embedded.collect::<Result<Vec<_>>>()?))
}

fn matchups(report: &Report) -> Markup {
    let (rules, matchups) = (&*report.summary.survey.rules, &report.matchups);
    if matchups.kinds.len() < 2 {
        return html! {};
    }
    let labels: Vec<Label> = (1..)
        .zip(&matchups.kinds)
        .map(|(key, &unit)| Label { key: format!("{key}"), name: &rules[unit].name })
        .collect();
    let cell = |row: usize, column: usize| {
        matchups.score(row, column).map(|score| HeatCell {
            heat: 2.0 * score.value - 1.0,
            figure: decimal(100.0 * score.value, 0) + "%",
            detail: String::new(),
            tooltip: format!("{} against {}: {}", labels[row].name, labels[column].name, share_text(score)),
        })
    };
    let mut remark = format!(
        "The row's score, one stack a side, at equal gold and with the same hero. A cell has only {} games, so read the pattern, and ask balance duel about a pair.",
        matchups.games
    );
    if labels.len() < rules.units().len() {
        remark += &format!(" These are the {} kinds most in question.", labels.len());
    }
    let map = html! { (heat_map(&labels, &labels, cell, &[])) (heat_legend("The row loses", "The row wins")) };
    section("matchups", "Creature against creature", &remark, map)
}
