//! A report's notable games, with their data for the replay viewer.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::{MOST_LOG_LINES, section};
use crate::arena::tally::Notable;
use crate::battle::Battle;
use crate::error::Result;
use crate::record::log::Log;
use crate::view::html::embedded_json;
use crate::view::html::replay::game_data;

pub(super) fn list(games: &[(Notable, Option<Log<Battle>>)]) -> Result<Markup> {
    if games.is_empty() {
        return Ok(html! {});
    }
    // One game may be notable twice over, and is embedded once.
    let mut embedded = BTreeMap::new();
    for (notable, log) in games {
        let short_log = log.as_ref().filter(|log| log.lines().nth(MOST_LOG_LINES).is_none());
        if let Some(log) = short_log.filter(|_| !embedded.contains_key(&notable.game)) {
            let data = game_data(&log.header, &log.replay())?;
            embedded.insert(notable.game, embedded_json(&format!("game-{}", notable.game), &data)?);
        }
    }
    let content = html! {
        ul {
            @for (Notable { title, game, seed, players: [first, second] }, log) in games {
                li {
                    h3 { (title) }
                    p { bdi.side-1 { (first) } " vs " bdi.side-2 { (second) } }
                    p.remark { "Game " (game) " · seed " (seed) }
                    @if embedded.contains_key(game) {
                        button type="button" data-game=(game) aria-pressed="false" { "Watch game " (game) }
                    } @else if log.is_some() {
                        p.remark {
                            "Too long to include. In this run's folder: "
                            code { "muster replay . --game " (game) " --html game.html" }
                        }
                    }
                }
            }
        }
        @if !embedded.is_empty() { noscript { p.notice { "The replays need JavaScript." } } }
        @for data in embedded.values() { (data) }
    };
    let remark = if games.iter().any(|(_, log)| log.is_some()) {
        "A game opens below, in the replay viewer."
    } else {
        "These cannot be opened, because the run kept no logs (--logs none)."
    };
    Ok(section("notable", "Notable games", remark, content))
}
