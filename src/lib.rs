//! A deterministic simulator and AI-tournament harness for a Heroes-style strategy game.
//!
//! Step a game with commands, just as a person, a bot or a log does:
//!
//! ```
//! use std::sync::Arc;
//! use muster::battle::{Battle, Phase, Rules};
//! use muster::game::Game;
//!
//! let rules = Arc::new(Rules::load("classic")?);
//! let mut battle = Battle::new(rules, 7);
//! for line in [
//!     "Race Heaven", "Race Inferno",
//!     "Buy 20 Archers", "Done", "Buy 50 Imps", "Done",
//!     "Hero Mage", "Hero Warrior",
//! ] {
//!     let command = battle.parse(line)?;
//!     battle.apply(command, &mut |event| println!("{event:?}"))?;
//! }
//! assert_eq!(battle.phase(), Phase::Battle);
//!
//! let too_far = battle.parse("Attack 0 2 At 11 2")?;
//! let refusal = battle.apply(too_far, &mut |_| {}).unwrap_err();
//! assert_eq!(refusal.to_string(), "Archer at 0 2 reaches 10 cells; 11 2 is 11 away");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To enter a bot of your own, implement [`bots::Bot`], wrap it in a [`bots::Entrant`] and run an
//! [`arena::Tournament`].

pub mod arena;
mod balance;
pub mod battle;
pub mod bots;
#[cfg(unix)]
mod children;
#[doc(hidden)]
pub mod cli;
mod error;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod game;
mod input;
mod interrupt;
mod output;
mod play;
mod realm;
mod record;
mod report;
mod rulesets;
mod stats;
mod view;

pub use error::{Error, Fault, Result};
