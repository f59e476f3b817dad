//! The games that have been read so far, from files of any kind.

use std::collections::BTreeMap;

use super::ImportedGames;
use super::players::PlayerIds;
use super::seeds::SeedClusters;
use super::selection::Selection;
use crate::core::error::{Error, Result};
use crate::core::prose::counted;
use crate::harness::tournament::half_points::{DRAW, LOSS, WIN};
use crate::stats::crosstable::{RatedGame, Record};

/// Beyond this, rounding would blur single games beside the largest counts.
pub(super) const MOST_GAMES: u64 = 1_000_000_000_000;

/// What one row or PGN game says.
pub(super) struct ImportedRow<'a> {
    pub(super) players: [u32; 2],
    /// The first player's.
    pub(super) record: Record,
    pub(super) neutral: bool,
    /// Blank if there is none.
    pub(super) seed: &'a str,
    pub(super) number: Option<u64>,
    pub(super) is_forfeit: bool,
}

/// What can be amiss with a game and yet be no fault of the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Oddity {
    NoResult,
    UnknownPlayer,
    TwoResults,
}

struct Occurrences {
    count: u64,
    first_place: String,
}

pub(super) struct Importer {
    pub(super) players: PlayerIds,
    pub(super) are_of_bots: bool,
    selection: Selection,
    seeds: SeedClusters,
    games: Vec<RatedGame>,
    game_count: u64,
    /// By the loser, and then the winner.
    forfeits: BTreeMap<[u32; 2], u64>,
    games_against_self: u64,
    oddities: BTreeMap<Oddity, Occurrences>,
    notices: Vec<String>,
}

impl Importer {
    pub(super) fn new(selection: Selection) -> Self {
        Self {
            players: PlayerIds::new(selection.most_players_read()),
            are_of_bots: true,
            selection,
            seeds: SeedClusters::default(),
            games: Vec::new(),
            game_count: 0,
            forfeits: BTreeMap::new(),
            games_against_self: 0,
            oddities: BTreeMap::new(),
            notices: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, row: &ImportedRow<'_>) -> Result<(), String> {
        let ImportedRow { players: [first, second], record, neutral, number, .. } = *row;
        self.game_count += record.games();
        if self.game_count > MOST_GAMES {
            return Err(format!("the games come to over the limit of {MOST_GAMES}"));
        }
        if first == second {
            self.games_against_self += record.games();
            return Ok(());
        }
        if row.is_forfeit {
            *self.forfeits.entry([first, second]).or_default() += record.losses;
            *self.forfeits.entry([second, first]).or_default() += record.wins;
        }
        let seed = if record.games() == 1 { row.seed } else { "" };
        for (half_points, times) in [(WIN, record.wins), (DRAW, record.draws), (LOSS, record.losses)] {
            if times > 0 {
                let cluster = self.seeds.add_game(seed, number, times);
                self.games.push(RatedGame { first, second, half_points, cluster, times, neutral });
            }
        }
        Ok(())
    }

    /// Only the first of a kind is asked for its `place`, since finding a line takes time.
    pub(super) fn count(&mut self, oddity: Oddity, place: impl FnOnce() -> String) {
        self.oddities.entry(oddity).or_insert_with(|| Occurrences { count: 0, first_place: place() }).count += 1;
    }

    pub(super) fn add_notice(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub(super) fn has_games(&self) -> bool {
        !self.games.is_empty()
    }

    /// `sources` names the files, for a message.
    pub(super) fn finish(self, sources: &str) -> Result<ImportedGames> {
        let mut left_out = Vec::new();
        if self.games_against_self > 0 {
            let games = counted(self.games_against_self, "game");
            left_out.push(format!("Left out: {games} with the same player in both seats."));
        }
        left_out.extend(self.oddities.iter().map(|(&oddity, occurrences)| oddity_notice(oddity, occurrences)));
        if !self.has_games() {
            let cause = format!("{sources} holds no game between two different players");
            return Err(Error::Input([vec![cause], left_out].concat().join("\n")));
        }
        let Self { players, are_of_bots, selection, seeds, mut games, .. } = self;
        let mut notices = seeds.group(&mut games);
        notices.extend(self.notices);
        notices.extend(players.notice());
        notices.extend(left_out);
        notices.extend(selection.apply(players.names(), &mut games)?);
        let (names, new_ids) = players.renumber(&mut games);
        let mut forfeits = vec![0; names.len()];
        for (players, count) in self.forfeits {
            // A player who is left out takes their games with them.
            if let [Some(loser), Some(_)] = players.map(|id| new_ids[id as usize]) {
                forfeits[loser as usize] += count;
            }
        }
        Selection::check_size(names.len())?;
        Ok(ImportedGames { names, games, forfeits, notices, are_of_bots })
    }
}

fn oddity_notice(oddity: Oddity, Occurrences { count, first_place }: &Occurrences) -> String {
    let games = counted(*count, "game");
    match oddity {
        Oddity::NoResult => format!("Left out: {games} without a result (first at {first_place})."),
        Oddity::UnknownPlayer => format!("Left out: {games} with an unknown player (first at {first_place})."),
        Oddity::TwoResults => {
            format!(
                "The Result tag was believed in {games} whose moves end in another result (first at {first_place})."
            )
        }
    }
}
