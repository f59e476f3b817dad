//! Why a command is not accepted. Each room lists its own reasons.

use super::economy::EconomyRefusal;
use super::fights::FightRefusal;
use super::heroes::HeroRefusal;
use super::map::MapRefusal;
use super::objects::ObjectRefusal;
use super::setup::SetupRefusal;
use super::simulation::SimulationRefusal;
use crate::games::battle::engine as battle;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the count must be 1 or more")]
    ZeroCount,
    #[error("the choices run from 1 to {choices}")]
    NoSuchChoice { choices: usize },
    #[error(transparent)]
    Setup(#[from] SetupRefusal),
    #[error(transparent)]
    Economy(#[from] EconomyRefusal),
    #[error(transparent)]
    Hero(#[from] HeroRefusal),
    #[error(transparent)]
    Map(#[from] MapRefusal),
    #[error(transparent)]
    Object(#[from] ObjectRefusal),
    #[error(transparent)]
    Simulation(#[from] SimulationRefusal),
    #[error(transparent)]
    Fight(#[from] FightRefusal),
    #[error(transparent)]
    Battle(#[from] battle::Refusal),
}

pub(super) fn check_count(count: u32) -> Result<(), Refusal> {
    if count == 0 { Err(Refusal::ZeroCount) } else { Ok(()) }
}

/// Returns the index of the choice that a player's `number`, which counts from 1, means.
pub(super) fn check_choice_number(number: u32, choices: usize) -> Result<usize, Refusal> {
    (number as usize).checked_sub(1).filter(|&index| index < choices).ok_or(Refusal::NoSuchChoice { choices })
}
