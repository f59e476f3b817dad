//! What bots and tournaments need of a game.

use serde::Serialize;

use super::bots::{Bot, Handicap};
use super::statistics::Statistics;
use crate::core::game::{Recorded, Side};

/// Given a bot and a game's seed, returns a bot that draws its set-up from that seed and leaves the rest to the first.
pub type SetupWrapper<G> = fn(Box<dyn Bot<G>>, u64) -> Box<dyn Bot<G>>;

/// A game that bots, in Rust or in programs of their own, can play tournaments of.
///
/// Later versions add only items that have a default.
pub trait Contest: Recorded {
    /// What the game adds to a run's result files. `()` adds nothing.
    type Statistics: Statistics<Self>;

    /// What the game's length is counted in, for reports.
    const ROUND_NAME: &'static str = "round";
    /// How to give both bots the same set-up. Without it, [`same_armies`](crate::arena::Tournament::same_armies) is
    /// refused.
    const SAME_SETUP: Option<SetupWrapper<Self>> = None;

    /// The round under way, from 1, or the last one. It is 0 in a set-up.
    fn round_number(&self) -> u32;

    /// The commands that an external bot is offered. All of them must be legal.
    fn offered_commands(view: Self::View<'_>) -> Vec<Self::Command>;

    /// The `state` that an external bot reads at its turn. It must be JSON, so a map's keys must be text.
    fn view_json(view: Self::View<'_>) -> impl Serialize;

    /// One of the `events` that an external bot reads.
    fn event_json(rules: &Self::Rules, event: Self::Event) -> impl Serialize;

    /// Whether the view's player may give a command now. A game that offers only some legal ones must override it.
    fn accepts(view: Self::View<'_>, command: Self::Command) -> bool {
        Self::offered_commands(view).contains(&command)
    }

    /// Whether a bot on `side` learns of an event. A game with secrets must override it.
    fn reveals(_event: Self::Event, _side: Side) -> bool {
        true
    }

    /// The `rules` that an external bot reads: all of them, unless some are secret.
    fn public_rules(rules: &Self::Rules) -> serde_json::Value {
        Self::rules_document(rules)
    }

    /// Whether the players are still preparing. No round limit bounds that, so the referee limits a bot's commands.
    fn in_setup(&self) -> bool {
        false
    }

    /// The career of a bot whose file sets `gold` or `level`, in a game that has those.
    fn career_with(_rules: &Self::Rules, _handicap: Handicap) -> Option<Self::Career> {
        None
    }

    /// Why a game cannot start with this career, if it cannot.
    fn career_fault(_rules: &Self::Rules, _career: &Self::Career) -> Option<String> {
        None
    }
}
