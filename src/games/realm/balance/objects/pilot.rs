//! Who leads the attacking army, and how many fights that leaves time for.

use crate::core::error::{Error, Result};
use crate::core::input::text::quoted;
use crate::games::battle::bots::Tactics;
use crate::games::realm::auto_tactics::stand_in_with;
use crate::games::realm::engine::fights::StandIn;

/// The fights for each army that is tried, unless `--games` gives them.
const QUICK_PILOT_GAMES: usize = 400;
/// A fight under a pilot that looks ahead takes over a hundred times as long.
const SEARCHING_PILOT_GAMES: usize = 100;

pub(crate) struct AttackPilot(Tactics);

impl AttackPilot {
    /// The bot that `--pilot` names.
    pub(crate) fn named(reference: &str) -> Result<Self> {
        Tactics::of_bot(reference)?.map(Self).ok_or_else(|| {
            Error::Input(format!("--pilot: {} has no [tactics] to attack with; name a built-in bot", quoted(reference)))
        })
    }

    pub(crate) fn default_games(&self) -> usize {
        match self.0 {
            Tactics::Random | Tactics::Greedy => QUICK_PILOT_GAMES,
            Tactics::Search { .. } | Tactics::Expert(_) => SEARCHING_PILOT_GAMES,
        }
    }

    /// For one fight. The greedy tactics need none, since they are the engine's own autopilot.
    pub(super) fn stand_in(&self) -> Option<StandIn> {
        (!matches!(self.0, Tactics::Greedy)).then(|| stand_in_with(&self.0))
    }
}
