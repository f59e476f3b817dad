//! The realm: two lords explore a map, pay for their armies and fight. `docs/realm.md` has the rules.
//!
//! The state is divided among six rooms: [`economy`], [`heroes`], [`map`], [`objects`], [`simulation`] and
//! [`fights`]. Work that spans rooms is done by a context, a struct that borrows only the rooms that it needs.
//! [`world`] owns the rooms, lends them out, dispatches commands and orders the day.
//!
//! As in `battle`, which it calls, nothing here does I/O, reads a clock, uses floats or depends on the order of
//! a hash map.

#![deny(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]

pub(crate) mod bounty_trial;
pub(crate) mod calendar;
pub(crate) mod command;
pub(crate) mod economy;
pub(crate) mod event;
pub(crate) mod fight_trial;
pub(crate) mod fights;
pub(crate) mod heroes;
pub(crate) mod ids;
pub(crate) mod json;
pub(crate) mod map;
pub(crate) mod objects;
mod offered_commands;
mod phase;
mod recorded;
mod refusal;
pub(crate) mod rules;
mod setup;
pub(crate) mod simulation;
mod state;
#[cfg(test)]
mod tests;
mod view;
pub(crate) mod world;

pub(crate) use command::Command;
pub(crate) use event::Event;
pub(crate) use phase::Phase;
pub(crate) use refusal::Refusal;
pub(crate) use rules::RealmRules;
pub(crate) use state::{Career, Realm};
pub(crate) use view::{Lord, View};
