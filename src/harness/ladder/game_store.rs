//! The games of a ladder or of one of its shards: `games.csv`, and `logs.zst` with a block for each pair of games.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Take};

use csv::ByteRecord;

use super::registry::{Registry, VersionId};
use crate::core::error::{Error, Fault, OnFile, Result};
use crate::core::game::{Reason, Side};
use crate::core::input::spreadsheet::{bounded_reader, read_bounded_row};
use crate::core::output::growing_file::GrowingFile;
use crate::core::output::sync_folder;
use crate::core::process::interrupt;
use crate::core::rows::{Cells, to_csv, unescaped};
use crate::harness::Contest;
use crate::harness::logs::archive::{Archive, BlockCheck};
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;
use crate::harness::tournament::folder::{GAMES, LOGS, RunFolder};
use crate::harness::tournament::games_csv::{self, games_heading};
use crate::harness::tournament::half_points;
use crate::harness::tournament::schedule::GAMES_PER_PAIR;
use crate::stats::crosstable::RatedGame;

/// How one game ended.
#[derive(Clone, Copy)]
pub(crate) struct GameResult {
    pub(crate) seats: [VersionId; 2],
    pub(crate) winner: Option<Side>,
    pub(crate) reason: Reason,
}

impl GameResult {
    /// The version that lost by a fault of its own.
    pub(crate) fn forfeiter(&self) -> Option<VersionId> {
        self.winner.filter(|_| self.reason == Reason::Forfeit).map(|winner| self.seats[winner.other()])
    }
}

/// A ladder's games from its first on, as ratings see them. `player` gives each version's number among those rated.
pub(super) fn rated_games(
    games: &[GameResult],
    player: impl Fn(VersionId) -> usize + Clone,
) -> impl Iterator<Item = RatedGame> + Clone {
    games.iter().zip(0..).map(move |(game, number)| {
        let [first, second] = game.seats.map(|version| player(version) as u32);
        RatedGame::new(first, second, half_points::scored_by(Side::One, game.winner), number / GAMES_PER_PAIR)
    })
}

/// A place in each of the two files.
#[derive(Clone, Copy, Default)]
struct Offsets {
    rows: u64,
    logs: u64,
}

/// The whole pairs of games that a folder holds.
pub(crate) struct GameStore {
    folder: RunFolder,
    first_game: u64,
    pub(crate) games: Vec<GameResult>,
    /// The games that went just as the one before, between the same versions in the same seats.
    pub(super) repeats: u64,
    /// Where each pair starts, and then where the last ends. Empty if not even the heading is there.
    bounds: Vec<Offsets>,
}

impl GameStore {
    /// Reads up to the first pair that is cut off or damaged. That is an error before the game `synced_until`, since
    /// those games were known to be on the disk.
    pub(super) fn read<G: Contest>(
        folder: &RunFolder,
        registry: &Registry,
        first_game: u64,
        synced_until: u64,
    ) -> Result<Self> {
        let folder = RunFolder { path: folder.path.clone() };
        let mut store = Self { folder, first_game, games: Vec::new(), repeats: 0, bounds: Vec::new() };
        let stopped_in = store.read_pairs::<G>(registry, synced_until)?;
        let next_game = store.next_game();
        if next_game < synced_until {
            let line = (stopped_in == GAMES).then(|| if store.bounds.is_empty() { 1 } else { store.games.len() + 2 });
            let message = format!(
                "the pair of games from {next_game} is missing or changed; put back a copy of the file, or give up \
                 the games from there by setting \"synced_games\" to {next_game} in progress.json"
            );
            return Err(Fault { source: store.folder.file(stopped_in).display().to_string(), line, message }.into());
        }
        Ok(store)
    }

    /// Returns the name of the file that has no further pair.
    fn read_pairs<G: Contest>(&mut self, registry: &Registry, synced_until: u64) -> Result<&'static str> {
        if let Some(missing) = [GAMES, LOGS].into_iter().find(|name| !self.folder.file(name).exists()) {
            return Ok(missing);
        }
        let mut archive = Archive::open(&self.folder.file(LOGS))?;
        let mut rows = WholeRows::open(&self.folder)?;
        let heading = games_heading::<G>().0;
        if rows.next()?.is_none_or(|row| row != heading) {
            return Ok(GAMES);
        }
        self.bounds.push(Offsets { rows: rows.offset(), logs: 0 });
        let ids = registry.ids_by_label();
        let mut last_hashes = BTreeMap::new();
        // Each pass reads two rows.
        loop {
            interrupt::check()?;
            let game = self.next_game();
            let mut next_result = |number| -> Result<_> {
                Ok(rows.next()?.filter(|row| row.len() == heading.len()).and_then(|row| read_row(&row, number, &ids)))
            };
            let (Some(first), Some(second)) = (next_result(game)?, next_result(game + 1)?) else { return Ok(GAMES) };
            let Some(logs) = end_of_block(&mut archive, game, game < synced_until)? else { return Ok(LOGS) };
            for (result, hash) in [first, second] {
                self.repeats += u64::from(last_hashes.insert(result.seats, hash) == Some(hash));
                self.games.push(result);
            }
            self.bounds.push(Offsets { rows: rows.offset(), logs });
        }
    }

    pub(super) fn next_game(&self) -> u64 {
        self.first_game + self.games.len() as u64
    }

    /// Where the pair starts that has this game.
    fn start_of(&self, game: u64) -> Offsets {
        self.bounds[((game - self.first_game) / GAMES_PER_PAIR) as usize]
    }

    /// Why a game was forfeited, and what the bot last wrote to standard error.
    pub(crate) fn forfeit(&self, game: u64) -> Result<[String; 2]> {
        let path = self.folder.file(GAMES);
        let mut file = self.folder.open(GAMES)?;
        file.seek(SeekFrom::Start(self.start_of(game).rows)).on_file("read", &path)?;
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(file).into_byte_records();
        let row = rows.nth((game % GAMES_PER_PAIR) as usize).transpose().on_file("read", &path)?.unwrap_or_default();
        Ok(games_csv::forfeit_cells(&row))
    }

    pub(crate) fn log<G: Contest>(&self, game: u64, ruleset: &Ruleset<G>) -> Result<Log<G>> {
        let text = self.folder.archive()?.find_from::<G>(self.start_of(game).logs, game, &ruleset.rules)?;
        self.folder.parse_log(game, text.unwrap_or_default(), ruleset)
    }

    /// Cuts off whatever follows the last whole pair.
    pub(super) fn writer<G: Contest>(&self) -> Result<GameWriter> {
        let end = self.bounds.last().copied().unwrap_or_default();
        let mut rows = GrowingFile::open(&self.folder.file(GAMES), end.rows)?;
        if end.rows == 0 {
            rows.append(&to_csv([games_heading::<G>()])?)?;
        }
        let logs = GrowingFile::open(&self.folder.file(LOGS), end.logs)?;
        sync_folder(&self.folder.path);
        Ok(GameWriter { rows, logs })
    }
}

/// `None` if the next block is not that of `first_game`. Only one that may not have reached the disk is unpacked.
fn end_of_block(archive: &mut Archive, first_game: u64, is_synced: bool) -> Result<Option<u64>> {
    if is_synced {
        return match archive.next_block() {
            Err(Error::Check(_)) => Ok(None),
            block => Ok(block?.filter(|block| block.first_game == first_game).map(|block| block.end)),
        };
    }
    Ok(if let BlockCheck::Sound { end } = archive.check_next_block(first_game)? { Some(end) } else { None })
}

/// A row's result, and its [`games_csv::repeat_hash`]. `None` if it is not that of game `number`.
fn read_row(row: &ByteRecord, number: u64, ids: &BTreeMap<String, VersionId>) -> Option<(GameResult, u64)> {
    let cells = Cells::new(row, 0);
    let [first, second] = games_csv::PLAYERS.map(|column| ids.get(&*unescaped(cells.text(column)?)).copied());
    let (winner, reason) = games_csv::ending(cells)?;
    let is_sound = cells.number(games_csv::GAME)? == number && first != second && !row.as_slice().contains(&0);
    let hash = games_csv::repeat_hash(row)?;
    is_sound.then_some((GameResult { seats: [first?, second?], winner, reason }, hash))
}

struct WholeRows<'a> {
    folder: &'a RunFolder,
    rows: csv::Reader<Take<File>>,
    /// The file's length, if its last row has no line end, and so was cut off.
    cut_at: Option<u64>,
}

impl<'a> WholeRows<'a> {
    fn open(folder: &'a RunFolder) -> Result<Self> {
        let mut file = folder.open(GAMES)?;
        let mut last_byte = [0];
        let length =
            file.seek(SeekFrom::End(-1)).and_then(|offset| file.read_exact(&mut last_byte).map(|()| offset + 1));
        file.rewind().on_file("read", &folder.file(GAMES))?;
        Ok(Self {
            folder,
            rows: bounded_reader(file, b','),
            cut_at: length.ok().filter(|_| !b"\r\n".contains(&last_byte[0])),
        })
    }

    fn offset(&self) -> u64 {
        self.rows.position().byte()
    }

    fn next(&mut self) -> Result<Option<ByteRecord>> {
        let mut row = ByteRecord::new();
        let Ok(has_row) = read_bounded_row(&mut self.rows, |rows| rows.read_byte_record(&mut row)) else {
            return Ok(None);
        };
        let has_row = has_row.on_file("read", &self.folder.file(GAMES))?;
        Ok((has_row && self.cut_at != Some(self.offset())).then_some(row))
    }
}

pub(super) struct GameWriter {
    rows: GrowingFile,
    logs: GrowingFile,
}

impl GameWriter {
    pub(super) fn append(&mut self, rows: &[u8], packed_logs: &[u8]) -> Result<()> {
        self.logs.append(packed_logs)?;
        self.rows.append(rows)
    }

    /// Appends the games of another store, from `first_game` on.
    pub(super) fn append_from(&mut self, store: &GameStore, first_game: u64) -> Result<()> {
        let [start, end] = [first_game, store.next_game()].map(|game| store.start_of(game));
        self.logs.append_from(&store.folder.file(LOGS), start.logs..end.logs)?;
        self.rows.append_from(&store.folder.file(GAMES), start.rows..end.rows)
    }

    /// Returns once all that was appended is on the disk.
    pub(super) fn sync(&self) -> Result<()> {
        self.logs.sync()?;
        self.rows.sync()
    }
}
