//! The games in the rows of a CSV file.

use super::importer::{ImportedRow, Importer, Oddity};
use super::layout::{Layout, ResultColumns};
use super::numbers::{
    UNCLEAR_POINT, by_points, is_missing, point_decides, read_flag, read_halves, read_points, read_score,
};
use super::seat_words::Titles;
use super::winners::WinnerReader;
use crate::core::error::Result;
use crate::core::game::Reason;
use crate::core::input::names::fold;
use crate::core::input::spreadsheet::Spreadsheet;
use crate::harness::tournament::half_points::{DRAW, LOSS, WIN};
use crate::stats::crosstable::Record;

pub(super) struct CsvGameReader {
    layout: Layout,
    winners: WinnerReader,
    result_columns: Vec<usize>,
    /// Whether the players' columns are the winner's and the loser's, and so no seats.
    is_by_result: bool,
}

impl CsvGameReader {
    pub(super) fn new(sheet: &Spreadsheet<'_>, layout: Layout) -> Self {
        let titles = Titles::new(layout.players.map(|column| sheet.heading().titles[column].as_str()));
        let names_winner = matches!(&layout.result, ResultColumns::Winner(column) if layout.players.contains(column));
        Self {
            winners: WinnerReader::new(&titles, layout.players),
            result_columns: layout.result.columns().into_iter().copied().collect(),
            is_by_result: names_winner || titles.side_of_winner().is_some(),
            layout,
        }
    }

    pub(super) fn read(mut self, sheet: &mut Spreadsheet<'_>, importer: &mut Importer, most_rows: usize) -> Result<()> {
        for _ in 0..most_rows {
            if !sheet.advance()? {
                break;
            }
            self.read_row(sheet, importer)?;
        }
        for notice in self.winners.notice().into_iter().chain(sheet.quotes_notice()) {
            importer.add_notice(notice);
        }
        Ok(())
    }

    fn read_row(&mut self, sheet: &Spreadsheet<'_>, importer: &mut Importer) -> Result<()> {
        if self.layout.may_lack_results && self.lacks_result(sheet) {
            // Without players either, the row is a remark, such as one of units.
            if self.layout.players.iter().any(|&column| !sheet.cell(column).is_empty()) {
                importer.count(Oddity::NoResult, || sheet.place(sheet.offset()));
            }
            return Ok(());
        }
        // Tables that were made from PGN keep its word for a name that is not known.
        if !self.layout.is_own && self.layout.players.iter().any(|&column| sheet.cell(column) == "?") {
            importer.count(Oddity::UnknownPlayer, || sheet.place(sheet.offset()));
            return Ok(());
        }
        let mut player_in = |column: usize| {
            let id = importer.players.identify(sheet.cell(column));
            id.map_err(|fault| sheet.fault(format!("{}: {fault}", sheet.heading().titles[column])))
        };
        let players = [player_in(self.layout.players[0])?, player_in(self.layout.players[1])?];
        let record = self.read_record(sheet, players.map(|id| importer.players.folded_name(id)))?;
        if record.games() == 0 {
            return Ok(());
        }
        let row = ImportedRow {
            players,
            record,
            neutral: self.is_by_result || self.is_on_neutral_ground(sheet)?,
            seed: self.layout.seed.map_or("", |column| sheet.cell(column)),
            number: self.layout.game_number.and_then(|column| sheet.cell(column).parse().ok()),
            is_forfeit: self
                .layout
                .reason
                .is_some_and(|column| sheet.cell(column).eq_ignore_ascii_case(Reason::Forfeit.name())),
        };
        importer.add(&row).map_err(|fault| sheet.fault(fault))
    }

    /// Whether the game has not been played. A winner such as `NA` may also be a player.
    fn lacks_result(&self, sheet: &Spreadsheet<'_>) -> bool {
        let is_player = |cell: &str| {
            !cell.is_empty() && self.layout.players.iter().any(|&column| sheet.cell(column).eq_ignore_ascii_case(cell))
        };
        match self.layout.result {
            ResultColumns::Winner(column) => is_missing(sheet.cell(column)) && !is_player(sheet.cell(column)),
            ResultColumns::Marks(..) => self
                .result_columns
                .iter()
                .all(|&column| is_missing(sheet.cell(column)) || read_flag(sheet.cell(column)) == Some(false)),
            _ => self.result_columns.iter().all(|&column| is_missing(sheet.cell(column))),
        }
    }

    /// The first player's record. `players` are the folded names of the two.
    fn read_record(&mut self, sheet: &Spreadsheet<'_>, players: [&str; 2]) -> Result<Record> {
        let half_points = match self.layout.result {
            ResultColumns::Wins(wins, draws) => return read_counts(sheet, wins, draws),
            ResultColumns::Marks(wins, draw) => return read_marks(sheet, wins, draw),
            // Such a game is only counted.
            _ if players[0] == players[1] => DRAW,
            ResultColumns::Winner(column) if column == self.layout.players[0] => WIN,
            ResultColumns::Winner(column) if column == self.layout.players[1] => LOSS,
            ResultColumns::Winner(column) => self.winners.half_points(sheet, column, players)?,
            ResultColumns::Result(column) => {
                let cell = fold(sheet.cell(column));
                let score = read_score(&cell)
                    .or_else(|| self.winners.read_notation(&cell))
                    .or_else(|| self.winners.read_score_line(&cell));
                score.ok_or_else(|| sheet.cell_fault(column, "write player 1's score, which is 1, 0.5 or 0"))?
            }
            ResultColumns::Scores(columns) => read_scores(sheet, columns)?,
        };
        let mut record = Record::default();
        record.count(half_points);
        Ok(record)
    }

    fn is_on_neutral_ground(&self, sheet: &Spreadsheet<'_>) -> Result<bool> {
        let Some(column) = self.layout.neutral else { return Ok(false) };
        match fold(sheet.cell(column)).as_str() {
            "" | "home" => Ok(false),
            "neutral" => Ok(true),
            cell => read_flag(cell).ok_or_else(|| sheet.cell_fault(column, "write true or false, or 1 or 0")),
        }
    }
}

/// The first player's half points.
fn read_scores(sheet: &Spreadsheet<'_>, [first, second]: [usize; 2]) -> Result<u8> {
    let points = |column, other_column| {
        if point_decides(sheet.cell(column), sheet.cell(other_column)) {
            return Err(sheet.cell_fault(column, UNCLEAR_POINT));
        }
        read_points(sheet.cell(column)).map_err(|fix| sheet.cell_fault(column, fix))
    };
    Ok(by_points(points(first, second)?, points(second, first)?))
}

fn read_marks(sheet: &Spreadsheet<'_>, wins: [usize; 2], draw: usize) -> Result<Record> {
    let record = read_counts(sheet, wins, Some(draw))?;
    if record.games() != 1 {
        return Err(sheet.fault("a row is one game, so only one of the winner's three columns may be 1".into()));
    }
    Ok(record)
}

fn read_counts(sheet: &Spreadsheet<'_>, [first, second]: [usize; 2], draws: Option<usize>) -> Result<Record> {
    let halves = |column| read_halves(sheet.cell(column)).map_err(|fix| sheet.cell_fault(column, fix));
    let won = halves(first)?;
    let lost = halves(second)?;
    let drawn = draws.map_or(Ok(0), halves)?;
    if won % 2 != lost % 2 || drawn % 2 != 0 {
        return Err(sheet.fault("these counts do not add up to a whole number of games".into()));
    }
    Ok(Record { wins: won / 2, draws: drawn / 2 + won % 2, losses: lost / 2 })
}
