//! The table of a tournament.

use super::rows::{Row, heading, to_csv};
use crate::error::Result;
use crate::input::text::listed;
use crate::stats::crosstable::{Crosstable, Played};
use crate::stats::ratings::{Ratings, rate};

/// One bot's results.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub bot: String,
    /// Games played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Its share of the points, from 0 to 1.
    pub score: f64,
    /// Its rating, with the mean of all at 0.
    pub elo: f64,
    /// The lower end of the 95% interval.
    pub elo_low: f64,
    /// The upper end of the 95% interval.
    pub elo_high: f64,
}

/// The results of a tournament.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standings {
    /// Each bot, best first.
    pub bots: Vec<Standing>,
    /// What a reader must know to trust the figures.
    pub notices: Vec<String>,
}

impl Standings {
    /// `games` must have each cluster's games next to each other.
    pub(crate) fn new(names: &[String], games: impl Iterator<Item = Played> + Clone) -> Self {
        let table = Crosstable::new(names.len(), games.clone());
        let ratings = rate(&table, games);
        let standing = |bot: usize| {
            let (record, rating) = (table.total(bot), ratings.players[bot]);
            Standing {
                bot: names[bot].clone(),
                games: record.games(),
                wins: record.wins,
                draws: record.draws,
                losses: record.losses,
                score: record.score(),
                elo: rating.elo,
                elo_low: rating.elo - rating.margin,
                elo_high: rating.elo + rating.margin,
            }
        };
        let mut bots: Vec<Standing> = (0..names.len()).map(standing).collect();
        // By the figure as printed, so that rounding noise cannot reorder equals.
        bots.sort_by_key(|bot| -(bot.elo * 1000.0).round() as i64);
        let notices = notices(names, &bots, &ratings);
        Self { bots, notices }
    }

    pub(crate) fn to_csv(&self) -> Result<Vec<u8>> {
        let columns = ["bot", "games", "wins", "draws", "losses", "score", "elo", "elo_low", "elo_high"];
        let rows = self.bots.iter().map(|bot| {
            let mut row = Row::new();
            row.text(&bot.bot).number(bot.games).number(bot.wins).number(bot.draws).number(bot.losses);
            row.decimal(bot.score, 6).decimal(bot.elo, 3).decimal(bot.elo_low, 3).decimal(bot.elo_high, 3);
            row
        });
        to_csv([heading(&columns)].into_iter().chain(rows))
    }
}

fn notices(names: &[String], bots: &[Standing], ratings: &Ratings) -> Vec<String> {
    let mut notices = Vec::new();
    if ratings.islands.len() > 1 {
        let islands =
            ratings.islands.iter().map(|island| format!("({})", listed(island.iter().map(|&bot| &names[bot]), "and")));
        notices.push(format!(
            "The bots form {} islands that never met: {}. Each is centred on 0, and ratings compare only within one.",
            ratings.islands.len(),
            listed(islands, "and"),
        ));
    }
    for bot in bots.iter().filter(|bot| bot.games > 0) {
        if bot.losses == 0 && bot.wins > 0 {
            notices.push(format!("{} is unbeaten.", bot.bot));
        } else if bot.losses == bot.games {
            notices.push(format!("{} lost every game.", bot.bot));
        }
    }
    if ratings.one_sided {
        notices.push(
            "Some results are wholly one-sided, so the true gap has no upper bound. One imagined draw keeps it finite."
                .into(),
        );
    }
    notices
}
