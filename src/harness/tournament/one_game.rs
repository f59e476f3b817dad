//! One game between two bots.

use super::games_csv::{GameCounts, add_bot_cells};
use super::roster::BotRoster;
use crate::core::error::Result;
use crate::core::game::Outcome;
use crate::core::rows::Row;
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::logs::header::{LogLayout, Ruleset};
use crate::harness::referee::Referee;

pub(crate) struct FinishedGame<G: Contest> {
    /// It holds the last state, the log and any forfeit.
    pub(crate) referee: Referee<G>,
    pub(crate) names: [String; 2],
    /// A notice for each way in which the two bots' terms differ.
    pub(crate) unequal_terms: Vec<String>,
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
    Ok(FinishedGame {
        referee,
        names: seats.map(|bot| roster.label(bot).to_owned()),
        unequal_terms: roster.unequal_terms(),
    })
}

/// A game as a run keeps it.
pub(crate) struct PlayedGame {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) row: Row,
    /// Empty unless it is kept.
    pub(crate) log: Vec<u8>,
}

/// Plays game `number` of a run, between the members at `seats`.
pub(crate) fn play_for_run<G: Contest>(
    roster: &BotRoster<G>,
    number: u64,
    seats: [usize; 2],
    seed: u64,
    keeps_log: bool,
) -> Result<PlayedGame> {
    let mut referee = roster.start_game(seats, seed, keeps_log.then_some(LogLayout::Archived));
    let mut counts = GameCounts::<G>::new();
    while let Some(entry) = referee.let_bot_move(&mut |event| counts.add_event(event))? {
        counts.add_entry(entry);
    }
    let mut row = counts.row(number, seed, seats.map(|bot| roster.label(bot)), &referee.game);
    add_bot_cells(&mut row, &referee);
    Ok(PlayedGame { outcome: referee.game.outcome(), row, log: referee.take_log() })
}
