//! The columns of `games.csv`.

use csv::ByteRecord;
use xxhash_rust::xxh3::xxh3_64;

use crate::core::game::{Reason, Side};
use crate::core::rows::{Cells, Row, heading, unescaped};
use crate::harness::logs::transcript::Entry;
use crate::harness::referee::Referee;
use crate::harness::{Contest, Statistics};

const LEADING_COLUMNS: [&str; 7] = ["game", "seed", "player1", "player2", "winner", "reason", "rounds"];
/// These come from the bots, so a replay of the log cannot give them.
const TRAILING_COLUMNS: [&str; 4] = ["nodes1", "nodes2", "cause", "error_output"];
/// Far more than a row has. Readers keep no more than these.
pub(super) const MOST_CELLS: usize = 1000;
// The places of the leading columns that are read back.
pub(crate) const GAME: usize = 0;
pub(crate) const PLAYERS: [usize; 2] = [2, 3];
const WINNER: usize = 4;
const REASON: usize = 5;
pub(crate) const ROUNDS: usize = 6;
/// Where a game's own columns start.
pub(crate) const FIRST_OWN_COLUMN: usize = LEADING_COLUMNS.len();

pub(crate) fn games_heading<G: Contest>() -> Row {
    heading(&[&LEADING_COLUMNS, G::Statistics::COLUMNS, &TRAILING_COLUMNS].concat())
}

/// What is counted while a game is played or replayed, for its row.
pub(super) struct GameCounts<G: Contest> {
    commands: u64,
    own: <G::Statistics as Statistics<G>>::Counts,
}

impl<G: Contest> GameCounts<G> {
    pub(super) fn new() -> Self {
        Self { commands: 0, own: Default::default() }
    }

    #[inline]
    pub(super) fn add_event(&mut self, event: G::Event) {
        G::Statistics::count(&mut self.own, event);
    }

    #[inline]
    pub(super) fn add_entry(&mut self, entry: &Entry<G>) {
        if entry.command().is_some() {
            self.commands += 1;
        }
    }

    /// A game's row without the trailing columns, which [`add_bot_cells`] adds.
    pub(super) fn row(&self, number: u64, seed: u64, names: [&str; 2], game: &G) -> Row {
        let mut row = Row::new();
        row.number(number).number(seed).text(names[0]).text(names[1]);
        match game.outcome() {
            Some(outcome) => row.text(outcome.winner_name()).text(outcome.reason.name()),
            None => row.text("").text(""),
        };
        row.number(game.round_number());
        G::Statistics::fill_row(game, &self.own, self.commands, &mut row);
        let own_cells = row.0.len() - FIRST_OWN_COLUMN;
        assert_eq!(own_cells, G::Statistics::COLUMNS.len(), "fill_row must add one cell for each of COLUMNS");
        row
    }
}

/// Completes a [`GameCounts::row`].
pub(crate) fn add_bot_cells<G: Contest>(row: &mut Row, referee: &Referee<G>) {
    for nodes in referee.nodes() {
        row.number(nodes);
    }
    match &referee.forfeit {
        // One game stays one line, for tools that count lines.
        Some(forfeit) => row.text(&forfeit.cause).text(&forfeit.error_output.replace('\n', "\\n")),
        None => row.text("").text(""),
    };
}

/// A row's `cause` and `error_output`, with the line ends of the second put back.
pub(crate) fn forfeit_cells(row: &ByteRecord) -> [String; 2] {
    let mut from_the_end = row.iter().rev().map(|cell| unescaped(&String::from_utf8_lossy(cell)).into_owned());
    let error_output = from_the_end.next().unwrap_or_default().replace("\\n", "\n");
    [from_the_end.next().unwrap_or_default(), error_output]
}

/// A hash of all that a row says of how its game went, which a repeat of that game shares. `None` if it is too short.
pub(crate) fn repeat_hash(row: &ByteRecord) -> Option<u64> {
    Some(xxh3_64(&row.as_slice()[row.range(WINNER)?.start..]))
}

/// A row's winner and reason. `None` if they are damaged.
pub(crate) fn ending(cells: Cells<'_>) -> Option<(Option<Side>, Reason)> {
    let winner = match cells.text(WINNER)? {
        "1" => Some(Side::One),
        "2" => Some(Side::Two),
        "draw" => None,
        _ => return None,
    };
    Some((winner, Reason::named(cells.text(REASON)?)?))
}
