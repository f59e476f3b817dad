//! A report's notable games.

use maud::{Markup, html};

use crate::core::game::Game;
use crate::harness::tournament::results::NotableGame;

/// A card for each game, with what `opener` gives for one that has a log. `after_cards` follows them.
pub(crate) fn section<G: Game>(
    games: &[NotableGame<G>],
    how_to_open: &str,
    opener: impl Fn(u64) -> Markup,
    after_cards: Markup,
) -> Markup {
    if games.is_empty() {
        return html! {};
    }
    let content = html! {
        ul {
            @for NotableGame { title, number, seed, players: [first, second], log } in games {
                li {
                    h3 { (title) }
                    p { bdi.side-1 { (first) } " vs " bdi.side-2 { (second) } }
                    p.remark { "Game " (number) " · seed " (seed) }
                    @if log.is_some() { (opener(*number)) }
                }
            }
        }
        (after_cards)
    };
    let remark = if games.iter().any(|game| game.log.is_some()) {
        how_to_open
    } else {
        "These cannot be opened, because the run kept no logs (--logs none)."
    };
    super::section("notable", "Notable games", remark, content)
}

/// The command that writes a game's replay page, in its run's folder.
pub(crate) fn page_command(game: u64) -> Markup {
    html! { code { "muster replay . --game " (game) " --html game.html" } }
}
