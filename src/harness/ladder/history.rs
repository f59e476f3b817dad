//! Ratings over time: what the games up to each of some moments say, on today's scale.

use std::collections::{BTreeMap, BTreeSet};

use super::game_store::{GameResult, rated_games};
use super::progress::Day;
use super::registry::{Registry, Status, VersionId};
use crate::core::error::Result;
use crate::core::rows::{Row, heading, to_csv};
use crate::harness::tournament::schedule::GAMES_PER_PAIR;
use crate::stats::ELO_PER_LOGIT;
use crate::stats::crosstable::Crosstable;
use crate::stats::rough_fit::RoughFit;

/// The moments are the ends of so many equal stretches of games, and of at most so many days.
const STRETCHES: u64 = 16;
const MOST_DAYS: usize = 32;

pub(crate) struct Moment {
    /// How many had been played.
    pub(crate) games: u64,
    pub(crate) date: String,
}

/// One bot's rating at one moment.
#[derive(Clone, Copy)]
pub(crate) struct PastRating {
    /// A place in [`RatingHistory::moments`].
    pub(crate) moment: usize,
    /// The latest that had played by then.
    pub(crate) version: VersionId,
    pub(crate) elo: f64,
}

pub(crate) struct RatingHistory {
    pub(crate) moments: Vec<Moment>,
    /// By the bot's name, in order of time.
    pub(crate) ratings: BTreeMap<String, Vec<PastRating>>,
}

impl RatingHistory {
    /// `elos` has today's rating of each version.
    pub(super) fn new(
        registry: &Registry,
        statuses: &[Status],
        games: &[GameResult],
        days: &[Day],
        elos: &[f64],
    ) -> Self {
        let moments = moments(games.len() as u64, days);
        let today: Vec<f64> = elos.iter().map(|elo| elo / ELO_PER_LOGIT).collect();
        let final_counts = Crosstable::new(elos.len(), rated_games(games, |id| id)).totals();
        let mut ratings: BTreeMap<String, Vec<PastRating>> = BTreeMap::new();
        let mut has_left = vec![false; elos.len()];
        for (moment, &Moment { games: count, .. }) in moments.iter().enumerate() {
            let table = Crosstable::new(elos.len(), rated_games(&games[..count as usize], |id| id));
            let counts = table.totals();
            let is_today = count == games.len() as u64;
            let strengths = if is_today { today.clone() } else { RoughFit::around(&today, &table).strengths };
            let have_played = (0..elos.len()).filter(|&id| counts[id].games() > 0);
            let latest: BTreeMap<&String, VersionId> =
                have_played.map(|id| (&registry.versions[id].name, id)).collect();
            for (name, version) in latest {
                if !has_left[version] {
                    let rating = PastRating { moment, version, elo: strengths[version] * ELO_PER_LOGIT };
                    ratings.entry(name.clone()).or_default().push(rating);
                }
                has_left[version] = statuses[version] == Status::Retired && counts[version] == final_counts[version];
            }
        }
        Self { moments, ratings }
    }

    pub(crate) fn to_csv(&self, registry: &Registry) -> Result<Vec<u8>> {
        let rows = self.ratings.values().flatten().map(|rating| {
            let version = &registry.versions[rating.version];
            let Moment { games, date } = &self.moments[rating.moment];
            let mut row = Row::new();
            row.text(&version.name).text(&version.label()).number(*games).text(date).decimal(rating.elo, 1);
            row
        });
        to_csv([heading(&["name", "bot", "ladder_games", "date", "elo"])].into_iter().chain(rows))
    }
}

fn moments(games: u64, days: &[Day]) -> Vec<Moment> {
    let pairs = games / GAMES_PER_PAIR;
    let mut counts: BTreeSet<u64> =
        (1..=STRETCHES).map(|stretch| pairs * stretch / STRETCHES * GAMES_PER_PAIR).collect();
    counts.extend(days.iter().rev().step_by(days.len().div_ceil(MOST_DAYS).max(1)).map(|day| day.first_game));
    let date_of = |count: u64| days.iter().rfind(|day| day.first_game < count).map(|day| day.date.clone());
    let counts = counts.into_iter().filter(|count| (1..=games).contains(count));
    counts.map(|count| Moment { games: count, date: date_of(count).unwrap_or_default() }).collect()
}
