//! A tournament's results in a terminal.

use super::table::Table;
use crate::arena::Standings;
use crate::arena::rows::decimal;

pub(crate) fn standings_text(standings: &Standings) -> String {
    let mut table =
        Table::new([">#", "Bot", ">Games", ">Wins", ">Draws", ">Losses", ">Score", ">Elo", ">95% interval"]);
    for (rank, bot) in (1..).zip(&standings.bots) {
        let counts = [bot.games, bot.wins, bot.draws, bot.losses].map(|count| count.to_string());
        let interval = format!("{} to {}", decimal(bot.elo_low, 0), decimal(bot.elo_high, 0));
        let figures = [format!("{:.1}%", 100.0 * bot.score), decimal(bot.elo, 0), interval];
        table.row([format!("{rank}"), bot.bot.clone()].into_iter().chain(counts).chain(figures));
    }
    let notices: String = standings.notices.iter().map(|notice| format!("{notice}\n")).collect();
    format!("{table}{notices}")
}
