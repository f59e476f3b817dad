//! Which columns of a CSV file hold the players and the result.

use std::cmp::Reverse;

use super::seat_words::Titles;
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::input::spreadsheet::{Heading, Spreadsheet, column_key};

/// The players' columns in a tournament's `games.csv`.
const OWN_PLAYERS: [&str; 2] = ["player1", "player2"];
const KNOWN_PLAYERS: [[&str; 2]; 4] = [OWN_PLAYERS, ["model_a", "model_b"], ["left", "right"], ["white", "black"]];

/// How a row says who won. `C` is a column's name or its place.
#[derive(Clone, Debug)]
pub(crate) enum ResultColumns<C> {
    /// A seat, a name or a draw.
    Winner(C),
    /// The first player's score.
    Result(C),
    /// Each side's points in one game.
    Scores([C; 2]),
    /// Each side's wins in several games, and their draws.
    Wins([C; 2], Option<C>),
    /// A 1 for the side that won one game, or else for a draw.
    Marks([C; 2], C),
}

impl<C> ResultColumns<C> {
    pub(super) fn columns(&self) -> Vec<&C> {
        match self {
            Self::Winner(column) | Self::Result(column) => vec![column],
            Self::Scores(columns) => columns.iter().collect(),
            Self::Wins(columns, draws) => columns.iter().chain(draws).collect(),
            Self::Marks([first, second], draw) => vec![first, second, draw],
        }
    }

    fn try_map<D>(&self, change: impl Fn(&C) -> Result<D>) -> Result<ResultColumns<D>> {
        Ok(match self {
            Self::Winner(column) => ResultColumns::Winner(change(column)?),
            Self::Result(column) => ResultColumns::Result(change(column)?),
            Self::Scores([first, second]) => ResultColumns::Scores([change(first)?, change(second)?]),
            Self::Wins([first, second], draws) => {
                ResultColumns::Wins([change(first)?, change(second)?], draws.as_ref().map(&change).transpose()?)
            }
            Self::Marks([first, second], draw) => {
                ResultColumns::Marks([change(first)?, change(second)?], change(draw)?)
            }
        })
    }
}

/// The columns that the user has named.
#[derive(Default)]
pub(crate) struct ColumnFlags {
    pub(crate) players: Option<[String; 2]>,
    pub(crate) result: Option<ResultColumns<String>>,
    /// The column to read in place of `seed`, or `none`.
    pub(crate) cluster: Option<String>,
    pub(crate) neutral: Option<String>,
}

impl ColumnFlags {
    pub(super) fn names_columns(&self) -> bool {
        self.players.is_some() || self.result.is_some()
    }

    pub(super) fn cluster_column(&self) -> Option<&str> {
        self.cluster.as_deref().filter(|name| !name.eq_ignore_ascii_case("none"))
    }

    /// The layouts that a file may have, the preferred first. Among `several_files`, one may do without the flags.
    pub(super) fn layouts(&self, several_files: bool) -> Vec<NamedLayout> {
        let known_players = || KNOWN_PLAYERS.map(|names| names.map(String::from)).to_vec();
        let mut layouts = Vec::new();
        for players in self.players.clone().map_or_else(known_players, |players| vec![players]) {
            for result in self.result.clone().map_or_else(|| usual_results(&players), |result| vec![result]) {
                layouts.push(NamedLayout { players: players.clone(), result, is_from_flags: self.names_columns() });
            }
        }
        if several_files && self.names_columns() {
            layouts.extend(Self::default().layouts(false));
        }
        layouts
    }
}

/// Where a file with these players' columns has the result, if no flag says so.
fn usual_results(players: &[String; 2]) -> Vec<ResultColumns<String>> {
    let titles = Titles::new(players.each_ref().map(String::as_str));
    if let Some(winner) = titles.side_of_winner() {
        return vec![ResultColumns::Winner(players[winner].clone())];
    }
    let marks = players.each_ref().map(|title| format!("winner_{title}"));
    let mut results = vec![ResultColumns::Winner("winner".into()), ResultColumns::Marks(marks, "winner_tie".into())];
    if titles.side_of(["white", "black"]).is_some() {
        results.push(ResultColumns::Winner("result".into()));
    }
    results
}

/// The names of the columns that a file must have.
pub(super) struct NamedLayout {
    pub(super) players: [String; 2],
    pub(super) result: ResultColumns<String>,
    pub(super) is_from_flags: bool,
}

impl NamedLayout {
    pub(super) fn columns(&self) -> impl Iterator<Item = &String> {
        self.players.iter().chain(self.result.columns())
    }

    /// Whether the result's first column speaks of player 2, as `away_score` does after `--players home,away`.
    pub(super) fn is_crossed(&self) -> bool {
        let titles = Titles::new(self.players.each_ref().map(String::as_str));
        !matches!(self.result, ResultColumns::Winner(_))
            && titles.side_named_in(self.result.columns()[0]) == Some(Side::Two)
    }

    pub(super) fn columns_in(&self, heading: &Heading) -> usize {
        self.columns().filter(|name| heading.has(name)).count()
    }

    pub(super) fn fits(&self, heading: &Heading) -> bool {
        self.columns().all(|name| heading.has(name))
    }
}

/// How likely a line is to be the heading. The later fields only serve a refusal, which lists the columns.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HeadingRank {
    /// The first of the layouts that fits.
    layout: Option<Reverse<usize>>,
    wanted_columns: usize,
    is_several_words: bool,
    titles: usize,
}

pub(super) fn rank(heading: &Heading, layouts: &[NamedLayout]) -> HeadingRank {
    if let Some(layout) = layouts.iter().position(|named| named.fits(heading)) {
        return HeadingRank { layout: Some(Reverse(layout)), wanted_columns: 0, is_several_words: true, titles: 0 };
    }
    // One such word may be a winner, as `left` is.
    let wanted_columns = layouts.iter().map(|named| named.columns_in(heading)).filter(|&found| found > 1).max();
    let titles = heading.titles.iter().filter(|title| !title.is_empty()).count();
    let has_number = heading.titles.iter().any(|title| title.parse::<f64>().is_ok());
    HeadingRank {
        layout: None,
        wanted_columns: wanted_columns.unwrap_or(0),
        is_several_words: titles > 1 && !has_number,
        titles,
    }
}

/// The places of the columns that are read.
pub(super) struct Layout {
    pub(super) players: [usize; 2],
    pub(super) result: ResultColumns<usize>,
    pub(super) seed: Option<usize>,
    pub(super) game_number: Option<usize>,
    pub(super) reason: Option<usize>,
    pub(super) neutral: Option<usize>,
    /// Whether the players' columns are those of a tournament's `games.csv`.
    pub(super) is_own: bool,
    /// A tournament has no game without a result, so there a blank is a fault, unless a flag names the columns.
    pub(super) may_lack_results: bool,
}

impl Layout {
    /// `named` must fit the sheet's heading.
    pub(super) fn find(sheet: &Spreadsheet<'_>, named: &NamedLayout, flags: &ColumnFlags) -> Result<Self> {
        let needed = |name: &String| sheet.column(name).map(Option::unwrap_or_default);
        let optional = |name: Option<&str>| name.map_or(Ok(None), |name| sheet.column(name));
        let is_own = named.players.each_ref().map(|name| column_key(name)) == OWN_PLAYERS;
        Ok(Self {
            players: [needed(&named.players[0])?, needed(&named.players[1])?],
            result: named.result.try_map(needed)?,
            seed: optional(if flags.cluster.is_some() { flags.cluster_column() } else { Some("seed") })?,
            // The numbers only help to tell rounded seeds apart, so two such columns are no fault.
            game_number: sheet.column("game").unwrap_or_default(),
            reason: sheet.column("reason").unwrap_or_default(),
            neutral: optional(flags.neutral.as_deref())?,
            is_own,
            may_lack_results: named.is_from_flags || !is_own,
        })
    }
}
