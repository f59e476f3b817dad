//! The games that each bot's page lists.

use std::collections::BTreeMap;

use crate::core::game::Side;
use crate::harness::ladder::game_store::GameResult;
use crate::harness::ladder::registry::VersionId;
use crate::harness::ladder::results::LadderResults;
use crate::harness::tournament::half_points;
use crate::stats::crosstable::Record;

const MOST_LISTED_FORFEITS: usize = 12;

/// One game, from one version's seat.
#[derive(Clone, Copy)]
pub(super) struct OwnGame {
    pub(super) number: u64,
    pub(super) side: Side,
    pub(super) result: GameResult,
}

impl OwnGame {
    pub(super) fn version(&self) -> VersionId {
        self.result.seats[self.side]
    }

    pub(super) fn opponent(&self) -> VersionId {
        self.result.seats[self.side.other()]
    }

    pub(super) fn half_points(&self) -> u8 {
        half_points::scored_by(self.side, self.result.winner)
    }
}

/// What one bot's page shows of its games.
#[derive(Default)]
pub(super) struct BotGames {
    /// Of all its versions, the latest first.
    pub(super) forfeits: Vec<OwnGame>,
    /// The rest is of its latest version that has played.
    pub(super) version: Option<VersionId>,
    pub(super) records: BTreeMap<VersionId, Record>,
    best_win: Option<OwnGame>,
    worst_loss: Option<OwnGame>,
    /// The latest first.
    latest: Vec<OwnGame>,
}

impl BotGames {
    /// By the name of each bot that has a version.
    pub(super) fn of_all(results: &LadderResults, replays: usize) -> BTreeMap<&str, Self> {
        let versions = &results.registry.versions;
        let mut all: BTreeMap<&str, Self> = versions.iter().map(|version| (&*version.name, Self::default())).collect();
        for (number, &result) in results.store.games.iter().enumerate().rev() {
            for side in Side::BOTH {
                let game = OwnGame { number: number as u64, side, result };
                all.entry(&versions[game.version()].name).or_default().add(game, results, replays);
            }
        }
        all
    }

    /// The games must come from the latest to the first.
    fn add(&mut self, game: OwnGame, results: &LadderResults, replays: usize) {
        if game.result.forfeiter() == Some(game.version()) && self.forfeits.len() < MOST_LISTED_FORFEITS {
            self.forfeits.push(game);
        }
        if *self.version.get_or_insert(game.version()) != game.version() {
            return;
        }
        self.records.entry(game.opponent()).or_default().count(game.half_points());
        if self.latest.len() < replays {
            self.latest.push(game);
        }
        let opponent_elo =
            |game: OwnGame| results.version(game.opponent()).standing.map_or(0.0, |standing| standing.elo);
        match game.half_points() {
            _ if game.result.forfeiter().is_some() => {}
            half_points::WIN if self.best_win.is_none_or(|best| opponent_elo(game) > opponent_elo(best)) => {
                self.best_win = Some(game);
            }
            half_points::LOSS if self.worst_loss.is_none_or(|worst| opponent_elo(game) < opponent_elo(worst)) => {
                self.worst_loss = Some(game);
            }
            _ => {}
        }
    }

    /// At most `replays` different games, each with why it is among them.
    pub(super) fn to_watch(&self, replays: usize) -> Vec<(&'static str, OwnGame)> {
        let candidates = [
            ("Best win", self.best_win.as_slice()),
            ("Worst loss", self.worst_loss.as_slice()),
            ("Forfeit", &self.forfeits[..self.forfeits.len().min(replays.div_ceil(3))]),
            ("Recent", &self.latest),
        ];
        let mut chosen: Vec<(&str, OwnGame)> = Vec::new();
        for (reason, games) in candidates {
            for &game in games {
                if chosen.len() < replays && chosen.iter().all(|(_, other)| other.number != game.number) {
                    chosen.push((reason, game));
                }
            }
        }
        chosen
    }
}
