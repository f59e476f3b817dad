//! One game between two bots.

use super::roster::Roster;
use crate::core::error::Result;
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::logs::header::{LogLayout, Ruleset};
use crate::harness::referee::Referee;

/// Plays the game that a tournament would play with this seed. Returns it with the players' names.
pub(crate) fn play_match<G: Contest>(
    ruleset: Ruleset<G>,
    entrants: &[Entrant<G>; 2],
    seed: u64,
) -> Result<(Referee<G>, Vec<String>)> {
    let roster = Roster::new(ruleset, entrants)?;
    let mut referee = roster.start_game([0, 1], seed, Some(LogLayout::Standalone));
    referee.let_bots_play(&mut |_| {})?;
    Ok((referee, roster.labels()))
}
