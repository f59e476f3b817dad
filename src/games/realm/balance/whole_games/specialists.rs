//! The screening of the heroes that have every point in one or two attributes.

use super::ruler::LabRuler;
use super::trial::RulerTrial;
use super::trial_games::{PlayedTrial, play_more};
use crate::core::error::Result;
use crate::harness::lab::Lab;

/// The best so many go on to be measured on fresh seeds.
pub(crate) const FINALISTS: usize = 3;
/// All play a few games, and the best so many then play as many again in all.
const SEMIFINALISTS: usize = 7;

/// All of them, the best first. The first scores flatter, since luck helped to put them first.
pub(super) fn screen(lab: &Lab, ruler: &LabRuler, games_in_all: usize) -> Result<Vec<PlayedTrial>> {
    let mut specialists: Vec<PlayedTrial> = RulerTrial::specialists().into_iter().map(PlayedTrial::unplayed).collect();
    for kept in [specialists.len(), SEMIFINALISTS] {
        let best = &mut specialists[..kept];
        play_more(lab, ruler, &mut Vec::from_iter(&mut *best), games_in_all / 2 / kept)?;
        best.sort_by(|a, b| b.score().value.total_cmp(&a.score().value));
    }
    Ok(specialists)
}
