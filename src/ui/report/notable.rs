//! A report's notable games, and the way to watch each.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::{MOST_LOG_LINES, section};
use crate::core::error::Result;
use crate::games::battle::engine::Battle;
use crate::games::battle::ui::replay_page::game_data;
use crate::games::realm::engine::Realm;
use crate::harness::logs::log::Log;
use crate::harness::tournament::tally::Notable;
use crate::ui::html::embedded_json;

pub(super) fn with_replays(games: &[(Notable, Option<Log<Battle>>)]) -> Result<Markup> {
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
    let opener = |game: u64, has_log: bool| {
        html! {
            @if embedded.contains_key(&game) {
                button type="button" data-game=(game) aria-pressed="false" { "Watch game " (game) }
            } @else if has_log {
                p.remark { "Too long to include. In this run's folder: " (page_command(game)) }
            }
        }
    };
    let content = html! {
        (cards(games, opener))
        @if !embedded.is_empty() { noscript { p.notice { "The replays need JavaScript." } } }
        @for data in embedded.values() { (data) }
    };
    Ok(titled(games, "A game opens below, in the replay viewer.", content))
}

/// A game of the realm would outweigh the report.
pub(super) fn with_commands(games: &[(Notable, Option<Log<Realm>>)]) -> Markup {
    if games.is_empty() {
        return html! {};
    }
    let content = cards(games, |game, has_log| html! { @if has_log { p { (page_command(game)) } } });
    titled(games, "In this run's folder, each command writes a page that plays the game.", content)
}

fn page_command(game: u64) -> Markup {
    html! { code { "muster replay . --game " (game) " --html game.html" } }
}

/// `opener` gets a game's number, and whether it has a log.
fn cards<L>(games: &[(Notable, Option<L>)], opener: impl Fn(u64, bool) -> Markup) -> Markup {
    html! {
        ul {
            @for (Notable { title, game, seed, players: [first, second] }, log) in games {
                li {
                    h3 { (title) }
                    p { bdi.side-1 { (first) } " vs " bdi.side-2 { (second) } }
                    p.remark { "Game " (game) " · seed " (seed) }
                    (opener(*game, log.is_some()))
                }
            }
        }
    }
}

fn titled<L>(games: &[(Notable, Option<L>)], how_to_open: &str, content: Markup) -> Markup {
    let remark = if games.iter().any(|(_, log)| log.is_some()) {
        how_to_open
    } else {
        "These cannot be opened, because the run kept no logs (--logs none)."
    };
    section("notable", "Notable games", remark, content)
}
