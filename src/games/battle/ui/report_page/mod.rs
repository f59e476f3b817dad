//! The report of a tournament of battles, with its notable games built in.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::replay_page::{VIEWER_SCRIPT, VIEWER_STYLE, game_data};
use crate::core::error::Result;
use crate::games::battle::engine::Battle;
use crate::harness::tournament::results::{NotableGame, RunResults};
use crate::ui::html::charts::CHART_STYLE;
use crate::ui::html::{embedded_json, page};
use crate::ui::report::{self, STYLE, notable};

pub(crate) const OPENER_SCRIPT: &str = include_str!("opener.js");

/// Some 250 kB of data. A longer game would outweigh the rest of the page.
pub(crate) const MOST_LOG_LINES: usize = 5000;

pub(crate) fn report_page(results: &RunResults<Battle>) -> Result<String> {
    let rules = results.ruleset.rules.name();
    let setting = html! { @if !rules.is_empty() { " " small { "Rules " bdi { (rules) } } } };
    let title = report::title(results);
    let body = html! { (report::body(results, setting, notable_games(&results.notable)?)) div #viewer {} };
    Ok(if results.notable.iter().any(|game| game.log.is_some()) {
        page(&title, body, &[CHART_STYLE, STYLE, VIEWER_STYLE], &[VIEWER_SCRIPT, OPENER_SCRIPT])
    } else {
        page(&title, body, &[CHART_STYLE, STYLE], &[])
    })
}

fn notable_games(games: &[NotableGame<Battle>]) -> Result<Markup> {
    // One game may be notable twice over, and is embedded once.
    let mut embedded = BTreeMap::new();
    for game in games {
        if let Some(log) = &game.log
            && log.lines().nth(MOST_LOG_LINES).is_none()
            && !embedded.contains_key(&game.number)
        {
            let data = game_data(&log.header, &log.replay())?;
            embedded.insert(game.number, embedded_json(&format!("game-{}", game.number), &data)?);
        }
    }
    let opener = |game: u64| {
        html! {
            @if embedded.contains_key(&game) {
                button type="button" data-game=(game) aria-pressed="false" { "Watch game " (game) }
            } @else {
                p.remark { "Too long to include. In this run's folder: " (notable::page_command(game)) }
            }
        }
    };
    let replays = html! {
        @if !embedded.is_empty() { noscript { p.notice { "The replays need JavaScript." } } }
        @for data in embedded.values() { (data) }
    };
    Ok(notable::section(games, "A game opens below, in the replay viewer.", opener, replays))
}
