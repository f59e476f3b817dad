//! `muster rate`: rating the games of CSV and PGN files.

use std::path::{Path, PathBuf};

use super::tournament::show_standings;
use crate::DefaultGame;
use crate::core::error::{Error, Result};
use crate::core::input::spreadsheet::column_key;
use crate::core::output::folder::OutputFolder;
use crate::core::output::{is_same_file, note, print};
use crate::core::prose::listed;
use crate::games::run_files;
use crate::harness::tournament::Standings;
use crate::harness::tournament::folder::{GAMES, PAIRS, REPORT, STANDINGS, refuse_ladder};
use crate::harness::tournament::imported::{ColumnFlags, ImportedGames, ResultColumns, Selection};
use crate::harness::tournament::standings_notices::has_many_extremes;
use crate::stats::ratings::{Method, SeatModel};
use crate::ui::report::{is_rated_page, rated_page};
use crate::ui::standings::standings_text;

const AFTER_HELP: &str = "\
These need no flag: PGN, and CSV with the columns player1 and player2, model_a and model_b, left and right, or white \
and black, and a column winner. For any other file, the refusal lists its columns and suggests the flags.

Examples:
  muster rate results/tournament-1/games.csv --out rated
  muster rate january.pgn february.pgn --seat fit
  muster rate league.csv --players home_team,away_team --scores home_score,away_score";

/// Rate the players of CSV or PGN files of games
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// CSV or PGN files, whose games are rated together
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What to do about the advantage of player 1, such as White's or the home team's
    #[arg(long, value_enum, default_value = "none", ignore_case = true)]
    seat: SeatFlag,
    /// Leave out the players with fewer games than this
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    /// Give plain maximum likelihood, by leaving out the players whose rating would be infinite
    #[arg(long)]
    plain: bool,
    /// A folder to write the tables and the report page into
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace earlier results in --out
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten, next_help_heading = "Columns of a CSV file")]
    columns: ColumnArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum SeatFlag {
    /// Take it to be 0, with a notice if that distorts the ratings
    None,
    /// Fit it together with the ratings
    Fit,
}

#[derive(clap::Args)]
struct ColumnArgs {
    /// The names of player 1 and player 2
    #[arg(long, value_name = "A,B", value_parser = two_columns)]
    players: Option<[String; 2]>,
    /// The winner: 1, 2, draw, a word such as left or home, or a name
    #[arg(long, value_name = "COL", group = "outcome")]
    winner: Option<String>,
    /// Player 1's score: 1, 0.5 or 0
    #[arg(long, value_name = "COL", group = "outcome")]
    result: Option<String>,
    /// Each side's points in one game
    #[arg(long, value_name = "A,B", group = "outcome", value_parser = two_columns)]
    scores: Option<[String; 2]>,
    /// Each side's wins over several games
    #[arg(long, value_name = "A,B", group = "outcome", value_parser = two_columns)]
    wins: Option<[String; 2]>,
    /// The draws that go with --wins
    #[arg(long, value_name = "COL", requires = "wins", conflicts_with_all = ["winner", "result", "scores"])]
    draws: Option<String>,
    /// True for a game in which nobody had the better seat, as on neutral ground
    #[arg(long, value_name = "COL")]
    neutral: Option<String>,
    /// A label for games that share their luck, such as a prompt; `none` ignores seeds [default: seed]
    #[arg(long, value_name = "COL")]
    cluster: Option<String>,
}

fn two_columns(text: &str) -> Result<[String; 2], &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [first, second] if first.is_empty() || second.is_empty() => Err("a column's name cannot be blank"),
        [first, second] if column_key(first) == column_key(second) => Err("name two different columns"),
        [first, second] => Ok([first.into(), second.into()]),
        _ => Err("name two columns with a comma between them, as in home,away"),
    }
}

impl ColumnArgs {
    fn flags(&self) -> ColumnFlags {
        let results = [
            self.winner.clone().map(ResultColumns::Winner),
            self.result.clone().map(ResultColumns::Result),
            self.scores.clone().map(ResultColumns::Scores),
            self.wins.clone().map(|wins| ResultColumns::Wins(wins, self.draws.clone())),
        ];
        ColumnFlags {
            players: self.players.clone(),
            result: results.into_iter().flatten().next(),
            cluster: self.cluster.clone(),
            neutral: self.neutral.clone(),
        }
    }
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let standings = self.standings()?;
        let Some(out) = &self.out else { return print(&standings_text(&standings)) };
        self.write_results(out, &standings)?;
        show_standings(&standings, out, false)
    }

    fn standings(&self) -> Result<Standings> {
        let selection = Selection { least_games: self.min_games, plain: self.plain };
        let seat_model = match self.seat {
            SeatFlag::None => SeatModel::Ignored,
            SeatFlag::Fit => SeatModel::Fitted,
        };
        let ImportedGames { names, games, forfeits, mut notices, are_of_bots } =
            ImportedGames::read(&self.files, &self.columns.flags(), selection, seat_model)?;
        if self.seat == SeatFlag::Fit && games.iter().all(|game| game.neutral) {
            return Err(Error::Input(
                "--seat fit has no seat to fit: each game is listed as winner and loser, or is on neutral ground"
                    .into(),
            ));
        }
        let noun = if are_of_bots { "bot" } else { "player" };
        let mut standings = Standings::new(&names, games.iter().copied(), Method::Plain(seat_model), noun)?;
        standings.count_forfeits(|player| forfeits[player]);
        if has_many_extremes(&standings) && self.min_games.is_none() {
            notices.insert(0, "To leave out occasional players, add --min-games N or --plain.".into());
        }
        standings.notices.extend(notices);
        Ok(standings)
    }

    fn write_results(&self, out: &Path, standings: &Standings) -> Result<()> {
        // Another command's page tells more than this one could.
        let page = out.join(REPORT);
        let writes_page = !page.exists() || is_rated_page(&page);
        let results = if writes_page { &[STANDINGS, PAIRS, REPORT][..] } else { &[STANDINGS, PAIRS] };
        let is_result = |file: &&PathBuf| results.iter().any(|name| is_same_file(file, &out.join(name)));
        if let Some(file) = self.files.iter().find(is_result) {
            return Err(Error::Input(format!("{} is the file being rated; choose another --out", file.display())));
        }
        refuse_ladder(out)?;
        let folder = OutputFolder::claim(out, results)?;
        if !self.files.iter().all(|file| is_same_file(file, &folder.file(GAMES))) {
            run_files::<DefaultGame>().check_spared(&folder, results)?;
        }
        let folder = folder.replacing_if(self.force)?;
        folder.write(STANDINGS, &standings.to_csv()?)?;
        folder.write(PAIRS, &standings.pairs_csv()?)?;
        if writes_page {
            let file_names = self.files.iter().filter_map(|file| file.file_name()).map(|name| name.to_string_lossy());
            folder.write(REPORT, rated_page(standings, &listed(file_names, "and")).as_bytes())?;
        } else {
            note(&format!("{} is no page of muster rate, and is left as it is", page.display()));
        }
        folder.publish()
    }
}
