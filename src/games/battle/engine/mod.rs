//! The battle: two armies and their heroes on a grid. `docs/rules.md` has the rules.
//!
//! Everything goes one way: text → [`Command`] → check → apply → [`Event`]s. Nothing here does I/O,
//! reads a clock, uses floats or depends on the order of a hash map.
//!
//! A battle under way is a [`lineup::Lineup`], which never changes, and a [`position::Position`], which does.
//! [`field::Field`] reads the two together, and [`resolve::Resolver`] carries out orders on them.

#![deny(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]

pub(crate) mod arrays;
pub(crate) mod autopilot;
pub(crate) mod career;
mod cell;
pub(crate) mod cell_set;
pub(crate) mod clash;
pub(crate) mod command;
mod event;
pub(crate) mod extras;
pub(crate) mod field;
mod figures;
pub(crate) mod forecast;
mod grid;
pub(crate) mod json;
pub(crate) mod language;
mod legality;
pub(crate) mod lineup;
mod movement;
pub(crate) mod obstacles;
pub(crate) mod order_trial;
pub(crate) mod orders;
mod orders_to_try;
mod piece;
mod piece_set;
pub(crate) mod piece_worth;
mod placement;
pub(crate) mod position;
mod preparation;
mod recorded;
mod refusal;
pub(crate) mod resolve;
#[cfg(any(test, feature = "python"))]
mod restore;
pub(crate) mod rules;
pub(crate) mod setup;
mod state;
pub(crate) mod strikes;
mod turn_order;
mod view;

pub use career::Career;
pub use cell::Cell;
pub use command::{Command, Improvement};
pub use event::{Cause, Condition, Event, PieceRef, Source, Sway};
pub use extras::HeldStatus;
pub use grid::Grid;
pub use lineup::PieceKind;
pub use piece::Piece;
pub use placement::{Placed, PlacementError};
pub use refusal::{Named, Refusal};
pub use rules::{
    Abilities, AbilityId, BattleSettings, DefinedEffect, Effect, HeroClass, HeroId, Poison, ProgressSettings, RaceId,
    Rules, Spell, SpellId, Stats, StatusId, TurnRule, Unit, UnitId,
};
pub use setup::{Player, Stack};
pub use state::{Battle, Phase};
pub use view::View;
