//! One game between two bots.

use super::roster::BotRoster;
use crate::core::error::Result;
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::logs::header::{LogLayout, Ruleset};
use crate::harness::referee::Referee;

pub(crate) struct FinishedGame<G: Contest> {
    /// It holds the last state, the log and any forfeit.
    pub(crate) referee: Referee<G>,
    pub(crate) names: [String; 2],
}

/// Plays the game that a tournament would play with this seed.
pub(crate) fn play_one_game<G: Contest>(
    ruleset: Ruleset<G>,
    entrants: &[Entrant<G>; 2],
    seed: u64,
) -> Result<FinishedGame<G>> {
    let roster = BotRoster::new(ruleset, entrants)?;
    let seats = [0, 1];
    let mut referee = roster.start_game(seats, seed, Some(LogLayout::Standalone));
    referee.let_bots_play()?;
    Ok(FinishedGame { referee, names: seats.map(|bot| roster.label(bot).to_owned()) })
}
