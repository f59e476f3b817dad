//! The realm: two lords explore a map, pay for their armies and fight. `docs/realm.md` has the rules.
//!
//! As in `battle`, which it calls, nothing here does I/O, reads a clock, uses floats or depends on the order of
//! a hash map.

#![deny(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]

pub(crate) mod army;
pub(crate) mod bounty;
pub(crate) mod bounty_trial;
mod calendar;
mod castle;
pub(crate) mod command;
mod decision;
mod errands;
pub(crate) mod event;
pub(crate) mod fight;
mod growth;
pub(crate) mod hero;
pub(crate) mod income;
pub(crate) mod json;
pub(crate) mod ledger;
mod legal;
pub(crate) mod life;
mod lineup;
pub(crate) mod lord;
mod mana;
pub(crate) mod map;
pub(crate) mod objects;
pub(crate) mod path;
mod recorded;
pub(crate) mod rules;
mod setup;
pub(crate) mod site;
pub(crate) mod spellcraft;
mod spoils;
mod state;
#[cfg(test)]
mod tests;
mod travel;
pub(crate) mod trial_ground;
pub(crate) mod upkeep;
mod view;
pub(crate) mod world;

pub(crate) use command::Command;
pub(crate) use event::Event;
pub(crate) use rules::RealmRules;
pub(crate) use state::{Career, Realm, Refusal};
pub(crate) use view::View;
pub(crate) use world::Phase;
