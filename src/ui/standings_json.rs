//! Standings as one line of JSON.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use crate::harness::tournament::{Standing, Standings};

/// A row of `standings.csv`.
#[derive(Serialize)]
struct BotJson<'a, Further> {
    bot: &'a str,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    score: f64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    mix: Option<f64>,
    forfeits: u64,
    #[serde(flatten)]
    further: Further,
}

/// `further` gives any more fields of the bot at a place.
pub(crate) fn json_line<F: Serialize>(standings: &Standings, folder: &Path, further: impl Fn(usize) -> F) -> String {
    let bots = standings.bots.iter().enumerate().map(|(place, standing)| {
        let &Standing { ref bot, games, wins, draws, losses, score, elo, elo_low, elo_high, mix, forfeits } = standing;
        BotJson {
            bot,
            games,
            wins,
            draws,
            losses,
            score,
            elo,
            elo_low,
            elo_high,
            mix,
            forfeits,
            further: further(place),
        }
    });
    let seat = standings.first_seat;
    let line = json!({
        "folder": folder.to_string_lossy(),
        "games": standings.games(),
        "standings": bots.collect::<Vec<_>>(),
        "first_seat": { "score": seat.score, "elo": seat.elo, "elo_low": seat.elo_low, "elo_high": seat.elo_high },
        "notices": standings.notices,
    });
    format!("{line}\n")
}
