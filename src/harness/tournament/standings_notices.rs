//! What a reader must know to trust a table of ratings.

use super::{Standing, Standings};
use crate::core::prose::{capitalized, counted, listed};
use crate::stats::crosstable::{Crosstable, RatedGame};
use crate::stats::ratings::{Ratings, SeatFinding, SeatModel};

/// With fewer seeds than this, the standings carry a notice.
const FEW_SEEDS: u64 = 10;
/// More bots than this that won or lost everything do not get a notice each.
const MOST_NAMED_SINGLY: usize = 10;

pub(super) fn of_ratings(names: &[String], standings: &Standings, ratings: &Ratings) -> Vec<String> {
    let mut notices = Vec::new();
    if ratings.islands.len() > 1 {
        let islands =
            ratings.islands.iter().map(|island| format!("({})", listed(island.iter().map(|&bot| &names[bot]), "and")));
        notices.push(format!(
            "The {}s form {} islands that never met: {}. Each is centred on 0, and ratings compare only within one.",
            standings.noun,
            ratings.islands.len(),
            listed(islands, "and"),
        ));
    }
    notices.extend(of_extremes(standings));
    if ratings.one_sided {
        notices.push(
            "Some results are wholly one-sided, so the true gap has no upper bound. One imagined draw keeps it finite."
                .into(),
        );
    }
    notices
}

fn is_unbeaten(bot: &Standing) -> bool {
    bot.losses == 0 && bot.wins > 0
}

/// Those who never lost, and those who always did.
fn extremes(standings: &Standings) -> Vec<&Standing> {
    let current =
        standings.bots.iter().zip(&standings.is_current).filter_map(|(bot, &is_current)| is_current.then_some(bot));
    current.filter(|bot| is_unbeaten(bot) || (bot.losses == bot.games && bot.games > 0)).collect()
}

pub(crate) fn has_many_extremes(standings: &Standings) -> bool {
    extremes(standings).len() > MOST_NAMED_SINGLY
}

fn of_extremes(standings: &Standings) -> Vec<String> {
    let extremes = extremes(standings);
    if extremes.len() <= MOST_NAMED_SINGLY {
        let verdict = |bot| if is_unbeaten(bot) { "is unbeaten" } else { "lost every game" };
        return extremes.into_iter().map(|bot| format!("{} {}.", bot.bot, verdict(bot))).collect();
    }
    let (unbeaten, losers): (Vec<_>, Vec<_>) = extremes.into_iter().partition(|bot| is_unbeaten(bot));
    let groups = [(unbeaten, "went unbeaten"), (losers, "lost every game")];
    let notice = |(bots, verdict): &(Vec<&Standing>, &str)| {
        let names = listed(bots.iter().map(|bot| &bot.bot), "and");
        format!("{} {verdict}: {names}.", counted(bots.len(), standings.noun))
    };
    groups.iter().filter(|(bots, _)| !bots.is_empty()).map(notice).collect()
}

pub(super) fn of_seats(names: &[String], table: &Crosstable, finding: SeatFinding, asked: SeatModel) -> Option<String> {
    let first_seat = table.first_seat();
    match finding {
        _ if first_seat.games() == 0 => None,
        SeatFinding::Harmless | SeatFinding::Fitted { one_sided: false, .. } => None,
        SeatFinding::Fitted { one_sided: true, .. } => Some(
            "The results set no bound on what the first seat is worth. One imagined draw keeps its figure finite."
                .into(),
        ),
        SeatFinding::Inseparable => {
            let outcome = match asked {
                SeatModel::Fitted => "--seat fit has nothing to go by, and the ratings take the seat to be worth 0",
                SeatModel::Ignored => "Whatever it is worth is in the ratings, and not in its own figure",
            };
            Some(format!("The seat cannot be told apart from the ratings, as no two opponents swapped seats. {outcome}."))
        }
        SeatFinding::Distorts { .. } if first_seat.wins == first_seat.games() => Some(
            "Player 1 won every game. If the winner is simply listed first, the figure for moving first means nothing; \
             otherwise uneven seats distort the ratings, which --seat fit corrects."
                .into(),
        ),
        SeatFinding::Distorts { player } => {
            let seatings = table.seatings().filter(|seating| seating.first == player || seating.second == player);
            let games: u64 = seatings.clone().map(|seating| seating.record.games()).sum();
            let as_first: u64 =
                seatings.filter(|seating| seating.first == player).map(|seating| seating.record.games()).sum();
            Some(format!(
                "The seats are uneven and the seat matters, which distorts the ratings and the seat's own figure: \
                 {} was player 1 in {as_first} of {}. Add --seat fit to fit both together.",
                names[player],
                counted(games, "game"),
            ))
        }
    }
}

pub(super) fn of_few_seeds(games: impl Iterator<Item = RatedGame>) -> Option<String> {
    let mut seeds = 0;
    let mut last_cluster = None;
    for game in games {
        if last_cluster != Some(game.cluster) {
            last_cluster = Some(game.cluster);
            seeds += game.times;
        }
        if seeds >= FEW_SEEDS {
            return None;
        }
    }
    Some(format!("There are fewer than {FEW_SEEDS} seeds, so the intervals themselves are rough."))
}

/// Names `places`, of which each beats the next and the last beats the first.
pub(super) fn of_circle(standings: &Standings, places: &[usize]) -> String {
    let names: Vec<&str> =
        places.iter().chain(places.first()).map(|&place| standings.bots[place].bot.as_str()).collect();
    format!(
        "{}s beat each other in a circle, which Elo hides: {}. Go by the crosstable and the mix.",
        capitalized(standings.noun),
        names.join(" > ")
    )
}
