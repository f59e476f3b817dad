//! The tactics behind a person's `Auto`, and behind all that predicts it.

use std::sync::LazyLock;

use super::engine::fights::StandIn;
use crate::games::battle::bots::Tactics;

/// The shipped bot whose tactics fight for a person.
pub(crate) const AUTO_BOT: &str = "expert-fast";

static AUTO_TACTICS: LazyLock<Tactics> =
    LazyLock::new(|| Tactics::of_bot(AUTO_BOT).ok().flatten().expect("a shipped bot has tactics"));

/// Fights one battle for a person.
pub(crate) fn persons_stand_in() -> StandIn {
    stand_in_with(&AUTO_TACTICS)
}

pub(crate) fn stand_in_with(tactics: &Tactics) -> StandIn {
    let mut tactician = tactics.tactician();
    Box::new(move |field, dice| tactician.order(field, dice))
}
