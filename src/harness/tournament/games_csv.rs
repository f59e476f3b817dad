//! The columns of `games.csv`.

use crate::core::rows::{Row, heading};
use crate::harness::Contest;
use crate::harness::referee::Referee;

const LEADING_COLUMNS: [&str; 6] = ["game", "seed", "player1", "player2", "winner", "reason"];
/// These come from the bots, and not from the commands.
const TRAILING_COLUMNS: [&str; 4] = ["nodes1", "nodes2", "cause", "error_output"];
/// Far more than a row has. Readers keep no more than these.
pub(super) const MOST_CELLS: usize = 1000;
pub(crate) const GAME: usize = 0;
pub(crate) const WINNER: usize = 4;
pub(crate) const REASON: usize = 5;
/// Where a game's own columns start.
pub(crate) const OWN_CELLS: usize = LEADING_COLUMNS.len();

pub(crate) fn games_heading<G: Contest>() -> Row {
    heading(&[&LEADING_COLUMNS, G::COLUMNS, &TRAILING_COLUMNS].concat())
}

/// The part of a game's row that its log gives too.
pub(crate) fn game_row<G: Contest>(number: u64, seed: u64, names: [&str; 2], game: &G, score: &G::Score) -> Row {
    let mut row = Row::new();
    let (winner, reason) = game.outcome().map_or(("", ""), |outcome| (outcome.winner_name(), outcome.reason.name()));
    row.number(number).number(seed).text(names[0]).text(names[1]).text(winner).text(reason);
    game.fill(score, &mut row);
    row
}

/// Completes a [`game_row`].
pub(crate) fn add_bot_cells<G: Contest>(row: &mut Row, referee: &Referee<G>) {
    let ([first, second], forfeit) = (referee.nodes(), referee.forfeit.as_ref());
    row.number(first).number(second);
    row.text(forfeit.map_or("", |forfeit| &forfeit.cause));
    // One game stays one line, for tools that count lines.
    row.text(&forfeit.map(|forfeit| forfeit.error_output.replace('\n', "\\n")).unwrap_or_default());
}
