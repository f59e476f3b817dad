//! A tournament's results in a terminal.

use super::table::Table;
use crate::core::input::text::{listed, printable};
use crate::core::rows::decimal;
use crate::harness::tournament::Standings;

/// A larger crosstable is too wide to read; `pairs.csv` has it.
const MOST_IN_CROSSTABLE: usize = 12;

pub(crate) fn standings_text(standings: &Standings) -> String {
    let mut table =
        Table::new([">#", "Bot", ">Games", ">Wins", ">Draws", ">Losses", ">Score", ">Elo", ">95% interval"]);
    for (rank, bot) in (1..).zip(&standings.bots) {
        let counts = [bot.games, bot.wins, bot.draws, bot.losses].map(|count| count.to_string());
        let figures = [percent(bot.score), decimal(bot.elo, 0), interval(bot.elo_low, bot.elo_high)];
        table.row([format!("{rank}"), bot.bot.clone()].into_iter().chain(counts).chain(figures));
    }
    let crosstable = if (2..=MOST_IN_CROSSTABLE).contains(&standings.bots.len()) {
        format!("{}\n", crosstable(standings))
    } else {
        String::new()
    };
    let remarks =
        [first_seat_text(standings)].into_iter().chain(mix_text(standings)).chain(standings.notices.iter().cloned());
    format!("{table}\n{crosstable}{}", remarks.map(|remark| printable(&remark) + "\n").collect::<String>())
}

/// A share to a tenth of a percent, which shows 0 or 100 only when it is just that.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * if share > 0.0 && share < 1.0 { share.clamp(0.001, 0.999) } else { share })
}

pub(crate) fn interval(low: f64, high: f64) -> String {
    format!("{} to {}", decimal(low, 0), decimal(high, 0))
}

pub(crate) fn first_seat_text(standings: &Standings) -> String {
    let seat = standings.first_seat;
    format!(
        "Player 1 scores {}; moving first is worth {} Elo ({}).",
        percent(seat.score),
        decimal(seat.elo, 0),
        interval(seat.elo_low, seat.elo_high)
    )
}

pub(crate) fn mix_text(standings: &Standings) -> Option<String> {
    let parts = standings.bots.iter().filter_map(|bot| {
        bot.mix.filter(|&share| share >= 0.0005).map(|share| format!("{} {}", percent(share), bot.bot))
    });
    standings.bots.first()?.mix.map(|_| format!("The equilibrium mix, which no bot beats: {}.", listed(parts, "and")))
}

fn crosstable(standings: &Standings) -> Table {
    let ranks = (1..=standings.bots.len()).map(|rank| format!(">{rank}"));
    let mut table = Table::new([">#".into(), "Win-draw-loss".into()].into_iter().chain(ranks));
    for (rank, (bot, records)) in (1..).zip(standings.bots.iter().zip(&standings.records)) {
        let cells = records.iter().map(|record| match record.games() {
            0 => "-".into(),
            _ => format!("{}-{}-{}", record.wins, record.draws, record.losses),
        });
        table.row([format!("{rank}"), bot.bot.clone()].into_iter().chain(cells));
    }
    table
}
