//! The table of a tournament.

use crate::core::error::Result;
use crate::core::prose::listed;
use crate::core::rows::{Row, heading, to_csv};
use crate::stats::crosstable::{Crosstable, RatedGame, Record};
use crate::stats::equilibrium::{circle, equilibrium};
use crate::stats::ratings::{Ratings, rate};
use crate::stats::seat::first_seat_advantage;
use crate::stats::{ELO_PER_LOGIT, Z_95, logistic};

/// With fewer seeds than this, the standings carry a notice.
const FEW_SEEDS: usize = 10;
/// `standings.csv` has Elo to a thousandth.
const ELO_PLACES: usize = 3;
const ELO_STEPS_PER_POINT: f64 = 1000.0;
const SCORE_PLACES: usize = 6;
const MIX_PLACES: usize = 4;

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
    /// Its share of the mix of bots that no bot beats, from 0 to 1. Pools of over 200, or in islands, have none.
    pub mix: Option<f64>,
}

/// What moving first is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FirstSeat {
    /// Player 1's share of the points, from 0 to 1.
    pub score: f64,
    /// The advantage in Elo, beyond what the ratings explain.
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
    /// What moving first is worth.
    pub first_seat: FirstSeat,
    /// What a reader must know to trust the figures.
    pub notices: Vec<String>,
    /// For each place in `bots`, its record against each other place.
    pub(crate) records: Vec<Vec<Record>>,
}

impl Standings {
    /// `games` must have each cluster's games next to each other.
    pub(crate) fn new(names: &[String], games: impl Iterator<Item = RatedGame> + Clone) -> Self {
        let table = Crosstable::new(names.len(), games.clone());
        let ratings = rate(&table, games.clone());
        let elo: Vec<f64> = ratings.players.iter().map(|rating| rating.elo).collect();
        let ranking = ranking(names, &elo);
        let records: Vec<Vec<Record>> =
            ranking.iter().map(|&bot| ranking.iter().map(|&other| table.between(bot, other)).collect()).collect();
        let ranked_elo: Vec<f64> = ranking.iter().map(|&bot| elo[bot]).collect();
        let mix = if ratings.islands.len() == 1 { equilibrium_mix(&records, &ranked_elo) } else { None };
        let mut bots = Vec::new();
        for (place, &bot) in ranking.iter().enumerate() {
            let record = table.total(bot);
            let rating = ratings.players[bot];
            bots.push(Standing {
                bot: names[bot].clone(),
                games: record.games(),
                wins: record.wins,
                draws: record.draws,
                losses: record.losses,
                score: record.score(),
                elo: rating.elo,
                elo_low: rating.elo - rating.margin,
                elo_high: rating.elo + rating.margin,
                mix: mix.as_ref().map(|mix| mix[place]),
            });
        }
        let first_seat = FirstSeat::estimate(&table, &elo, games.clone());
        let mut notices = rating_notices(names, &bots, &ratings);
        if has_few_seeds(games) {
            notices.push(format!("There are fewer than {FEW_SEEDS} seeds, so the intervals themselves are rough."));
        }
        notices.extend(circle_notice(&bots, &records));
        Self { bots, first_seat, notices, records }
    }

    pub(crate) fn to_csv(&self) -> Result<Vec<u8>> {
        let columns = ["bot", "games", "wins", "draws", "losses", "score", "elo", "elo_low", "elo_high", "mix"];
        let rows = self.bots.iter().map(|bot| {
            let mut row = Row::new();
            row.text(&bot.bot).number(bot.games).number(bot.wins).number(bot.draws).number(bot.losses);
            row.decimal(bot.score, SCORE_PLACES);
            for elo in [bot.elo, bot.elo_low, bot.elo_high] {
                row.decimal(elo, ELO_PLACES);
            }
            match bot.mix {
                Some(share) => row.decimal(share, MIX_PLACES),
                None => row.text(""),
            };
            row
        });
        to_csv([heading(&columns)].into_iter().chain(rows))
    }

    /// A row for each two bots that met, with the better placed one's results.
    pub(crate) fn pairs_csv(&self) -> Result<Vec<u8>> {
        let columns = ["bot", "opponent", "games", "wins", "draws", "losses", "score"];
        let bots = self.bots.len();
        let places = (0..bots).flat_map(|place| (place + 1..bots).map(move |other| (place, other)));
        let rows = places.filter_map(|(place, other)| self.pair_row(place, other));
        to_csv([heading(&columns)].into_iter().chain(rows))
    }

    fn pair_row(&self, place: usize, other: usize) -> Option<Row> {
        let record = self.records[place][other];
        if record.games() == 0 {
            return None;
        }
        let mut row = Row::new();
        row.text(&self.bots[place].bot).text(&self.bots[other].bot).number(record.games());
        row.number(record.wins).number(record.draws).number(record.losses).decimal(record.score(), SCORE_PLACES);
        Some(row)
    }
}

impl FirstSeat {
    fn estimate(table: &Crosstable, elo: &[f64], games: impl Iterator<Item = RatedGame> + Clone) -> Self {
        let (advantage, margin) = first_seat_advantage(table, elo, games);
        Self {
            score: table.first_seat().score(),
            elo: advantage,
            elo_low: advantage - margin,
            elo_high: advantage + margin,
        }
    }
}

/// The bots, best first. They are sorted by Elo as it is printed, so that rounding noise cannot reorder equals.
fn ranking(names: &[String], elo: &[f64]) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..names.len()).collect();
    ranking.sort_by_key(|&bot| (-(elo[bot] * ELO_STEPS_PER_POINT).round() as i64, &names[bot]));
    ranking
}

/// Each place's share of the mix that no bot beats. Where two never met, their ratings predict their score.
fn equilibrium_mix(records: &[Vec<Record>], elo: &[f64]) -> Option<Vec<f64>> {
    const EVEN_SCORE: f64 = 0.5;
    equilibrium(records.len(), |place, other| {
        let record = records[place][other];
        let score =
            if record.games() > 0 { record.score() } else { logistic((elo[place] - elo[other]) / ELO_PER_LOGIT) };
        score - EVEN_SCORE
    })
}

fn has_few_seeds(games: impl Iterator<Item = RatedGame>) -> bool {
    let mut seeds = 0;
    let mut last_cluster = None;
    for game in games {
        if last_cluster != Some(game.cluster) {
            last_cluster = Some(game.cluster);
            seeds += 1;
        }
        if seeds == FEW_SEEDS {
            return false;
        }
    }
    true
}

/// Names bots of which each beats the next and the last beats the first, if there are such.
fn circle_notice(bots: &[Standing], records: &[Vec<Record>]) -> Option<String> {
    // A lead counts only if a sign test finds it to be more than luck.
    let beats = |place: usize, other: usize| {
        let Record { wins, losses, .. } = records[place][other];
        wins as f64 - losses as f64 > Z_95 * ((wins + losses) as f64).sqrt()
    };
    let circle = circle(bots.len(), beats)?;
    let names: Vec<&str> = circle.iter().chain(circle.first()).map(|&place| bots[place].bot.as_str()).collect();
    Some(format!(
        "Bots beat each other in a circle, which Elo hides: {}. Go by the crosstable and the mix.",
        names.join(" > ")
    ))
}

fn rating_notices(names: &[String], bots: &[Standing], ratings: &Ratings) -> Vec<String> {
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
