//! Games read from a CSV file, whichever program wrote it.

mod players;
mod seeds;
mod winners;

use std::path::Path;

use self::players::Players;
use self::seeds::Seeds;
use self::winners::Winners;
use crate::core::error::{Error, Result};
use crate::core::input::spreadsheet::Spreadsheet;
use crate::core::input::text::{MEGABYTE, counted, read_text};
use crate::stats::crosstable::Played;

const MOST_BYTES: u64 = 1000 * MEGABYTE;
const NEEDED_COLUMNS: [&str; 3] = ["player1", "player2", "winner"];

pub(crate) struct ImportedGames {
    /// In order of appearance.
    pub(crate) names: Vec<String>,
    /// With each cluster's games next to each other.
    pub(crate) games: Vec<Played>,
    pub(crate) notices: Vec<String>,
}

impl ImportedGames {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = read_text(path, MOST_BYTES)?;
        let mut sheet = Spreadsheet::open(path.display().to_string(), &text, &NEEDED_COLUMNS)?;
        let [first, second, winner] = NEEDED_COLUMNS.map(|name| sheet.column(name).map(Option::unwrap_or_default));
        let (seat_columns, winner_column) = ([first?, second?], winner?);
        // The games' numbers are only a help, so a doubt about them is no fault.
        let (seed_column, number_column) = (sheet.column("seed")?, sheet.column("game").unwrap_or_default());
        let (mut players, mut winners, mut seeds) = (Players::default(), Winners::default(), Seeds::default());
        let (mut games, mut self_play) = (Vec::new(), 0_u64);
        while sheet.advance()? {
            let [first, second] = [0, 1].map(|seat| {
                let found = players.identify(sheet.cell(seat_columns[seat]));
                found.map_err(|fault| sheet.fault(format!("{}: {fault}", NEEDED_COLUMNS[seat])))
            });
            let (first, second) = (first?, second?);
            if first == second {
                self_play += 1;
                continue;
            }
            let half_points = winners.half_points(&sheet, winner_column, [first, second].map(|id| players.key(id)))?;
            let number = number_column.and_then(|column| sheet.cell(column).parse().ok());
            let cluster = seeds.cluster(seed_column.map_or("", |column| sheet.cell(column)), number);
            games.push(Played { first, second, half_points, cluster });
        }
        if games.is_empty() {
            return Err(Error::Input(format!("{} holds no game between two different players", path.display())));
        }
        let mut notices = seeds.finish(&mut games);
        notices.extend(winners.notice().into_iter().chain(players.notice()));
        if self_play > 0 {
            notices.push(format!("Left out: {} with the same player in both seats.", counted(self_play, "game")));
        }
        Ok(Self { names: players.names_in(&mut games), games, notices })
    }
}
