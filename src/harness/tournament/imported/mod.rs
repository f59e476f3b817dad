//! Games read from a CSV file, whichever program wrote it.

mod players;
mod seeds;
mod winners;

use std::path::Path;

use self::players::PlayerIds;
use self::seeds::SeedClusters;
use self::winners::WinnerReader;
use crate::core::error::{Error, Result};
use crate::core::game::Side;
use crate::core::input::spreadsheet::Spreadsheet;
use crate::core::input::text::{MEGABYTE, read_text};
use crate::core::prose::counted;
use crate::stats::crosstable::RatedGame;

const MOST_BYTES: u64 = 1000 * MEGABYTE;
const NEEDED_COLUMNS: [&str; 3] = ["player1", "player2", "winner"];

pub(crate) struct ImportedGames {
    /// In order of appearance.
    pub(crate) names: Vec<String>,
    /// With each cluster's games next to each other.
    pub(crate) games: Vec<RatedGame>,
    pub(crate) notices: Vec<String>,
}

/// The places of the columns that are read.
struct GameColumns {
    players: [usize; 2],
    winner: usize,
    seed: Option<usize>,
    game_number: Option<usize>,
}

impl GameColumns {
    fn find(sheet: &Spreadsheet<'_>) -> Result<Self> {
        // Opening the sheet has made sure that the needed ones are there.
        let needed = |name| sheet.column(name).map(Option::unwrap_or_default);
        let [first_player, second_player, winner] = NEEDED_COLUMNS;
        Ok(Self {
            players: [needed(first_player)?, needed(second_player)?],
            winner: needed(winner)?,
            seed: sheet.column("seed")?,
            // The numbers only help to tell rounded seeds apart, so two such columns are no fault.
            game_number: sheet.column("game").unwrap_or_default(),
        })
    }
}

impl ImportedGames {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = read_text(path, MOST_BYTES)?;
        let mut sheet = Spreadsheet::open(path.display().to_string(), &text, &NEEDED_COLUMNS)?;
        let columns = GameColumns::find(&sheet)?;
        let mut importer = Importer::default();
        while sheet.advance()? {
            importer.add_row(&sheet, &columns)?;
        }
        if importer.games.is_empty() {
            return Err(Error::Input(format!("{} holds no game between two different players", path.display())));
        }
        Ok(importer.finish())
    }
}

/// What has been read so far.
#[derive(Default)]
struct Importer {
    players: PlayerIds,
    winners: WinnerReader,
    seeds: SeedClusters,
    games: Vec<RatedGame>,
    games_against_self: u64,
}

impl Importer {
    fn add_row(&mut self, sheet: &Spreadsheet<'_>, columns: &GameColumns) -> Result<()> {
        let mut player_on = |side: Side| {
            let id = self.players.identify(sheet.cell(columns.players[side]));
            id.map_err(|fault| sheet.fault(format!("player{side}: {fault}")))
        };
        let first = player_on(Side::One)?;
        let second = player_on(Side::Two)?;
        if first == second {
            self.games_against_self += 1;
            return Ok(());
        }
        let folded_names = [first, second].map(|id| self.players.folded_name(id));
        let half_points = self.winners.half_points(sheet, columns.winner, folded_names)?;
        let number = columns.game_number.and_then(|column| sheet.cell(column).parse().ok());
        let seed = columns.seed.map_or("", |column| sheet.cell(column));
        let cluster = self.seeds.add_game(seed, number);
        self.games.push(RatedGame { first, second, half_points, cluster });
        Ok(())
    }

    fn finish(self) -> ImportedGames {
        let Self { players, winners, seeds, mut games, games_against_self } = self;
        let mut notices = seeds.group(&mut games);
        notices.extend(winners.notice());
        notices.extend(players.notice());
        if games_against_self > 0 {
            let left_out = counted(games_against_self, "game");
            notices.push(format!("Left out: {left_out} with the same player in both seats."));
        }
        ImportedGames { names: players.renumber(&mut games), games, notices }
    }
}
