//! The joint Bradley-Terry fit, with intervals that allow for games sharing their luck.

mod comparisons;
mod fit;
mod intervals;
mod scatter;
mod seat_checks;

pub(crate) use self::comparisons::point_sharing_groups;
use self::comparisons::{PairComparison, comparisons};
use self::fit::{Prior, RatingFit, shift_to_mean_of};
use super::ELO_PER_LOGIT;
use super::crosstable::{Crosstable, RatedGame};
use super::graph::connected_groups;
use super::sparse::{Pattern, triangle};

/// So many players can be rated whoever met whom. More can be if that takes no more memory.
pub(crate) const MOST_CLOSELY_LINKED: usize = 5000;

/// What a fit does about the advantage of the first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SeatModel {
    /// It is taken to be 0, which does no harm where players have both seats equally often.
    Ignored,
    /// It is one more unknown.
    Fitted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub(crate) elo: f64,
    /// Half the width of the 95% interval.
    pub(crate) margin: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SeatFinding {
    /// The seat was ignored, and there is no sign that this matters.
    Harmless,
    /// The seat was ignored, which distorts ratings, and most of all this player's.
    Distorts { player: usize },
    /// Any advantage explains the games equally well, so it was ignored.
    Inseparable,
    /// With `one_sided`, the plain fit would be infinite, and an imagined draw keeps it finite.
    Fitted { advantage: Rating, one_sided: bool },
}

pub(crate) struct Ratings {
    pub(crate) players: Vec<Rating>,
    /// Groups that never met each other. Each is centred on 0 by itself.
    pub(crate) islands: Vec<Vec<usize>>,
    /// Whether some group took every point from the rest, so that the plain fit would be infinite.
    pub(crate) one_sided: bool,
    pub(crate) seat: SeatFinding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unratable {
    /// Over [`MOST_CLOSELY_LINKED`] players, with too many different opponents.
    TooLinked,
    /// Rounding kept the fit from settling.
    Unsettled,
}

/// How games are rated.
#[derive(Clone, Copy)]
pub(crate) enum Method<'a> {
    /// By maximum likelihood, with the mean of each island at 0.
    Plain(SeatModel),
    /// For games whose pairings were chosen by earlier results, and played from both seats. A lucky player then meets
    /// stronger ones, which stretches the plain fit's scale. A prior as wide as the pool takes that out again.
    Adaptive {
        /// The players whose mean is 0, on each island that has any of them.
        centre: &'a [usize],
    },
}

impl Method<'_> {
    pub(crate) fn seat_model(self) -> SeatModel {
        match self {
            Self::Plain(seat_model) => seat_model,
            Self::Adaptive { .. } => SeatModel::Ignored,
        }
    }
}

/// Rates the players of `table`. `games` are the same games one by one, with those of each cluster together.
pub(crate) fn rate(
    table: &Crosstable,
    games: impl Iterator<Item = RatedGame> + Clone,
    method: Method<'_>,
) -> Result<Ratings, Unratable> {
    let players = table.players();
    let islands = islands(table);
    let is_separable = seat_checks::is_separable(table);
    let seat_model = if is_separable { method.seat_model() } else { SeatModel::Ignored };
    let mut comparisons = comparisons(table, seat_model);
    let one_sided = comparisons.iter().any(|comparison| comparison.imagined > 0.0);
    let seat_is_one_sided = seat_model == SeatModel::Fitted && !seat_checks::is_bounded(players, &comparisons);
    if seat_is_one_sided {
        comparisons.push(PairComparison::IMAGINED_DRAW_OF_SEATS);
    }
    let links = comparisons.iter().flat_map(|comparison| comparison.entries(players, 0.0)).map(|entry| entry.unknowns);
    let pattern = Pattern::new(players + 1, links, triangle(MOST_CLOSELY_LINKED + 1)).ok_or(Unratable::TooLinked)?;
    let (prior, centre) = match method {
        Method::Plain(_) => (None, &[][..]),
        Method::Adaptive { centre } => (Some(Prior::of_pool(table, games.clone())), centre),
    };
    let fit = RatingFit::new(&pattern, &comparisons, &islands, seat_model, prior).ok_or(Unratable::Unsettled)?;
    let centres: Vec<Vec<usize>> = islands.iter().map(|island| centre_of(island, centre)).collect();
    let margins = intervals::margins(&fit, &centres, games);
    let mut strengths = fit.strengths.clone();
    if !centre.is_empty() {
        for (island, centre) in islands.iter().zip(&centres) {
            shift_to_mean_of(centre, island, &mut strengths);
        }
    }
    let rating =
        |unknown: usize| Rating { elo: strengths[unknown] * ELO_PER_LOGIT, margin: margins[unknown] * ELO_PER_LOGIT };
    let seat = match seat_model {
        SeatModel::Fitted => SeatFinding::Fitted { advantage: rating(players), one_sided: seat_is_one_sided },
        SeatModel::Ignored if is_separable => seat_checks::distortion(table, &fit, &margins),
        SeatModel::Ignored => SeatFinding::Inseparable,
    };
    let players = (0..players).map(rating).collect();
    Ok(Ratings { players, islands, one_sided, seat })
}

/// Those of an island who are in `centre`, or else all of them.
fn centre_of(island: &[usize], centre: &[usize]) -> Vec<usize> {
    let members: Vec<usize> = island.iter().copied().filter(|player| centre.contains(player)).collect();
    if members.is_empty() { island.to_vec() } else { members }
}

fn islands(table: &Crosstable) -> Vec<Vec<usize>> {
    let mut opponents = vec![Vec::new(); table.players()];
    for pair in table.pairs() {
        opponents[pair.player].push(pair.other);
        opponents[pair.other].push(pair.player);
    }
    connected_groups(&opponents)
}
