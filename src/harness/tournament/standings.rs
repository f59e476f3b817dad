//! The table of a tournament.

use super::standings_notices as notices;
use crate::core::error::{Error, Result};
use crate::core::rows::{Row, heading, to_csv};
use crate::stats::crosstable::{Crosstable, Pair, RatedGame, Record, SeatRecords};
use crate::stats::equilibrium::equilibrium;
use crate::stats::graph::circle;
use crate::stats::ratings::{MOST_CLOSELY_LINKED, Method, Rating, SeatFinding, SeatModel, Unratable, rate};
use crate::stats::seat::first_seat_advantage;
use crate::stats::{ELO_PER_LOGIT, Z_95, logistic};

/// Those of `standings.csv`.
pub(crate) const COLUMNS: [&str; 11] =
    ["bot", "games", "wins", "draws", "losses", "score", "elo", "elo_low", "elo_high", "mix", "forfeits"];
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
    /// The games that it lost by a fault of its own, which are among its losses.
    pub forfeits: u64,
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
    /// What the texts call those who are rated: "bot" or "player".
    pub(crate) noun: &'static str,
    /// How the ratings treat the first seat. `None` if no game had one, and `first_seat` means nothing.
    pub(crate) seat_model: Option<SeatModel>,
    /// For each place in `bots`, whether it still plays. Only those get notices of their own.
    pub(super) is_current: Vec<bool>,
    table: Crosstable,
    /// For each place in `bots`, its number in `table`.
    ranking: Vec<usize>,
}

impl Standings {
    /// `games` must have each cluster's games next to each other.
    pub(crate) fn new(
        names: &[String],
        games: impl Iterator<Item = RatedGame> + Clone,
        method: Method<'_>,
        noun: &'static str,
    ) -> Result<Self> {
        let table = Crosstable::new(names.len(), games.clone());
        let ratings = rate(&table, games.clone(), method).map_err(refusal)?;
        let elo: Vec<f64> = ratings.players.iter().map(|rating| rating.elo).collect();
        let ranking = ranking(names, &elo);
        let totals = table.totals();
        let bots = ranking.iter().map(|&bot| Standing::new(&names[bot], totals[bot], ratings.players[bot])).collect();
        let (used_model, advantage) = match ratings.seat {
            SeatFinding::Fitted { advantage, .. } => (SeatModel::Fitted, advantage),
            _ => {
                let (elo, margin) = first_seat_advantage(&table, &elo, games.clone());
                (SeatModel::Ignored, Rating { elo, margin })
            }
        };
        let seat_record = table.first_seat();
        let is_current = |bot: &usize| match method {
            Method::Plain(_) => true,
            Method::Adaptive { centre } => centre.contains(bot),
        };
        let mut standings = Self {
            bots,
            first_seat: FirstSeat::new(seat_record, advantage),
            notices: Vec::new(),
            noun,
            seat_model: (seat_record.games() > 0).then_some(used_model),
            is_current: ranking.iter().map(is_current).collect(),
            table,
            ranking,
        };
        // A ladder has many pairings with few games in each, which cannot show a mix or a circle.
        let has_full_pairings = matches!(method, Method::Plain(_));
        if has_full_pairings && ratings.islands.len() == 1 {
            standings.add_mix();
        }
        let mut notices = Vec::from_iter(notices::of_seats(names, &standings.table, ratings.seat, method.seat_model()));
        notices.extend(notices::of_ratings(names, &standings, &ratings));
        notices.extend(notices::of_few_seeds(games));
        if has_full_pairings {
            notices.extend(standings.circle().map(|places| notices::of_circle(&standings, &places)));
        }
        standings.notices = notices;
        Ok(standings)
    }

    /// Sets each bot's forfeits from its number among the names that were rated.
    pub(crate) fn count_forfeits(&mut self, forfeits_of: impl Fn(usize) -> u64) {
        for (bot, &number) in self.bots.iter_mut().zip(&self.ranking) {
            bot.forfeits = forfeits_of(number);
        }
    }

    /// The record of one place in `bots` against another.
    pub(crate) fn record(&self, place: usize, other: usize) -> Record {
        self.table.between(self.ranking[place], self.ranking[other]).total()
    }

    pub(crate) fn games(&self) -> u64 {
        self.bots.iter().map(|bot| bot.games).sum::<u64>() / 2
    }

    /// The pairs that met, by their places and with the better one as `player`.
    fn pairs_by_place(&self) -> impl Iterator<Item = Pair> {
        let mut place_of = vec![0; self.bots.len()];
        for (place, &bot) in self.ranking.iter().enumerate() {
            place_of[bot] = place;
        }
        self.table.pairs().map(move |Pair { player, other, records }| match [place_of[player], place_of[other]] {
            [player, other] if player < other => Pair { player, other, records },
            [other, player] => Pair { player, other, records: records.reversed() },
        })
    }

    /// The score that the ratings predict for a place against another, with a seat worth so much Elo.
    fn predicted_score(&self, place: usize, other: usize, seat: f64) -> f64 {
        logistic((self.bots[place].elo - self.bots[other].elo + seat) / ELO_PER_LOGIT)
    }

    /// The points that a place owes to its seats in its games against another, if the seat was fitted.
    fn points_from_seats(&self, Pair { player: place, other, records }: Pair) -> f64 {
        if self.seat_model != Some(SeatModel::Fitted) {
            return 0.0;
        }
        let SeatRecords { first, second, .. } = records;
        let gain = |seat: f64| self.predicted_score(place, other, seat) - self.predicted_score(place, other, 0.0);
        first.games() as f64 * gain(self.first_seat.elo) + second.games() as f64 * gain(-self.first_seat.elo)
    }

    /// Gives each bot its share of the mix that no bot beats. Where two never met, their ratings predict their score.
    fn add_mix(&mut self) {
        const EVEN_SCORE: f64 = 0.5;
        let mix = equilibrium(self.bots.len(), |place, other| {
            let records = self.table.between(self.ranking[place], self.ranking[other]);
            let points = records.total().points() - self.points_from_seats(Pair { player: place, other, records });
            let score = match records.total().games() {
                0 => self.predicted_score(place, other, 0.0),
                games => points / games as f64,
            };
            score.clamp(0.0, 1.0) - EVEN_SCORE
        });
        for (bot, share) in self.bots.iter_mut().zip(mix.unwrap_or_default()) {
            bot.mix = Some(share);
        }
    }

    /// Places of which each beats the next and the last beats the first, if there are such.
    fn circle(&self) -> Option<Vec<usize>> {
        let mut beaten = vec![Vec::new(); self.bots.len()];
        for pair in self.pairs_by_place() {
            let Record { wins, losses, .. } = pair.records.total();
            let lead = wins as f64 - losses as f64 - 2.0 * self.points_from_seats(pair);
            // A lead counts only if a sign test finds it to be more than luck.
            let luck = Z_95 * ((wins + losses).max(1) as f64).sqrt();
            if lead > luck {
                beaten[pair.player].push(pair.other);
            } else if lead < -luck {
                beaten[pair.other].push(pair.player);
            }
        }
        circle(&beaten)
    }

    pub(crate) fn to_csv(&self) -> Result<Vec<u8>> {
        to_csv([heading(&COLUMNS)].into_iter().chain(self.bots.iter().map(Standing::row)))
    }

    /// A row for each two bots that met, with the better placed one's results.
    pub(crate) fn pairs_csv(&self) -> Result<Vec<u8>> {
        let columns = ["bot", "opponent", "games", "wins", "draws", "losses", "score"];
        let mut pairs: Vec<Pair> = self.pairs_by_place().collect();
        pairs.sort_by_cached_key(|pair| (pair.player, pair.other));
        let rows = pairs.into_iter().map(|pair| self.pair_row(pair));
        to_csv([heading(&columns)].into_iter().chain(rows))
    }

    fn pair_row(&self, Pair { player: place, other, records }: Pair) -> Row {
        let record = records.total();
        let mut row = Row::new();
        row.text(&self.bots[place].bot).text(&self.bots[other].bot).number(record.games());
        row.number(record.wins).number(record.draws).number(record.losses).decimal(record.score(), SCORE_PLACES);
        row
    }
}

impl Standing {
    /// Its cells under [`COLUMNS`].
    pub(crate) fn row(&self) -> Row {
        let mut row = Row::new();
        row.text(&self.bot).number(self.games).number(self.wins).number(self.draws).number(self.losses);
        row.decimal(self.score, SCORE_PLACES);
        for elo in [self.elo, self.elo_low, self.elo_high] {
            row.decimal(elo, ELO_PLACES);
        }
        match self.mix {
            Some(share) => row.decimal(share, MIX_PLACES),
            None => row.text(""),
        };
        row.number(self.forfeits);
        row
    }

    fn new(name: &str, record: Record, rating: Rating) -> Self {
        Self {
            bot: name.into(),
            games: record.games(),
            wins: record.wins,
            draws: record.draws,
            losses: record.losses,
            score: record.score(),
            elo: rating.elo,
            elo_low: rating.elo - rating.margin,
            elo_high: rating.elo + rating.margin,
            mix: None,
            forfeits: 0,
        }
    }
}

impl FirstSeat {
    fn new(record: Record, Rating { elo, margin }: Rating) -> Self {
        Self { score: record.score(), elo, elo_low: elo - margin, elo_high: elo + margin }
    }
}

fn refusal(cause: Unratable) -> Error {
    Error::Input(match cause {
        Unratable::TooLinked => format!(
            "these players are over the limit of {MOST_CLOSELY_LINKED} who have many different opponents; \
             rate the most active with --min-games"
        ),
        Unratable::Unsettled => "the ratings do not settle, because the results are too one-sided or the counts of \
                                 games too unequal; try --plain or --min-games"
            .into(),
    })
}

/// The bots, best first. They are sorted by Elo as it is printed, so that rounding noise cannot reorder equals.
fn ranking(names: &[String], elo: &[f64]) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..names.len()).collect();
    ranking.sort_by_key(|&bot| (-(elo[bot] * ELO_STEPS_PER_POINT).round() as i64, &names[bot]));
    ranking
}
