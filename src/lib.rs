//! A deterministic simulator and AI-tournament harness for a Heroes-style strategy game.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`battle`] | The battle: its rules, commands, events and what a player may see. |
//! | [`game`] | The [`Game`](game::Game) trait that steps any game, with sides, outcomes and dice. |
//! | [`bots`] | The [`Bot`](bots::Bot) trait, and bots from TOML files. |
//! | [`arena`] | Tournaments, their standings and their logs. |
//! | [`input`] | Reading the ruleset of a game of your own. |
//!
//! What is documented here keeps working in later versions. Whatever is marked `non_exhaustive` may grow, so
//! match it with `_` or `..`. The wording of messages may change. The realm and the balance lab are reached
//! through the program alone.
//!
//! # Load rules
//!
//! ```
//! use muster::battle::Rules;
//!
//! let rules = Rules::load_with("classic", &["units.Archer.price=55"])?;
//! let archer = rules.find_unit("archers").expect("classic has them");
//! assert_eq!((rules[archer].price, rules.race_name(rules[archer].race)), (55, "Heaven"));
//!
//! let faulty = Rules::from_toml("extends = 'classic'\nbattle.width = 99").unwrap_err();
//! assert!(faulty.to_string().starts_with("ruleset:2: width"));
//! # Ok::<(), muster::Error>(())
//! ```
//!
//! # Step a game
//!
//! A person, a bot and a log all give the same commands.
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
//! assert_eq!(refusal.to_string(), "Archer at 0 2 reaches 9 cells; 11 2 is 11 away");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Implement a bot
//!
//! A bot gets a [`View`](battle::View), which holds neither the dice nor the other player's secrets.
//! `examples/own_bot.rs` has one that looks ahead.
//!
//! ```
//! use muster::battle::{Battle, Command, Rules, View};
//! use muster::bots::{Bot, Entrant, Failure};
//! use muster::game::{Dice, Game};
//!
//! /// Attacks when it can, and else does anything.
//! struct Brawler(Dice);
//!
//! impl Bot for Brawler {
//!     fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
//!         let legal = view.legal_commands();
//!         let attack = legal.iter().find(|command| matches!(command, Command::Attack(..)));
//!         attack.or(self.0.pick(&legal)).copied().ok_or(Failure::Forfeit("no command".into()))
//!     }
//! }
//!
//! let mut battle = Battle::new(Rules::load("classic")?.into(), 7);
//! let mut bot = Brawler(Dice::new(1));
//! while let Some(side) = battle.to_move() {
//!     let command = bot.decide(battle.view(side))?;
//!     battle.apply(command, &mut |_| {})?;
//! }
//! assert!(battle.outcome().is_some());
//!
//! // For a tournament, which makes a new bot for each game.
//! let entrant = Entrant::new("brawler", |seat| Brawler(Dice::new(seat.seed)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Run a tournament
//!
//! It writes the same folder as `muster tournament`.
//!
//! ```
//! use std::sync::Arc;
//! use muster::arena::Tournament;
//! use muster::battle::Rules;
//! use muster::bots::Entrant;
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! let rules = Arc::new(Rules::load("classic")?);
//! let entrants = vec![Entrant::load("random", &rules)?, Entrant::load("greedy", &rules)?];
//! let mut tournament = Tournament::new(rules, entrants);
//! tournament.games = 20;
//! let standings = tournament.run(folder)?;
//! assert_eq!(standings.bots[0].bot, "greedy");
//! assert!(folder.join("report.html").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Add a game
//!
//! Implement [`Game`](game::Game) for its rules, [`Recorded`](game::Recorded) for its logs and
//! [`Contest`](arena::Contest) for tournaments and external bots. `examples/pig` does all three for a dice game.

// What is public can never be taken back.
#![warn(missing_debug_implementations, unnameable_types, clippy::exhaustive_enums, clippy::exhaustive_structs)]

// Public only for `main.rs`, as `fuzzing` is for `fuzz/`.
#[doc(hidden)]
pub mod cli;
mod core;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod games;
mod harness;
mod library;
#[cfg(feature = "python")]
mod python;
mod stats;
mod ui;

pub use self::core::error::{Error, Fault, Result};
pub use self::library::{arena, battle, bots, game, input};

/// The game that `Bot`, `Entrant` and `Tournament` are of where none is named.
type DefaultGame = battle::Battle;
